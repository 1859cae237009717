//! A battle that has been played, as the observations and actions of an environment.

use crowntick::prelude::*;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::actions::{self, WAIT};
use crate::arguments::{patiently, raise};
use crate::observation::{self, Observation, Observer};
use crate::reward::{self, Ledger, Standing, TERMS};

struct Lesson {
    tick: u32,
    observation: Observation,
    action: usize,
    standing: Standing,
}

/// A side's step is observed on the tick of its command, if it has one, since a moment earlier the command might not
/// have been legal. So a step with two commands gives two rows.
pub fn of<'py>(py: Python<'py>, played: &Battle, ticks_per_step: u32) -> PyResult<[Bound<'py, PyDict>; 2]> {
    let mut battle = Battle::new(played.engine(), played.setup().with_commands(&[], None)).map_err(raise)?;
    let (start, mut ledger, mut observer) = (battle.tick(), Ledger::new(&battle), Observer::default());
    let (mut lessons, mut commands) = ([Vec::new(), Vec::new()], played.commands());
    patiently(py, || {
        let tick = battle.tick();
        if tick >= played.tick() {
            return false;
        }
        for team in Team::BOTH {
            let next = commands.iter().find(|command| command.team == team && command.tick < played.tick());
            let now = next.filter(|command| command.tick == tick);
            let starts_step = (tick - start).is_multiple_of(ticks_per_step);
            if now.is_some() || (starts_step && next.is_none_or(|command| command.tick >= tick + ticks_per_step)) {
                let observation = observer.observation(&battle, team);
                let number = |now: &Command| actions::number_of(&battle, team, now.action, &observation.action_mask);
                let (action, standing) = (now.map_or(WAIT, number), ledger.standing(&battle, team));
                lessons[team.index()].push(Lesson { tick, observation, action, standing });
            }
        }
        let due = commands.split_off(..commands.partition_point(|command| command.tick <= tick)).unwrap_or_default();
        due.iter().all(|command| battle.act(command.team, command.action).is_ok()) && ledger.step(&mut battle)
    })?;
    if battle.tick() != played.tick() {
        return Err(raise(format!("the battle does not play again as it did, at tick {}", battle.tick())));
    }
    let [blue, red] = Team::BOTH.map(|team| to_dict(py, &battle, team, &lessons[team.index()], &ledger));
    Ok([blue?, red?])
}

fn to_dict<'py>(
    py: Python<'py>,
    battle: &Battle,
    team: Team,
    lessons: &[Lesson],
    ledger: &Ledger,
) -> PyResult<Bound<'py, PyDict>> {
    let standings: Vec<_> = lessons.iter().map(|it| it.standing).chain([ledger.standing(battle, team)]).collect();
    let terms = PyDict::new(py);
    for (index, term) in TERMS.into_iter().enumerate() {
        terms
            .set_item(term, PyArray1::from_iter(py, standings.windows(2).map(|pair| pair[1].since(pair[0])[index])))?;
    }
    let seen: Vec<_> = lessons.iter().map(|lesson| &lesson.observation).collect();
    let dict = PyDict::new(py);
    dict.set_item("team", team.to_string())?;
    dict.set_item("deck", Vec::from_iter(battle.scenario().side(team).deck.cards().iter().map(|card| card.as_str())))?;
    dict.set_item("observations", observation::stack(py, &seen, &[seen.len()])?)?;
    dict.set_item("actions", PyArray1::from_iter(py, lessons.iter().map(|lesson| lesson.action as i64)))?;
    dict.set_item("ticks", PyArray1::from_iter(py, lessons.iter().map(|lesson| i64::from(lesson.tick))))?;
    dict.set_item("reward_terms", terms)?;
    dict.set_item("outcome", reward::outcome(battle, team))?;
    Ok(dict)
}
