//! What the page shows round the board: the clock, the hands and the unit that is inspected.

use crowntick_battle::prelude::*;
use crowntick_core::frame::CardView;
use crowntick_core::notation::{clock, exact_clock};
use crowntick_probe::Debugger;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Hud {
    tick: u32,
    /// The last frame that there is so far, and whether no more will come.
    last: u32,
    is_finished: bool,
    clock: String,
    time_left: String,
    period: Option<Name>,
    over: bool,
    winner: Option<Team>,
    sides: [Bench; 2],
    units: Vec<u32>,
    inspected: Option<Inspected>,
}

#[derive(Serialize, Tsify)]
pub struct Bench {
    crowns: i32,
    elixir: f32,
    hand: Vec<Option<Slot>>,
    next: Option<Slot>,
    abilities: Vec<Ability>,
}

#[derive(Serialize, Tsify)]
pub struct Slot {
    card: Name,
    /// The card, or the form in which it would come.
    face: Name,
    cost: i32,
}

#[derive(Serialize, Tsify)]
pub struct Ability {
    card: Name,
    cost: i32,
    ready: bool,
}

#[derive(Serialize, Tsify)]
pub struct Inspected {
    id: u32,
    team: Team,
    name: Name,
    hitpoints: [i32; 2],
    facts: Vec<(String, String)>,
}

impl Hud {
    pub fn of(debugger: &Debugger, world: &World, selected: Option<UnitId>) -> Self {
        let frame = debugger.frame();
        let slot = |card: CardView| Slot { card: card.name, face: card.form.unwrap_or(card.name), cost: card.cost };
        let sides = [0, 1].map(|side| {
            let hand = &frame.hands[side];
            Bench {
                crowns: frame.crowns[side],
                elixir: frame.elixir[side] as f32 / 1000.0,
                hand: hand.slots.iter().map(|card| card.map(slot)).collect(),
                next: hand.next.map(slot),
                abilities: hand
                    .abilities
                    .iter()
                    .map(|it| Ability { card: it.card, cost: it.cost, ready: it.ready })
                    .collect(),
            }
        });
        let inspected = selected.and_then(|id| frame.unit(id)).map(|unit| {
            let facts = crowntick_sandbox::facts(debugger, world, unit).into_iter();
            let facts = facts.map(|(heading, value)| (heading.to_owned(), value)).collect();
            Inspected { id: unit.id.0, team: unit.team, name: unit.name, hitpoints: [unit.hp, unit.max_hp], facts }
        });
        Self {
            tick: debugger.tick(),
            last: *debugger.run().span().end(),
            is_finished: debugger.is_finished(),
            clock: exact_clock(debugger.tick()),
            time_left: clock(frame.ticks_left),
            period: frame.period,
            over: frame.over,
            winner: frame.winner,
            sides,
            units: frame.units.iter().map(|unit| unit.id.0).collect(),
            inspected,
        }
    }
}

/// A play or a press, at the first frame that shows it.
#[derive(Serialize, Tsify)]
pub struct Cue {
    tick: u32,
    clock: String,
    team: Team,
    card: Name,
    #[serde(rename = "isPress")]
    is_press: bool,
}

pub fn cues(debugger: &Debugger) -> Vec<Cue> {
    let cue = |&(tick, ref event): &(u32, BattleEvent)| {
        let (team, card, is_press) = match *event {
            BattleEvent::Played { team, card, .. } | BattleEvent::PlayedUnseen { team, card } => (team, card, false),
            BattleEvent::Pressed { team, card, .. } => (team, card, true),
            _ => return None,
        };
        Some(Cue { tick, clock: clock(tick), team, card, is_press })
    };
    debugger.run().events().iter().filter_map(cue).collect()
}
