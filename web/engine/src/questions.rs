//! The direct questions, with what the board needs to show their answers.

use crowntick_answers::{Answer, Chart, Counter, Play, Review};
use crowntick_battle::prelude::*;
use crowntick_battle::{Replay, describe};
use crowntick_core::notation::{exact_clock, tile};
use crowntick_scene::Advice;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::shapes::Area;
use crate::sheet::Sheet;
use crate::work::{Fight, Levelled, Push};
use crate::{BUILTIN, Listener, Reply, mods};

#[derive(Serialize, Tsify)]
pub struct Fought {
    sheet: Sheet,
    scenario: String,
    view: Area,
}

#[wasm_bindgen]
pub fn duel(season: &str, patch: Option<String>, fight: Ts<Fight>, listener: &Listener) -> Reply<Fought> {
    let answer = fight.to_rust()?.duel().ask(&mods::engine(season, patch.as_deref())?, listener)?;
    let scenario = answer.scenario().map(Scenario::to_ron).unwrap_or_default();
    Ok(Fought { sheet: answer.report().into(), scenario, view: answer.view().into() }.into_ts()?)
}

/// One card's row of the chart, and its column. A spell has no column.
#[derive(Serialize, Tsify)]
pub struct Charted {
    kills: Vec<(Name, u32)>,
    falls: Option<Vec<(Name, u32)>>,
}

#[wasm_bindgen]
pub fn chart(season: &str, pick: Ts<Levelled>, others: u8, listener: &Listener) -> Reply<Charted> {
    let (engine, pick) = (BUILTIN.for_season(season)?, pick.to_rust()?);
    let [mut row, mut column] = [Chart::default(), Chart::default()];
    (row.attackers, column.victims, row.level, column.level) = (pick.to_string(), pick.to_string(), others, others);
    let kills = row.ask(&engine, listener)?.pairs().map(|(_, victim, hits)| (victim, hits)).collect();
    let brings_units = !describe::brought(&engine, pick.card).is_empty();
    let column = brings_units.then(|| column.ask(&engine, listener)).transpose()?;
    let falls = column.map(|it| it.pairs().map(|(attacker, _, hits)| (attacker, hits)).collect());
    Ok(Charted { kills, falls }.into_ts()?)
}

/// The chart of everything, as CSV.
#[wasm_bindgen(js_name = wholeChart)]
pub fn whole_chart(season: &str, level: u8, listener: &Listener) -> Result<String, JsError> {
    let mut chart = Chart::default();
    chart.level = level;
    Ok(chart.ask(&BUILTIN.for_season(season)?, listener)?.to_csv().unwrap_or_default())
}

/// A play that is advised, as the board marks it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Hint(#[tsify(type = "unknown")] pub Advice);

#[derive(Serialize, Tsify)]
pub struct Countered {
    sheet: Sheet,
    answers: Vec<Defended>,
}

#[derive(Serialize, Tsify)]
pub struct Defended {
    cards: Vec<Name>,
    /// Each play with its slack, in words.
    plays: Vec<String>,
    cost: i32,
    damage: i32,
    /// That of its last play.
    tick: u32,
    scenario: String,
    hints: Vec<Hint>,
}

#[wasm_bindgen]
pub fn counter(season: &str, push: Ts<Push>, cards: u8, goal: &str, listener: &Listener) -> Reply<Countered> {
    let (engine, mut counter) = (BUILTIN.for_season(season)?, Counter::default());
    (counter.cards, counter.goal) = (cards, goal.parse()?);
    let answer = counter.ask(&Battle::new(&engine, &push.to_rust()?.scenario(&engine)?)?, listener)?;
    let defences = answer.answers.iter().enumerate().filter(|(_, it)| !it.plays.is_empty());
    let answers = defences.map(|(index, it)| {
        let mut scenario = it.scenario.clone();
        // The answer's own scenario waits long after the push is over.
        scenario.ticks = Some(it.ends + 1);
        Defended {
            cards: it.plays.iter().map(|play| play.card).collect(),
            plays: it.plays.iter().zip(&it.slack).map(|(play, slack)| format!("{play}. Slack: {slack}.")).collect(),
            cost: it.cost,
            damage: it.tower_damage,
            tick: it.plays.last().map_or(0, |play| play.tick),
            scenario: scenario.to_ron(),
            hints: crowntick_sandbox::advice(&answer, index).into_iter().map(Hint).collect(),
        }
    });
    Ok(Countered { answers: answers.collect(), sheet: answer.report().into() }.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Reviewed {
    sheet: Sheet,
    mistakes: Vec<Slip>,
}

#[derive(Serialize, Tsify)]
pub struct Slip {
    tick: u32,
    card: Name,
    played: String,
    better: String,
    /// The chance of winning after the play, and after the better one.
    chances: [f64; 2],
    hints: Vec<Hint>,
}

#[wasm_bindgen]
pub fn review(replay: &str, is_blue: bool, listener: &Listener) -> Reply<Reviewed> {
    let (mut review, team) = (Review::default(), if is_blue { Team::Blue } else { Team::Red });
    review.team = Some(team);
    let answer = review.ask(&Replay::from_ron(replay)?.battle(&BUILTIN)?, listener)?;
    let hint = |Play { card, at, .. }| {
        Hint(Advice { team, card, at, tiles: Vec::new(), rank: 1, caption: Some(format!("Better: {card}")) })
    };
    let told = |play: Play| format!("{} on {}", play.card, tile(play.at));
    let mistakes = answer.mistakes.iter().map(|it| Slip {
        tick: it.played.tick,
        card: it.played.card,
        played: format!("{}: {}", exact_clock(it.played.tick), told(it.played)),
        better: it.better.map_or("to wait".into(), told),
        chances: it.chances,
        hints: it.better.into_iter().map(hint).collect(),
    });
    Ok(Reviewed { mistakes: mistakes.collect(), sheet: answer.report().into() }.into_ts()?)
}
