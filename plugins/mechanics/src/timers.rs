//! `After`: runs a script later.

use crate::advance_all;
use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("timers")
        .about("Runs delayed scripts, in Projectile.")
        .things_in_play::<Timers>("timers")
        .effect::<After>("After")
        .systems(Phase::Projectile, || ring)
        .only_if(|timers: &Timers| !timers.0.is_empty())
        .after("shots")
        .before("areas");
}

/// Runs a script after a delay, at the same place and on the same target.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct After {
    /// The delay, counted from the next Projectile phase.
    ms: Millis,
    /// How many times it runs.
    #[serde(default = "Count::one")]
    times: Count,
    /// The time between runs.
    #[serde(default)]
    every: Millis,
    /// What happens then.
    then: Script,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Timers(Vec<Timer>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Timer {
    after: After,
    cue: Cue,
    wait: u32,
    runs: i32,
}

impl Effect for After {
    fn run(&self, cue: &Cue, world: &mut World) {
        world.resource_mut::<Timers>().0.push(Timer { after: *self, cue: *cue, wait: self.ms.ticks(), runs: 0 });
    }
}

impl Timer {
    /// Returns whether it will run again.
    fn advance(&mut self, world: &mut World) -> bool {
        if self.wait == 0 && self.runs < self.after.times.0 {
            (self.wait, self.runs) = (self.after.every.ticks(), self.runs + 1);
            self.after.then.run(&self.cue, world);
        }
        self.wait = self.wait.saturating_sub(1);
        self.runs < self.after.times.0
    }
}

fn ring(world: &mut World) {
    advance_all(world, |timers: &mut Timers| &mut timers.0, Timer::advance);
}
