//! Contact: how a troop steers round the bodies ahead of it, and how those that overlap it push it.

use crowntick_mechanics::prelude::*;
use smallvec::SmallVec;

use super::Path;

/// The client lists bodies by a grid of this size, and the last vote in that list counts.
const BUCKET: i32 = 1024;
/// How far from its listed place the client allows a moving body to be.
const BUCKET_SLACK: i32 = 250;

#[derive(Clone, Deserialize)]
pub(super) struct Avoidance {
    /// The largest radius that a troop feels ahead with, or meets a building with.
    feeler: Length,
    /// A fresh turn, out of 256.
    turn: Count,
    /// What a fixed body adds to a turn under way.
    nudge: Count,
    /// What a turn loses on each tick.
    pub decay: Count,
}

#[derive(Clone, Deserialize)]
pub(super) struct Separation {
    /// The most that one body pushes with.
    max_force: Length,
    /// The furthest that a troop is pushed on one tick.
    max_push: Length,
}

/// A unit as the others meet it during Move.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub position: Point,
    /// Its position as Move started.
    pub start: Point,
    pub facing: Point,
    pub turn: i32,
    pub radius: i32,
    pub mass: i32,
    pub team: Team,
    pub flies: bool,
    /// Whether it meets other bodies.
    pub solid: bool,
    /// Whether other bodies meet it.
    pub met: bool,
    pub building: bool,
    /// Whether nothing moves it.
    pub fixed: bool,
    pub engaged: bool,
}

impl Mover {
    /// Something fixed on the ground, with no mass to push with.
    #[inline]
    pub fn still(team: Team, position: Point, radius: i32) -> Self {
        let (start, facing, turn, mass) = (position, Point::ZERO, 0, 0);
        let (flies, solid, met, building, fixed, engaged) = (false, true, true, true, true, false);
        Self { position, start, facing, turn, radius, mass, team, flies, solid, met, building, fixed, engaged }
    }
}

/// One troop, and the bodies that may be near enough to matter.
pub(super) struct Surroundings<'a> {
    me: &'a Mover,
    near: SmallVec<[&'a Mover; 16]>,
}

impl<'a> Surroundings<'a> {
    #[inline]
    pub fn of(index: usize, movers: &'a [Mover]) -> Self {
        let (me, mut near) = (&movers[index], SmallVec::new());
        // A facing's parts are rounded up by a little at most.
        let reach = me.radius + Facing::LENGTH + 8;
        for (other_index, other) in movers.iter().enumerate() {
            let gap = other.position - me.position;
            let close = gap.x.abs().max(gap.y.abs()) <= reach + other.radius;
            if close && other_index != index && other.met && other.flies == me.flies && me.solid {
                near.push(other);
            }
        }
        Self { me, near }
    }

    /// Starts or feeds the turn, and drops a waypoint that lies inside a fixed body.
    #[inline]
    pub fn avoid(&self, rules: &Avoidance, seats: &Seats, barges: bool, path: &mut Path) {
        let (me, view) = (self.me, seats.view(self.me.team));
        let (feeler, reach) = (me.position + me.facing, me.radius.min(rules.feeler.0));
        let felt = |other: &&Mover| (other.position - feeler).length_squared() < i64::from(reach + other.radius).pow(2);
        let mut seen: SmallVec<[&Mover; 8]> = self.near.iter().copied().filter(felt).collect();
        if seen.is_empty() {
            return;
        }
        seen.sort_by_key(|other| {
            let (own, theirs) = (view.point(feeler), view.point(other.start));
            let slack = other.radius + if other.fixed { 0 } else { BUCKET_SLACK };
            let bucket = |own: i32, theirs: i32| (own - reach).max(theirs - slack).max(0) / BUCKET;
            (bucket(own.x, theirs.x), bucket(own.y, theirs.y), seats.symmetric && other.team != me.team)
        });
        let (mut fixed_vote, mut troop_vote) = (None, None);
        for other in seen {
            let side = if (other.position - me.position).cross(me.facing) < 0 { 1 } else { -1 };
            if other.fixed {
                fixed_vote = Some(side);
                let inside =
                    |waypoint: Point| (waypoint - other.position).length_squared() < i64::from(other.radius).pow(2);
                if path.cells.len() >= 2 && path.waypoint(view).is_some_and(inside) {
                    path.cells.pop();
                }
            } else if (other.engaged || me.facing.dot(other.facing) <= 0) && !(barges && other.mass < me.mass) {
                troop_vote = Some(if other.turn == 0 { side } else { other.turn.signum() });
            }
        }
        path.turn = match (path.turn, fixed_vote) {
            (0, _) => rules.turn.0 * fixed_vote.or(troop_vote).unwrap_or(0),
            (turn, Some(vote)) => (turn + rules.nudge.0 * vote).clamp(-rules.turn.0, rules.turn.0),
            (turn, None) => turn,
        };
    }

    /// The mean of the pulls on it and the pushes of the bodies that overlap it. With no such body, the pulls count in full.
    #[inline]
    pub fn push(&self, rules: &Separation, avoidance: &Avoidance, pull: (Point, i32)) -> Point {
        let (me, mut sum, mut count) = (self.me, Point::ZERO, 0);
        for other in &self.near {
            let touching = other.radius + if other.building { me.radius.min(avoidance.feeler.0) } else { me.radius };
            if other.mass > 0 && me.position.within(other.position, touching) {
                let away = Some(me.position - other.position).filter(|&away| away != Point::ZERO);
                let away = away.unwrap_or(me.team.turn(Point::new(0, -1)));
                let distance = away.length();
                let force =
                    ((touching - distance).min(rules.max_force.0) * other.mass / me.mass + 1).min(rules.max_force.0);
                sum += away.ratio(force, distance);
                count += 1;
            }
        }
        if count == 0 {
            return pull.0;
        }
        let push = (sum + pull.0).ratio(1, count + pull.1);
        if push.within(Point::ZERO, rules.max_push.0) { push } else { push.scaled(rules.max_push.0) }
    }
}
