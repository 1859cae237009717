//! What the engine's tests share.

use std::ops::RangeInclusive;

pub use crowntick::prelude::Team::{Blue, Red};
pub use crowntick::prelude::*;
pub use crowntick::testing::{Fight, Log};

/// Between them they hold all 30 core cards.
pub const DECKS: [[&str; 8]; 4] = [
    ["Hog Rider", "Musketeer", "Cannon", "Ice Golem", "Ice Spirit", "Skeletons", "Fireball", "The Log"],
    ["Giant", "Prince", "Dark Prince", "Musketeer", "Minions", "Goblins", "Zap", "Poison"],
    ["Golem", "Baby Dragon", "Wizard", "Mini P.E.K.K.A", "Tombstone", "Archers", "Arrows", "Rage"],
    ["Goblin Barrel", "Skeleton Army", "Knight", "Valkyrie", "Battle Ram", "Inferno Tower", "The Log", "Freeze"],
];

/// Two spells that act at once: one kills what it touches, and one only pushes.
pub const TOOLS: &str = r#"(cards: {
    "Meteor": (card: (cost: 1, kind: Spell), play: [Area(radius: 500, then: [Damage(amount: 100000)])]),
    "Shove": (card: (cost: 1, kind: Spell), play: [Area(radius: 2500, then: [Push(distance: 1800)])]),
})"#;

/// A fight with harmless towers, in which Giants and Golems stand still as targets.
pub fn range() -> Fight {
    Fight::new().harmless_towers().set("Giant.walk.speed=0").set("Golem.walk.speed=0")
}

/// A Blue Knight who walks straight up the left lane at 40 a tick, slowly enough to stay inside a spell.
pub fn slow_walker() -> Fight {
    Fight::new().harmless_towers().set("Knight.walk.speed=40").unit(Blue, "Knight", (3250, 8750))
}

/// A match with no bots, in which each side starts with the first four cards of its deck.
pub fn unshuffled(blue: [&str; 8], red: [&str; 8]) -> Scenario {
    let mut scenario = Scenario::new(Side::new(Deck::new(blue)), Side::new(Deck::new(red)));
    scenario.shuffle = false;
    scenario
}

/// A match between random bots. Any four seeds in a row put each deck on each seat.
pub fn random_match(seed: u64) -> Scenario {
    let [blue, red] = [seed, seed + 1].map(|deck| Side::new(Deck::new(DECKS[deck as usize % 4])).with_bot("random"));
    let mut scenario = Scenario::new(blue, red);
    scenario.seed = seed;
    scenario
}

pub fn crowded() -> crowntick::EngineBuilder {
    crowntick_battle::testing::crowded(Engine::builder())
}

pub fn start(engine: &Engine, scenario: &Scenario) -> Battle {
    Battle::new(engine, scenario).unwrap_or_else(|fault| panic!("{fault}"))
}

/// The hash of the current frame, and of each of the next `ticks`.
pub fn hashes(battle: &mut Battle, ticks: u32) -> Vec<u64> {
    let mut hashes = vec![battle.hash()];
    for _ in 0..ticks {
        battle.step();
        hashes.push(battle.hash());
    }
    hashes
}

/// Each stretch of equal values, with its first and last index.
pub fn stretches<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<(RangeInclusive<usize>, T)> {
    let mut stretches: Vec<(RangeInclusive<usize>, T)> = Vec::new();
    for (index, value) in values.into_iter().enumerate() {
        match stretches.last_mut() {
            Some((range, last)) if *last == value => *range = *range.start()..=index,
            _ => stretches.push((index..=index, value)),
        }
    }
    stretches
}

/// Where the units of a name appeared, in creation order.
pub fn birthplaces(log: &Log, of: &str) -> Vec<(i32, i32)> {
    let places = log.events().filter_map(|(_, event)| match event {
        BattleEvent::Spawned { name, at, .. } if *name == of => Some((at.x, at.y)),
        _ => None,
    });
    places.collect()
}

/// The name of what the oldest unit of a name targets, after each tick.
pub fn targets(log: &Log, of: &str) -> Vec<Option<&'static str>> {
    let id = log.track(of)[0].id;
    let target = |frame: &Frame| Some(frame.unit(frame.unit(id)?.target?)?.name.as_str());
    log.frames()[1..].iter().map(target).collect()
}

/// A point as Blue has it, or turned 180 degrees for Red.
pub fn own(team: Team, (x, y): (i32, i32)) -> (i32, i32) {
    if team == Blue { (x, y) } else { (18_000 - x, 32_000 - y) }
}

/// A plugin that puts the mechanics in another order than the alphabet's, wherever nothing else orders them.
pub fn shuffled(seed: u64) -> impl Plugin {
    move |app: &mut App| app.world_mut().resource_mut::<Mechanics>().shuffle(seed)
}
