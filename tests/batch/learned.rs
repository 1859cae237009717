//! The `learned` bot, its chance of winning, and bot files.

use crowntick::Placement;
use crowntick::batch::{Runner, Study};
use crowntick::prelude::*;
use crowntick::raid::Raid;

use super::support::{Folder, entrant};

/// An untrained network with a few neurons in each layer, in the first version of the format.
const SAMPLE: &[u8] = include_bytes!("../formats/samples/bot-1.bot");

fn between(decks: [&str; 2], bot: &str) -> Scenario {
    let [blue, red] = decks.map(|deck| Side::new(deck.parse().unwrap()).with_bot(bot));
    Scenario::new(blue, red)
}

#[test]
fn it_beats_scripted_and_is_never_refused() {
    let study =
        Study::mirror(&Engine::new(), &Vec::from_iter(Deck::builtin()), ["learned", "scripted"], 18, 0).unwrap();
    let summary = study.run(&Runner::new()).unwrap();
    assert!(summary.total().score.wins[0] >= 13, "{summary}");
    assert_eq!((summary.panics(), &summary.to_json()["refusals"]), (0, &0.into()));
}

#[test]
fn it_plays_a_mods_card_as_it_plays_one_with_the_same_figures() {
    let twin = r#"(cards: {"Squire": (extends: "Knight", card: (id: 1))})"#;
    let engine = Engine::builder().mod_text("twin", twin).build().unwrap();
    let plays = |card: &str| {
        let deck = format!("{card}, Hog Rider, Musketeer, Cannon, Skeletons, Fireball, The Log, Minions");
        let mut battle = Battle::new(&engine, &between([&deck, "giant-princes"], "learned")).unwrap();
        battle.run_to(2400);
        let its = battle.commands().iter().filter_map(|command| match command.action {
            Action::Play { card: played, at } if played == card => Some((command.tick, at)),
            _ => None,
        });
        Vec::from_iter(its)
    };
    assert!(!plays("Squire").is_empty());
    assert_eq!(plays("Squire"), plays("Knight"));
}

#[test]
fn it_presses_abilities() {
    let deck = "Archer Queen, Hero Knight, Hog Rider, Cannon, Skeletons, Fireball, The Log, Ice Spirit";
    let mut battle = Battle::new(&Engine::new(), &between([deck; 2], "learned")).unwrap();
    battle.finish();
    assert!(battle.commands().iter().any(|command| matches!(command.action, Action::Ability { .. })));
    assert_eq!(battle.refused(), []);
}

#[test]
fn the_chance_of_winning_follows_the_towers_the_field_and_the_end() {
    let chances = |change: fn(&mut Scenario)| {
        let mut scenario = between(["hog-cycle"; 2], "idle");
        (scenario.shuffle, scenario.start) = (false, 2400);
        change(&mut scenario);
        let mut battle = Battle::new(&Engine::new(), &scenario).unwrap();
        let [blue, red] = Team::BOTH.map(|team| battle.winning_chance(team).unwrap());
        assert_eq!(blue + red, 1000);
        battle.finish();
        (blue, battle.winning_chance(Team::Blue).unwrap())
    };
    assert_eq!(chances(|_| {}), (500, 500));
    assert!(matches!(chances(|it| it.red.towers.left = Some(0)), (700..1000, 1000)));
    assert!(matches!(chances(|it| it.blue.towers.right = Some(300)), (1..400, 0)));
    let pushed = chances(|it| it.units = vec![Placement::new(Team::Blue, "P.E.K.K.A", (3500, 22500))]);
    assert!(matches!(pushed, (520..1000, 1000)), "{pushed:?}");
    let raid = Raid::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/samples/raid.ron")).unwrap();
    assert_eq!(Battle::new(&Engine::new(), &raid).unwrap().winning_chance(Team::Blue), None);
}

#[test]
fn a_bot_file_of_version_1_plays_as_it_did_wherever_a_bot_is_named() {
    let folder = Folder::new();
    folder.write("mine.bot", SAMPLE);
    folder.write("match.ron", r#"(blue: (deck: "giant-princes", bot: "mine.bot"), red: (deck: "hog-cycle"))"#);
    let hash = |words| folder.json(words)["hash"].clone();
    assert_eq!(hash("run match.ron"), "908566fafa91cf61");
    assert_eq!(hash("run match.ron --red-bot learned"), hash("run match.ron --bot learned --blue-bot mine.bot"));
    assert_ne!(hash("run --bot mine.bot"), hash("run --bot learned"));
    for bot in ["mine.bot", "learned"] {
        let [one, two] = [1, 2].map(|threads| folder.json(&format!("batch --bot {bot} --games 6 --threads {threads}")));
        assert_eq!(one["hash"], two["hash"]);
    }
    assert!(folder.stdout("tournament --top 2 --games 2 --bot mine.bot").contains("as mine.bot plays them"));
}

#[test]
fn a_replay_and_a_fork_outlive_the_bot_file() {
    let folder = Folder::new();
    let file = folder.write("mine.bot", SAMPLE);
    folder.stdout("run --bot mine.bot --replay match.ron");
    let mut battle = Battle::new(&Engine::new(), &between(["hog-cycle"; 2], file.to_str().unwrap())).unwrap();
    std::fs::remove_file(file).unwrap();
    folder.stdout("verify match.ron");
    let mut fork = battle.fork();
    battle.run_to(400);
    fork.run_to(400);
    assert!(!fork.commands().is_empty() && fork.hash() == battle.hash());
}

#[test]
fn a_broken_or_mismatched_bot_file_is_refused_with_its_cause() {
    let folder = Folder::new();
    let with = |place: usize, byte: u8| [&SAMPLE[..place], &[byte], &SAMPLE[place + 1..]].concat();
    for (contents, cause) in [
        (Vec::new(), "not a bot file"),
        (b"PK\x03\x04 a checkpoint".to_vec(), "export"),
        (SAMPLE[..17].to_vec(), "cut short"),
        (SAMPLE[..SAMPLE.len() / 2].to_vec(), "cut short"),
        (SAMPLE[..SAMPLE.len() - 1].to_vec(), "cut short"),
        (with(14, 2), "format version 2"),
        (with(16, 1), "observation version 1"),
        (with(18, 7), "7 wide"),
        (with(19, 200), "wide"),
        (with(900, !SAMPLE[900]), "damaged"),
        ([SAMPLE, b"\n"].concat(), "damaged"),
        ([SAMPLE, &vec![0; 16 << 20]].concat(), "16 MB"),
    ] {
        folder.write("bad.bot", contents);
        folder.refuses("run --bot bad.bot", &["bad.bot", cause]);
    }
    folder.refuses("batch --red-bot gone.bot", &["gone.bot", "cannot be read"]);
    folder.refuses("run --bot lerned", &["unknown bot", "learned"]);
}

#[test]
fn a_bot_file_is_not_overwritten_and_not_swapped_under_a_results_file() {
    let folder = Folder::new();
    folder.write("mine.bot", SAMPLE);
    folder.refuses("run --bot mine.bot --replay mine.bot", &["would overwrite a bot"]);
    folder.refuses("batch --bot mine.bot --csv mine.bot", &["would overwrite a bot"]);
    let batch = "batch --bot mine.bot --games 2 --results games.jsonl";
    folder.stdout(batch);
    folder.write("mine.bot", include_bytes!("../../crates/bots/learned.bot"));
    folder.refuses(&format!("{batch} --resume"), &["a bot's file"]);
}

#[test]
fn a_person_who_takes_a_seat_meets_the_bot_that_is_kept_for_people() {
    let mut scenario = between(["hog-cycle"; 2], "idle");
    scenario.red.bot_for_people = Some("learned".into());
    let mut battle = Battle::new(&Engine::new(), &scenario).unwrap();
    battle.run_to(600);
    assert_eq!(battle.commands(), []);
    crowntick_probe::Source::vacate(&mut battle, Team::Blue);
    battle.run_to(1200);
    assert!(!battle.commands().is_empty());
}

#[test]
fn reports_warn_of_a_card_that_its_bot_hardly_plays() {
    let dud = r#"(cards: {"Dud": (extends: "Knight", card: (id: 1, cost: 10))}, rules: {"elixir": (cap: 9)})"#;
    let engine = Engine::builder().mod_text("dud", dud).build().unwrap();
    let deck = "Dud, Hog Rider, Evo Knight, Musketeer, Skeletons, Ice Golem, Ice Spirit, Minions";
    let entrants = [entrant("giant-princes", "random"), entrant(deck, "random")];
    let studies = [Study::batch(&engine, entrants.clone(), 4, 0), Study::tournament(&engine, entrants.into(), 4, 0)];
    for summary in studies.map(|study| study.unwrap().run(&Runner::new()).unwrap()) {
        let dead = summary.to_json()["dead_cards"].as_array().unwrap().clone();
        assert_eq!(Vec::from_iter(dead.iter().map(|it| (&it["card"], &it["deck"]))), [(&"Dud".into(), &deck.into())]);
        assert!(summary.to_string().contains("random hardly plays Dud"), "{summary}");
    }
}
