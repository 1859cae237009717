//! A person in a seat.

use crowntick::prelude::*;
use crowntick::{Replay, debugger, refusal};

use super::{Window, hashes, short_match};

fn at_tick_300(engine: &Engine) -> Window {
    let mut window = Window::open(engine, debugger::run("", engine, &short_match()).unwrap(), None);
    window.seek(300);
    window
}

fn play_first_card(window: &mut Window) -> Result<(), Refusal> {
    let card = window.debugger.frame().hands[0].slots[0].unwrap().name;
    window.debugger.act(window.app.world_mut(), Team::Blue, Action::Play { card, at: Point::new(3500, 10500) })
}

fn blue_plays_after(window: &Window, frame: u32) -> Vec<u32> {
    let plays =
        window.debugger.run().events().iter().filter(|it| matches!(it.1, BattleEvent::Played { team: Team::Blue, .. }));
    plays.map(|(tick, _)| *tick).filter(|&tick| tick > frame).collect()
}

#[test]
fn a_seat_keeps_the_past_and_dismisses_the_bot_and_its_replay_verifies() {
    let (engine, folder) = (Engine::new(), tempfile::tempdir().unwrap());
    let mut window = at_tick_300(&engine);
    assert_ne!(blue_plays_after(&window, 300), [0; 0]);
    window.debugger.take_seat(window.app.world_mut(), Team::Blue);
    assert_eq!(window.hash(), hashes(&engine, &short_match())[300]);
    window.play(280);
    assert_eq!(play_first_card(&mut window), Ok(()));
    window.play(30);
    assert_eq!(blue_plays_after(&window, 300), [581]);

    let path = folder.path().join("mine.ron");
    window.debugger.save_replay(&path).unwrap();
    let replay = Replay::load(&path).unwrap();
    assert!(replay.verify(&engine).unwrap().is_none());
    let mut again = replay.battle(&engine).unwrap();
    again.finish();
    assert_eq!((again.tick(), again.hash()), (610, window.hash()));

    let hash = window.hash();
    window.debugger.replace(window.app.world_mut(), debugger::run("", &engine, &short_match()).unwrap(), None);
    assert_eq!(window.hash(), hash, "a reload keeps the person's plays");
    window.seek(570);
    assert_eq!(play_first_card(&mut window), Ok(()));
    window.play(40);
    assert_eq!(blue_plays_after(&window, 300), [571], "a play in the past replaces what followed");
}

#[test]
fn a_refused_play_costs_nothing() {
    let mut window = at_tick_300(&Engine::new());
    let golem = Action::Play { card: name!("Golem"), at: Point::new(3500, 10500) };
    assert_eq!(window.debugger.act(window.app.world_mut(), Team::Blue, golem), Err(refusal::NOT_IN_HAND));
    assert_eq!((window.debugger.run().span(), window.debugger.has_seat()), (0..=620, false));
    window.seek(620);
    assert_eq!(play_first_card(&mut window), Err(refusal::GAME_OVER));
}

#[test]
fn a_play_made_in_a_paused_replay_stays_in_view_and_is_saved() {
    let (engine, folder) = (Engine::new(), tempfile::tempdir().unwrap());
    let [first, second] = ["first.ron", "second.ron"].map(|name| folder.path().join(name));
    let mut battle = Battle::new(&engine, &short_match()).unwrap();
    battle.vacate(Team::Blue);
    battle.finish();
    battle.replay().save(&first).unwrap();
    let mut window = Window::open(&engine, debugger::open(&engine, &first).unwrap(), None);
    window.seek(300);
    assert_eq!(play_first_card(&mut window), Ok(()));
    let paid = window.debugger.frame().clone();

    for detour in [299, 300] {
        window.seek(detour);
        window.seek(300);
        assert_eq!((window.debugger.frame(), window.debugger.waiting().len()), (&paid, 1));
    }
    window.debugger.save_replay(&second).unwrap();
    window.seek(window.debugger.last_frame());
    assert_eq!(blue_plays_after(&window, 0), [301], "the last frame shows it");

    let replay = Replay::load(&second).unwrap();
    assert!(replay.verify(&engine).unwrap().is_none());
    let mut again = replay.battle(&engine).unwrap();
    again.finish();
    assert_eq!((again.tick(), again.hash()), (301, window.hash()));
}

#[test]
fn a_replay_names_no_bot_for_a_person_and_the_one_that_the_person_met() {
    let (engine, folder, mut scenario) = (Engine::new(), tempfile::tempdir().unwrap(), short_match());
    scenario.red.bot_for_people = Some(name!("scripted"));
    let mut window = Window::open(&engine, debugger::run("", &engine, &scenario).unwrap(), None);
    window.debugger.take_seat(window.app.world_mut(), Team::Blue);
    window.play(5);
    window.debugger.save_replay(&folder.path().join("mine.ron")).unwrap();
    let text: String = std::fs::read_to_string(folder.path().join("mine.ron")).unwrap().split_whitespace().collect();
    assert!(text.contains(r#"bots:(None,"scripted")"#), "{text:.300}");
}
