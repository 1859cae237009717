//! Selections: which units a circle reaches.

use smallvec::SmallVec;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("selection")
        .about("Finds the units that a circle reaches, for splash, areas and `Around`.")
        .always()
        .rules::<SelectionRules>()
        .effect::<Around>("Around");
}

#[derive(Resource, Clone, Deserialize)]
struct SelectionRules {
    /// Half the side of the square that stands for a crown tower.
    tower_half_side: Length,
}

/// Ground, air or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layers {
    /// Every unit.
    #[default]
    Both,
    /// Units on the ground, and buildings.
    Ground,
    /// Flying units.
    Air,
}

impl Layers {
    /// Whether they include the air, or the ground.
    #[inline]
    pub fn include(self, air: bool) -> bool {
        self != if air { Self::Ground } else { Self::Air }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Side {
    #[default]
    Enemies,
    Friends,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Shape {
    /// As for a spell: the circle must overlap the building's square.
    #[default]
    Square,
    /// As for splash: it need only touch the building's circle.
    Circle,
}

/// Which units count. By default, every enemy.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// Enemies or friends.
    side: Side,
    /// Ground, air or both.
    layers: Layers,
    /// What shape buildings have.
    buildings: Shape,
}

impl Filter {
    /// The enemies that an attack's splash reaches.
    pub fn splash(layers: Layers) -> Self {
        Self { layers, buildings: Shape::Circle, ..Self::default() }
    }

    /// Whether a unit counts for an action by `team`, wherever it stands.
    #[inline]
    pub fn admits(&self, team: Team, unit: &Presence) -> bool {
        (unit.team == team) == (self.side == Side::Friends)
            && self.layers.include(unit.flies)
            && !unit.is(Flags::UNREACHABLE)
    }

    /// The units that count within `radius` of the cue's point, in creation order. A body's edge is enough.
    pub fn select(&self, cue: &Cue, radius: i32, world: &mut World) -> SmallVec<[Presence; 8]> {
        let tower_half_side = world.resource::<SelectionRules>().tower_half_side.0;
        let reaches = |unit: &Presence| {
            if unit.is_troop() || self.buildings == Shape::Circle {
                return unit.position.within(cue.at, radius + unit.radius);
            }
            let half = if unit.kind == Kind::Tower { tower_half_side } else { unit.radius };
            unit.position.box_gap(Point::new(half, half), cue.at).length_squared() < i64::from(radius).pow(2)
        };
        Field::fresh(world).iter().filter(|unit| self.admits(cue.source.team, unit) && reaches(unit)).copied().collect()
    }
}

/// Runs a script at once on each unit within a circle.
#[derive(Deserialize)]
struct Around {
    /// How far it reaches.
    radius: Length,
    /// Which units count.
    #[serde(default)]
    hits: Filter,
    /// What happens to each.
    then: Script,
}

impl Effect for Around {
    fn run(&self, cue: &Cue, world: &mut World) {
        for unit in self.hits.select(cue, self.radius.0, world) {
            self.then.run(&cue.on(unit.id), world);
        }
    }
}
