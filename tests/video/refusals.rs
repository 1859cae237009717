//! Bad input.

use super::*;

fn desk_with_shot() -> Desk {
    let desk = desk();
    desk.write("shot.png", screen().draw(SIZE, (0.0, 0.0), 300.0).to_png());
    desk
}

#[test]
fn a_file_that_shows_no_match_is_refused() {
    let desk = desk_with_shot();
    desk.refuses("read art/cannon.png --art art --frames", &["cannon.png", "shows no match"]);
    desk.write("half.png", &std::fs::read(desk.path("shot.png")).unwrap()[..3000]);
    desk.refuses("read half.png --art art", &["half.png", "cannot be read"]);
    desk.refuses("read gone.mp4 --art art", &["gone.mp4"]);
    desk.refuses("read shot.png --art art --out a.ron", &["one picture shows no plays"]);
    if film(&desk, "menu.mp4", "1", &[(); 2].map(|()| Screen { hands: Vec::new(), ..screen() })) {
        desk.refuses("read menu.mp4 --art art --show shown.mp4", &["menu.mp4", "shows no match"]);
        assert!(!desk.path("shown.mp4").exists());
    }
}

#[test]
fn a_folder_with_no_portraits_is_refused() {
    let desk = desk_with_shot();
    std::fs::create_dir(desk.path("empty")).unwrap();
    desk.refuses("read shot.png --art empty", &["empty", "no portraits", "hog-rider.png"]);
    desk.refuses("read shot.png --art shot.png", &["no folder of portraits"]);
    desk.refuses("read empty --art art", &["has no video"]);
    desk.refuses("read shot.png --art art --detector shot.png", &["no whole detector"]);
}

#[test]
fn a_video_with_no_ffmpeg_says_what_to_install() {
    let desk = desk();
    desk.write("a.mp4", "anything");
    let done = desk.command("read a.mp4 --art art").env("PATH", desk.path("art")).output().unwrap();
    let message = String::from_utf8(done.stderr).unwrap();
    assert!(done.status.code() == Some(2) && message.contains("install FFmpeg"), "{message}");
}

#[test]
fn no_output_overwrites_the_input_or_a_portrait() {
    let desk = desk_with_shot();
    desk.refuses("read shot.png --art art --show ./shot.png", &["would overwrite the input"]);
    desk.refuses("read shot.png --art art --show art/cannon.png", &["would overwrite a portrait"]);
}
