//! The order of the tick, each invariant by a behaviour that breaks without it.

use crowntick::{Probe, Step};

use super::support::*;

/// The Knight needs ten steps of 60, so he comes into reach on tick 9.
fn first_hit_after_walking_up(order: &str) -> u32 {
    let fight = range().set(&format!("tick.order={order}"));
    let fight = fight.unit(Blue, "Knight", (9250, 9250)).unit(Red, "Giant", (9250, 9250 + 2450 + 570));
    fight.start().watch(30).hits("Knight", "Giant")[0].0
}

#[test]
fn attack_precedes_move_so_a_swing_starts_on_the_tick_after_the_last_step() {
    assert_eq!(first_hit_after_walking_up("AttackFirst"), 10 + 9);
}

#[test]
fn with_move_first_a_swing_starts_on_the_tick_of_the_last_step() {
    assert_eq!(first_hit_after_walking_up("MoveFirst"), 9 + 9);
}

#[test]
fn resolve_follows_every_writer_of_damage() {
    use Phase::*;
    for phase in [Upkeep, Status, Spawn, Target, Attack, Path, Move, Projectile] {
        let stab = move |app: &mut App| _ = app.mechanic("stab").always().systems(phase, || stab_on_tick_three);
        let log = range().plugin(stab).unit(Red, "Giant", (9000, 12_000)).start().watch(6);
        assert_eq!(log.hits("Stab", "Giant"), [(3, 100)], "queued in {phase}");
    }
}

fn stab_on_tick_three(clock: Res<Clock>, field: Res<Field>, levels: Res<Levels>, mut hits: ResMut<Hits>) {
    let cue = Cue::new(Source::card(Blue, name!("Stab"), levels.on(Levels::CARD, 11)), Point::ZERO);
    for unit in field.iter().filter(|unit| unit.is_troop() && clock.tick == 3) {
        hits.hit(&cue, unit.id, 100);
    }
}

#[test]
fn reap_follows_resolve_so_no_frame_shows_the_dead() {
    let log = range().unit(Blue, "Skeleton", (9500, 12_500)).play(5, Red, "Zap", (9500, 12_500)).start().watch(8);
    assert_eq!(log.hits("Zap", "Skeleton"), [(5, 81)]);
    assert_eq!(log.deaths("Skeleton"), [5]);
    assert_eq!(log.track("Skeleton").len(), 6);
}

#[test]
fn deaths_are_deferred_so_mirrored_knights_both_die_whichever_came_first() {
    for first in Team::BOTH {
        let [one, other] = [first, first.enemy()];
        let fight = range().unit(one, "Knight", own(one, (3500, 15_200)));
        let log = fight.unit(other, "Knight", own(one, (3500, 16_800))).start().watch(210);
        // 1766 hitpoints take nine hits of 202.
        assert_eq!(log.deaths("Knight"), [9 + 8 * 24; 2], "{first} first");
    }
}

#[test]
fn a_unit_that_dies_on_a_tick_still_shoots_on_it() {
    let fight = range().data(TOOLS).unit(Blue, "Musketeer", (9500, 9500)).unit(Red, "Giant", (9500, 13_500));
    let log = fight.play(13, Red, "Meteor", (9500, 9500)).start().watch(30);
    assert_eq!(log.deaths("Musketeer"), [13]);
    assert_eq!(log.hits("Musketeer", "Giant"), [(17, 217)]);
}

#[test]
fn spawns_are_deferred_so_a_spell_misses_goblins_that_land_on_its_tick() {
    let zapped_on = |tick| {
        let fight = range().play(0, Blue, "Goblin Barrel", (3500, 23_500)).play(tick, Red, "Zap", (3500, 23_500));
        fight.start().watch(56).hits("Zap", "Goblin").len()
    };
    assert_eq!([zapped_on(53), zapped_on(54)], [0, 3]);
}

#[test]
fn queued_hits_drain_melee_first_so_the_shield_takes_the_sword_and_not_the_spell() {
    let fight = range().set("Dark Prince.attack.damage=0").set("Dark Prince.body.shield=10");
    let mut bout = fight
        .unit(Blue, "Knight", (9500, 11_000))
        .unit(Red, "Dark Prince", (9500, 12_500))
        .play(9, Blue, "Zap", (9500, 12_500))
        .start();
    bout.watch(10);
    let prince = bout.unit("Dark Prince");
    assert_eq!((prince.shield, prince.max_hp - prince.hp), (0, 192));
}

#[test]
fn an_emitted_unit_catches_up_and_steps_on_its_birth_tick() {
    let log = range().play(0, Blue, "Tombstone", (9500, 10_500)).start().watch(20);
    assert_eq!(birthplaces(&log, "Skeleton"), [(9500, 12_000)]);
    let moved = (log.track("Skeleton")[0].position() - Point::new(9500, 12_000)).length();
    assert!((85..=95).contains(&moved), "it moved {moved}");
}

/// How far each of two overlapping Knights is pushed on the first tick, the elder first.
fn pushes(fight: Fight) -> Vec<i32> {
    let fight = fight.set("Knight.walk.speed=0").unit(Blue, "Knight", (9000, 10_000));
    let mut bout = fight.unit(Blue, "Knight", (9900, 10_000)).start();
    bout.watch(1);
    bout.units("Knight").iter().zip([9000, 9900]).map(|(knight, x)| knight.x - x).collect()
}

#[test]
fn troops_move_one_at_a_time_so_the_younger_sees_the_elder_already_gone() {
    assert_eq!(pushes(range()), [-101, 0]);
}

#[test]
fn under_symmetric_rules_all_move_against_the_positions_that_the_phase_began_with() {
    assert_eq!(pushes(range().set("field.symmetric=true")), [-101, 101]);
}

/// Notes the phases in which units appear, vanish, move and lose hitpoints.
#[derive(Default)]
struct Witness {
    last: Vec<(UnitId, Point, i32)>,
    seen: Vec<(&'static str, Phase)>,
}

impl Probe for Witness {
    fn after(&mut self, step: Step, world: &World) {
        let facts = |unit: &Presence| {
            let (position, health) = world.entity(unit.entity).components::<(&Position, &Health)>();
            (unit.id, position.0, health.hp)
        };
        let now: Vec<_> = world.resource::<Field>().iter().map(facts).collect();
        let pairs = || now.iter().filter_map(|new| Some((self.last.iter().find(|old| old.0 == new.0)?, new)));
        let changes = [
            ("appear", !self.last.is_empty() && pairs().count() < now.len()),
            ("vanish", pairs().count() < self.last.len()),
            ("move", pairs().any(|(old, new)| old.1 != new.1)),
            ("bleed", pairs().any(|(old, new)| old.2 != new.2)),
        ];
        for (change, _) in changes.into_iter().filter(|change| change.1) {
            if !self.seen.contains(&(change, step.phase)) {
                self.seen.push((change, step.phase));
            }
        }
        self.last = now;
    }
}

#[test]
fn each_kind_of_change_keeps_to_its_phases() {
    let mut bout = Fight::new()
        .unit(Red, "Musketeer", (3500, 15_500))
        .unit(Red, "Valkyrie", (4500, 13_500))
        .play(0, Blue, "Tombstone", (3500, 11_500))
        .play(0, Red, "Poison", (3500, 11_500))
        .start();
    let mut seen = (0..120).fold(Witness::default(), |witness, _| bout.step_probed(witness)).seen;
    seen.sort_by_key(|&(change, phase)| (change, phase as u8));
    let appear = [Phase::Spawn, Phase::Move, Phase::Reap].map(|phase| ("appear", phase));
    assert_eq!(seen, [appear, [("bleed", Phase::Resolve), ("move", Phase::Move), ("vanish", Phase::Reap)]].concat());
}

#[test]
fn a_unit_that_cannot_die_is_no_kill_for_any_turn_after_damage() {
    let fight = range().unit(Blue, "Evo P.E.K.K.A", (9500, 12_000)).unit(Red, "Hero Berserker Bear", (9500, 13_500));
    let mut bout = fight.start();
    let log = bout.watch(100);
    assert_eq!(bout.unit("Hero Berserker Bear").hp, 1);
    assert!(!log.events().any(|(_, event)| matches!(event, BattleEvent::Healed { .. })));
    let turns: Vec<_> = bout.schedule().iter().map(|step| step.mechanic).collect();
    assert!(turns.windows(2).any(|pair| pair == ["damage", "undying"]));
}

#[test]
fn outside_resolve_only_a_new_body_changes_hitpoints_and_none_falls() {
    /// Each change of a living unit's hitpoints outside Resolve: the mechanic, and the old and new figures.
    #[derive(Default)]
    struct Changes(std::collections::BTreeMap<UnitId, Health>, Vec<(Name, Health, Health)>);

    impl Probe for Changes {
        fn after(&mut self, step: Step, world: &World) {
            for unit in world.resource::<Field>().iter() {
                let now = *world.get::<Health>(unit.entity).unwrap();
                let old = self.0.insert(unit.id, now).filter(|old| old.hp != now.hp && step.phase != Phase::Resolve);
                self.1.extend(old.map(|old| (step.mechanic, old, now)));
            }
        }
    }
    let fight = range().unit(Blue, "Hero Mini P.E.K.K.A", (9500, 12_000)).unit(Red, "Knight", (9500, 13_500));
    let mut bout = fight.press(15, Blue, "Mini P.E.K.K.A").play(30, Blue, "Clone", (9500, 12_000)).start();
    let Changes(_, changes) = (0..80).fold(Changes::default(), |probe, _| bout.step_probed(probe));
    let [(mechanic, old, new)] = changes[..] else { panic!("{changes:?}") };
    assert!(mechanic == "presses" && new.max_hp > old.max_hp && new.hp > old.hp);
}
