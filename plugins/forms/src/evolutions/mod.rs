//! The pieces that evolutions are made of.

mod alternate;
mod bearings;
mod cage;
mod choices;
mod fervour;
mod fields;
mod heat;
mod kin;
mod long_shot;
mod momentum;
mod overheal;
mod side_shot;
mod sweep;
mod triggers;
mod venom;

use crowntick_mechanics::kit::*;

pub(crate) fn plugin(app: &mut App) {
    for register in [
        alternate::plugin,
        bearings::plugin,
        cage::plugin,
        choices::plugin,
        fervour::plugin,
        fields::plugin,
        heat::plugin,
        kin::plugin,
        long_shot::plugin,
        momentum::plugin,
        overheal::plugin,
        side_shot::plugin,
        sweep::plugin,
        triggers::plugin,
        venom::plugin,
    ] {
        register(app);
    }
}

/// A living unit, as it is now.
fn presence(world: &mut World, unit: Option<UnitId>) -> Option<Presence> {
    Field::fresh(world).get(unit?).copied()
}

/// The occasion of a unit acting on another.
fn aimed(me: &Presence, unit: &Unit, other: &Presence) -> Cue {
    Cue::new(Source::unit(me.id, me.team, unit), other.position).coming_from(me.position).on(other.id)
}

/// Puts a captive on a point, from where it will plan its route afresh.
fn carry(world: &mut World, captive: UnitId, to: Point) {
    let seats = *Context::of(world).seats;
    if let Some(mut unit) = world.unit_mut(captive) {
        unit.insert(Position(seats.inside(*unit.components::<&Team>(), to)));
        unit.get_mut::<crowntick_royale::Path>().iter_mut().for_each(|path| path.clear());
    }
}

/// Where a captive is after one more tick of a drag, which starts slowly and ends with a snap.
fn dragged(from: Point, to: Point, tick: u32, time: Millis) -> Point {
    if tick >= time.ticks() { to } else { from + (to - from).ratio(tick as i32, time.ticks().min(1000).pow(2) as i32) }
}
