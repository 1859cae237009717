//! The figures that players compare cards by, for programs.

use crowntick_core::data::Outline;
use crowntick_royale::{Card, CardKind, Targets};
use serde_json::{Map, Value, json};

use super::family::brought;
use crate::deck::check_level;
use crate::prelude::*;

/// A card's figures at a level: those of its leading unit or of its spell, and `units` with those of each that it brings.
/// Lengths are in millitiles, speeds in millitiles a tick, and times in milliseconds.
pub fn stats(engine: &Engine, name: Name, level: u8) -> Result<Map<String, Value>, Fault> {
    check_level(engine, level)?;
    let (card, levels) = (engine.library().definition(name)?, engine.library().rules::<Levels>());
    let on = |ladder| levels.map_or(Level { number: level, percent: Percent::WHOLE }, |it| it.on(ladder, level));
    let units: Vec<_> =
        brought(engine, name).into_iter().filter_map(|(unit, count)| of_unit(unit, count, on)).collect();
    let is_spell = card.get::<Card>().is_some_and(|card| card.kind == CardKind::Spell);
    let leading = match card.effects::<Damage>().next().filter(|_| is_spell) {
        Some(hit) => {
            let [troop, tower] = [Kind::Troop, Kind::Tower].map(|kind| hit.dealt_to(kind, on(Levels::CARD)));
            json!({"damage": troop, "tower_damage": tower})
        }
        None => units.first().cloned().unwrap_or_default(),
    };
    let own = leading.as_object().into_iter().flatten().filter(|(key, _)| *key != "name");
    let rest = [("level".to_owned(), level.into()), ("units".to_owned(), units.into())];
    Ok(own.map(|(key, value)| (key.clone(), value.clone())).chain(rest).collect())
}

fn of_unit(unit: &Definition, count: i32, on: impl Fn(Name) -> Level) -> Option<Value> {
    let (body, attack) = (unit.get::<Body>()?, unit.get::<Attack>());
    let damage = attack.map(|attack| attack.damage.at(on(body.damage_ladder)));
    let (outline, volleys) = (unit.outline(), [("pierce", "count"), ("strike", "split")]);
    let volley = volleys.iter().find_map(|(key, field)| match outline.field(key)?.field(field)? {
        &Outline::Figure(_, count) => Some(i64::from(count)),
        _ => None,
    });
    let volley = volley.unwrap_or(1).max(1);
    let seeks_buildings = unit.get::<Targets>().is_some_and(Targets::seeks_buildings);
    let targets = attack.map(|attack| match [false, true].map(|flies| attack.layers.include(flies)) {
        _ if seeks_buildings => "buildings",
        [true, true] => "ground and air",
        [true, false] => "ground",
        [false, _] => "air",
    });
    Some(json!({
        "name": unit.name(),
        "count": count.max(1),
        "hitpoints": body.hitpoints.at(on(body.hitpoints_ladder)),
        "shield": body.shield.at(on(body.hitpoints_ladder)),
        "flies": body.flies,
        "speed": unit.get::<Walk>().map_or(0, |walk| walk.speed.0),
        "damage": damage,
        "tower_damage": attack.zip(damage).map(|(attack, damage)| attack.tower_percent.of_rounded_up(damage)),
        "volley": attack.map(|_| volley),
        "hit_speed": attack.map(Attack::period),
        "dps": attack.zip(damage).map(|(attack, damage)| volley * i64::from(damage) * 1000 / i64::from(attack.period())),
        "range": attack.map(|attack| attack.range),
        "targets": targets,
    }))
}
