//! Effects that move the point of other effects: along a heading, to a column, or after something that moves.

use crowntick_mechanics::advance_all;
use crowntick_mechanics::kit::*;

use super::presence;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("bearings")
        .about("Points a script along a heading, at a column of the field, or at what a unit aims or has shot at.")
        .effect::<Onward>("Onward")
        .effect::<Columns>("Columns")
        .effect::<Homeward>("Homeward")
        .effect::<OnQuarry>("OnQuarry")
        .effect::<AtShot>("AtShot");
    app.mechanic("track")
        .about("Keeps each delayed script on its target, and runs it when it is due.")
        .things_in_play::<Tracks>("tracks")
        .effect::<Track>("Track")
        .systems(Phase::Projectile, || {
            |world: &mut World| advance_all(world, |tracks: &mut Tracks| &mut tracks.0, Tracking::advance)
        })
        .only_if(|tracks: &Tracks| !tracks.0.is_empty())
        .after("shots")
        .before("areas");
}

/// Runs a script further along the action's heading, as coming from this point.
#[derive(Deserialize)]
struct Onward {
    /// How far.
    distance: Length,
    /// The degrees off the heading of each run. Without any, it runs once, straight on.
    #[serde(default)]
    turns: Vec<i16>,
    /// What happens there.
    then: Script,
}

impl Effect for Onward {
    fn run(&self, cue: &Cue, world: &mut World) {
        let line = (cue.at - cue.from).scaled(self.distance.0);
        for &turn in if self.turns.is_empty() { &[0] } else { &self.turns[..] } {
            let mut onward = cue.moved_to(cue.at + line.rotated(turn.into())).coming_from(cue.at);
            onward.target = None;
            self.then.run(&onward, world);
        }
    }
}

/// Runs a script at fixed places across the field, level with the point.
#[derive(Deserialize)]
struct Columns {
    /// Their x, as the source's team sees the field.
    at: Vec<Length>,
    /// What happens at each.
    then: Script,
}

impl Effect for Columns {
    fn run(&self, cue: &Cue, world: &mut World) {
        let view = Context::of(world).seats.own_view(cue.source.team);
        for x in &self.at {
            self.then.run(&cue.moved_to(view.point(Point::new(x.0, view.point(cue.at).y))), world);
        }
    }
}

/// Runs a script from the side of the target on which a push sends it toward its own nearest crown tower.
#[derive(Deserialize)]
struct Homeward {
    /// What happens.
    then: Script,
}

impl Effect for Homeward {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(unit) = presence(world, cue.target) else { return };
        let towers = Context::of(world).field.iter().filter(|it| it.team == unit.team && it.kind == Kind::Tower);
        let way = towers.map(|tower| tower.position - unit.position).min_by_key(|way| way.length_squared());
        self.then.run(&way.map_or(*cue, |way| cue.moved_to(unit.position - way)), world);
    }
}

/// Runs a script on whatever the unit that acts is targeting, as coming from that unit.
#[derive(Deserialize)]
struct OnQuarry {
    /// What happens.
    then: Script,
}

impl Effect for OnQuarry {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(me) = presence(world, cue.source.unit) else { return };
        let quarry = world.get::<Target>(me.entity).and_then(|target| target.unit);
        if let Some(other) = presence(world, quarry) {
            self.then.run(&cue.coming_from(me.position).moved_to(other.position).on(other.id), world);
        }
    }
}

/// Runs a script where the acting unit's latest shot now flies. Nothing happens if it has none in the air.
#[derive(Deserialize)]
struct AtShot {
    /// What happens there.
    then: Script,
}

impl Effect for AtShot {
    fn run(&self, cue: &Cue, world: &mut World) {
        let shot = world.resource::<Shots>().iter().rfind(|shot| shot.cue.source == cue.source);
        if let Some(at) = shot.map(|shot| shot.at) {
            self.then.run(&cue.moved_to(at), world);
        }
    }
}

/// Runs a script after a delay, where the target then stands, or where it died.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Track {
    /// The delay, counted from the next Projectile phase.
    ms: Millis,
    /// What happens then.
    then: Script,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Tracks(Vec<Tracking>);

#[derive(Clone, Serialize, Deserialize)]
struct Tracking {
    then: Script,
    cue: Cue,
    wait: u32,
}

impl Effect for Track {
    fn run(&self, cue: &Cue, world: &mut World) {
        world.resource_mut::<Tracks>().0.push(Tracking { then: self.then, cue: *cue, wait: self.ms.ticks() });
    }
}

impl Tracking {
    /// Returns whether it still waits.
    fn advance(&mut self, world: &mut World) -> bool {
        self.cue.at = presence(world, self.cue.target).map_or(self.cue.at, |unit| unit.position);
        if self.wait == 0 {
            self.then.run(&self.cue, world);
            return false;
        }
        self.wait -= 1;
        true
    }
}
