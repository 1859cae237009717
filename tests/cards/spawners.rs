//! Cards that keep making something.

use super::*;

#[test]
fn spawners_keep_their_clocks() {
    let clocks: [(&str, &str, &[u32]); 7] = [
        ("Tombstone", "Skeleton", &[19, 28, 98, 108, 178]),
        ("Witch", "Skeleton", &[38, 38, 38, 38, 178, 178, 178, 178]),
        ("Night Witch", "Bat", &[38, 38, 138, 138]),
        ("Barbarian Hut", "Barbarian", &[19, 28, 38]),
        ("Furnace", "Fire Spirit", &[38, 138]),
        ("Super Witch", "Bat", &[138; 4]),
        ("Tri Wizards", "Ice Wizard", &[7]),
    ];
    for (card, unit, ticks) in clocks {
        assert_eq!(range().play(0, BLUE, card, (9500, 7500)).start().watch(180).births(unit), ticks, "{card}");
    }
}

#[test]
fn the_goblin_hut_spawns_only_while_an_enemy_is_near_and_its_goblins_hit_air() {
    let hut = || range().unit(BLUE, "Goblin Hut", HOME);
    assert_eq!(hut().start().watch(60).births("Spear Goblin"), [0; 0]);
    let log = hut().unit(RED, "Kite", ahead(5000)).start().watch(60);
    assert_eq!(log.births("Spear Goblin").len(), 2);
    assert_eq!(log.hits("Spear Goblin", "Kite")[0].1, 81);
}

#[test]
fn the_goblin_hut_swings_first_toward_low_y_and_then_sends_one_every_44_ticks() {
    for x in [HOME.0 - 5000, HOME.0 + 5000] {
        let log = range().unit(BLUE, "Goblin Hut", HOME).unit(RED, "Dummy", (x, HOME.1)).start().watch(90);
        assert_eq!(log.births("Spear Goblin"), [0, 43, 87]);
        assert_eq!(log.track("Spear Goblin")[0].y, HOME.1 - 410, "1200 sin 20 degrees");
    }
}

#[test]
fn the_collector_makes_one_elixir_every_thirteen_seconds() {
    let log = range().unit(BLUE, "Elixir Collector", HOME).start().watch(261);
    let lead = |tick: usize| log.frames()[tick].elixir[0] - log.frames()[tick].elixir[1];
    assert_eq!((lead(259), lead(260)), (0, 1000));
}
