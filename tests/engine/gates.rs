//! `only_if`, `only_with`, and the turns that Bevy's own executor runs. A probe changes none of them.

use crowntick::{Probe, Step};

use super::support::*;

/// The ticks on which each of two systems ran.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Diary {
    work_waits: bool,
    ran: [Vec<u32>; 2],
}

fn first(clock: Res<Clock>, mut diary: ResMut<Diary>) {
    diary.work_waits = false;
    diary.ran[0].push(clock.tick);
}

fn second(clock: Res<Clock>, mut diary: ResMut<Diary>) {
    diary.ran[1].push(clock.tick);
}

fn bring_work(clock: Res<Clock>, mut diary: ResMut<Diary>) {
    diary.work_waits |= clock.tick % 4 == 1;
}

fn diarist(app: &mut App) -> MechanicBuilder<'_> {
    app.mechanic("diarist").always().resource::<Diary>("diary").systems(Phase::Upkeep, || bring_work)
}

struct Blind;

impl Probe for Blind {
    fn after(&mut self, _: Step, _: &World) {}
}

/// When the two systems run in ten ticks, which must be the same under a probe.
#[track_caller]
fn ran(fight: Fight) -> [Vec<u32>; 2] {
    let (mut plain, mut probed) = (fight.clone().start(), fight.start());
    for _ in 0..10 {
        plain.step();
        probed.step_probed(Blind);
        assert_eq!(plain.hash(), probed.hash(), "frame {}", plain.tick());
    }
    plain.world().resource::<Diary>().ran.clone()
}

#[test]
fn only_if_skips_a_turn_while_there_is_no_work() {
    let plugin = |app: &mut App| _ = diarist(app).systems(Phase::Status, || first).only_if(|it: &Diary| it.work_waits);
    assert_eq!(ran(Fight::new().plugin(plugin))[0], [1, 5, 9]);
}

#[test]
fn one_answer_serves_the_whole_turn_though_its_first_system_uses_up_the_work() {
    let plugin = |app: &mut App| {
        diarist(app).systems(Phase::Status, || (first, second).chain()).only_if(|it: &Diary| it.work_waits);
    };
    assert_eq!(ran(Fight::new().plugin(plugin)), [[1, 5, 9], [1, 5, 9]]);
}

#[test]
fn only_with_runs_a_turn_from_the_birth_of_a_unit_with_the_component_until_its_death() {
    let plugin = |app: &mut App| _ = diarist(app).systems(Phase::Target, || first).only_with::<Charge>();
    let fight = Fight::new().plugin(plugin).data(TOOLS).play(3, Blue, "Prince", (9500, 9500));
    assert_eq!(ran(fight.play(6, Red, "Meteor", (9500, 9500)))[0], [3, 4, 5, 6]);
}

#[test]
fn run_conditions_hold_on_a_system_and_on_a_group() {
    let is_early = |clock: Res<Clock>| clock.tick < 3;
    let lone = move |app: &mut App| _ = diarist(app).systems(Phase::Status, move || first.run_if(is_early));
    assert_eq!(ran(Fight::new().plugin(lone))[0], [0, 1, 2]);
    let group = move |app: &mut App| {
        diarist(app).systems(Phase::Status, move || (first, second).chain().run_if(is_early));
    };
    assert_eq!(ran(Fight::new().plugin(group)), [[0, 1, 2], [0, 1, 2]]);
}

#[test]
fn a_gate_and_a_run_condition_must_both_agree() {
    let plugin = |app: &mut App| {
        let systems = || (first, second.run_if(|clock: Res<Clock>| clock.tick > 3)).chain();
        diarist(app).systems(Phase::Status, systems).only_if(|it: &Diary| it.work_waits);
    };
    assert_eq!(ran(Fight::new().plugin(plugin)), [vec![1, 5, 9], vec![5, 9]]);
}

#[test]
fn effects_run_as_the_turn_ends_under_bevys_executor_too() {
    fn shove(field: Res<Field>, units: Query<&Unit>, mut effects: Effects) {
        for troop in field.iter().filter(|unit| unit.is_troop()) {
            let source = Source::unit(troop.id, troop.team, units.get(troop.entity).unwrap());
            effects.apply(Buff::stun(Millis(100)), Cue::new(source, troop.position).on(troop.id));
        }
    }
    let plugin = |app: &mut App| {
        app.mechanic("shove").always().systems(Phase::Status, || shove.run_if(|clock: Res<Clock>| clock.tick == 2));
    };
    let log = slow_walker().plugin(plugin).start().watch(7);
    assert_eq!(log.steps("Knight"), [40, 40, 40, 0, 0, 40, 40]);
}

#[test]
fn replaced_systems_lose_the_old_turns_gate() {
    let plugin = |app: &mut App| {
        diarist(app);
        app.replace_systems("damage", Phase::Resolve, || second);
    };
    assert_eq!(ran(Fight::new().plugin(plugin))[1].len(), 10);
}
