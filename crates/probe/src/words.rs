//! Values and events, worded for people.

use std::collections::BTreeMap;
use std::time::Duration;

use crowntick_core::frame::UnitView;
use crowntick_core::prelude::*;
use serde_json::Value;

/// The entries of a list that are spelled out.
const SHOWN: usize = 4;

/// A length of time, to the precision that a person cares about.
pub fn span(time: Duration) -> String {
    match time.as_secs() {
        0..10 => format!("{:.1} s", time.as_secs_f32()),
        seconds @ 10..120 => format!("{seconds} s"),
        seconds @ 120..7200 => format!("{} min", seconds / 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

/// A number of any size in a few characters, with at least this many significant digits.
pub fn figure(number: f64, digits: usize) -> String {
    let (scaled, suffix) = match number.abs() {
        0.0 => return "0".to_owned(),
        1e-4..1e4 => (number, ""),
        1e4..1e6 => (number / 1e3, "k"),
        1e6..1e9 => (number / 1e6, "M"),
        1e9..1e12 => (number / 1e9, "G"),
        _ => return format!("{number:.*e}", digits.saturating_sub(1)),
    };
    let decimals = (digits as f64 - 1.0 - scaled.abs().log10().floor()).max(0.0) as usize;
    let text = format!("{scaled:.decimals$}");
    format!("{}{suffix}", if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text })
}

/// The value of the field `key` on one line. Long lists are cut, and parts at their default are left out.
pub fn brief(key: &str, value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(id) if matches!(key.rsplit('.').next(), Some("unit" | "victim" | "target")) => format!("#{id}"),
        Value::Array(items) => {
            let shown = items.iter().take(SHOWN).map(|item| brief("", item)).collect::<Vec<_>>().join(", ");
            match items.len() {
                2 if items.iter().all(Value::is_number) => format!("({shown})"),
                0..=SHOWN => format!("[{shown}]"),
                all => format!("[{shown}, and {} more]", all - SHOWN),
            }
        }
        Value::Object(fields) => match Source::deserialize(value) {
            Ok(Source { unit: Some(unit), card, .. }) => format!("{card} {unit}"),
            Ok(Source { team, card, .. }) => format!("{team}'s {card}"),
            Err(_) => {
                let telling = fields.iter().filter(|(_, part)| !is_blank(part));
                let parts: Vec<_> = telling.map(|(key, part)| format!("{key}: {}", brief(key, part))).collect();
                format!("{{{}}}", parts.join(", "))
            }
        },
        other => other.to_string(),
    }
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Bool(false)) || *value == 0 || value.as_array().is_some_and(Vec::is_empty)
}

/// A unit's fields as a trace holds them, with `unknown` for those that its source does not tell.
pub fn recorded_fields(frame: &Frame, unit: &UnitView) -> BTreeMap<String, Value> {
    let mut fields: BTreeMap<_, _> = serde_json::to_value(unit).and_then(serde_json::from_value).unwrap_or_default();
    let of_units = frame.unknown.iter().filter(|&&field| ["hash", "shots", "areas"].iter().all(|it| field != *it));
    fields.extend(of_units.chain(&unit.unknown).map(|field| (field.to_string(), "unknown".into())));
    fields.remove("unknown");
    fields
}

/// An event as a sentence. `name_of` names the units that the event gives only by id.
pub fn describe(event: &BattleEvent, name_of: impl Fn(UnitId) -> Option<Name>) -> String {
    let unit = |id: UnitId| name_of(id).map_or_else(|| id.to_string(), |name| format!("{name} {id}"));
    match *event {
        BattleEvent::Played { team, card, at } => format!("{team} plays {card} at {at}"),
        BattleEvent::PlayedUnseen { team, card } => format!("{team} plays {card}, at an unknown place"),
        BattleEvent::Pressed { team, card, .. } => format!("{team} presses the ability of {card}"),
        BattleEvent::Spawned { unit, team, name, at } => format!("{team}'s {name} {unit} appears at {at}"),
        BattleEvent::Hit { source, victim, amount, shielded, .. } => {
            let attacker = source.unit.filter(|&id| name_of(id).is_some()).map_or(source.card.to_string(), unit);
            format!("{attacker} hits {}{} for {amount}", unit(victim), if shielded { "'s shield" } else { "" })
        }
        BattleEvent::Healed { unit: id, amount } => format!("{} heals by {amount}", unit(id)),
        BattleEvent::Died { unit, team, name, kind: Kind::Troop, .. } => format!("{team}'s {name} {unit} dies"),
        BattleEvent::Died { unit, team, name, .. } => format!("{team}'s {name} {unit} falls"),
        BattleEvent::Burst { team, card, at, .. } => format!("{team}'s {card} bursts at {at}"),
        BattleEvent::KingActivated { team, .. } => format!("{team}'s king wakes"),
        _ => brief("", &serde_json::to_value(event).unwrap_or_default()),
    }
}
