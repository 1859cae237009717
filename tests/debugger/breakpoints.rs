//! Stopping at a tick, a death and a change.

use crowntick::debugger::Breakpoint;
use crowntick::prelude::*;

use super::{Window, prince};

/// Each place at which the fight stops, up to its end.
fn stops(breakpoint: &str) -> Vec<(u32, &'static str)> {
    let engine = Engine::new();
    let mut window = Window::open(&engine, prince(&engine), None);
    window.debugger.breakpoints.push(breakpoint.parse().unwrap());
    let next = || {
        window.play(200);
        window.debugger.stopped_by().map(|_| (window.place().0, window.place().1))
    };
    std::iter::from_fn(next).take(10).collect()
}

#[test]
fn a_tick_stops_at_its_frame_once() {
    assert_eq!(stops("40"), [(40, "")]);
}

#[test]
fn a_death_stops_inside_reap_and_only_for_its_unit() {
    assert_eq!(stops("death"), [(115, "Reap")]);
    assert_eq!(stops("death#7"), [(115, "Reap")]);
    assert_eq!(stops("death#5"), []);
}

#[test]
fn a_change_stops_at_the_turn_that_makes_it_even_on_the_tick_of_a_death() {
    assert_eq!(stops("health.hp#7"), [(92, "Resolve"), (105, "Resolve"), (115, "Resolve")]);
    assert_eq!(stops("health#5"), []);
}

#[test]
fn a_breakpoint_that_could_never_stop_is_refused() {
    assert!(["", "-3", "death#", "40#7"].iter().all(|text| text.parse::<Breakpoint>().is_err()));
    let fault = "helth".parse::<Breakpoint>().unwrap().check(&mut prince(&Engine::new())).unwrap_err();
    assert!(fault.to_string().contains("did you mean `health`"), "{fault}");
}
