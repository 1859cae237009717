//! Areas: circles that act once or in pulses, after the move. Spells and death blasts are made of them.

use crowntick_core::frame::AreaView;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("areas")
        .about("Pulses each area on the units that it reaches, after the shots have landed.")
        .things_in_play::<Areas>("areas")
        .effect::<Area>("Area")
        .systems(Phase::Projectile, || pulse)
        .after("shots")
        .draws(draw);
}

/// Leaves a circle that runs a script on each unit within it, in the next Projectile phase or later.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Area {
    /// How far it reaches.
    radius: Length,
    /// Which units count.
    #[serde(default)]
    hits: Filter,
    /// The time before its first pulse.
    #[serde(default)]
    delay: Millis,
    /// How many times it acts.
    #[serde(default = "Count::one")]
    pulses: Count,
    /// The time between pulses.
    #[serde(default)]
    every: Millis,
    /// If given, no buff from it lasts past this age of the area.
    #[serde(default)]
    buffs_end: Option<Millis>,
    /// What each pulse does to each unit.
    then: Script,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Areas(Vec<LiveArea>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct LiveArea {
    area: Area,
    cue: Cue,
    age: i32,
    pulsed: i32,
}

impl Effect for Area {
    fn run(&self, cue: &Cue, world: &mut World) {
        world.resource_mut::<Areas>().0.push(LiveArea { area: *self, cue: cue.by(Delivery::Area), age: 0, pulsed: 0 });
    }
}

fn pulse(world: &mut World) {
    // By index, since a pulse may add areas, which act in this same phase.
    let mut index = 0;
    while let Some(live) = world.resource_mut::<Areas>().0.get_mut(index) {
        let LiveArea { area, mut cue, age, pulsed } = *live;
        let due =
            pulsed < area.pulses.0 && i64::from(age - area.delay.0) >= i64::from(pulsed) * i64::from(area.every.0);
        live.age = age.saturating_add(TICK_MS);
        live.pulsed += i32::from(due);
        if live.pulsed < area.pulses.0 {
            index += 1;
        } else {
            world.resource_mut::<Areas>().0.remove(index);
        }
        if due {
            cue.time_left = area.buffs_end.map(|end| Millis((end.0 - age).max(0)));
            Field::invalidate(world);
            for unit in area.hits.select(&cue, area.radius.0, world) {
                area.then.run(&cue.on(unit.id), world);
            }
        }
    }
}

fn draw(world: &World, frame: &mut Frame) {
    for live in &world.resource::<Areas>().0 {
        let mut view = AreaView::new(live.cue.source, live.cue.at, live.area.radius.0);
        view.pending = live.pulsed == 0;
        frame.areas.push(view);
    }
}
