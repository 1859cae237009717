//! A condition ends with whatever granted it, also when a unit takes another definition.

use super::support::*;

/// A spell that makes a Red unit a Knight, and one that makes it a Giant with no attack.
const WANDS: &str = r#"(cards: {
    "Wand": (card: (cost: 1, kind: Spell), play: [Around(radius: 30000, hits: (only: Troops, hidden: true), then: [Become(unit: "Knight")])]),
    "Spade": (card: (cost: 1, kind: Spell), play: [Around(radius: 900, hits: (hidden: true), then: [Become(unit: "Knight")])]),
    "Olive": (card: (cost: 1, kind: Spell), play: [Around(radius: 30000, hits: (only: Troops), then: [Become(unit: "Dove")])]),
    "Dove": (extends: "Knight", card: None, attack: None, targets: None),
})"#;

/// Casts a spell on the first tick that a Red unit has a tag. Gives its tags a little later, and how far it has gone.
fn changed_while(tag: &str, spell: &str, fight: Fight) -> (Vec<Name>, i32) {
    let mut bout = fight.data(WANDS).in_deck(Blue, spell).start();
    let tagged = |frame: Frame| frame.units.into_iter().find(|unit| unit.tags.contains(&tag.into()));
    let unit = (0..200).find_map(|_| bout.step().then(|| tagged(bout.frame()))?).expect(tag);
    bout.play(Blue, spell, unit.position()).unwrap();
    let later = bout.watch(20).frames()[20].unit(unit.id).unwrap().clone();
    (later.tags.clone(), (later.position() - unit.position()).length())
}

#[test]
fn what_the_old_definition_sustained_ends_with_it() {
    for (tag, unit, at) in [
        ("leaping", "Hog Rider", (9500, 18_000)),
        ("winding up", "Bandit", (9500, 14_000)),
        ("dashing", "Mega Knight", (9500, 14_000)),
        ("fishing", "Fisherman", (9500, 14_000)),
        ("invisible", "Royal Ghost", (14_500, 25_000)),
    ] {
        let fight = range().unit(Red, unit, at).unit(Blue, "Giant", (9500, 9000));
        let fight = if tag == "leaping" { fight.unit(Blue, "Cannon", (9500, 12_000)) } else { fight };
        let (tags, distance) = changed_while(tag, "Wand", fight);
        assert!(tags.is_empty() && distance > 500, "{unit} has {tags:?}, and went {distance}");
    }
}

#[test]
fn a_building_that_becomes_a_troop_comes_up_and_walks() {
    let (tags, distance) = changed_while("hidden", "Spade", range().unit(Red, "Tesla", (9500, 22_500)));
    assert!(tags.is_empty() && distance > 1000, "{tags:?}, {distance}");
}

#[test]
fn a_unit_that_loses_its_attack_in_a_fight_walks_on() {
    let fight = range().data(WANDS).unit(Red, "Knight", (9500, 12_000)).unit(Blue, "Giant", (9500, 10_500));
    let log = fight.play(5, Blue, "Olive", (9500, 12_000)).start().watch(12);
    assert!(log.steps("Dove")[6..].iter().all(|&step| step > 0), "{:?}", log.steps("Dove"));
}

#[test]
fn hero_dark_prince_pressed_in_mid_jump_lands_and_fights() {
    let fight = Fight::new().harmless_towers().in_deck(Blue, "Hero Dark Prince");
    let mut bout = fight.play(0, Blue, "Dark Prince", (9500, 14_500)).press(28, Blue, "Dark Prince").start();
    bout.watch(28);
    assert_eq!(bout.unit("Hero Dark Prince").tags, [name!("leaping")]);
    let log = bout.watch(400);
    assert_eq!(bout.unit("Hero Dark Prince On Foot").tags, Vec::<Name>::new());
    assert!(!log.hits("Hero Dark Prince On Foot", "Princess Tower").is_empty());
}

#[test]
fn a_catch_that_slips_past_the_hook_is_let_go() {
    fn hold_off(clock: Res<Clock>, mut units: Query<(&Conditions, &mut Position)>) {
        let hooked = Condition::new(name!("hooked"), &[]);
        units.iter_mut().filter(|(it, _)| clock.tick < 90 && it.has(hooked)).for_each(|(_, mut at)| at.0.x = 17_000);
    }
    let plugin = |app: &mut App| _ = app.mechanic("hold off").always().systems(Phase::Judge, || hold_off);
    let fight = Fight::new().plugin(plugin).harmless_towers().set("Giant.walk.speed=0");
    let mut bout = fight.unit(Blue, "Fisherman", (8500, 8000)).unit(Red, "Giant", (8500, 14_000)).start();
    let log = bout.watch(110);
    assert!(log.track("Giant").iter().any(|unit| unit.tags.contains(&name!("hooked"))));
    assert!(log.track("Giant").iter().all(|unit| unit.y > 5000));
}
