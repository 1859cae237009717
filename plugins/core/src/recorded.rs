//! Frames that another program recorded: what they do not know, the ticks that they skip, and their own ids.

use crate::frame::{AreaView, Frame, HandView, ShotView, UnitView};
use crate::geometry::Point;
use crate::name::Name;
use crate::seats::Team;
use crate::unit::{Kind, UnitId};

/// How near, in millitiles, two units with nothing else in common must be to be taken for one.
const SAME_PLACE: i32 = 250;

impl Frame {
    /// Whether its source tells a field of the frame or of its units, such as `shots` or `shield`. A battle tells all.
    pub fn knows(&self, field: &str) -> bool {
        !self.unknown.iter().any(|name| *name == field)
    }

    /// Whether another program recorded it. Its units' ids and names then need not be those of a battle of ours.
    #[doc(hidden)]
    pub fn is_foreign(&self) -> bool {
        !self.knows("hash")
    }

    /// The tick whose state it shows.
    #[doc(hidden)]
    pub fn recorded_tick(&self) -> u32 {
        self.held_from.unwrap_or(self.tick)
    }

    /// This frame, standing in for a later one that its recording skips.
    #[doc(hidden)]
    pub fn held_until(mut self, tick: u32) -> Self {
        if tick > self.tick {
            self.ticks_left = self.ticks_left.saturating_sub(tick - self.tick);
            (self.held_from, self.tick) = (Some(self.recorded_tick()), tick);
            self.events.clear();
        }
        self
    }

    /// For each of its units, the place among another frame's of the one that is most like it, whatever their ids. Units
    /// that `agree` are paired first.
    #[doc(hidden)]
    pub fn twins(&self, other: &Self, agree: impl Fn(&UnitView, &UnitView) -> bool) -> Vec<Option<usize>> {
        let is_near = |a: &UnitView, b: &UnitView| a.position().within(b.position(), SAME_PLACE);
        let likenesses: [&dyn Fn(&UnitView, &UnitView) -> bool; 5] = [
            &|a, b| (a.position(), a.hp, a.max_hp) == (b.position(), b.hp, b.max_hp),
            &agree,
            &|a, b| is_near(a, b) && (a.name == b.name || a.kind == Kind::Tower),
            &|a, b| a.kind != Kind::Tower && (a.name == b.name || a.max_hp == b.max_hp),
            &is_near,
        ];
        let (mut twins, mut free) = (vec![None; self.units.len()], Vec::from_iter(other.units.iter().enumerate()));
        for is_alike in likenesses {
            for (unit, twin) in self.units.iter().zip(&mut twins).filter(|(_, twin)| twin.is_none()) {
                let is_kin =
                    |it: &UnitView| it.team == unit.team && (it.kind == Kind::Tower) == (unit.kind == Kind::Tower);
                let alike = (0..free.len()).filter(|&place| is_kin(free[place].1) && is_alike(unit, free[place].1));
                let nearest = alike.min_by_key(|&place| (free[place].1.position() - unit.position()).length_squared());
                *twin = nearest.map(|place| free.remove(place).0);
            }
        }
        twins
    }

    /// This frame as the ghost of another, if both show one tick. Across programs, its units take their twins' ids and names.
    #[doc(hidden)]
    pub fn as_ghost_of(mut self, shown: &Self) -> Option<Self> {
        if self.recorded_tick() != shown.recorded_tick() {
            return None;
        }
        if self.is_foreign() || shown.is_foreign() {
            let twins = self.twins(shown, |_, _| false);
            let tells_shields = self.knows("shield") && shown.knows("shield");
            for ((unit, twin), spare_id) in self.units.iter_mut().zip(twins).zip((0..=u32::MAX).rev()) {
                let Some(twin) = twin.map(|place| &shown.units[place]) else {
                    unit.id = UnitId(spare_id);
                    continue;
                };
                (unit.id, unit.name) = (twin.id, twin.name);
                // What either does not know is no difference.
                if !unit.knows("hp") || !twin.knows("hp") {
                    unit.hp = twin.hp;
                }
                if !tells_shields {
                    unit.shield = twin.shield;
                }
            }
        }
        Some(self)
    }
}

impl HandView {
    /// Whether its frame's source tells this side's `slots`, `next`, `abilities` or `elixir`.
    pub fn knows(&self, field: &str) -> bool {
        !self.unknown.iter().any(|name| *name == field)
    }
}

impl UnitView {
    /// Whether a field is told of this unit, given that [its frame knows it](Frame::knows).
    pub fn knows(&self, field: &str) -> bool {
        !self.unknown.iter().any(|name| *name == field)
    }

    /// A unit on a point, with nothing else filled in.
    #[doc(hidden)]
    pub fn bare(id: UnitId, team: Team, kind: Kind, name: Name, Point { x, y }: Point) -> Self {
        Self {
            id,
            team,
            kind,
            name,
            x,
            y,
            hp: 0,
            max_hp: 0,
            shield: 0,
            radius: 0,
            flies: false,
            facing: Point::ZERO,
            tags: Vec::new(),
            target: None,
            range: 0,
            sight: 0,
            charge: 0,
            route: Vec::new(),
            push: Point::ZERO,
            footprint: 0,
            unknown: Vec::new(),
        }
    }
}

impl ShotView {
    /// A shot whose shooter is known only by its card.
    #[doc(hidden)]
    pub fn bare(team: Team, card: Name, at: Point, aim: Point) -> Self {
        Self { team, card, at, aim }
    }
}

impl AreaView {
    /// An area of no size, whose source is known only by its card.
    #[doc(hidden)]
    pub fn bare(team: Team, card: Name, at: Point) -> Self {
        Self { team, card, at, radius: 0, half_sides: Point::ZERO, pending: false }
    }
}
