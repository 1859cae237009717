//! Plugins that add, replace and remove mechanics.

use crowntick::prelude::*;
use crowntick::testing::Fight;

use super::patch;

/// The damage of a Prince's first hit, after a long run.
fn first_hit(fight: Fight) -> i32 {
    let fight = fight.harmless_towers().unit(Team::Blue, "Prince", (3500, 14000));
    fight.start().watch(200).hits("Prince", "Princess Tower")[0].1
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Age(u32);

fn ageing(app: &mut App) {
    let grow = |mut ages: Query<&mut Age>| ages.iter_mut().for_each(|mut age| age.0 += 1);
    app.mechanic("age").always().state_on_every_unit::<Age>("age").systems(Phase::Upkeep, move || grow);
}

#[test]
fn declared_state_is_hashed_shown_forked_and_saved() {
    let (mut aged, mut plain) = (Fight::new().plugin(ageing).start(), Fight::new().start());
    aged.watch(7);
    plain.watch(7);
    assert_ne!(aged.hash(), plain.hash());
    for copy in [aged.fork(), Battle::load(aged.engine(), &aged.save()).unwrap()] {
        assert_eq!(copy.state().units[&UnitId(1)]["age"], 7);
        assert_eq!(copy.hash(), aged.hash());
    }
    let fault = Battle::load(&Engine::new(), &aged.save()).err().unwrap();
    assert!(fault.to_string().contains("needs the mechanic `age`"), "{fault}");
}

#[test]
fn the_cards_of_a_removed_mechanic_play_without_it() {
    let without = |name: &'static str| Fight::new().plugin(move |app: &mut App| _ = app.remove_mechanic(name));
    assert_eq!((first_hit(Fight::new()), first_hit(without("charge"))), (783, 391));

    let pushed = |fight: Fight| {
        let fight = fight.unit(Team::Red, "Musketeer", (9000, 20000)).set("Musketeer.walk.speed=0");
        let log = fight.play(0, Team::Blue, "Fireball", (9500, 19500)).start().watch(60);
        (log.hits("Fireball", "Musketeer").len(), log.steps("Musketeer").iter().any(|&step| step > 0))
    };
    assert_eq!((pushed(Fight::new()), pushed(without("knockback"))), ((1, true), (1, false)));
}

#[test]
fn any_mechanic_that_cards_name_can_be_removed() {
    let (mut played, builtin) = (0, Engine::new());
    let named =
        builtin.library().mechanics().iter().filter(|it| it.card_type().is_some() || it.effect_types().count() > 0);
    for name in named.map(|mechanic| mechanic.name()) {
        let engine = Engine::builder().plugin(move |app: &mut App| _ = app.remove_mechanic(name.as_str())).build();
        if let Ok(mut battle) = engine.and_then(|engine| Battle::new(&engine, &Scenario::between_bots())) {
            battle.run_to(250);
            assert!(battle.schedule().iter().all(|step| step.mechanic != name));
            played += usize::from(!battle.frame().units.is_empty());
        }
    }
    assert!(played > 25);
}

#[test]
fn a_new_mechanic_takes_over_the_name_and_effects_of_a_removed_one() {
    #[derive(Deserialize)]
    struct Banish {
        distance: Length,
    }
    impl Effect for Banish {
        fn run(&self, cue: &Cue, world: &mut World) {
            world.unit_mut(cue.target.unwrap()).unwrap().get_mut::<Position>().unwrap().0.y += self.distance.0;
        }
    }
    let plugin = |app: &mut App| _ = app.remove_mechanic("knockback").mechanic("knockback").effect::<Banish>("Push");
    let fight = Fight::new().plugin(plugin).unit(Team::Red, "Cannon", (9000, 20000));
    let mut bout = fight.play(0, Team::Blue, "Fireball", (9500, 19500)).start();
    bout.watch(60);
    assert_eq!(bout.unit("Cannon").y, 21000);
}

#[test]
fn one_turn_can_be_replaced() {
    let judge = |clock: Res<Clock>, mut outcome: ResMut<Outcome>| {
        if clock.tick == 30 {
            outcome.end(Some(Team::Red));
        }
    };
    let mut bout =
        Fight::new().plugin(move |app: &mut App| _ = app.replace_systems("match", Phase::Judge, move || judge)).start();
    bout.finish();
    assert_eq!((bout.tick(), bout.outcome().winner), (31, Some(Team::Red)));
}

#[test]
#[should_panic = "unknown mechanic `chrage`; did you mean `charge`?"]
fn removing_an_unknown_mechanic_suggests_one() {
    Fight::new().plugin(|app: &mut App| _ = app.remove_mechanic("chrage")).start();
}

#[test]
fn misspelt_neighbours_are_named() {
    let needs = Engine::builder().plugin(|app: &mut App| _ = app.mechanic("mine").needs("bufs")).build();
    assert_eq!(needs.err().unwrap().to_string(), "`mine` needs an unknown mechanic `bufs`; did you mean `buffs`?");

    let orders = |app: &mut App| _ = app.mechanic("mine").systems(Phase::Resolve, || || {}).after("damge");
    let warnings: Vec<_> = Engine::builder().plugin(orders).build().unwrap().warnings().map(Fault::to_string).collect();
    assert_eq!(warnings, ["`mine` is ordered against an unknown turn in Resolve `damge`; did you mean `damage`?"]);
}

#[test]
fn a_mods_own_fields_are_checked_like_the_built_in_ones() {
    #[derive(Component, Clone, Deserialize)]
    #[expect(dead_code, reason = "it is only read from data")]
    struct Thorns {
        percent: Percent,
        reach: Length,
    }
    let builder = Engine::builder().plugin(|app: &mut App| _ = app.mechanic("thorns").card_data::<Thorns>());
    let faults = builder.mod_text("mod.ron", &patch("Giant", "thorns: (precent: -1)")).check().faults;
    let text: Vec<_> = faults.iter().map(Fault::to_string).collect();
    let expected = ["missing field `reach`", "did you mean `percent`?", "-1 is out of range"];
    assert!(text.len() == 3 && text.iter().zip(expected).all(|(fault, cause)| fault.contains(cause)), "{text:#?}");
}

#[test]
fn rules_that_all_have_defaults_can_be_set() {
    #[derive(Resource, Clone, Deserialize)]
    struct Breeze {
        #[serde(default)]
        speed: Length,
    }
    let builder = Engine::builder().plugin(|app: &mut App| _ = app.mechanic("breeze").rules::<Breeze>());
    let speed =
        |builder: crowntick::EngineBuilder| builder.build().unwrap().library().rules::<Breeze>().unwrap().speed.0;
    assert_eq!((speed(builder.clone()), speed(builder.set("breeze.speed=7"))), (0, 7));
}
