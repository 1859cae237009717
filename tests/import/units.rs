//! Ticks or seconds, millitiles or tiles.

use super::*;

fn options(seconds: bool, tiles: bool) -> Options {
    let mut options = Options::default();
    (options.seconds, options.tiles) = (seconds, tiles);
    options
}

fn knight(time: &str, x: &str, y: &str) -> String {
    format!("side,time,card,x,y\nblue,{time},Knight,{x},{y}\n")
}

fn read(log: &str, options: &Options) -> (u32, i32, i32) {
    let play = Import::from_csv(&ENGINE, log, options).unwrap().scenario.plays[0];
    (play.tick, play.at.x, play.at.y)
}

#[test]
fn flags_select_seconds_and_tiles() {
    assert_eq!(read(&knight("75.35", "3.499", "14.5"), &options(true, true)), (1507, 3499, 14_500));
    assert_eq!(read(&knight("1:15.35", "3499", "14500"), &options(true, false)), (1507, 3499, 14_500));
    assert_eq!(read("side;time;card;x;y\nblue;75,35;Knight;3,499;14,5", &options(true, true)), (1507, 3499, 14_500));
}

#[test]
fn whole_tiles_are_tapped_on_their_centres() {
    assert_eq!(read(&knight("1507", "0", "9"), &options(false, true)), (1507, 500, 9500));
}

#[test]
fn seconds_without_their_flag_get_an_error_that_names_it() {
    for time in ["75.35", "1:15", "12"] {
        assert_refused(&knight(time, "3500", "9500"), &options(false, false), &["log:2:1", time, "add --seconds"]);
    }
    let rows = (0..20).map(|index| format!("blue,{},{},3500,9500\n", 100 + 5 * index, CARDS[index % 8]));
    assert_refused(
        &rows.fold("side,time,card,x,y\n".to_owned(), |log, row| log + &row),
        &options(false, false),
        &["add --seconds"],
    );
}

#[test]
fn tiles_without_their_flag_get_an_error_that_names_it() {
    for (x, y) in [("3.5", "9.5"), ("3", "9")] {
        assert_refused(&knight("1507", x, y), &options(false, false), &["log:2:1", "add --tiles"]);
    }
}

#[test]
fn a_flag_that_does_not_fit_is_named_too() {
    assert_refused(LOG, &options(true, false), &["log:4:1", "1344", "leave out --seconds"]);
    assert_refused(LOG, &options(false, true), &["log:2:1", "leave out --tiles"]);
    assert_refused(&knight("75350", "3500", "9500"), &options(false, false), &["75350", "ticks of 50 ms"]);
}

#[test]
fn a_heading_gives_the_unit_of_its_times() {
    let seconds =
        ["seconds", "Sec", "time (s)", "Time [sec]", "time_s", "t_s", "timeInSeconds", "elapsed seconds", "s"];
    let others = [
        ("time_ms", "95000"),
        ("t (ms)", "95000"),
        ("Time (mm:ss)", "1:35"),
        ("game_tick", "1900"),
        ("Times", "1900"),
        ("ts", "1900"),
        ("time", "95 s"),
    ];
    for (heading, time) in seconds.map(|heading| (heading, "95")).into_iter().chain(others) {
        let log = knight(time, "3500", "9500").replace("time", heading);
        assert_eq!(read(&log, &options(false, false)).0, 1900, "{heading}");
    }
    assert_eq!(read(&knight("1.5", "3500", "9500").replace("time", "minutes"), &options(false, false)).0, 1800);
    assert_eq!(read(&knight("95000", "3500", "9500").replace("time", "ms"), &options(true, false)).0, 1900);
}

#[test]
fn a_clock_may_have_hours() {
    for time in ["00:01:17", "0:01:17.0", "01:17", "1m17s", "\"00:01:17,000\""] {
        assert_eq!(read(&knight(time, "3500", "9500"), &options(true, false)).0, 1540, "{time}");
    }
    assert_refused(&knight("01:17:00", "3500", "9500"), &options(true, false), &["log:2:1", "hours, minutes"]);
}

#[test]
fn a_heading_that_leaves_the_time_unclear_is_refused() {
    for heading in ["time left", "Time (s remaining)"] {
        assert_refused(&knight("95", "3500", "9500").replace("time", heading), &options(true, false), &["counts down"]);
    }
    let frames = knight("2850", "3500", "9500").replace("time", "time (frames)");
    assert_refused(&frames, &options(false, false), &["log:1:1", "the unit of `time (frames)`"]);
    let log = "side,minute,second,card,x,y\nblue,1,35,Knight,3500,9500\n";
    assert_refused(log, &options(false, false), &["log:1:1", "minutes and one of seconds"]);
}

#[test]
fn a_heading_gives_the_unit_of_its_places() {
    for headings in ["tile_x,tile_y", "x (tiles),y (tiles)"] {
        assert_eq!(
            read(&knight("1507", "3.5", "9.5").replace("x,y", headings), &options(false, false)),
            (1507, 3500, 9500)
        );
    }
}
