//! Whatever figures the loader accepts, a battle plays them without a panic.
//!
//! `EXTREME_ROUNDS=20 cargo test --test behaviour mods::extremes` searches for longer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crowntick::mods;
use crowntick::prelude::*;
use crowntick::{Placement, TileMask};
use crowntick_core::data::{Measure, Outline};

use crate::soak::net::text::rewritten;

/// The most that a count is set to. Nested counts multiply, and a thousand units are slow but no harder.
const CROWD: i32 = 12;

/// Writes data again, with some of its figures at the ends of their ranges.
struct Exaggeration(Chance);

impl Exaggeration {
    fn one_in(&mut self, odds: u32) -> bool {
        self.0.below(Team::Blue, odds) == 0
    }

    fn of(&mut self, value: &Outline) -> String {
        rewritten(value, &mut |part| match part {
            &Outline::Figure(measure, _) if self.one_in(4) => {
                let top = if measure == Measure::Count { CROWD } else { measure.limit() };
                Some(self.0.pick(Team::Blue, &[0, 1, top, top]).unwrap().to_string())
            }
            Outline::Plain(number) if number.parse::<i64>().is_ok() && self.one_in(12) => {
                let ends =
                    [0, 1, -100, 255, 1000, -32768, 32767, 65535, -100_000, 100_000, i32::MAX.into(), u32::MAX.into()];
                Some(self.0.pick::<i64>(Team::Blue, &ends).unwrap().to_string())
            }
            _ => None,
        })
    }
}

/// Both sides play a card at each other, among a few bystanders. Returns whether the mod was accepted.
fn play(text: &str, card: Name, seed: u64) -> bool {
    let builder = Engine::builder().set("match.plays_open=0").mod_text("extreme", text).game(crowntick::ROYALE);
    let Ok(engine) = builder.build() else { return false };
    let fillers = ["Knight", "Minions", "Fireball", "Archers", "Cannon", "Rage", "Zap", "Prince"].map(Name::new);
    let deck = [card].into_iter().chain(fillers.into_iter().filter(|it| !card.as_str().ends_with(it.as_str())));
    let mut side = Side::new(Deck::new(deck.take(8))).with_bot("random");
    (side.level, side.elixir) = (16, Some(Count(10)));
    let mut scenario = Scenario::new(side.clone(), side);
    (scenario.seed, scenario.shuffle) = (seed, false);
    for (team, y) in [(Team::Blue, 13000), (Team::Red, 19000)] {
        scenario.units.extend(["Valkyrie", "Baby Dragon"].map(|unit| Placement::new(team, unit, (3500, y))));
    }
    let Ok(mut battle) = Battle::new(&engine, &scenario) else { return false };
    for (team, row) in [(Team::Blue, 14), (Team::Red, 17)] {
        let first = battle.player(team).hand()[0].unwrap().name;
        _ = battle.play(team, first, TileMask::centre(3, row));
    }
    while battle.tick() < 200 && battle.world().resource::<Field>().len() < 150 && battle.step() {}
    _ = (battle.frame(), battle.hash(), mods::sheet(&engine, card, 16).unwrap());
    true
}

/// Plays each mod that `write` gives for a card, and lists those that panic.
fn search(cards: &[Name], write: impl Fn(Name, &mut Exaggeration) -> String) {
    let rounds = std::env::var("EXTREME_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (mut accepted, mut panics) = (0, Vec::new());
    for (seed, &card) in (0..).zip(cards.iter().cycle().take(rounds * cards.len())) {
        let text = write(card, &mut Exaggeration(Chance::new(seed)));
        match catch_unwind(AssertUnwindSafe(|| play(&text, card, seed))) {
            Ok(played) => accepted += usize::from(played),
            Err(_) => panics.push(text),
        }
    }
    assert!(panics.is_empty(), "{} mods panic:\n{}", panics.len(), panics.join("\n"));
    assert!(accepted * 5 > rounds * cards.len(), "only {accepted} mods were accepted");
}

#[test]
fn extreme_cards_play() {
    let engine = Engine::new();
    let cards: Vec<_> = engine.cards().map(|(definition, _)| definition.name()).collect();
    search(&cards, |card, exaggeration| {
        let family = engine.library().inspect([card], &mut Vec::new());
        let patches = family.iter().map(|it| format!("{:?}: {},", it.name(), exaggeration.of(&it.outline())));
        format!("(patch: {{{}}})", patches.collect::<String>())
    });
}

#[test]
fn extreme_rules_play() {
    let rules = Engine::new().library().rules_outline();
    let sections: Vec<_> = rules.fields().iter().map(|(section, _)| *section).collect();
    search(&[name!("Hog Rider"), name!("Tombstone"), name!("Golem")].repeat(sections.len()), |_, exaggeration| {
        let section = *exaggeration.0.pick(Team::Blue, &sections).unwrap();
        format!("(rules: ({section}: {}))", exaggeration.of(rules.field(section.as_str()).unwrap()))
    });
}
