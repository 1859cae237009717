//! The public surface, against its listings in this folder. A line that goes or changes there breaks some user.

mod python;
mod rust;

use std::collections::BTreeSet;
use std::fs;

use crowntick::prelude::*;
use crowntick::raid::{Army, RAID, Village};

use crate::desk::Desk;

#[track_caller]
fn compare(name: &str, now: &str) {
    let (path, now) = (format!("tests/surface/{name}"), now.trim_start());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, now).unwrap();
    }
    let listed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let only_in = |one: &str, other: &str, sign: char| {
        let other: BTreeSet<_> = other.lines().collect();
        one.lines().filter(|line| !other.contains(line)).map(|line| format!("{sign} {line}\n")).collect::<String>()
    };
    let changes = only_in(&listed, now, '-') + &only_in(now, &listed, '+');
    assert!(listed == now, "{path} differs:\n{changes}If that is meant, run `UPDATE_DOCS=1 cargo test surface`");
}

#[test]
fn rust_is_as_listed() {
    compare("rust.txt", &rust::listing());
}

#[test]
fn python_is_as_listed() {
    compare("python.txt", &python::listing());
}

#[test]
fn the_command_line_is_as_listed() {
    compare("command-line.txt", &usage(&Desk::new(), "crowntick"));
}

/// The keys, effects and rules of data files are listed in `docs/mechanics.md`, which has a test of its own.
#[test]
fn the_names_that_files_hold_are_as_listed() {
    let (engine, raids) = (Engine::new(), Engine::new().for_game(RAID).unwrap());
    let states = engine.library().mechanics().iter().flat_map(|it| it.state_names().map(|state| (it.name(), state)));
    let lines = (states.map(|(mechanic, state)| format!("state {state}, of {mechanic}")))
        .chain(engine.library().mechanics().iter().map(|it| format!("mechanic {}", it.name())))
        .chain(engine.library().data().names().into_iter().map(|name| format!("definition {name}")))
        .chain(raids.library().data().names().into_iter().map(|name| format!("raid definition {name}")))
        .chain(engine.bot_names().map(|name| format!("bot {name}")))
        .chain(Deck::builtin().into_keys().map(|name| format!("deck {name}")))
        .chain(Army::builtin().iter().map(|army| format!("army {}", army.title())).collect::<Vec<_>>())
        .chain(Village::campaign().into_iter().map(|village| format!("village {}", village.name)));
    compare("names.txt", &lines.map(|line| line + "\n").collect::<BTreeSet<_>>().into_iter().collect::<String>());
}

/// A command's arguments and flags, and then those of the commands under it.
fn usage(desk: &Desk, command: &str) -> String {
    let help = desk.exits(0, &format!("{command} -h")["crowntick ".len()..]).0;
    let (mut text, mut inner, mut section) = (format!("\n{command}"), String::new(), "");
    for line in help.lines() {
        let (first, indent) = (line.trim_start().split("  ").next().unwrap(), line.len() - line.trim_start().len());
        if indent == 0 {
            section = line;
        } else if section == "Commands:" && indent == 2 && first != "help" {
            inner += &usage(desk, &format!("{command} {first}"));
        } else if indent <= 6 && first.starts_with(['-', '<', '[']) {
            text += &format!("\n  {first}");
        }
    }
    format!("{text}\n{inner}")
}
