//! Units that belong together: a unit's partner, the tether to it, and the last of a group.

use crowntick_mechanics::kit::*;

use super::position_of;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("partner")
        .about("Binds a unit to another that came with it, and remembers where that one last stood.")
        .card_data::<Partner>()
        .state::<Bond>("bond")
        .effect::<OnPartner>("OnPartner")
        .effect::<Tether>("Tether")
        .on_birth(bind)
        .systems(Phase::Resolve, || keep_up)
        .only_with::<Partner>()
        .before("damage");
    app.mechanic("last").about("Tells when the last of a group falls.").effect::<IfLast>("IfLast");
}

#[derive(Component, Clone, Deserialize)]
#[require(Bond)]
struct Partner {
    /// The partner's definition. It is the newest such friend as this unit appears.
    unit: Name,
    /// If given, this unit dies so long after its partner.
    #[serde(default)]
    outlives: Option<Millis>,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Bond {
    unit: Option<UnitId>,
    last_at: Point,
    /// Ticks since the partner died.
    alone: u32,
}

fn is_named(world: &World, unit: &Presence, name: Name) -> bool {
    world.get::<Unit>(unit.entity).is_some_and(|identity| identity.name == name)
}

fn bind(world: &mut World, entity: Entity, birth: &Birth) {
    let Some(partner) = world.get::<Partner>(entity) else { return };
    let is_partner = |unit: &&Presence| unit.team == birth.source.team && is_named(world, unit, partner.unit);
    let found = Context::of(world).field.iter().filter(|unit| unit.entity != entity).rfind(is_partner);
    let bond =
        Bond { unit: found.map(|unit| unit.id), last_at: found.map_or(birth.at, |unit| unit.position), alone: 0 };
    world.entity_mut(entity).insert(bond);
}

fn keep_up(field: Cached<Field>, mut hits: CachedMut<Hits>, mut units: Query<(&UnitId, &Partner, &mut Bond)>) {
    for (&id, partner, mut bond) in &mut units {
        match bond.unit.and_then(|unit| field.get(unit)) {
            Some(unit) => bond.last_at = unit.position,
            None => bond.alone = bond.alone.saturating_add(1),
        }
        if partner.outlives.is_some_and(|time| bond.alone >= time.ticks().max(1)) {
            hits.drain(id, i32::MAX);
        }
    }
}

/// The partner of the unit that acts, if it lives, and where it stands or fell.
fn partner_of(cue: &Cue, world: &World) -> Option<(Option<UnitId>, Point)> {
    let bond = world.unit(cue.source.unit?)?.get::<Bond>()?;
    let at = bond.unit.and_then(|unit| position_of(world, unit));
    Some((bond.unit.filter(|_| at.is_some()), at.unwrap_or(bond.last_at)))
}

/// Runs a script on the partner of the unit that acts, if it lives.
#[derive(Deserialize)]
struct OnPartner {
    /// What happens to it.
    then: Script,
}

impl Effect for OnPartner {
    fn run(&self, cue: &Cue, world: &mut World) {
        if let Some((Some(unit), at)) = partner_of(cue, world) {
            self.then.run(&cue.on(unit).moved_to(at), world);
        }
    }
}

/// Runs a script on each unit near the line from the point to the partner, or to where that fell.
#[derive(Deserialize)]
struct Tether {
    /// How far it reaches from the line.
    radius: Length,
    /// Which units count.
    #[serde(default)]
    hits: Filter,
    /// What happens to each.
    then: Script,
}

impl Effect for Tether {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some((_, end)) = partner_of(cue, world) else { return };
        let (line, length) = (end - cue.at, (end - cue.at).length());
        for unit in self.hits.select(cue, length + self.radius.0, world) {
            let along = ((unit.position - cue.at).dot(line) / i64::from(length.max(1))).clamp(0, length.into());
            if unit.position.within(cue.at + line.scaled(along as i32), self.radius.0 + unit.radius) {
                self.then.run(&cue.on(unit.id).by(Delivery::Area), world);
            }
        }
    }
}

/// Runs a script if no friend of the same definition outlives the unit that acts. Of those that die together, the newest
/// is the last.
#[derive(Deserialize)]
struct IfLast {
    /// What happens then.
    then: Script,
}

impl Effect for IfLast {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some((me, own)) = cue.source.unit.and_then(|id| Some((id, *world.unit(id)?.get::<Unit>()?))) else {
            return;
        };
        Field::fresh(world);
        let outlives = |unit: &Presence| {
            unit.team == cue.source.team
                && unit.id != me
                && (unit.hp > 0 || unit.id > me)
                && is_named(world, unit, own.name)
        };
        if !Context::of(world).field.iter().any(outlives) {
            self.then.run(cue, world);
        }
    }
}
