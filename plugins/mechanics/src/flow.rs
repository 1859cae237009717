//! Effects that only change where, or on whom, other effects run.

use crate::kit::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("flow")
        .about("Points a script at another place or unit, or makes it depend on its target.")
        .effect::<OnSelf>("OnSelf")
        .effect::<Shift>("Shift")
        .effect::<If>("If");
}

/// Runs a script on the unit that acts, where it now stands. Nothing happens if it is gone.
#[derive(Deserialize)]
struct OnSelf {
    /// What happens.
    then: Script,
}

impl Effect for OnSelf {
    fn run(&self, cue: &Cue, world: &mut World) {
        if let Some(own) = cue.source.unit.and_then(|id| world.unit(id)).map(Cue::of) {
            self.then.run(&own, world);
        }
    }
}

/// Runs a script at an offset from the point.
#[derive(Deserialize)]
struct Shift {
    /// The offset for Blue. Red's is turned 180 degrees.
    by: Point,
    /// Whether x counts toward the middle of the field instead, for both teams.
    #[serde(default)]
    inward: bool,
    /// What happens there.
    then: Script,
}

impl Effect for Shift {
    fn run(&self, cue: &Cue, world: &mut World) {
        let (seats, mut offset) = (Context::of(world).seats, cue.source.team.turn(self.by));
        if self.inward {
            let view = seats.view(cue.source.team);
            offset.x = view.vector(if view.point(cue.at).x > seats.size.x / 2 { -self.by } else { self.by }).x;
        }
        let at = (cue.at + offset).clamped(Point::ZERO, seats.size);
        self.then.run(&cue.moved_to(at).coming_from(cue.from + at - cue.at), world);
    }
}

/// Runs one script if the target is of a sort, and another if not.
#[derive(Deserialize)]
struct If {
    /// Troops or buildings.
    is: Sort,
    /// What happens if it is.
    then: Script,
    /// What happens if it is not.
    #[serde(default)]
    otherwise: Script,
}

impl Effect for If {
    fn run(&self, cue: &Cue, world: &mut World) {
        let target = Context::of(world).target(cue);
        if target.is_some_and(|target| self.is.includes(target)) { self.then } else { self.otherwise }.run(cue, world);
    }
}
