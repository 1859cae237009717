//! What is scheduled, in which order, and what stops a schedule from being built.

use crowntick::{Probe, Step};

use super::support::*;

fn is_scheduled(battle: &Battle, mechanic: &str) -> bool {
    battle.schedule().iter().any(|step| step.mechanic == mechanic)
}

#[test]
fn only_the_mechanics_that_the_cards_can_reach_are_scheduled() {
    let plain = Fight::new().start();
    for (card, mechanic) in [("Prince", "charge"), ("Hog Rider", "leap"), ("Tombstone", "spawner"), ("The Log", "roll")]
    {
        assert!(!is_scheduled(&plain, mechanic), "{mechanic}");
        assert!(is_scheduled(&Fight::new().play(9, Red, card, (9500, 20_500)).start(), mechanic), "{mechanic}");
    }
}

#[test]
fn a_mechanic_is_reached_through_the_units_that_a_card_brings() {
    let fight = Fight::new().data(r#"(patch: {"Skeleton": (leap: (speed: 160))})"#);
    assert!(is_scheduled(&fight.start(), "leap"));
}

#[test]
fn a_reset_takes_up_the_new_decks_mechanics_and_drops_the_old() {
    let mut battle = start(&Engine::new(), &unshuffled(DECKS[1], DECKS[1]));
    battle.reset(&unshuffled(DECKS[2], DECKS[2])).unwrap();
    assert_eq!([is_scheduled(&battle, "charge"), is_scheduled(&battle, "spawner")], [false, true]);
}

#[test]
fn the_phases_run_in_the_order_that_the_rules_select() {
    use Phase::*;
    for (order, middle) in [("AttackFirst", [Attack, Path, Move]), ("MoveFirst", [Path, Move, Attack])] {
        let engine = Engine::builder().set(&format!("tick.order={order}")).build().unwrap();
        let mut phases: Vec<_> = start(&engine, &random_match(0)).schedule().iter().map(|step| step.phase).collect();
        phases.dedup();
        assert_eq!(
            phases,
            [&[Upkeep, Status, Spawn, Target][..], &middle, &[Projectile, Resolve, Reap, Judge]].concat()
        );
    }
}

struct Turns(Vec<Step>);

impl Probe for Turns {
    fn after(&mut self, step: Step, _: &World) {
        self.0.push(step);
    }
}

#[test]
fn the_probed_schedule_reports_every_turn_and_gives_the_same_hashes() {
    let engine = crowded().build().unwrap();
    for seed in [0, 2] {
        let mut probed = start(&engine, &random_match(seed));
        for hash in &hashes(&mut start(&engine, &random_match(seed)), 400)[1..] {
            assert_eq!(probed.step_probed(Turns(Vec::new())).0, probed.schedule());
            assert_eq!(probed.hash(), *hash, "seed {seed}, frame {}", probed.tick());
        }
    }
}

fn idle() {}

fn start_with(plugin: impl Plugin) -> Result<Battle, Fault> {
    Battle::new(&Engine::builder().plugin(plugin).build()?, &random_match(0))
}

#[test]
fn within_a_phase_mechanics_run_by_dependency_and_then_by_name() {
    let battle = start_with(|app: &mut App| {
        app.mechanic("mod c").always().systems(Phase::Status, || idle);
        app.mechanic("mod a").always().systems(Phase::Status, || idle).after("mod c");
        app.mechanic("mod b").always().systems(Phase::Status, || idle);
    });
    let names: Vec<_> = battle.unwrap().schedule().iter().map(|step| step.mechanic.as_str()).collect();
    assert_eq!(names.iter().filter_map(|name| name.strip_prefix("mod ")).collect::<String>(), "bca");
}

#[test]
fn ambiguous_systems_are_an_error_that_names_both() {
    fn bleed(_: Query<&mut Health>) {}
    fn mend(_: Query<&mut Health>) {}
    let plugin = |app: &mut App| _ = app.mechanic("muddle").always().systems(Phase::Status, || (bleed, mend));
    let message = start_with(plugin).err().expect("it is refused").to_string();
    assert!(message.contains("bleed") && message.contains("mend"), "{message}");
}

#[test]
fn a_cycle_is_an_error_that_names_both_sides_and_no_bystander() {
    let battle = start_with(|app: &mut App| {
        app.mechanic("bystander").always().systems(Phase::Status, || idle).after("egg");
        app.mechanic("egg").always().systems(Phase::Status, || idle).after("hen");
        app.mechanic("hen").always().systems(Phase::Status, || idle).after("egg");
    });
    let message = battle.err().expect("it is refused").to_string();
    assert_eq!(["`egg`", "`hen`", "Status", "bystander"].map(|word| message.contains(word)), [true, true, true, false]);
}
