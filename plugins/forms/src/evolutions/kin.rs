//! Kin: the units of one play, with all that they spawn.

use crowntick_mechanics::kit::*;
use smallvec::SmallVec;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("kin")
        .about("Remembers which units came from one play, for scripts that count them or act on them.")
        .resource::<Families>("families")
        .effect::<IfKin>("IfKin")
        .effect::<OnKin>("OnKin")
        .effect::<Multiply>("Multiply")
        .definition_data::<Kin>()
        .beside("body")
        .on_birth(enrol);
}

/// Marks the definitions whose units keep track of their kin.
#[derive(Deserialize)]
struct Kin;

/// The team and tick of a play.
type Family = (Team, u32);

/// The family of every such unit that there has been, in creation order. The dead stay, since they may still spawn.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Families {
    members: Vec<(UnitId, Family)>,
    /// The tick on which each new member was last promised, for those that may not have appeared yet.
    promised: Vec<(Family, u32)>,
}

impl Families {
    fn of(&self, unit: Option<UnitId>) -> Option<Family> {
        let index = self.members.binary_search_by_key(&unit?, |member| member.0).ok()?;
        Some(self.members[index].1)
    }
}

fn enrol(world: &mut World, entity: Entity, birth: &Birth) {
    if Context::of(world).catalogue.get(birth.unit).and_then(Definition::get::<Kin>).is_some() {
        let (&id, tick) = (world.entity(entity).components::<&UnitId>(), Context::of(world).clock.tick);
        let mut families = world.resource_mut::<Families>();
        let family = families.of(birth.source.unit).unwrap_or((birth.source.team, tick));
        families.members.push((id, family));
    }
}

/// The units of a definition on the field that are kin to the unit that acts, itself included.
fn kin(cue: &Cue, definition: UnitName, world: &World) -> SmallVec<[UnitId; 16]> {
    let families = world.resource::<Families>();
    let Some(family) = families.of(cue.source.unit) else { return SmallVec::new() };
    let named = |unit: &&Presence| world.get::<Unit>(unit.entity).is_some_and(|unit| unit.name == definition.0);
    let field = Context::of(world).field.iter();
    field.filter(|unit| families.of(Some(unit.id)) == Some(family)).filter(named).map(|unit| unit.id).collect()
}

/// Runs a script if the unit that acts has living kin of a definition.
#[derive(Deserialize)]
struct IfKin {
    /// The definition.
    unit: UnitName,
    /// What happens.
    then: Script,
}

impl Effect for IfKin {
    fn run(&self, cue: &Cue, world: &mut World) {
        let lives = |&id: &UnitId| world.unit(id).and_then(|unit| unit.get::<Health>()).is_some_and(|it| it.hp > 0);
        if kin(cue, self.unit, world).iter().any(lives) {
            self.then.run(cue, world);
        }
    }
}

/// Runs a script on each of the acting unit's kin of a definition.
#[derive(Deserialize)]
struct OnKin {
    /// The definition.
    unit: UnitName,
    /// What happens to each.
    then: Script,
}

impl Effect for OnKin {
    fn run(&self, cue: &Cue, world: &mut World) {
        for unit in kin(cue, self.unit, world) {
            self.then.run(&cue.on(unit), world);
        }
    }
}

/// Runs a script that spawns one more of the acting unit's kin on the next tick, unless there are enough.
#[derive(Deserialize)]
struct Multiply {
    /// Their definition.
    unit: UnitName,
    /// How many are enough, counting those that are on their way.
    most: Count,
    /// What spawns it.
    then: Script,
}

impl Effect for Multiply {
    fn run(&self, cue: &Cue, world: &mut World) {
        let (living, tick) = (kin(cue, self.unit, world).len(), Context::of(world).clock.tick);
        let mut families = world.resource_mut::<Families>();
        let Some(family) = families.of(cue.source.unit) else { return };
        families.promised.retain(|promise| promise.1 + 1 >= tick);
        if living + families.promised.iter().filter(|promise| promise.0 == family).count() < self.most.0 as usize {
            families.promised.push((family, tick));
            self.then.run(cue, world);
        }
    }
}
