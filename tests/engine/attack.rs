//! The attack cycle, shots and splash.

use super::support::*;

#[test]
fn a_rested_knight_hits_on_ticks_9_and_33() {
    let log = range().unit(Blue, "Knight", (9000, 10_000)).unit(Red, "Giant", (9000, 12_450)).start().watch(50);
    assert_eq!(log.hits("Knight", "Giant"), [(9, 202), (33, 202)]);
    assert_eq!(stretches(log.steps("Knight")), [(0..=49, 0)]);
}

#[test]
fn a_musketeer_and_a_tower_trade_shots() {
    let log = Fight::new().unit(Blue, "Musketeer", (3500, 19_000)).start().watch(45);
    let her_shot = |frame: usize| log.frames()[frame].shots.iter().find(|shot| shot.team == Blue).map(|shot| shot.at.y);
    assert_eq!([13, 14, 20, 21].map(her_shot), [None, Some(19_450), Some(25_450), None]);
    assert_eq!(log.hits("Musketeer", "Princess Tower"), [(20, 217), (40, 217)]);
    assert_eq!(log.hits("Princess Tower", "Musketeer"), [(26, 109), (42, 109)]);
}

#[test]
fn an_inferno_towers_damage_ramps_in_three_stages() {
    let log = range().unit(Blue, "Inferno Tower", (9500, 10_500)).unit(Red, "Golem", (9500, 14_000)).start().watch(90);
    let stages = [43, 43, 43, 43, 158, 158, 158, 158, 158, 847, 847];
    assert_eq!(log.hits("Inferno Tower", "Golem"), (7..).step_by(8).zip(stages).collect::<Vec<_>>());
}

#[test]
fn a_stun_sends_the_ramp_back_to_its_first_stage() {
    let fight = range().unit(Blue, "Inferno Tower", (9500, 10_500)).unit(Red, "Golem", (9500, 14_000));
    let hits = fight.play(50, Red, "Zap", (9500, 10_500)).start().watch(90).hits("Inferno Tower", "Golem");
    assert_eq!(hits.iter().map(|hit| hit.1).collect::<Vec<_>>()[5..7], [158, 43]);
}

#[test]
fn a_valkyries_splash_is_centred_on_her_and_stays_on_the_ground() {
    let mut bout = range()
        .unit(Blue, "Valkyrie", (9000, 11_000))
        .unit(Red, "Giant", (9000, 12_500))
        .unit(Red, "Giant", (9000 + 2750, 11_000))
        .unit(Red, "Giant", (9000 - 2751, 11_000))
        .unit(Red, "Baby Dragon", (9000, 10_000))
        .start();
    bout.watch(2);
    let lost = |name| bout.units(name).iter().map(|unit| unit.max_hp - unit.hp).collect::<Vec<_>>();
    assert_eq!((lost("Giant"), lost("Baby Dragon")), (vec![266, 266, 0], vec![0]));
}

#[test]
fn a_splashing_shot_flies_on_when_its_target_dies() {
    let fight = range().data(TOOLS).unit(Blue, "Wizard", (9500, 8500)).unit(Red, "Giant", (9500, 12_500));
    let log = fight.unit(Red, "Golem", (9500, 14_500)).play(8, Blue, "Meteor", (9500, 12_500)).start().watch(20);
    assert_eq!(log.deaths("Giant"), [8]);
    assert_eq!(log.hits("Wizard", "Golem"), [(7 + 6, 281)]);
}
