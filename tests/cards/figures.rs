//! The plain figures of the game's card table, as a fight shows them.

use Prey::*;

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Prey {
    All,
    Ground,
    Buildings,
}

/// A card, its leading unit's hitpoints and damage, the ticks between its hits (0 if it strikes once), and what it attacks.
#[rustfmt::skip]
const FIGHTERS: &[(&str, i32, i32, u32, Prey)] = &[
    ("Knight", 1766, 202, 24, Ground),
    ("Archers", 304, 112, 18, All),
    ("Goblins", 202, 125, 22, Ground),
    ("Giant", 3968, 253, 30, Buildings),
    ("P.E.K.K.A", 3760, 842, 36, Ground),
    ("Minions", 230, 107, 24, All),
    ("Balloon", 1676, 640, 40, Buildings),
    ("Witch", 839, 135, 22, All),
    ("Barbarians", 716, 192, 28, Ground),
    ("Golem", 5120, 312, 50, Buildings),
    ("Skeletons", 81, 81, 22, Ground),
    ("Valkyrie", 1907, 266, 30, Ground),
    ("Skeleton Army", 81, 81, 22, Ground),
    ("Bomber", 304, 212, 36, Ground),
    ("Musketeer", 721, 217, 20, All),
    ("Baby Dragon", 1152, 168, 30, All),
    ("Prince", 1920, 391, 28, Ground),
    ("Wizard", 755, 281, 28, All),
    ("Mini P.E.K.K.A", 1390, 755, 32, Ground),
    ("Spear Goblins", 133, 81, 32, All),
    ("Giant Skeleton", 3361, 276, 26, Ground),
    ("Hog Rider", 1697, 317, 32, Buildings),
    ("Minion Horde", 230, 107, 24, All),
    ("Ice Wizard", 688, 89, 34, All),
    ("Royal Giant", 3164, 307, 36, Buildings),
    ("Guards", 81, 117, 20, Ground),
    ("Princess", 261, 168, 60, All),
    ("Dark Prince", 1200, 266, 28, Ground),
    ("Lava Hound", 3581, 53, 26, Buildings),
    ("Ice Spirit", 215, 110, 0, All),
    ("Fire Spirit", 215, 215, 0, All),
    ("Miner", 1210, 194, 26, Ground),
    ("Lumberjack", 1282, 256, 16, Ground),
    ("Battle Ram", 967, 286, 0, Buildings),
    ("Ice Golem", 1228, 84, 50, Buildings),
    ("Mega Minion", 837, 312, 30, All),
    ("Dart Goblin", 261, 151, 16, All),
    ("Goblin Gang", 202, 125, 22, Ground),
    ("Elite Barbarians", 1341, 384, 28, Ground),
    ("Bandit", 906, 194, 20, Ground),
    ("Royal Recruits", 547, 133, 26, Ground),
    ("Night Witch", 906, 314, 26, Ground),
    ("Bats", 81, 81, 24, All),
    ("Royal Ghost", 1210, 261, 36, Ground),
    ("Ram Rider", 1766, 250, 34, Buildings),
    ("Zappies", 529, 117, 44, All),
    ("Rascals", 1832, 217, 30, Ground),
    ("Cannon Cart", 1809, 212, 18, Ground),
    ("Mega Knight", 3993, 268, 34, Ground),
    ("Flying Machine", 614, 171, 22, All),
    ("Wall Breakers", 330, 281, 0, Buildings),
    ("Royal Hogs", 837, 74, 24, Buildings),
    ("Goblin Giant", 3110, 176, 30, Buildings),
    ("Fisherman", 870, 194, 26, Ground),
    ("Magic Archer", 529, 135, 22, All),
    ("Electro Dragon", 1049, 192, 42, All),
    ("Super Witch", 1064, 133, 22, All),
    ("Elixir Golem", 1569, 253, 22, Buildings),
    ("Battle Healer", 1920, 268, 40, Ground),
    ("Super Lava Hound", 7168, 53, 26, Buildings),
    ("Super Hog Rider", 1694, 320, 32, Buildings),
    ("Super Ice Golem", 3630, 121, 50, Buildings),
    ("Chess Recruits", 532, 133, 26, Ground),
    ("Skeleton Dragons", 560, 151, 40, All),
    ("Super Hog Rider Terry", 2300, 350, 32, Buildings),
    ("Mother Witch", 529, 133, 20, All),
    ("Electro Spirit", 217, 99, 0, All),
    ("Electro Giant", 3952, 163, 36, Buildings),
    ("Prince Buff", 2304, 392, 28, Ground),
    ("Phoenix", 1052, 217, 20, All),
    ("Goblin Demolisher", 1300, 186, 22, Ground),
    ("Goblin Machine", 2265, 232, 24, Ground),
    ("Super Knight", 2030, 230, 24, Ground),
    ("Chess Guards", 81, 117, 20, Ground),
    ("Rune Giant", 2816, 153, 30, Buildings),
    ("Berserker", 896, 102, 12, Ground),
    ("Spirit Empress On Foot", 1121, 309, 24, Ground),
    ("Spirit Empress Mounted", 1121, 309, 28, All),
    ("Ronin", 1779, 371, 28, Ground),
    ("Minion Giant", 1817, 189, 30, Buildings),
    ("Cannon", 824, 202, 20, Ground),
    ("Bomb Tower", 1356, 222, 36, Ground),
    ("Tesla", 1182, 220, 22, All),
    ("X-Bow", 1600, 58, 8, Ground),
    ("Furnace", 727, 179, 34, All),
    ("Goblin Party Hut", 1180, 151, 14, All),
];

#[rustfmt::skip]
const GROUPS: &[(&str, usize)] = &[
    ("Archers", 2),
    ("Goblins", 4),
    ("Minions", 3),
    ("Barbarians", 5),
    ("Skeletons", 3),
    ("Skeleton Army", 15),
    ("Spear Goblins", 3),
    ("Minion Horde", 6),
    ("Guards", 3),
    ("Three Musketeers", 3),
    ("Goblin Gang", 6),
    ("Elite Barbarians", 2),
    ("Royal Recruits", 6),
    ("Bats", 5),
    ("Zappies", 3),
    ("Rascals", 3),
    ("Wall Breakers", 2),
    ("Royal Hogs", 4),
    ("Super Archer", 2),
    ("Chess Recruits", 8),
    ("Skeleton Dragons", 2),
    ("Chess Guards", 8),
];

#[test]
fn each_fighter_has_its_hitpoints_damage_and_pace() {
    for &(card, hitpoints, damage, period, _) in FIGHTERS {
        let mut fight = range().unit(BLUE, card, HOME).unit(RED, "Shed", ahead(1300)).start();
        let own = fight.frame().units[6].clone();
        assert_eq!(own.max_hp, hitpoints, "{card}");
        let log = fight.watch(2 * period + 20);
        let hits = log.events().filter_map(|(tick, event)| match *event {
            BattleEvent::Hit { source, amount, delivery, .. }
                if source.unit == Some(own.id) && delivery != Delivery::Area =>
            {
                Some((tick, amount))
            }
            _ => None,
        });
        let hits: Vec<_> = hits.collect();
        assert_eq!(hits.first().map(|hit| hit.1), Some(damage), "{card}");
        assert_eq!(hits.get(1).map_or(0, |second| second.0 - hits[0].0), period, "{card}");
    }
}

#[test]
fn each_fighter_goes_only_for_its_prey() {
    for &(card, .., prey) in FIGHTERS {
        let fight = range().unit(BLUE, card, HOME).unit(RED, "Kite", ahead(1200)).unit(RED, "Dummy", ahead(1300));
        let mut fight = fight.unit(RED, "Shed", (HOME.0, HOME.1 - 2400)).start();
        fight.step();
        let frame = fight.frame();
        let target = frame.units[6].target.and_then(|id| frame.unit(id)).map(|unit| unit.name.as_str());
        assert_eq!(target, Some(["Kite", "Dummy", "Shed"][prey as usize]), "{card}");
    }
}

#[test]
fn each_group_card_deploys_its_members() {
    for &(card, members) in GROUPS {
        let mut fight = range().play(0, BLUE, card, HOME).start();
        fight.watch(1);
        assert_eq!(fight.frame().units.len() - 6, members, "{card}");
    }
}
