//! The direct answers, and the players' notation.

mod branch;
mod chart;
mod counter;
mod duel;
mod notation;
mod patches;
mod review;
mod studies;

use crowntick::prelude::*;

/// A Hog Rider at the bridge, against a hand of Cannon, Knight, Tornado and Skeletons.
const HOG: &str = r#"(shuffle: false, ticks: 600,
    blue: (deck: ["Cannon", "Knight", "Tornado", "Skeletons", "Fireball", "Archers", "Zap", "Giant"], elixir: 8),
    red: (deck: "hog-cycle"),
    plays: [(tick: 100, team: Red, card: "Hog Rider", at: (3500, 17500))])"#;

/// A match between two bots that starts this many ticks before overtime, with a tower of Red's nearly down.
fn endgame(seed: u64, ticks: u32) -> Scenario {
    let mut scenario = Scenario::between_bots();
    (scenario.seed, scenario.start, scenario.red.towers.left) = (seed, 3600 - ticks, Some(400));
    (scenario.blue.bot, scenario.red.bot) = (Some(name!("scripted")), Some(name!("scripted")));
    scenario
}

/// A scenario after it has been through its text, played to a tick.
fn played(scenario: &Scenario, tick: u32) -> Battle {
    let mut battle = Battle::new(&Engine::new(), &Scenario::from_ron(&scenario.to_ron()).unwrap()).unwrap();
    battle.run_to(tick);
    battle
}

/// The hitpoints and shields of a side's towers, or of all its other units.
fn hitpoints(battle: &Battle, team: Team, towers: bool) -> i32 {
    let units = battle.frame().units.into_iter().filter(|it| it.team == team && (it.kind == Kind::Tower) == towers);
    units.map(|unit| unit.hp + unit.shield).sum()
}
