//! What a player wants to know of a unit, and may know of an opponent.

use crowntick_battle::describe::stats;
use crowntick_battle::prelude::*;
use crowntick_core::frame::UnitView;
use crowntick_core::notation::decimal;
use crowntick_probe::Debugger;

/// A unit's figures in a player's words, each with its heading. A recording tells only what its frames hold.
pub fn facts(debugger: &Debugger, world: &World, unit: &UnitView) -> Vec<(&'static str, String)> {
    let battle = debugger.run().source::<Battle>();
    let level = battle.and_then(|_| Some(world.unit(unit.id)?.get::<Unit>()?.level.number));
    let all = battle.zip(level).and_then(|(battle, level)| stats(battle.engine(), unit.name, level).ok());
    let own = all.as_ref().and_then(|all| {
        all.get("units")?.as_array()?.iter().find(|it| it["name"].as_str().is_some_and(|name| unit.name == name))
    });
    let figure = |key: &str| own.and_then(|own| own[key].as_i64()).filter(|&figure| figure > 0);
    let tiles = |length: i64| format!("{} {}", decimal(length), if length == 1000 { "tile" } else { "tiles" });
    let length = |length: i32| (length > 0).then(|| tiles(length.into()));
    let target = unit.target.and_then(|id| debugger.frame().unit(id)).map(|it| format!("{} {}", it.name, it.id));
    let conditions: Vec<_> = unit.tags.iter().map(|tag| tag.as_str()).collect();
    let unknown = |field| (!debugger.frame().knows(field) || !unit.knows(field)).then(|| "unknown".to_owned());
    let rows = [
        ("Level", level.map(|level| level.to_string())),
        ("Shield", (unit.shield > 0).then(|| unit.shield.to_string()).or_else(|| unknown("shield"))),
        ("Damage", figure("damage").map(|damage| damage.to_string())),
        ("Hit speed", figure("hit_speed").map(|millis| format!("{} s", decimal(millis)))),
        ("Per second", figure("dps").map(|damage| damage.to_string())),
        ("Range", length(unit.range).or_else(|| unknown("range"))),
        ("Sight", length(unit.sight).filter(|_| unit.sight != unit.range)),
        ("Speed", figure("speed").map(|step| format!("{}/s", tiles(step * 1000 / i64::from(TICK_MS))))),
        ("Attacks", own.and_then(|own| own["targets"].as_str()).map(str::to_owned)),
        ("Target", target.or_else(|| unknown("target"))),
        ("Charge", (unit.charge > 0).then(|| format!("{}%", unit.charge))),
        ("State", (!conditions.is_empty()).then(|| conditions.join(", "))),
        ("Stands at", Some(format!("{}, {}", decimal(unit.x / 10 * 10), decimal(unit.y / 10 * 10)))),
    ];
    rows.into_iter().filter_map(|(heading, value)| Some((heading, value?))).collect()
}

/// The cards that a side has played up to the frame in hand, each once, in the order of their first plays.
pub fn seen_cards(debugger: &Debugger, team: Team) -> Vec<Name> {
    let mut cards = Vec::new();
    for (_, event) in debugger.run().events().iter().take_while(|(tick, _)| *tick <= debugger.tick()) {
        match *event {
            BattleEvent::Played { team: side, card, .. } if side == team && !cards.contains(&card) => cards.push(card),
            _ => {}
        }
    }
    cards
}

/// The hitpoints that each of a side's towers has and can have, in the order of [`Site`](crowntick_battle::Site). For
/// one that has fallen, the most is that of its twin, or else of its king.
pub fn towers(world: &World, team: Team) -> [(i32, i32); 3] {
    let health = crowntick_royale::standing_towers(world, team).map(|id| world.unit(id?)?.get::<Health>().copied());
    let most = health.iter().rev().flatten().next().map_or(0, |health| health.max_hp);
    health.map(|health| health.map_or((0, most), |health| (health.hp, health.max_hp)))
}
