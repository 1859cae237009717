//! The choice of an encoder, with a script in place of `ffmpeg`.

use std::os::unix::fs::PermissionsExt;

use super::*;

/// Makes an MP4 with an `ffmpeg` that has these encoders, and writes its own arguments as the film. Gives those, and the
/// warnings.
fn film_with(encoders: &str) -> (String, String) {
    let desk = desk();
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in\n*-encoders*) printf ' V....D %s about\\n' {encoders};;\n\
         *) cat >/dev/null; echo \"$*\" >film.mp4;;\nesac\n"
    );
    std::fs::set_permissions(desk.write("ffmpeg", script), std::fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", desk.path("").display());
    let done = desk.command("capture fight.ron --ticks 0..1 --scale 2 --out a.mp4").env("PATH", path).output().unwrap();
    (desk.read("a.mp4"), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn an_mp4_is_h264_or_comes_with_a_warning() {
    for (encoders, chosen, warns) in [
        ("mpeg4 libopenh264 libx264", "libx264", false),
        ("mpeg4 libopenh264", "libopenh264", false),
        ("mpeg4 h264_v4l2m2m", "mpeg4", true),
    ] {
        let (arguments, warnings) = film_with(encoders);
        assert!(arguments.contains(&format!("-c:v {chosen} ")), "{arguments}");
        assert_eq!(warnings.contains("no H.264 encoder"), warns, "{warnings}");
    }
}
