//! A card as it will play, in a player's units: seconds, tiles, and hitpoints at a level.

use std::collections::BTreeMap;
use std::fmt::Write;

use crowntick_core::data::{Measure, Outline};
use crowntick_core::notation::decimal;
use crowntick_royale::Card;

use super::family;
use crate::builtin;
use crate::prelude::*;

const WIDTH: usize = 110;
/// The keys whose values need no name, since the effect's own says it.
const UNSPOKEN: [&str; 5] = ["amount", "ms", "name", "unit", "then"];

/// Describes a card or a unit at a level, and then every unit that it can bring.
pub fn sheet(engine: &Engine, name: Name, level: u8) -> Result<String, Fault> {
    let levels = engine.library().rules::<Levels>().ok_or_else(|| Fault::new("the rules have no `levels`"))?;
    let top = levels.ladder(Levels::CARD).map_or(1, <[_]>::len);
    if !(1..=top).contains(&usize::from(level)) {
        return Err(Fault::new(format!("level {level} is out of range: 1 to {top}")));
    }
    let mut text = String::new();
    for (index, definition) in family(engine, name)?.into_iter().enumerate() {
        let (outline, body) = (definition.outline(), definition.get::<Body>());
        let face = definition.get::<Card>().filter(|_| index == 0).map(|card| {
            format!(": {:?} {}, {} elixir", card.rarity, format!("{:?}", card.kind).to_lowercase(), card.cost.0)
        });
        _ = match index {
            0 => writeln!(text, "{}{}, at level {level}", definition.name(), face.unwrap_or_default()),
            _ => writeln!(text, "\n{}", definition.name()),
        };
        let margin = outline.fields().iter().map(|(key, _)| key.as_str().len()).max().unwrap_or(0).max(8) + 4;
        for (key, value) in outline.fields() {
            let (ladder, value) = match body {
                // A unit that another card brings is not played.
                _ if index > 0 && body.is_some() && (*key == "card" || *key == "play") => continue,
                _ if *key == "card" => (Levels::CARD, &without_face(value)),
                Some(body) if *key == "body" => (body.hitpoints_ladder, value),
                Some(body) if *key != "play" => (body.damage_ladder, value),
                _ => (Levels::CARD, value),
            };
            if *key != "card" || !value.fields().is_empty() {
                let lines = Wording(levels.on(ladder, level)).lines(*key, value);
                write_row(&mut text, &words(*key), margin, &lines);
            }
        }
    }
    let differences = differences(engine, name)?;
    if !differences.is_empty() {
        _ = writeln!(text, "\nKnown differences from the game");
        differences.iter().for_each(|line| write_row(&mut text, "", 2, std::slice::from_ref(line)));
    }
    Ok(text)
}

/// How a built-in card, or a card that it extends, is known to differ from the game.
fn differences(engine: &Engine, name: Name) -> Result<Vec<String>, Fault> {
    let (_, file) = builtin::files("differences").next().expect("the list of differences is built in");
    let (known, lineage) = (file.read::<BTreeMap<String, String>>()?, engine.library().data().lineage(name)?);
    Ok(known.into_iter().filter(|(card, _)| lineage.contains(&Name::new(card))).map(|(_, line)| line).collect())
}

/// What `card` says beyond the heading.
fn without_face(card: &Outline) -> Outline {
    let in_heading = |key: Name| ["id", "cost", "kind", "rarity"].into_iter().any(|face| key == face);
    Outline::Fields(None, card.fields().iter().filter(|(key, _)| !in_heading(*key)).cloned().collect())
}

/// Writes lines beside their key, and breaks the long ones after a comma.
fn write_row(text: &mut String, key: &str, margin: usize, lines: &[String]) {
    let mut row = format!("  {key}");
    for line in lines {
        let indent = line.len() - line.trim_start().len();
        row = format!("{row:margin$}");
        for (index, phrase) in line.split_inclusive(", ").enumerate() {
            if index > 0 && row.len() + phrase.len() > WIDTH {
                _ = writeln!(text, "{}", row.trim_end());
                row = " ".repeat(margin + indent + 4);
            }
            row += phrase;
        }
        _ = writeln!(text, "{}", std::mem::take(&mut row).trim_end());
    }
}

fn words(key: Name) -> String {
    key.as_str().replace('_', " ")
}

/// Puts values into words at one level.
struct Wording(Level);

impl Wording {
    /// A line for a value, and indented ones for the scripts in it.
    fn lines(&self, key: Name, value: &Outline) -> Vec<String> {
        match value {
            Outline::Script(effects) if effects.is_empty() => return vec!["nothing".to_owned()],
            Outline::Script(items) => return items.iter().flat_map(|item| self.lines(key, item)).collect(),
            Outline::List(items) if items.iter().any(|item| !item.fields().is_empty()) => {
                return items.iter().flat_map(|item| self.lines(key, item)).collect();
            }
            Outline::Fields(..) => {}
            _ => return vec![self.inline(key, value)],
        }
        let (nested, flat): (Vec<_>, Vec<_>) = value.fields().iter().partition(|(_, inner)| holds_script(inner));
        let phrases = self.phrases(value, flat.into_iter());
        let head = match value.label() {
            Some(label) if phrases.is_empty() => label.to_string(),
            Some(label) => format!("{label}: {phrases}"),
            None if value.fields().is_empty() => "yes".to_owned(),
            None => phrases,
        };
        let mut lines = Vec::from_iter((!head.is_empty()).then_some(head));
        for (key, inner) in nested {
            let indent = if lines.is_empty() { "" } else { "  " };
            let title = if *key == "then" { String::new() } else { format!("{}: ", words(*key)) };
            let lead = |index| if index == 0 { title.clone() } else { " ".repeat(title.len()) };
            let inner = self.lines(*key, inner).into_iter().enumerate();
            lines.extend(inner.map(|(index, line)| format!("{indent}{}{line}", lead(index))));
        }
        lines
    }

    fn phrases<'a>(&self, record: &Outline, fields: impl Iterator<Item = &'a (Name, Outline)>) -> String {
        fields.filter_map(|(key, value)| self.phrase(record, *key, value)).collect::<Vec<_>>().join(", ")
    }

    fn phrase(&self, record: &Outline, key: Name, value: &Outline) -> Option<String> {
        let figure =
            |name| if let Some(&Outline::Figure(_, figure)) = record.field(name) { Some(figure) } else { None };
        let is_damage = record.label() == Some(name!("Damage"));
        let share = figure("percent").filter(|_| is_damage).map_or(Percent::WHOLE, Percent);
        let damage = figure("damage").or(figure("amount")).map(|damage| share.of(Hitpoints(damage).at(self.0)));
        let (name, shown) = (words(key), self.inline(key, value));
        let is_set = |name| matches!(record.field(name), Some(Outline::Plain(truth)) if truth == "true");
        Some(match (value, damage, figure("every"), figure("count")) {
            _ if key == "tower_first" => return None,
            (Outline::Plain(truth), ..) if truth == "true" => name,
            (Outline::Plain(truth), ..) if truth == "false" => format!("{name}: no"),
            (Outline::Unit(..), .., Some(count)) => format!("{count} x {shown}"),
            _ if key == "count" && record.field("unit").is_some() => return None,
            _ if is_damage && key == "percent" => return None,
            (&Outline::Figure(_, tower), ..) if key == "tower_percent" && is_set("tower_first") => {
                let whole = Hitpoints(figure("amount")?).at(self.0);
                format!("{} on crown towers", share.of(Percent(tower).of_rounded_up(whole)))
            }
            (_, Some(damage), ..) if is_damage && key == "amount" => damage.to_string(),
            _ if key == "tower_amount" => format!("{shown} on crown towers"),
            (&Outline::Figure(_, share), Some(damage), ..) if key == "building_percent" => {
                format!("{} on buildings", Percent(share).of(damage))
            }
            (&Outline::Figure(_, share), Some(damage), ..) if key == "tower_percent" => {
                format!("{} on crown towers", Percent(share).of_rounded_up(damage))
            }
            (_, Some(damage), Some(every), _) if key == "damage" => {
                format!("damage {damage} ({} a second)", i64::from(damage) * 1000 / i64::from(every.max(TICK_MS)))
            }
            (Outline::Plain(change), ..) if record.label() == Some(name!("Buff")) && change.parse::<i32>().is_ok() => {
                format!("{name} {}{change}%", if change.starts_with('-') { "" } else { "+" })
            }
            _ if key == "percent" => shown,
            (Outline::Figure(Measure::Percent, _), ..) => format!("{} {shown}", name.trim_end_matches(" percent")),
            _ if record.label().is_some() && UNSPOKEN.into_iter().any(|unspoken| key == unspoken) => shown,
            _ => format!("{name} {shown}"),
        })
    }

    fn inline(&self, key: Name, value: &Outline) -> String {
        let all = |items: &[Outline]| items.iter().map(|item| self.inline(key, item)).collect::<Vec<_>>().join(", ");
        let label = value.label().map(|label| format!("{label} ")).unwrap_or_default();
        match *value {
            Outline::Figure(Measure::Hitpoints, figure) => Hitpoints(figure).at(self.0).to_string(),
            Outline::Figure(Measure::Millis, ms) => format!("{} s", decimal(ms)),
            Outline::Figure(Measure::Length, step) if key.as_str().to_lowercase().ends_with("speed") => {
                format!("{} tiles/s", decimal(i64::from(step) * 1000 / i64::from(TICK_MS)))
            }
            Outline::Figure(Measure::Length, 1000) => "1 tile".to_owned(),
            Outline::Figure(Measure::Length, length) => format!("{} tiles", decimal(length)),
            Outline::Figure(Measure::Percent, share) => format!("{share}%"),
            Outline::Figure(_, count) => count.to_string(),
            Outline::Unit(unit, _) => unit.to_string(),
            Outline::Plain(ref text) => text.trim_matches('"').to_owned(),
            Outline::Tuple(Some(word), ref items) if items.is_empty() && word == "Both" => "ground and air".to_owned(),
            Outline::Tuple(Some(word), ref items) if items.is_empty() => word.to_string(),
            Outline::Tuple(_, ref items) => format!("{label}({})", all(items)),
            Outline::List(ref items) | Outline::Script(ref items) => all(items),
            _ => format!("{label}({})", self.phrases(value, value.fields().iter())),
        }
    }
}

fn holds_script(value: &Outline) -> bool {
    match value {
        Outline::Script(_) => true,
        Outline::List(items) => items.iter().any(holds_script),
        _ => value.fields().iter().any(|(_, inner)| holds_script(inner)),
    }
}
