//! `Deflect`: shots at a unit fly back at their shooters.

use crowntick_mechanics::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("deflect")
        .about("Sends each shot that is about to land on a deflecting unit back at its shooter, unless it splashes.")
        .needs("shots")
        .things_in_play::<Deflectors>("deflectors")
        .effect::<Deflect>("Deflect")
        .systems(Phase::Projectile, || send_back)
        .before("shots");
}

/// The target returns the shots that hit it, at their full damage. They still hurt it.
#[derive(Deserialize)]
struct Deflect {
    /// For how long.
    ms: Millis,
}

/// Each deflecting unit, with the tick on which it stops.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Deflectors(Vec<(UnitId, u32)>);

impl Effect for Deflect {
    fn run(&self, cue: &Cue, world: &mut World) {
        let end = world.resource::<Clock>().tick + self.ms.ticks();
        world.resource_mut::<Deflectors>().0.extend(cue.target.map(|unit| (unit, end)));
    }
}

fn send_back(
    clock: Res<Clock>,
    field: Res<Field>,
    mut deflectors: ResMut<Deflectors>,
    mut shots: ResMut<Shots>,
    identities: Query<&Unit>,
) {
    deflectors.0.retain(|&(_, end)| clock.tick < end);
    for me in deflectors.0.iter().filter_map(|&(id, _)| field.get(id)) {
        let Ok(identity) = identities.get(me.entity) else { continue };
        for index in 0..shots.len() {
            let shot = shots[index];
            let lands =
                shot.cue.target == Some(me.id) && shot.wait == 0 && (me.position - shot.at).length() <= shot.speed;
            let shooter = shot.cue.source.unit.filter(|_| lands && !shot.blow.splashes()).and_then(|id| field.get(id));
            if let Some(shooter) = shooter {
                let cue = Cue::new(Source::unit(me.id, me.team, identity), shooter.position).on(shooter.id);
                let mut back = Shot::new(cue.coming_from(me.position), shot.speed, shot.blow);
                (back.homing, back.wait) = (true, 1);
                shots.push(back);
            }
        }
    }
}
