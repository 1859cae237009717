//! Compares two runs whose units have nothing in common but how they look, as those of two programs do.

use std::fmt;

use crowntick_core::data::Fault;
use crowntick_core::frame::UnitView;
use crowntick_core::prelude::*;
use serde_json::{Value, json};

use super::{Comparison, Difference, Ending};
use crate::{Change, Owner, Run};

/// How far two runs may be apart and still agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tolerance {
    /// Between the two places of a unit, in millitiles.
    pub distance: i32,
    /// In its hitpoints, its whole hitpoints and its shield.
    pub hitpoints: i32,
    /// In a side's elixir, in thousandths.
    pub elixir: i32,
}

impl Tolerance {
    const NONE: Self = Self { distance: 0, hitpoints: 0, elixir: 0 };
}

/// A quarter of a tile, no hitpoints, and a twentieth of an elixir.
impl Default for Tolerance {
    fn default() -> Self {
        Self { distance: 250, hitpoints: 0, elixir: 50 }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { distance, hitpoints, elixir } = *self;
        write!(out, "{distance} millitiles, {hitpoints} hitpoints and {} elixir", f64::from(elixir) / 1000.0)
    }
}

/// A field that differs, with its unit in A and in B.
struct Found {
    units: [Option<Owner>; 2],
    field: &'static str,
    values: [Value; 2],
}

fn owner(unit: &UnitView) -> Owner {
    Owner { id: unit.id, team: unit.team, name: unit.name }
}

fn is_beyond([a, b]: [i32; 2], most: i32) -> bool {
    i64::from(a.abs_diff(b)) > i64::from(most)
}

impl Tolerance {
    /// The fields that both tell of a unit, and in which they are too far apart.
    fn unit_fields(
        self,
        units: [&UnitView; 2],
        tell_shields: bool,
    ) -> impl Iterator<Item = (&'static str, [Value; 2])> {
        let [a, b] = units;
        let health = [
            ("health.hp", [a.hp, b.hp], a.knows("hp") && b.knows("hp")),
            ("health.max_hp", [a.max_hp, b.max_hp], a.knows("max_hp") && b.knows("max_hp")),
            ("health.shield", [a.shield, b.shield], tell_shields),
        ];
        let health =
            health.into_iter().filter(move |&(_, values, is_told)| is_told && is_beyond(values, self.hitpoints));
        let places = Some(units.map(UnitView::position)).filter(|[a, b]| !a.within(*b, self.distance));
        let places = places.into_iter().map(|places| ("position", places.map(|it| json!(it))));
        places.chain(health.map(|(field, values, _)| (field, values.map(Value::from))))
    }

    /// The units first, and of those the ones that only one frame has.
    fn between(self, a: &Frame, b: &Frame) -> Vec<Found> {
        let tell_shields = a.knows("shield") && b.knows("shield");
        let twins = a.twins(b, |a, b| self.unit_fields([a, b], tell_shields).next().is_none());
        let lone =
            |units: [Option<Owner>; 2]| Found { units, field: "exists", values: units.map(|it| it.is_some().into()) };
        let of_a = a.units.iter().zip(&twins).filter(|(_, twin)| twin.is_none());
        let of_b = b.units.iter().enumerate().filter(|&(place, _)| !twins.contains(&Some(place)));
        let mut found: Vec<_> = of_a.map(|(unit, _)| lone([Some(owner(unit)), None])).collect();
        found.extend(of_b.map(|(_, unit)| lone([None, Some(owner(unit))])));
        for pair in a.units.iter().zip(twins).filter_map(|(unit, twin)| Some([unit, &b.units[twin?]])) {
            let units = pair.map(|unit| Some(owner(unit)));
            found.extend(self.unit_fields(pair, tell_shields).map(|(field, values)| Found { units, field, values }));
        }
        for (side, field) in ["Blue's elixir", "Red's elixir"].into_iter().enumerate() {
            let held = [a.elixir[side], b.elixir[side]];
            if a.hands[side].knows("elixir") && b.hands[side].knows("elixir") && is_beyond(held, self.elixir) {
                found.push(Found { units: [None; 2], field, values: held.map(Value::from) });
            }
        }
        if a.crowns != b.crowns {
            found.push(Found { units: [None; 2], field: "outcome.score", values: [json!(a.crowns), json!(b.crowns)] });
        }
        found
    }
}

impl Comparison {
    /// Compares the places, hitpoints, elixir and score that both runs tell, in the frames that both have recorded. Units are
    /// paired by their likeness, and not by their ids. A run that stops before its battle is over differs in nothing by that.
    pub fn within(a: &mut Run, b: &mut Run, tolerance: Tolerance) -> Result<Self, Fault> {
        let (endings, from, to) = Ending::of_both(a, b)?;
        let (mut first, mut drifts_from, mut agreed) = (None, None, None);
        for tick in from..=to {
            let frames = [a.frame(tick), b.frame(tick)];
            if frames.iter().any(|frame| frame.tick != tick) {
                continue;
            }
            let found = tolerance.between(&frames[0], &frames[1]);
            if !found.is_empty() {
                let mut difference = traced(a, b, agreed.unwrap_or(tick), tick, found);
                // Across a gap, the last tick need not be the one that made the difference.
                if let Some(agreed) = agreed.filter(|&agreed| agreed + 1 < tick) {
                    (difference.phase, difference.mechanic, difference.agreed_at) = (None, None, Some(agreed));
                }
                first = Some(difference);
                break;
            }
            agreed = Some(tick);
            let exact = Tolerance { elixir: tolerance.elixir, ..Tolerance::NONE };
            drifts_from = drifts_from.or_else(|| (!exact.between(&frames[0], &frames[1]).is_empty()).then_some(tick));
        }
        if first.is_none() && agreed.is_none() {
            return Err(Fault::new(format!("{} and {} have recorded no tick in common", a.name(), b.name())));
        }
        let ends_early = |[one, other]: [&Ending; 2]| one.over && one.ticks < other.ticks;
        if first.is_none() && (ends_early([&endings[0], &endings[1]]) || ends_early([&endings[1], &endings[0]])) {
            first = Some(Difference::plain(from, to + 1, "last frame", endings.each_ref().map(|it| it.ticks.into())));
        }
        Ok(Self { from, first, visible: None, endings, tolerance: Some(tolerance), drifts_from })
    }
}

/// Finds the turn behind the difference under the ids of the run that is a battle, and then names each unit as A does.
fn traced(a: &mut Run, b: &mut Run, from: u32, frame: u32, found: Vec<Found>) -> Difference {
    let (battle, mut shown) = (usize::from(a.is_trace()), Vec::new());
    let change = |(found, spare_id): (Found, u32)| {
        let named = found.units[0].or(found.units[1]);
        let unit = found.units[battle].or(named.map(|named| Owner { id: UnitId(spare_id), ..named }));
        shown.push((unit, named));
        let [old, new] = found.values.map(Some);
        Change { unit, field: found.field.into(), old, new }
    };
    let fields = found.into_iter().zip((0..=u32::MAX).rev()).map(change).collect();
    let mut difference = Difference::traced(a, b, from, frame, fields);
    for field in &mut difference.fields {
        field.unit = shown.iter().find(|(unit, _)| *unit == field.unit).and_then(|&(_, named)| named);
    }
    difference
}
