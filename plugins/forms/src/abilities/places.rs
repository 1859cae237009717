//! Effects that find a place for other effects, and `Teleport`, which puts a unit there.

use crowntick_mechanics::kit::*;

use super::{position_of, put};

pub(super) fn plugin(app: &mut App) {
    app.mechanic("places")
        .about("Points a script at a place that it has to find, or puts a unit on one.")
        .effect::<Teleport>("Teleport")
        .effect::<AtTarget>("AtTarget")
        .effect::<Across>("Across")
        .effect::<Flanks>("Flanks")
        .effect::<Somewhere>("Somewhere")
        .effect::<OnClearGround>("OnClearGround");
}

/// The side of a cell of the field.
const CELL: i32 = 500;

fn is_dry(world: &World, cue: &Cue, at: Point) -> bool {
    world.resource::<ActiveGame>().0.is_dry_for(world, cue.source.team, at)
}

/// Puts the target on the point.
#[derive(Deserialize)]
struct Teleport {
    /// Whether a point on the river gives way to the nearer bank.
    #[serde(default)]
    ashore: bool,
}

impl Effect for Teleport {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(unit) = cue.target else { return };
        let (view, rows) = (Context::of(world).seats.view(cue.source.team), Context::of(world).seats.size.y / CELL);
        let mut at = cue.at;
        if self.ashore && !is_dry(world, cue, at) {
            let column = (0..rows).map(|row| view.point(Point::new(view.point(at).x, row * CELL + CELL / 2)));
            at = column
                .filter(|&point| is_dry(world, cue, point))
                .min_by_key(|point| (point.y - at.y).abs())
                .unwrap_or(at);
        }
        put(world, unit, at);
    }
}

/// Runs a script where the target now stands. Nothing happens if it is gone.
#[derive(Deserialize)]
struct AtTarget {
    /// What happens there.
    then: Script,
}

impl Effect for AtTarget {
    fn run(&self, cue: &Cue, world: &mut World) {
        if let Some(at) = cue.target.and_then(|unit| position_of(world, unit)) {
            self.then.run(&cue.moved_to(at), world);
        }
    }
}

/// Runs a script at the point's twin in the other lane.
#[derive(Deserialize)]
struct Across {
    /// What happens there.
    then: Script,
}

impl Effect for Across {
    fn run(&self, cue: &Cue, world: &mut World) {
        let twin = Point::new(Context::of(world).seats.size.x - cue.at.x, cue.at.y);
        self.then.run(&cue.moved_to(twin), world);
    }
}

/// Runs a script on both sides of the action's heading, and with that heading.
#[derive(Deserialize)]
struct Flanks {
    /// How far ahead of the point.
    #[serde(default)]
    ahead: Length,
    /// How far to each side.
    aside: Length,
    /// What happens on each side.
    then: Script,
}

impl Effect for Flanks {
    fn run(&self, cue: &Cue, world: &mut World) {
        let heading = cue.at - cue.from;
        let (middle, right) = (cue.at + heading.scaled(self.ahead.0), Point::new(heading.y, -heading.x));
        for at in [middle + right.scaled(self.aside.0), middle - right.scaled(self.aside.0)] {
            self.then.run(&cue.moved_to(at).coming_from(at - heading), world);
        }
    }
}

/// Runs a script at a point that chance picks in a ring around this one, on dry ground.
#[derive(Deserialize)]
struct Somewhere {
    /// The ring's inner and outer radius.
    between: (Length, Length),
    /// What happens there.
    then: Script,
}

impl Effect for Somewhere {
    fn run(&self, cue: &Cue, world: &mut World) {
        let (team, (Length(inner), Length(outer))) = (cue.source.team, self.between);
        let mut chance = world.resource_mut::<Chance>();
        let radius = inner.min(outer) + chance.below(team, inner.abs_diff(outer) + 1) as i32;
        let spoke = team.turn(Point::polar(radius, chance.below(team, 360) as i32));
        let margin = Point::new(CELL / 2, CELL / 2);
        let at = (cue.at + spoke).clamped(margin, Context::of(world).seats.size - margin);
        self.then.run(&cue.moved_to(crowntick_royale::ashore(world, team, at)), world);
    }
}

/// Runs a script at the point or, if that is on the river or in a building, at the first place behind it that has room.
#[derive(Deserialize)]
struct OnClearGround {
    /// How far from that place the river and the edge of any building must be.
    room: Length,
    /// What happens there.
    then: Script,
}

impl Effect for OnClearGround {
    fn run(&self, cue: &Cue, world: &mut World) {
        let view = Context::of(world).seats.own_view(cue.source.team);
        Field::fresh(world);
        let is_clear = |at: Point, room: i32| {
            let crowds = |unit: &Presence| !unit.is_troop() && unit.position.within(at, room + unit.radius);
            [-room, 0, room].iter().all(|&y| is_dry(world, cue, at + Point::new(0, y)))
                && !Context::of(world).field.iter().any(crowds)
        };
        let own = view.point(cue.at);
        let mut behind = (1..=own.y / CELL).rev().map(|row| view.point(Point::new(own.x, row * CELL)));
        let moved = if is_clear(cue.at, 0) { None } else { behind.find(|&at| is_clear(at, self.room.0 - 1)) };
        self.then.run(&cue.moved_to(moved.unwrap_or(cue.at)), world);
    }
}
