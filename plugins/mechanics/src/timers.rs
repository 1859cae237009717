//! `After`: runs a script later.

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("timers")
        .about("Runs delayed scripts, in Projectile.")
        .things_in_play::<Timers>("timers")
        .effect::<After>("After")
        .systems(Phase::Projectile, || ring)
        .after("shots")
        .before("areas");
}

/// Runs a script after a delay, at the same place and on the same target.
#[derive(Deserialize)]
struct After {
    /// The delay, counted from the next Projectile phase.
    ms: Millis,
    /// What happens then.
    then: Script,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Timers(Vec<Timer>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Timer {
    wait: u32,
    script: Script,
    cue: Cue,
}

impl Effect for After {
    fn run(&self, cue: &Cue, world: &mut World) {
        world.resource_mut::<Timers>().0.push(Timer { wait: self.ms.ticks(), script: self.then, cue: *cue });
    }
}

fn ring(world: &mut World) {
    // By index, since a script may add timers.
    let mut index = 0;
    while let Some(timer) = world.resource_mut::<Timers>().0.get_mut(index) {
        if timer.wait > 0 {
            timer.wait -= 1;
            index += 1;
        } else {
            let timer = world.resource_mut::<Timers>().0.remove(index);
            Field::invalidate(world);
            timer.script.run(&timer.cue, world);
        }
    }
}
