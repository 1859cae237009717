//! Lists the names that stored files hold. The keys, effects and rules of data files are in `words.rs`.

use crowntick::prelude::*;
use crowntick::raid::{Army, RAID, Village};

pub fn listing() -> String {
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
    lines.map(|line| line + "\n").collect()
}

/// Whether a name that the listing lacks is understood all the same, as an alias is.
pub fn is_understood(line: &str) -> bool {
    let engine = Engine::new();
    let defines = |engine: &Engine, name| engine.library().definition(Name::new(name)).is_ok();
    match line.split_once(' ') {
        Some(("mechanic", name)) => engine.library().mechanics().get(Name::new(name)).is_some(),
        Some(("definition", name)) => defines(&engine, name),
        Some(("raid", name)) => defines(&engine.for_game(RAID).unwrap(), name.trim_start_matches("definition ")),
        Some(("bot", name)) => engine.bot(Name::new(name)).is_ok(),
        _ => false,
    }
}
