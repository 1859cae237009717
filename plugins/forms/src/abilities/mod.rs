//! The pieces that the abilities of champions and heroes are made of.

mod blows;
mod conditions;
mod dash_chain;
mod deflect;
mod dive;
mod growth;
mod meter;
mod partner;
mod places;
mod rush;
mod seek;
mod spin;
mod taunt;

use crowntick_mechanics::kit::*;

pub(crate) fn plugin(app: &mut App) {
    for register in [
        blows::plugin,
        conditions::plugin,
        dash_chain::plugin,
        deflect::plugin,
        dive::plugin,
        growth::plugin,
        meter::plugin,
        partner::plugin,
        places::plugin,
        rush::plugin,
        seek::plugin,
        spin::plugin,
        taunt::plugin,
    ] {
        register(app);
    }
}

/// Where a living unit stands.
fn position_of(world: &World, unit: UnitId) -> Option<Point> {
    Some(world.unit(unit)?.get::<Position>()?.0)
}

/// How the units that dart about in one turn see the others. Under symmetric rules that is as the turn found them, since
/// otherwise the one that set out first would have an edge.
struct Outlook(Option<Vec<Presence>>);

impl Outlook {
    fn at_start(world: &World) -> Self {
        let Context { field, seats, .. } = Context::of(world);
        let placed = |&(mut unit): &Presence| {
            unit.position = position_of(world, unit.id).unwrap_or(unit.position);
            unit
        };
        Self(seats.symmetric.then(|| field.iter().map(placed).collect()))
    }

    fn units<'a>(&'a self, world: &'a World) -> &'a [Presence] {
        self.0.as_deref().unwrap_or_else(|| Context::of(world).field)
    }

    fn get(&self, world: &World, id: UnitId) -> Option<Presence> {
        self.units(world).iter().find(|unit| unit.id == id).copied()
    }

    fn position_of(&self, world: &World, id: UnitId) -> Option<Point> {
        let now = position_of(world, id)?;
        Some(self.0.as_ref().and_then(|_| self.get(world, id)).map_or(now, |unit| unit.position))
    }
}

/// Puts a unit on a point, from where it plans its route afresh.
fn put(world: &mut World, unit: UnitId, at: Point) {
    let Context { field, seats, .. } = Context::of(world);
    let Some(index) = field.index_of(unit) else { return };
    let at = seats.inside(field[index].team, at);
    world.resource_mut::<Field>().record_step(index, at);
    let mut unit = world.unit_mut(unit).expect("the roster is exact");
    unit.insert(Position(at)).get_mut::<crowntick_royale::Path>().iter_mut().for_each(|path| path.clear());
}

/// Grants a condition until it is revoked, or revokes it.
fn set_condition(world: &mut World, unit: UnitId, condition: Condition, granted: bool) {
    if let Some(mut unit) = world.unit_mut(unit) {
        unit.get_mut::<Conditions>().expect("every unit has conditions").set(condition, granted);
    }
}

/// Changes a unit's target and swing, if it has an attack.
fn retarget(world: &mut World, unit: UnitId, change: impl FnOnce(&mut Target, &mut Swing)) {
    let Some(mut unit) = world.unit_mut(unit) else { return };
    if let Ok((mut target, mut swing)) = unit.get_components_mut::<(&mut Target, &mut Swing)>() {
        change(&mut target, &mut swing);
    }
}

/// Drops a unit's swing, and makes it start the next one unwound, `rest` from now.
fn unwind(world: &mut World, unit: UnitId, rest: Millis) {
    let load = world.unit(unit).and_then(|unit| unit.get::<Attack>()).map_or(0, |attack| attack.load.0);
    retarget(world, unit, |_, swing| {
        swing.stop();
        (swing.load, swing.pause) = (load + rest.0, 0);
    });
}

/// The lengths of the steps in which a fast unit covers one tick's distance. It turns toward its aim before each.
fn strides(speed: Length) -> impl Iterator<Item = i32> {
    const LONGEST: i32 = 250;
    (0..speed.0.max(1)).step_by(LONGEST as usize).map(move |done| (speed.0.max(1) - done).min(LONGEST))
}
