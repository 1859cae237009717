//! Where two runs part.

mod tolerance;

use std::collections::BTreeMap;
use std::fmt;

use crowntick_core::data::Fault;
use crowntick_core::prelude::*;
use crowntick_core::state::{self, State};
use serde_json::{Value, json};

use crate::{Change, Run, TickReport, Turn};

pub use tolerance::Tolerance;

/// The fields of a difference that the text spells out.
const LISTED: usize = 12;

/// Two runs, A and B, side by side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The first frame that both have.
    pub from: u32,
    /// The first difference in anything that both tell. None if they are the same.
    pub first: Option<Difference>,
    /// The first difference in places, hitpoints, elixir or score, if that comes later.
    pub visible: Option<Difference>,
    /// How each ends.
    pub endings: [Ending; 2],
    /// What counted as agreeing, if the runs were not compared exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<Tolerance>,
    /// The first frame in which a unit differs by no more than that, if it comes before the first difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drifts_from: Option<u32>,
}

/// A frame in which two runs differ. In each change, `old` is A's value and `new` is B's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The frame.
    pub frame: u32,
    /// The tick that made it. None if the runs differ from the start.
    pub tick: Option<u32>,
    /// The phase of the turn that wrote the leading field, as far as the sources tell.
    pub phase: Option<Name>,
    /// That turn's mechanic.
    pub mechanic: Option<Name>,
    /// The fields that differ. The first is the leading one.
    pub fields: Vec<Change>,
    /// An earlier turn of the tick that already did something else, such as queueing another hit.
    pub origin: Option<(Name, Name, Change)>,
    /// If a recording skips the frames before this one, the last in which the runs agreed. Any tick since may have made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreed_at: Option<u32>,
}

/// A run's last frame.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of the frame")]
pub struct Ending {
    pub name: String,
    pub ticks: u32,
    pub crowns: [i32; 2],
    pub over: bool,
    pub winner: Option<Team>,
}

/// What every trace holds, under the names that the state gives it.
fn outline(frame: &Frame) -> State {
    let mut state = State::default();
    state.resources.insert("elixir".into(), json!(frame.elixir));
    state.resources.insert("outcome".into(), json!({"score": frame.crowns}));
    for unit in &frame.units {
        let parts = [
            ("unit", json!({"name": unit.name})),
            ("team", json!(unit.team)),
            ("position", json!(unit.position())),
            ("health", json!({"hp": unit.hp, "max_hp": unit.max_hp, "shield": unit.shield})),
        ];
        state.units.insert(unit.id, BTreeMap::from(parts.map(|(name, value)| (name.to_owned(), value))));
    }
    state
}

fn look_alike(a: &Frame, b: &Frame) -> bool {
    let facts = |unit: &crowntick_core::frame::UnitView| {
        (unit.id, unit.name, unit.team, unit.position(), unit.hp, unit.max_hp, unit.shield)
    };
    (a.elixir, a.crowns) == (b.elixir, b.crowns) && a.units.iter().map(facts).eq(b.units.iter().map(facts))
}

fn hash(run: &mut Run, tick: u32) -> Option<u64> {
    run.world(tick).map(state::hash).or_else(|| u64::from_str_radix(&run.frame(tick).hash, 16).ok())
}

impl Ending {
    /// Plays both to their ends, and gives the first and the last frame that they share.
    fn of_both(a: &mut Run, b: &mut Run) -> Result<([Self; 2], u32, u32), Fault> {
        let endings = [&mut *a, &mut *b].map(|run| {
            let Frame { tick, crowns, over, winner, .. } = run.frame(u32::MAX);
            Ending { name: run.name().into(), ticks: tick, crowns, over, winner }
        });
        a.soundness().and(b.soundness())?;
        let (from, to) = (*a.span().start().max(b.span().start()), endings[0].ticks.min(endings[1].ticks));
        if from > to {
            return Err(Fault::new(format!(
                "{} and {} share no frame: one ends at {to}, and the other starts at {from}",
                a.name(),
                b.name()
            )));
        }
        Ok((endings, from, to))
    }
}

impl Comparison {
    /// Plays both to their ends, and compares the frames that they share. Another program's recording is compared
    /// [within](Self::within) the usual tolerance.
    pub fn of(a: &mut Run, b: &mut Run) -> Result<Self, Fault> {
        if a.is_foreign() || b.is_foreign() {
            return Self::within(a, b, Tolerance::default());
        }
        let (endings, from, to) = Ending::of_both(a, b)?;
        let hidden = (from..=to).find(|&tick| hash(a, tick).zip(hash(b, tick)).is_some_and(|(a, b)| a != b));
        let both_tell_all = !a.is_trace() && !b.is_trace();
        let shown = if both_tell_all { hidden.unwrap_or(to) } else { from };
        let mut visible = (shown..=to).find_map(|tick| {
            let frames = [a.frame(tick), b.frame(tick)];
            let fields = (!look_alike(&frames[0], &frames[1])).then(|| frames.each_ref().map(outline));
            let fields = fields.map(|[a, b]| Change::between(&a, &b)).filter(|fields| !fields.is_empty())?;
            Some(Difference::traced(a, b, from, tick, fields))
        });
        let states = hidden.and_then(|tick| Some((tick, a.world(tick).map(State::of)?, b.world(tick).map(State::of)?)));
        let fields = states.map(|(tick, a, b)| (tick, Change::between(&a, &b))).filter(|found| !found.1.is_empty());
        let first = match (fields, hidden) {
            (Some((tick, fields)), _) => Some(Difference::traced(a, b, from, tick, fields)),
            _ if visible.is_some() => visible.take(),
            (_, Some(tick)) => {
                let hashes = [hash(a, tick), hash(b, tick)];
                Some(Difference::plain(
                    from,
                    tick,
                    "hash",
                    hashes.map(|hash| format!("{:016x}", hash.unwrap_or(0)).into()),
                ))
            }
            _ if endings[0].ticks == endings[1].ticks => None,
            _ => Some(Difference::plain(
                from,
                to + 1,
                "last frame",
                endings.each_ref().map(|ending| ending.ticks.into()),
            )),
        };
        let visible = visible.filter(|visible| first.as_ref().is_some_and(|first| first.frame < visible.frame));
        Ok(Self { from, first, visible, endings, tolerance: None, drifts_from: None })
    }
}

/// What the turn of this phase and mechanic changed in a report, which may lack that turn.
fn changes_of<'a>(report: &'a TickReport, turn: &Turn) -> &'a [Change] {
    let same = report.turns.iter().find(|other| (other.phase, other.mechanic) == (turn.phase, turn.mechanic));
    same.map_or(&[], |turn| &turn.changes)
}

impl Difference {
    /// One that no turn is known to have made.
    fn plain(from: u32, frame: u32, field: &str, [old, new]: [Value; 2]) -> Self {
        let fields = vec![Change { unit: None, field: field.into(), old: Some(old), new: Some(new) }];
        let tick = (frame > from).then(|| frame - 1);
        Self { frame, tick, phase: None, mechanic: None, fields, origin: None, agreed_at: None }
    }

    /// Finds the turn behind the fields in which a frame differs, and puts the field that it wrote first.
    fn traced(a: &mut Run, b: &mut Run, from: u32, frame: u32, mut fields: Vec<Change>) -> Self {
        let tick = (frame > from).then(|| frame - 1);
        let reports: Vec<_> = [a, b].into_iter().filter_map(|run| run.explain(tick?).ok()).collect();
        // A unit's field says more to a person than the shared state that follows from it.
        let candidates = fields.iter().take_while(|field| field.unit.is_some() == fields[0].unit.is_some());
        let writes = |report: &TickReport, turn: &Turn, field: &Change| -> Vec<Change> {
            changes_of(report, turn).iter().filter(|change| change.overlaps(field)).cloned().collect()
        };
        let found = reports.iter().flat_map(|report| &report.turns).find_map(|turn| {
            let leading = candidates.clone().position(|field| match &reports[..] {
                [a, b] => writes(a, turn, field) != writes(b, turn, field),
                only => !writes(&only[0], turn, field).is_empty(),
            });
            Some((turn, leading?))
        });
        let origin = found.zip(reports.get(1)).and_then(|((culprit, _), b)| {
            let key = |turn: &Turn| (turn.phase, turn.mechanic);
            let earlier = reports[0].turns.iter().zip(&b.turns);
            earlier.take_while(|(a, b)| key(a) == key(b) && key(a) != key(culprit)).find_map(|(a, b)| {
                let change =
                    Change::between(&a.state, &b.state).into_iter().next().filter(|_| a.changes != b.changes)?;
                Some((a.phase, a.mechanic, change))
            })
        });
        fields[..=found.map_or(0, |(_, leading)| leading)].rotate_right(1);
        let (phase, mechanic) = found.map(|(turn, _)| (turn.phase, turn.mechanic)).unzip();
        Self { frame, tick, phase, mechanic, fields, origin, agreed_at: None }
    }

    /// When it arose, in words.
    pub fn when(&self) -> String {
        if let Some(agreed) = self.agreed_at {
            return format!(
                "frame {}, made since frame {agreed}, which is the last that both have before it",
                self.frame
            );
        }
        match (self.tick, self.phase.zip(self.mechanic)) {
            (None, _) => format!("frame {}, from the start", self.frame),
            (Some(tick), None) => format!("frame {}, made in tick {tick}", self.frame),
            (Some(tick), Some((phase, mechanic))) => {
                format!("frame {}, made in tick {tick} by {phase} / {mechanic}", self.frame)
            }
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let line = |change: &Change| {
            let [a, b] = change.sides().map(|side| side.unwrap_or_else(|| "absent".into()));
            let owner = change.unit.map(|unit| format!("{unit}  ")).unwrap_or_default();
            format!("{owner}{}: {a} in A, {b} in B", change.field)
        };
        writeln!(out, "{}", self.when())?;
        self.fields.iter().take(LISTED).try_for_each(|change| writeln!(out, "  {}", line(change)))?;
        if self.fields.len() > LISTED {
            writeln!(out, "  and {} more", self.fields.len() - LISTED)?;
        }
        match &self.origin {
            Some((phase, mechanic, change)) => {
                writeln!(out, "  It starts in {phase} / {mechanic}, with {}", line(change))
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [blue, red] = self.crowns;
        match (self.over, self.winner) {
            (_, Some(winner)) => write!(out, "{winner} wins"),
            (true, None) => write!(out, "a draw"),
            (false, None) => write!(out, "stops"),
        }?;
        write!(out, " at frame {}, Blue {blue}, Red {red}", self.ticks)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [a, b] = &self.endings;
        writeln!(out, "A  {}: {a}\nB  {}: {b}\n", a.name, b.name)?;
        self.tolerance.iter().try_for_each(|tolerance| writeln!(out, "Compared within {tolerance}."))?;
        self.drifts_from
            .iter()
            .try_for_each(|frame| writeln!(out, "They drift apart by less than that from frame {frame}."))?;
        match &self.first {
            Some(first) => write!(out, "First difference: {first}")?,
            None => writeln!(out, "No difference from frame {} to frame {}.", self.from, a.ticks.min(b.ticks))?,
        }
        self.visible.iter().try_for_each(|visible| write!(out, "\nFirst on the board: {visible}"))
    }
}
