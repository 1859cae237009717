//! The battles whose hashes are pinned: a fight for every card and form, some raids, and a match of the learned bot.
//!
//! They are here, and not among the tests, so that the web page's engine can play the very same.

use std::collections::BTreeMap;

use crowntick_royale::{Card, Form};

use crate::prelude::Team::{Blue, Red};
use crate::prelude::*;
use crate::raid::{Army, Raid, Village};
use crate::{EngineBuilder, Placement};

/// The frames from one letter of a row to the next.
pub const STRIDE: u32 = 5;
const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const TICKS: u32 = 450;
const FRIENDS: [&str; 8] =
    ["Golem", "Baby Dragon", "Wizard", "Mini P.E.K.K.A", "Tombstone", "Archers", "Arrows", "Rage"];
const FOES: [&str; 8] = ["Zap", "Fireball", "Goblins", "Cannon", "Giant", "Rage", "Golem", "Arrows"];

/// The card joins a friend against ground and air troops, uses any ability, and is stunned and pushed.
fn fight(name: Name, card: &Card) -> Scenario {
    let base = card.form.map_or(name, Form::base);
    let opener = if base == "Skeletons" { "Cannon" } else { "Skeletons" };
    let others = FRIENDS.map(Name::new).into_iter().filter(|&other| other != base);
    let deck = Deck::new([name, opener.into()].into_iter().chain(others).take(8));
    let mut scenario = Scenario::new(Side::new(deck), Side::new(Deck::new(FOES)));
    (scenario.shuffle, scenario.ticks) = (false, Some(TICKS));
    scenario.blue.hand = vec![base, opener.into()];
    scenario.blue.cycled.extend(card.form.and_then(Form::cycles).map(|due| (base.to_string(), due)));
    let foes = [("Knight", 17_500), ("Giant", 19_000), ("Minion", 20_000), ("Musketeer", 23_000)];
    scenario.units = foes.map(|(unit, y)| Placement::new(Red, unit, (3500, y))).into();
    scenario.units.push(Placement::new(Blue, "Valkyrie", (4500, 13_000)));
    for (tick, team, card, y) in [
        (0, Blue, opener.into(), 9500),
        (20, Blue, base, 14_500),
        (110, Red, name!("Zap"), 14_500),
        (170, Red, name!("Fireball"), 15_500),
        (260, Red, name!("Goblins"), 18_500),
    ] {
        scenario.add(Command { tick, team, action: Action::Play { card, at: Point::new(3500, y) } });
    }
    scenario.add(Command { tick: 75, team: Blue, action: Action::Ability { card: base } });
    scenario
}

/// The digest of all a battle's frames, and then letters that find where a change begins.
fn row(battle: &mut Battle) -> String {
    let (mut digest, mut letters) = (battle.hash(), String::new());
    while battle.step() {
        digest = crowntick_core::state::digest(&(digest, battle.hash()));
        letters.extend(battle.tick().is_multiple_of(STRIDE).then(|| char::from(LETTERS[digest as usize % 64])));
    }
    format!("{digest:016x} {letters}")
}

/// Plays each battle with the plugins of a builder, and gives a line for each, in the order of their names.
pub fn table(builder: &EngineBuilder) -> Result<String, Fault> {
    let (mut rows, plain) = (BTreeMap::new(), builder.clone().build()?);
    let crowded = super::crowded(builder.clone()).build()?;
    let first: Vec<_> = crowded.cards().map(|(definition, _)| definition.name()).collect();
    for engine in [crowded.clone(), crowded.for_season("latest")?] {
        let (mut battle, is_first) = (Battle::blank(&engine), engine.season() == crowded.season());
        // A later season has a row for each card that it adds.
        for (definition, card) in engine.cards().filter(|(it, _)| is_first || !first.contains(&it.name())) {
            battle.reset(&fight(definition.name(), card))?;
            rows.insert(definition.name().to_string(), row(&mut battle));
            if battle.commands().iter().all(|command| command.tick != 20) {
                return Err(Fault::new(format!("{} was refused", definition.name())));
            }
        }
    }
    for (army, village) in Army::builtin().into_iter().zip(Village::campaign().into_iter().skip(2).step_by(2)) {
        let (name, mut raid) = (format!("raid of {} on {}", army.title(), village.name), Raid::new(village, army));
        raid.ticks = Some(TICKS);
        rows.insert(name, row(&mut Battle::new(&plain, &raid)?));
    }
    let mut learned = Scenario::between_bots();
    Team::BOTH.into_iter().for_each(|team| learned.side_mut(team).bot = Some(name!("learned")));
    rows.insert("the learned bot against itself".into(), row(&mut Battle::new(&plain, &learned)?));
    Ok(rows.iter().map(|(name, row)| format!("{name}: {row}\n")).collect())
}
