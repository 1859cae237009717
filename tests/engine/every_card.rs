//! Symmetry, forks and snapshots hold for every card and form, and not only for the core.

use crowntick::Snapshot;

use super::support::*;
use super::symmetry::{first_difference, symmetric};

const TICKS: u32 = 300;

/// Three cards at a time, or one form, meet a Knight and a Giant at the bridge. Any ability is pressed in the fight.
fn skirmishes(engine: &Engine) -> Vec<(Vec<Name>, Scenario)> {
    let entries: Vec<_> = engine.cards().map(|(definition, card)| (definition.name(), card)).collect();
    let (special, plain): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|(_, card)| card.form.is_some() || card.rarity == crowntick::Rarity::Champion);
    let skirmish = |group: &[(Name, &crowntick::Card)]| {
        let bases: Vec<_> = group.iter().map(|(name, card)| card.form.map_or(*name, |form| form.base())).collect();
        let fillers =
            DECKS[0].iter().chain(&DECKS[2]).map(|&card| Name::new(card)).filter(|card| !bases.contains(card));
        let names: Vec<_> = group.iter().map(|entry| entry.0).collect();
        let mut scenario = unshuffled(DECKS[1], DECKS[1]);
        scenario.blue.deck = Deck::new(names.iter().copied().chain(fillers).take(8));
        scenario.blue.hand.clone_from(&bases);
        scenario.ticks = Some(TICKS);
        scenario.units = ["Knight", "Giant"].map(|card| crowntick::Placement::new(Red, card, (3500, 17_500))).into();
        for (turn, (&card, (_, face))) in (0..).zip(bases.iter().zip(group)) {
            scenario.blue.cycled.extend(face.form.and_then(|form| form.cycles()).map(|due| (card.to_string(), due)));
            let at = Point::new(3000 + 1000 * turn as i32, 14_000);
            scenario.add(Command { tick: 10 * turn, team: Blue, action: Action::Play { card, at } });
            scenario.add(Command { tick: 65 + 10 * turn, team: Blue, action: Action::Ability { card } });
        }
        (names, scenario)
    };
    plain.chunks(3).chain(special.chunks(1)).map(skirmish).collect()
}

#[test]
fn each_has_a_twin_under_symmetric_rules() {
    let engine = symmetric();
    let differences = skirmishes(&engine).into_iter().filter_map(|(cards, scenario)| {
        first_difference(&engine, &scenario).map(|difference| format!("{cards:?}, {difference}\n"))
    });
    let differences: String = differences.collect();
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn each_ends_the_same_when_it_is_forked_and_saved_on_the_way() {
    let engine = crowded().build().unwrap();
    let [mut straight, mut battle, mut spare] = [(); 3].map(|()| start(&engine, &random_match(0)));
    let differs = |(_, scenario): &(Vec<Name>, Scenario)| {
        straight.reset(scenario).unwrap();
        straight.fork_into(&mut battle);
        straight.finish();
        while battle.step() {
            if battle.tick() == 90 {
                battle = Battle::load(&engine, &Snapshot::from_json(&battle.save().to_json()).unwrap()).unwrap();
            } else if battle.tick().is_multiple_of(7) {
                battle.fork_into(&mut spare);
                std::mem::swap(&mut battle, &mut spare);
            }
        }
        battle.hash() != straight.hash()
    };
    let failures: Vec<_> = skirmishes(&engine).into_iter().filter(differs).map(|(cards, _)| cards).collect();
    assert!(failures.is_empty(), "{failures:?}");
}
