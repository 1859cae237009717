//! The roster of units in creation order, with a copy of the facts that searches read.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::query::QueryState;
use bevy_ecs::world::FromWorld;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("field")
        .about("Keeps the roster of units in creation order, and surveys it as Target starts.")
        .always()
        .rules::<Seats>()
        .cache::<Field>()
        .cache::<Surveyor>()
        .systems(Phase::Target, || survey);
}

/// One unit as the field last saw it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field copies the component of its name")]
pub struct Presence {
    pub id: UnitId,
    pub entity: Entity,
    pub team: Team,
    pub kind: Kind,
    pub position: Point,
    pub radius: i32,
    pub mass: i32,
    /// Whether it is in the air layer.
    pub flies: bool,
    pub flags: Flags,
    pub hp: i32,
    pub shield: i32,
    /// False for the units that sit out a catch-up step.
    acts: bool,
}

type Facts = (&'static UnitId, &'static Team, &'static Body, &'static Position, &'static Health, &'static Conditions);

impl Presence {
    #[inline]
    fn new(entity: Entity, facts: (&UnitId, &Team, &Body, &Position, &Health, &Conditions)) -> Self {
        let (&id, &team, body, position, health, conditions) = facts;
        let radius = body.radius.0;
        let bulk = || (i64::from(radius).pow(2) / 250 * i64::from(radius) / 62_500).min(20) as i32;
        Self {
            id,
            entity,
            team,
            kind: body.kind,
            position: position.0,
            radius,
            mass: body.mass.map_or_else(bulk, |mass| mass.0).clamp(1, 20),
            flies: body.flies && !conditions.any(Flags::GROUNDED),
            flags: conditions.flags(),
            hp: health.hp,
            shield: health.shield,
            acts: true,
        }
    }

    /// Whether any of these flags holds.
    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether it is a troop, and not a building or tower.
    #[inline]
    pub fn is_troop(&self) -> bool {
        self.kind == Kind::Troop
    }

    /// Whether the gap between the two bodies' edges is at most `distance`.
    #[inline]
    pub fn within(&self, other: &Self, distance: i32) -> bool {
        self.position.within(other.position, distance + self.radius + other.radius)
    }
}

/// Every unit, in creation order: the order to use whenever units affect each other or draw on chance.
///
/// The roster is always exact. Each [`Presence`] is as of the start of Target, with positions kept up by Move, so
/// systems before Target read components instead. Effects call [`Field::fresh`].
#[derive(Resource, Default)]
pub struct Field {
    units: Vec<Presence>,
    hints: Hints,
    /// The entities of the units that scripts have removed on this tick.
    retired: Vec<Entity>,
    stale: bool,
    has_newborns: bool,
    catching_up: bool,
}

/// Where each id probably is in the roster, by its low bits.
struct Hints(Box<[u16; Self::SIZE]>);

impl Hints {
    const SIZE: usize = 4096;
}

impl Default for Hints {
    fn default() -> Self {
        Self(Box::new([0; Self::SIZE]))
    }
}

#[derive(Resource)]
struct Surveyor(QueryState<Facts>);

impl FromWorld for Surveyor {
    fn from_world(world: &mut World) -> Self {
        Self(world.query())
    }
}

impl Field {
    /// The most units that a battle holds. Births past it do not happen.
    pub const CAPACITY: usize = 10_000;

    /// A unit's place in creation order.
    #[inline]
    pub fn index_of(&self, id: UnitId) -> Option<usize> {
        let hint = usize::from(self.hints.0[id.0 as usize % Hints::SIZE]);
        if self.units.get(hint).is_some_and(|unit| unit.id == id) { Some(hint) } else { self.search(id) }
    }

    #[cold]
    fn search(&self, id: UnitId) -> Option<usize> {
        self.units.binary_search_by_key(&id, |unit| unit.id).ok()
    }

    fn hint_from(&mut self, first: usize) {
        for (index, unit) in self.units.iter().enumerate().skip(first) {
            self.hints.0[unit.id.0 as usize % Hints::SIZE] = index as u16;
        }
    }

    /// A living unit.
    #[inline]
    pub fn get(&self, id: UnitId) -> Option<&Presence> {
        self.index_of(id).map(|index| &self.units[index])
    }

    /// The units whose turn it is, with their places: all of them, or only the newborns during a catch-up.
    #[inline]
    pub fn acting(&self) -> impl Iterator<Item = (usize, &Presence)> {
        self.units.iter().enumerate().filter(|(_, unit)| unit.acts)
    }

    /// Whether it is a unit's turn, as in [`Field::acting`].
    #[inline]
    pub fn acts(&self, id: UnitId) -> bool {
        self.get(id).is_some_and(|unit| unit.acts)
    }

    /// Whether only some newborns are acting.
    #[inline]
    pub fn is_catching_up(&self) -> bool {
        self.catching_up
    }

    /// Records a step, for the mechanic that moves units.
    #[inline]
    pub fn record_step(&mut self, index: usize, position: Point) {
        self.units[index].position = position;
    }

    /// The field as it is now, surveyed again if anything may have changed.
    pub fn fresh(world: &mut World) -> &Self {
        if world.resource::<Self>().stale {
            let mut units = std::mem::take(&mut world.resource_mut::<Self>().units);
            world.resource_scope::<Surveyor, _>(|world, mut surveyor| {
                let facts = surveyor.0.query(world);
                for unit in &mut units {
                    let now = Presence::new(unit.entity, facts.get(unit.entity).expect("the roster is exact"));
                    *unit = Presence { acts: unit.acts, ..now };
                }
            });
            let mut field = world.resource_mut::<Self>();
            (field.units, field.stale) = (units, false);
        }
        world.resource()
    }

    /// Tells [`Field::fresh`] that units have changed. Call it before running scripts from an exclusive system.
    pub fn invalidate(world: &mut World) {
        world.resource_mut::<Self>().stale = true;
    }

    pub(crate) fn enrol(world: &mut World, entity: Entity) {
        let facts = world.entity(entity).get_components::<Facts>().expect("a new unit is whole");
        let presence = Presence::new(entity, facts);
        let field = world.resource_mut::<Self>().into_inner();
        let index = field.units.partition_point(|unit| unit.id < presence.id);
        field.units.insert(index, presence);
        field.hint_from(index);
    }

    pub(crate) fn strike_off(&mut self, id: UnitId) -> Option<Entity> {
        let index = self.index_of(id)?;
        let entity = self.units.remove(index).entity;
        self.hint_from(index);
        Some(entity)
    }

    /// Hides the entity of a unit that has been struck off, and keeps it until the tick ends.
    pub(crate) fn retire(world: &mut World, entity: Entity) {
        world.entity_mut(entity).insert(Disabled);
        world.resource_mut::<Self>().retired.push(entity);
    }

    pub(crate) fn despawn_retired(world: &mut World) {
        while let Some(entity) = world.resource_mut::<Self>().retired.pop() {
            world.despawn(entity);
        }
    }

    pub(crate) fn clear(world: &mut World) {
        Self::despawn_retired(world);
        while let Some(unit) = world.resource_mut::<Self>().units.pop() {
            world.despawn(unit.entity);
        }
    }

    /// Lets only these newborns act, in creation order, or with `None` every unit again.
    pub(crate) fn let_act(&mut self, newborns: Option<&[UnitId]>) {
        for unit in &mut self.units {
            unit.acts = newborns.is_none_or(|newborns| newborns.binary_search(&unit.id).is_ok());
        }
        (self.has_newborns, self.catching_up) = (newborns.is_some(), self.units.iter().any(|unit| !unit.acts));
    }

    /// Whether a catch-up is due.
    pub(crate) fn has_newborns(&self) -> bool {
        self.has_newborns
    }
}

impl std::ops::Deref for Field {
    type Target = [Presence];
    #[inline]
    fn deref(&self) -> &[Presence] {
        &self.units
    }
}

fn survey(field: ResMut<Field>, facts: Query<(Entity, Facts)>) {
    let field = field.into_inner();
    for (entity, facts) in facts {
        if let Some(index) = field.index_of(*facts.0) {
            field.units[index] = Presence::new(entity, facts);
        }
    }
}
