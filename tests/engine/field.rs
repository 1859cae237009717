//! A unit's components own its state, and the field follows them by itself.

use crowntick::{Probe, Step};

use super::support::*;
use crate::soak::net::Dealer;

const AWAY: Point = Point::new(15_000, 11_000);

fn banish(clock: Res<Clock>, mut giants: Query<(&Unit, &mut Position)>) {
    for (_, mut position) in giants.iter_mut().filter(|(unit, _)| unit.name == "Giant" && clock.tick == 9) {
        position.0 = AWAY;
    }
}

/// Left alone, the Knight's first hit lands on tick 9.
fn duel() -> Fight {
    range().unit(Blue, "Knight", (9000, 11_000)).unit(Red, "Giant", (9000, 12_500))
}

#[test]
fn the_next_built_in_turn_sees_what_a_plain_query_wrote() {
    assert_eq!(duel().start().watch(12).hits("Knight", "Giant"), [(9, 202)]);
    let plugin = |app: &mut App| _ = app.mechanic("banish").always().systems(Phase::Attack, || banish).before("attack");
    assert_eq!(duel().plugin(plugin).start().watch(12).hits("Knight", "Giant"), []);
}

#[test]
fn the_next_system_of_the_same_turn_sees_it_too() {
    fn note(field: Res<Field>, mut outcome: ResMut<Outcome>) {
        outcome.score[0] += i32::from(field.last().unwrap().position == AWAY);
    }
    let plugin = |app: &mut App| _ = app.mechanic("banish").always().systems(Phase::Status, || (banish, note).chain());
    let mut bout = duel().plugin(plugin).start();
    bout.watch(10);
    assert_eq!(bout.outcome().score, [1, 0]);
}

#[test]
fn so_is_what_a_mods_effect_wrote_in_a_built_in_turn() {
    #[derive(Deserialize)]
    struct Banish;

    impl Effect for Banish {
        fn run(&self, cue: &Cue, world: &mut World) {
            world.unit_mut(cue.target.unwrap()).unwrap().get_mut::<Position>().unwrap().0 = AWAY;
        }
    }
    let fight =
        Fight::new().harmless_towers().plugin(|app: &mut App| _ = app.mechanic("banish").effect::<Banish>("Banish"));
    let fight = fight.set("Knight.attack.on_hit=[Banish]").set("Giant.stomp=None").set("Giant.walk=None");
    let fight = fight.set("Musketeer.attack.load=600").set("Musketeer.attack.shot.speed=10");
    let fight = fight.unit(Blue, "Musketeer", (9000, 8000)).unit(Blue, "Knight", (9000, 11_000));
    let log = fight.unit(Red, "Giant", (9000, 12_500)).start().watch(10);
    // The shot homes in Projectile, on the tick of the Knight's hit.
    assert_eq!(log.frames()[10].shots[0].aim, AWAY);
}

/// Panics unless the field shows every unit as its components have it.
fn assert_exact(world: &World) {
    for unit in world.resource::<Field>().iter() {
        let (team, body, at, health, conditions) =
            world.entity(unit.entity).components::<(&Team, &Body, &Position, &Health, &Conditions)>();
        assert_eq!(
            (unit.team, unit.kind, unit.position, unit.hp, unit.shield, unit.flags),
            (*team, body.kind, at.0, health.hp, health.shield, conditions.flags())
        );
    }
}

struct Pedant;

impl Probe for Pedant {
    fn after(&mut self, _: Step, world: &World) {
        assert_exact(world);
    }
}

#[test]
fn mods_probes_and_programs_see_it_exactly_and_change_no_hash_by_looking() {
    let pedant = |app: &mut App| {
        let turn = |mechanic: MechanicBuilder<'_>, phase| _ = mechanic.always().systems(phase, || assert_exact);
        for phase in PhaseOrder::AttackFirst.phases() {
            ["a", "m", "z"].iter().for_each(|name| turn(app.mechanic(&format!("{name} {phase}")), phase));
        }
    };
    let dealer = Dealer::new();
    for seed in [1, 9] {
        let mut scenario = dealer.scenario(seed, None);
        (scenario.start, scenario.blue.bot, scenario.red.bot) = (4800, Some(name!("random")), Some(name!("random")));
        let [mut plain, mut watched] =
            [Dealer::rules(seed), Dealer::rules(seed).plugin(pedant)].map(|it| start(&it.build().unwrap(), &scenario));
        while plain.tick() < 5400 && plain.step() {
            watched.step_probed(Pedant);
            assert_exact(plain.world());
            assert_eq!(plain.hash(), watched.hash(), "seed {seed}, frame {}", plain.tick());
        }
    }
}

#[test]
fn what_built_in_turns_write_counts_as_changed() {
    fn count(moved: Query<(), (With<Walk>, bevy_ecs::query::Changed<Position>)>, mut outcome: ResMut<Outcome>) {
        outcome.score[0] += moved.iter().count() as i32;
    }
    let plugin = |app: &mut App| _ = app.mechanic("count").always().systems(Phase::Judge, || count);
    let mut bout = slow_walker().plugin(plugin).start();
    bout.watch(5);
    assert_eq!(bout.outcome().score, [5, 0]);
}
