//! `Deploy`: how the units of a played card stand.

use crowntick_mechanics::kit::*;

use crate::arena::{MIDDLE, SIZE};
use crate::towers::Towers;

#[derive(Resource, Clone, Deserialize)]
pub(super) struct FormationRules {
    /// How near the arena's edge a member may stand.
    margin: Length,
    /// For Blue and Red, the span of y that ground members keep to while the enemy's princess in their lane stands.
    own_half: [(Length, Length); 2],
}

/// While the world has this, a group may stand in the enemy's half.
#[derive(Resource)]
pub(crate) struct Unbounded;

/// Queues a group of units around the point, as a played card does.
#[derive(Clone, Deserialize)]
pub(crate) struct Deploy {
    /// Their definition.
    unit: UnitName,
    /// How many.
    #[serde(default = "Count::one")]
    count: Count,
    /// How they stand.
    #[serde(default)]
    shape: Shape,
    /// How long the first member waits before it deploys.
    #[serde(default)]
    wait: Millis,
    /// How much longer each further member waits.
    #[serde(default)]
    stagger: Millis,
    /// Their deploy time, if not their own.
    #[serde(default)]
    time: Option<Millis>,
    /// How far from the arena's sides a building's centre is placed, at least.
    #[serde(default)]
    pub(super) margin: Length,
    /// Whether a building that must be moved takes the furthest forward of equally near places, and then the leftmost.
    #[serde(default)]
    pub(super) leans_forward: bool,
    /// Whether they may stand past the river.
    #[serde(default)]
    anywhere: bool,
    /// Whether each takes the lane that it stands in, as if it had come alone.
    #[serde(default)]
    own_lanes: bool,
    /// Whether they are the exact mirror image of a group in the other lane.
    #[serde(default)]
    twin: bool,
    /// Whether bodies push them on their birth tick, though Move has passed.
    #[serde(default)]
    at_once: bool,
    /// Runs on each as it appears.
    #[serde(default)]
    then: Script,
}

#[derive(Clone, Default, Deserialize)]
enum Shape {
    /// A ring as tight as their bodies allow.
    #[default]
    Huddle,
    /// A ring with neighbours about twice `spacing` apart, turned by some degrees.
    Ring {
        spacing: Length,
        #[serde(default)]
        turn: i16,
    },
    /// A row across the arena, with every other member `depth` behind.
    Line {
        width: Length,
        depth: Length,
        /// Whether it is placed as one troop is, and not moved to where the whole row fits.
        #[serde(default)]
        loose: bool,
    },
    /// Offsets for Blue in the low-x lane, which the other lane mirrors unless they are `fixed`.
    Offsets {
        at: Vec<Point>,
        #[serde(default)]
        fixed: bool,
    },
}

impl Deploy {
    pub fn one(unit: Name) -> Self {
        let (wait, stagger, then) = (Millis(0), Millis(0), Script::NONE);
        Self {
            unit: UnitName(unit),
            count: Count(1),
            shape: Shape::Huddle,
            wait,
            stagger,
            time: None,
            margin: Length(0),
            leans_forward: false,
            anywhere: false,
            own_lanes: false,
            twin: false,
            at_once: false,
            then,
        }
    }

    pub(super) fn members(&self) -> i32 {
        self.count.0
    }

    pub(super) fn line_width(&self) -> Option<i32> {
        if let Shape::Line { width, loose: false, .. } = self.shape { Some(width.0) } else { None }
    }

    /// A member's offset from the group's centre.
    pub(super) fn offset(&self, member: i32, team: Team, centre: Point, body_radius: i32) -> Point {
        let count = self.count.0;
        let own_left = (centre.x - MIDDLE.x) * team.forward() < 0;
        let (offset, mirrored) = match &self.shape {
            Shape::Offsets { at, fixed } => (at.get(member as usize).copied().unwrap_or_default(), !own_left && !fixed),
            _ if count == 1 => (Point::ZERO, false),
            Shape::Line { width, depth, .. } => (
                Point::new(width.0 * member / (count - 1) - width.0 / 2, depth.0 / 2 - depth.0 * (member % 2)),
                !own_left,
            ),
            Shape::Ring { spacing, turn } => {
                (ring(member, count, spacing.0, i32::from(*turn)), own_left == (count <= 3))
            }
            Shape::Huddle => (ring(member, count, body_radius, 0), own_left == (count <= 3)),
        };
        team.turn(Point::new(if mirrored { -offset.x } else { offset.x }, offset.y))
    }
}

fn ring(member: i32, count: i32, spacing: i32, turn: i32) -> Point {
    let mut radius = if count >= 3 { 577 * spacing / Point::polar(1000, (90 / count).max(1)).y } else { spacing };
    if count >= 8 {
        radius = radius * (3 * member % 7) / 6;
    }
    let start = match count {
        2 => 90,
        3 | 5 => 180,
        4 => 45,
        _ => 0,
    };
    let spoke = Point::polar(radius, 360 * member / count + start + turn);
    Point::new(-spoke.y, -spoke.x)
}

impl Effect for Deploy {
    fn run(&self, cue: &Cue, world: &mut World) {
        if !world.resource_mut::<Budget>().spend(cue.source.card, self.count.0 as u32) {
            return;
        }
        let Some(body) = Context::of(world).catalogue.get(self.unit.0).and_then(Definition::get::<Body>) else {
            return;
        };
        let (radius, flies, rules) = (body.radius.0, body.flies, world.resource::<FormationRules>().clone());
        let guard = world.resource::<Towers>().princess(cue.source.team.enemy(), cue.at.x < MIDDLE.x);
        let guarded = guard.is_some() && !world.contains_resource::<Unbounded>();
        let view = Context::of(world).seats.view(cue.source.team);
        let (team, centre, margin) =
            (view.team(cue.source.team), view.point(cue.at), Point::new(rules.margin.0, rules.margin.0));
        let is_troop = body.kind == Kind::Troop;
        for member in 0..self.count.0 {
            let mut at = centre + self.offset(member, team, centre, radius);
            if is_troop && !flies {
                at = at
                    - Point::new(i32::from(centre.x < MIDDLE.x) - i32::from(self.twin), i32::from(team == Team::Red));
                if guarded && !self.anywhere {
                    let (low, high) = rules.own_half[team.index()];
                    at.y = at.y.max(low.0).min(high.0);
                }
            }
            let mut birth = Birth::new(self.unit.0, cue.source, view.point(at.clamped(margin, SIZE - margin)));
            birth.wait = Millis(self.wait.0.saturating_add(self.stagger.0.saturating_mul(member)).min(3_600_000));
            let origin = if self.own_lanes { birth.at } else { cue.at };
            (birth.origin, birth.deploy, birth.catches_up, birth.then) = (origin, self.time, self.at_once, self.then);
            world.resource_mut::<Births>().push(birth);
        }
    }
}
