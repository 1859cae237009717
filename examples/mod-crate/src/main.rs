//! Regeneration: a unit left unhurt for long enough heals a little on every tick.

use crowntick::prelude::*;

#[cfg(feature = "viewer")]
mod gizmo;

const CARDS: &str = include_str!("troll.ron");

fn main() -> std::process::ExitCode {
    #[cfg(feature = "viewer")]
    if std::env::args().nth(1).is_some_and(|word| word == "own-app") {
        return gizmo::own_app();
    }
    Cli::new().with(plugin).with_data("troll.ron", CARDS).run()
}

fn plugin(app: &mut App) {
    app.mechanic("regeneration")
        .about("Heals a unit that has been left unhurt for long enough.")
        .card_data::<Regeneration>()
        .state::<Rested>("rested")
        .systems(Phase::Resolve, || regenerate)
        .after_turn(crowntick::turns::Resolve::Damage);
    // Only an app with a window runs `Update`, so a headless battle pays nothing for this.
    #[cfg(feature = "viewer")]
    app.add_systems(crowntick::bevy_app::Update, gizmo::draw_rest);
}

/// What the card says. It is fixed for the whole battle.
#[derive(Component, Clone, Deserialize)]
#[serde(crate = "crowntick::serde")]
#[require(Rested)]
struct Regeneration {
    after: Millis,
    per_tick: Hitpoints,
}

/// Ticks since the unit was last hit.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(crate = "crowntick::serde")]
struct Rested(u32);

fn regenerate(
    events: Res<Events>,
    mut hits: ResMut<Hits>,
    mut units: Query<(&UnitId, &Unit, &Regeneration, &mut Rested)>,
) {
    for (&id, unit, regeneration, mut rested) in &mut units {
        let hurt = events.iter().any(|event| matches!(*event, BattleEvent::Hit { victim, .. } if victim == id));
        rested.0 = if hurt { 0 } else { rested.0 + 1 };
        if rested.0 >= regeneration.after.ticks() {
            hits.heal(id, regeneration.per_tick.at(unit.level));
        }
    }
}

#[test]
fn a_troll_heals_after_two_quiet_seconds() {
    let fight = crowntick::testing::Fight::new().plugin(plugin).data(CARDS);
    let fight = fight.unit(Team::Blue, "Troll", (9000, 8000)).play(0, Team::Red, "Zap", (9000, 8000));
    let log = fight.clone().start().watch(60);

    let [(zapped, damage)] = log.hits("Zap", "Troll")[..] else { panic!("the Zap hits once") };
    let hitpoints = |ticks_later: usize| log.track("Troll")[zapped as usize + 1 + ticks_later].hp;
    assert_eq!([hitpoints(40), hitpoints(41), hitpoints(42)], [0, 10, 20].map(|healed| 1766 - damage + healed));
    fight.check_determinism(60).unwrap();
}
