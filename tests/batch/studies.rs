//! Batches and tournaments, through the library.

use crowntick::batch::{Ending, GameRecord, GameResult, Runner, Study};
use crowntick::prelude::*;

use super::support::{entrant, short};

fn records(study: &Study, threads: usize) -> Vec<GameRecord> {
    let mut records = Vec::new();
    let take = |record| {
        records.push(record);
        Ok::<_, Fault>(())
    };
    study.play(&Runner::new().threads(threads), 0..study.games(), take).unwrap();
    records
}

#[test]
fn a_game_is_the_same_on_any_thread_and_alone_in_a_new_battle() {
    let entrants = ["hog-cycle", "golem-beatdown", "barrel-bait"].map(|deck| entrant(deck, "scripted"));
    let study = Study::tournament(&short().build().unwrap(), entrants.into(), 2, 9).unwrap();
    let on_one = records(&study, 1);
    assert_eq!(on_one, records(&study, 3));
    for GameRecord { game, ending, .. } in on_one {
        let mut alone = Battle::new(study.engine(game), &study.scenario(game)).unwrap();
        assert_eq!(Ending::Played(GameResult::of(&mut alone)), ending);
    }
}

#[test]
fn decks_change_seats_and_keep_their_bots() {
    let pair = [entrant("hog-cycle", "idle"), entrant("giant-princes", "scripted")];
    let study = Study::batch(&short().set("elixir.start=10").build().unwrap(), pair.clone(), 6, 0).unwrap();
    for game in 0..6 {
        let scenario = study.scenario(game);
        let first = scenario.side(Team::BOTH[game as usize % 2]);
        assert_eq!((&first.deck, first.bot), (&pair[0].deck, pair[0].bot));
    }
    let summary = study.run(&Runner::new()).unwrap().to_json();
    assert_eq!(summary["wins"], serde_json::json!([0, 6]));
    assert_eq!(summary["seat_wins"], serde_json::json!([3, 3]));
}

#[test]
fn the_same_deck_scores_a_half_even_if_blue_always_wins() {
    let favour_blue = |app: &mut App| {
        let end = |mut outcome: ResMut<Outcome>| outcome.end(Some(Team::Blue));
        app.mechanic("favour").always().systems(Phase::Judge, move || end);
    };
    for (engine, games) in [(short().plugin(favour_blue), 10), (short(), 60)] {
        let pair = [entrant("barrel-bait", "random"), entrant("barrel-bait", "random")];
        let summary = Study::batch(&engine.build().unwrap(), pair, games, 0).unwrap().run(&Runner::new()).unwrap();
        let (rate, score) = (summary.total().score.win_rate(), summary.total().score);
        assert!(rate.low < 0.5 && 0.5 < rate.high && score.draws < games / 2, "{score:?}");
    }
}

#[test]
fn cards_are_credited_with_their_units_and_only_towers_count_as_towers() {
    let scenario = r#"(shuffle: false, ticks: 160,
        blue: (deck: ["Fireball", "Goblin Barrel", "Knight", "Zap", "Giant", "Minions", "Archers", "Cannon"], elixir: 10),
        red: (deck: "hog-cycle"),
        units: [(team: Red, card: "Tombstone", at: (14500, 23000))],
        plays: [(tick: 0, team: Blue, card: "Fireball", at: (14500, 24500)), (tick: 1, team: Blue, card: "Goblin Barrel", at: (3500, 25500))])"#;
    let mut battle = Battle::new(&short().build().unwrap(), &Scenario::from_ron(scenario).unwrap()).unwrap();
    let result = GameResult::of(&mut battle);
    let card = |name: &str| *result.cards[0].iter().find(|card| card.card == name).unwrap();
    assert_eq!((card("Fireball").plays, card("Fireball").tower_damage), (1, 159));
    assert!(card("Fireball").damage > 159 + 400, "it also breaks the Tombstone");
    assert!(card("Goblin Barrel").tower_damage > 0);
    assert_eq!((card("Cannon").plays, card("Cannon").damage), (0, 0));
    let towers = battle.frame().units.into_iter().filter(|unit| unit.team == Team::Red && unit.kind == Kind::Tower);
    assert_eq!(result.tower_damage(Team::Blue), towers.map(|tower| i64::from(tower.max_hp - tower.hp)).sum::<i64>());
}

#[test]
fn a_panicking_game_is_counted_apart_and_spoils_no_other() {
    fn faulty(clock: Res<Clock>, players: Res<Players>) {
        let dealt = players[Team::Blue].hand().iter().flatten().any(|card| card.name == "Zap");
        assert!(clock.tick != 0 || !dealt, "no Zap, please");
    }
    let pair = || [entrant("giant-princes", "random"), entrant("hog-cycle", "random")];
    let plugin = |app: &mut App| _ = app.mechanic("faulty").always().systems(Phase::Judge, || faulty);
    let [sound, faulty] =
        [short(), short().plugin(plugin)].map(|it| Study::batch(&it.build().unwrap(), pair(), 12, 1).unwrap());
    let (panicked, rest): (Vec<_>, Vec<_>) =
        records(&faulty, 1).into_iter().partition(|it| matches!(it.ending, Ending::Panic(_)));
    let sound = records(&sound, 1);
    assert!(!panicked.is_empty() && rest.iter().all(|record| sound.contains(record)));

    let summary = faulty.run(&Runner::new()).unwrap();
    assert_eq!((summary.panics(), summary.total().score.games()), (panicked.len() as u64, rest.len() as u64));
    assert!(
        summary.to_string().contains(&format!("Game {}, seed {}: no Zap, please", panicked[0].game, panicked[0].seed))
    );
}

#[test]
fn a_tournament_plays_every_pair_and_ranks_by_win_rate() {
    let entrants =
        [("hog-cycle", "idle"), ("giant-princes", "scripted"), ("barrel-bait", "idle"), ("golem-beatdown", "idle")];
    let engine = short().set("elixir.start=10").build().unwrap();
    let study = Study::tournament(&engine, entrants.map(|(deck, bot)| entrant(deck, bot)).into(), 2, 0).unwrap();
    let summary = study.run(&Runner::new()).unwrap();
    for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
        let wins = (row != column).then(|| [2 * u64::from(row == 1), 2 * u64::from(column == 1)]);
        assert_eq!(summary.matchup(row, column).map(|score| (score.games(), score.wins)), wins.map(|wins| (2, wins)));
    }
    assert_eq!(summary.parts()[1].score.wins, [6, 0]);
    assert_eq!(summary.to_json()["ranking"][0], "giant-princes");
}
