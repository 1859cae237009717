//! `BattlePlugin` in your own Bevy app. The units are entities of its world, which your systems can query.

use crowntick::bevy_app::{FixedUpdate, Update};
use crowntick::prelude::*;

#[derive(Resource, Default)]
struct LargestCrowd(usize);

fn count_troops(bodies: Query<&Body>, mut crowd: ResMut<LargestCrowd>) {
    crowd.0 = crowd.0.max(bodies.iter().filter(|body| body.kind == Kind::Troop).count());
}

fn main() -> Result<(), Fault> {
    let scenario = Scenario::between_bots();
    let mut app = App::new();
    app.add_plugins(BattlePlugin::default()).init_resource::<LargestCrowd>().add_systems(Update, count_troops);
    BattlePlugin::start(app.world_mut(), &scenario)?;

    while !app.world().resource::<Outcome>().over {
        // With Bevy's `DefaultPlugins` and `Time::<Fixed>::from_hz(20.0)`, `app.run()` does both.
        app.world_mut().run_schedule(FixedUpdate);
        app.update();
    }

    let (ticks, crowd) = (app.world().resource::<Clock>().tick, app.world().resource::<LargestCrowd>().0);
    println!("The match took {ticks} ticks, with at most {crowd} troops on the field.");
    let mut headless = Battle::new(&Engine::new(), &scenario)?;
    headless.finish();
    assert_eq!(Frame::of(app.world()), headless.frame());
    assert!(crowd > 0);
    Ok(())
}
