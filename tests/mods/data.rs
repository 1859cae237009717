//! What data mods do.

use crowntick::Card;
use crowntick::ROYALE;
use crowntick::prelude::*;
use crowntick::raid::RAID;
use crowntick::testing::Fight;

use super::patch;

fn hitpoints(fight: Fight, unit: &str) -> i32 {
    fight.unit(Team::Blue, unit, (9000, 10000)).start().unit(unit).hp
}

fn warnings(text: &str) -> Vec<String> {
    Engine::builder().mod_text("mod.ron", text).check().warnings.iter().map(Fault::to_string).collect()
}

#[test]
fn the_built_in_data_of_both_games_has_no_fault() {
    for game in [ROYALE, RAID] {
        let report = Engine::builder().game(game).check();
        let complaints: Vec<_> = report.faults.iter().chain(&report.warnings).map(Fault::to_string).collect();
        assert_eq!(complaints, [""; 0]);
        assert!(report.definitions > 20);
    }
}

#[test]
fn mods_apply_in_order_and_keep_what_they_do_not_name() {
    let [first, second] =
        ["body: (hitpoints: 100, shield: 50)", "body: (hitpoints: 200)"].map(|it| patch("Knight", it));
    let knight =
        Fight::new().data(&first).data(&second).unit(Team::Blue, "Knight", (9000, 10000)).start().unit("Knight");
    assert_eq!((knight.hp, knight.shield, knight.radius), (512, 128, 500));
    assert_eq!(hitpoints(Fight::new().data(&second).data(&first), "Knight"), 256);
}

#[test]
fn a_patch_reaches_the_cards_that_extend_it() {
    let heir = Fight::new().data(r#"(cards: {"Squire": (extends: "Knight", walk: (speed: 90))})"#);
    assert_eq!(hitpoints(heir.data(&patch("Knight", "body: (hitpoints: 100)")), "Squire"), 256);
}

#[test]
fn an_heir_does_not_take_the_official_id() {
    let engine = Engine::builder().mod_text("", r#"(cards: {"A Squire": (extends: "Knight")})"#).build().unwrap();
    let id = |name| engine.library().definition(Name::new(name)).unwrap().get::<Card>().unwrap().id;
    assert_eq!((id("A Squire"), id("Knight")), (None, Some(26000000)));
}

#[test]
fn the_heir_of_a_card_that_deploys_itself_deploys_the_heir() {
    let cards = r#"(cards: {
        "Twins": (extends: "Knight", play: [Deploy(unit: "Twins", count: 2)]),
        "Frail Twins": (extends: "Twins", body: (hitpoints: 100)),
    })"#;
    let mut bout = Fight::new().data(cards).play(0, Team::Blue, "Frail Twins", (9500, 10500)).start();
    bout.watch(2);
    assert_eq!(bout.units("Frail Twins").iter().map(|unit| unit.hp).collect::<Vec<_>>(), [256, 256]);
}

#[test]
fn an_effect_is_patched_or_removed_by_its_name() {
    let fireball = |changes| {
        let fight = Fight::new().data(&patch("Fireball", changes)).unit(Team::Red, "Cannon", (9000, 14000));
        let log = fight.harmless_towers().play(0, Team::Blue, "Fireball", (9000, 14000)).start().watch(60);
        log.hits("Fireball", "Cannon").into_iter().map(|hit| hit.1).collect::<Vec<_>>()
    };
    assert_eq!(fireball("play: (Damage: (amount: 100))"), [256]);
    assert_eq!(fireball("play: (Damage: None)"), [0; 0]);
}

#[test]
fn a_mod_that_changes_nothing_gets_a_warning() {
    let same = ["", "body: (hitpoints: 690)", "ATTACK: (layers: ground)"].map(|changes| patch("knight", changes));
    for idle in same.iter().map(String::as_str).chain(["()", "// only a comment", "(rules: (elixir: (start: 6)))"]) {
        assert_eq!(warnings(idle), ["mod.ron: this mod changes nothing"], "{idle}");
    }
    assert_eq!(warnings(&patch("Knight", "body: (hitpoints: 691)")), [""; 0]);
    assert_eq!(warnings(&patch("Poison", "play: (Buff: (speed: 15))")), [""; 0]);
}

#[test]
fn what_can_never_be_played_gets_a_warning() {
    for (text, expected) in [
        (r#"(cards: {"Lost": (body: (hitpoints: 5, radius: 500))})"#.to_owned(), "`Lost` has no `card`"),
        (patch("Knight", "card: (cost: 11)"), "costs more than the 10 elixir"),
        (patch("Skeletons", "body: (hitpoints: 5, radius: 500)"), "deploys `Skeleton` and not itself"),
    ] {
        let found = warnings(&text);
        assert!(found.len() == 1 && found[0].starts_with("mod.ron:1:") && found[0].contains(expected), "{found:?}");
    }
    assert_eq!(warnings(r#"(cards: {"Sniper": (extends: "Cannoneer", attack: (damage: 500))})"#), [""; 0]);
}

#[test]
fn a_report_lists_each_change() {
    let report = Engine::builder().mod_file("examples/mods/balance.ron").set("Knight.walk=None").check();
    let expected = [
        "elixir.start: 6 -> 8",
        "Knight.body.hitpoints: 690 -> 800",
        "Fireball.card.cost: 4 -> 5",
        "Fireball.play.Throw.then.Area.then.Damage.amount: 269 -> 300",
        "Princess Tower.attack.every: 800 -> 1000",
        "Knight.walk: (speed: 60) -> None",
    ];
    assert_eq!(report.changes, expected);
}

#[test]
fn a_mod_that_fits_only_the_raid_is_a_fault_in_a_match() {
    let engine = Engine::builder().mod_text("mod.ron", &patch("Town Hall", "body: (hitpoints: 5)")).build().unwrap();
    assert_eq!(engine.library().data().game(), RAID);
    assert!(engine.for_game(ROYALE).err().unwrap().to_string().contains("unknown card `Town Hall`"));
    assert_eq!(super::faults_of(&patch("Town Hall", "body: (hitpoints: 5)")).len(), 1);
}

#[test]
fn a_comment_ends_with_its_line_however_that_is_saved() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("// Frail.{end}{}{end}", patch("Knight", "body: (hitpoints: 100)"));
        assert_eq!(hitpoints(Fight::new().data(&text), "Knight"), 256, "{end:?}");
    }
}
