//! The bots use nothing that a player cannot see, and remember nothing.

use crowntick::Placement;
use crowntick::prelude::*;

use super::support::short;

/// Blue's bot must defend against a Prince.
fn attack(bot: &str, red_deck: &str) -> Scenario {
    let blue = Side::new("barrel-bait".parse().unwrap()).with_bot(bot);
    let mut scenario = Scenario::new(blue, Side::new(red_deck.parse().unwrap()));
    scenario.shuffle = false;
    scenario.units = vec![Placement::new(Team::Red, "Prince", (3500, 13500))];
    scenario
}

fn blues_first(engine: &Engine, scenario: &Scenario) -> Command {
    let mut battle = Battle::new(engine, scenario).unwrap();
    battle.step();
    assert_eq!(battle.refused(), []);
    *battle.commands().iter().find(|command| command.team == Team::Blue).expect("it defends at once")
}

#[test]
fn the_opponents_cards_elixir_and_coming_plays_change_no_choice() {
    // Whatever Red throws wipes Blue's side clean, so a bot that saw it coming would not play.
    let doom = r#"(patch: {"Zap": (play: [Area(radius: 30000, pulses: 200, every: 50, then: [Damage(amount: 900, tower_percent: 0)])])})"#;
    let engine = short().mod_text("doom", doom).build().unwrap();
    for bot in ["scripted", "search"] {
        let plain = blues_first(&engine, &attack(bot, "hog-cycle"));
        for tick in [0, 1] {
            let mut hidden = attack(bot, "Zap, Giant, Prince, Dark Prince, Musketeer, Minions, Goblins, Poison");
            hidden.red.elixir = Some(Count(10));
            hidden.add(Command {
                tick,
                team: Team::Red,
                action: Action::Play { card: "Zap".into(), at: Point::new(3500, 10500) },
            });
            assert_eq!(blues_first(&engine, &hidden), plain, "{bot}");
        }
    }
}

#[test]
fn learned_plays_alike_whatever_the_opponent_holds() {
    let engine = short().set("elixir.start=8").build().unwrap();
    let plays = |red_deck, red_elixir| {
        let mut scenario = attack("learned", red_deck);
        scenario.red.elixir = Some(Count(red_elixir));
        let mut battle = Battle::new(&engine, &scenario).unwrap();
        battle.finish();
        battle.commands().to_vec()
    };
    assert!(!plays("hog-cycle", 0).is_empty());
    assert_eq!(plays("hog-cycle", 0), plays("golem-beatdown", 10));
}

#[test]
fn search_does_not_draw_the_battles_own_chance() {
    static DRAWS: std::sync::Mutex<Vec<u32>> = std::sync::Mutex::new(Vec::new());
    fn draw(clock: Res<Clock>, mut chance: ResMut<Chance>, units: Query<&Unit>) {
        if clock.tick == 0 && units.iter().any(|unit| unit.name == "Prince") {
            DRAWS.lock().unwrap().push(chance.below(Team::Blue, u32::MAX));
        }
    }
    let plugin = |app: &mut App| _ = app.mechanic("dice").always().systems(Phase::Upkeep, || draw);
    blues_first(&short().plugin(plugin).build().unwrap(), &attack("search", "hog-cycle"));
    let draws = DRAWS.lock().unwrap();
    let (real, imagined) = draws.split_last().unwrap();
    assert!((2..=8).contains(&imagined.len()), "it looks ahead, within its budget");
    assert!(!imagined.contains(real));
}

#[test]
fn a_fork_and_a_loaded_snapshot_play_on_as_the_battle_does() {
    ["scripted", "learned"].into_iter().for_each(plays_on_against_search);
}

fn plays_on_against_search(bot: &str) {
    let side = |deck: &str, bot| Side::new(deck.parse().unwrap()).with_bot(bot);
    let scenario = Scenario::new(side("giant-princes", "search"), side("hog-cycle", bot));
    let mut battle = Battle::new(&short().set("elixir.start=10").build().unwrap(), &scenario).unwrap();
    battle.run_to(105);
    let before = battle.commands().len();
    let mut copies = [battle.fork(), Battle::load(&Engine::new(), &battle.save()).unwrap()];
    battle.run_to(480);
    assert!(Team::BOTH.iter().all(|&team| battle.commands()[before..].iter().any(|command| command.team == team)));
    for copy in &mut copies {
        copy.run_to(480);
        assert_eq!(copy.hash(), battle.hash());
    }
}
