//! Tests of the evolutions. Each plays one fight twice, with the evolution and with its base card.

mod attacks;
mod holds;
mod spawns;
mod spells;
mod survival;

pub use crowntick::prelude::Team::{Blue, Red};
pub use crowntick::testing::{Fight, Log};

/// A fight with harmless towers, in which Giants and Golems stand still as targets.
fn range() -> Fight {
    Fight::new().harmless_towers().set("Giant.walk.speed=0").set("Golem.walk.speed=0")
}

/// The fight, with Blue playing the evolution of a card on tick 0.
fn evolved(fight: Fight, card: &str, at: (i32, i32)) -> Fight {
    let form = format!("Evo {card}");
    let at_once = format!("(patch: {{{form:?}: (card: (form: Evolution(of: {card:?}, cycles: 0)))}})");
    fight.in_deck(Blue, &form).data(&at_once).play(0, Blue, card, at)
}

/// The logs of a fight in which Blue plays a card on tick 0: as its evolution, and as itself.
fn both(fight: impl Fn() -> Fight, card: &str, at: (i32, i32), ticks: u32) -> [Log; 2] {
    [evolved(fight(), card, at), fight().play(0, Blue, card, at)].map(|fight| fight.start().watch(ticks))
}

/// As [`both`], on the range, against one Red unit.
fn against(foe: &str, foe_at: (i32, i32), card: &str, at: (i32, i32), ticks: u32) -> [Log; 2] {
    both(|| range().unit(Red, foe, foe_at), card, at, ticks)
}

/// The tick and damage of every hit on the units of a name, whoever dealt it.
fn wounds(log: &Log, of: &str) -> Vec<(u32, i32)> {
    let named = |id| log.frames().iter().flat_map(|frame| &frame.units).any(|unit| unit.id == id && unit.name == of);
    let wound = |(tick, event): (u32, &_)| match *event {
        crowntick::prelude::BattleEvent::Hit { victim, amount, .. } if named(victim) => Some((tick, amount)),
        _ => None,
    };
    log.events().filter_map(wound).collect()
}

/// The damage alone, of [`wounds`].
fn damage(log: &Log, of: &str) -> Vec<i32> {
    wounds(log, of).into_iter().map(|wound| wound.1).collect()
}

/// The most hitpoints that the oldest unit of a name ever had.
fn peak_hp(log: &Log, of: &str) -> i32 {
    log.track(of).iter().map(|unit| unit.hp).max().expect("it appeared")
}

/// Where along the arena the oldest unit of a name was last seen.
fn last_y(log: &Log, of: &str) -> i32 {
    log.track(of).last().expect("it appeared").y
}

#[test]
fn the_evolutions_with_state_of_their_own_follow_from_it() {
    let cards = [
        "Skeletons",
        "Musketeer",
        "Goblin Cage",
        "Giant Snowball",
        "Dart Goblin",
        "Baby Dragon",
        "Hunter",
        "Tesla",
        "Furnace",
    ];
    for card in cards {
        let fight = evolved(range().unit(Red, "Knight", (3500, 14500)), card, (3500, 12500));
        fight.check_determinism(50).unwrap_or_else(|divergence| panic!("{card}: {divergence}"));
    }
}
