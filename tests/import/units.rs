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
