//! Figures in a mod that are probably in the wrong unit.

use crowntick_core::data::{Data, Library, Measure, Node, Outline};

use crate::prelude::*;

/// The level whose figures the game and its wikis show.
const USUAL_LEVEL: u8 = 11;

/// A warning for each such figure in these definitions. `builtin` is the data before any mod.
pub(super) fn wrong_units(library: &Library, builtin: &Data, touched: &[Name]) -> Vec<Fault> {
    let Some(levels) = library.rules::<Levels>() else { return Vec::new() };
    let mut search = Search { usual: levels.on(Levels::CARD, USUAL_LEVEL), found: Vec::new() };
    for definition in touched.iter().filter_map(|&name| library.definition(name).ok()) {
        let before = builtin.resolve(definition.name()).ok().map(|(_, text)| text);
        search.visit(definition.name(), &definition.outline(), definition.source(), before.as_ref());
    }
    Fault::sort(&mut search.found);
    search.found
}

/// Whether a mod gives this very number. One that comes of `"+150%"` or `"900@11"` has been thought about.
fn is_typed(text: &Node, figure: i32) -> bool {
    !text.place().file().starts_with("data/") && text.place().text().parse() == Ok(figure)
}

struct Search {
    usual: Level,
    found: Vec<Fault>,
}

impl Search {
    /// Looks through the value of `key`, beside its text and the text that it had before the mods.
    fn visit(&mut self, key: Name, value: &Outline, text: &Node, before: Option<&Node>) {
        if before == Some(text) {
            return;
        }
        match value {
            &Outline::Figure(measure, figure) if is_typed(text, figure) => {
                let doubt = self.doubt(key, measure, figure, before.and_then(|it| it.read().ok()));
                self.found.extend(doubt.map(|doubt| Fault::new(format!("`{key}: {figure}` {doubt}")).at(text.place())));
            }
            Outline::Script(items) | Outline::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    let Some(inner) = text.item(index) else { continue };
                    self.visit(key, item, inner, before.and_then(|it| it.item(index)));
                }
            }
            _ => {
                for (key, field) in value.fields() {
                    let Some(inner) = text.field(key.as_str()) else { continue };
                    self.visit(*key, field, inner, before.and_then(|it| it.field(key.as_str())));
                }
            }
        }
    }

    fn doubt(&self, key: Name, measure: Measure, figure: i32, before: Option<i32>) -> Option<String> {
        let is_speed = key.as_str().ends_with("speed");
        let is_near_usual = |before| (figure - Hitpoints(before).at(self.usual)).abs() * 100 <= figure * 12;
        Some(match (measure, figure) {
            (Measure::Length, 1..=5) if is_speed => {
                format!("is in millitiles a tick: for {figure} tiles a second, write {}", figure * TICK_MS)
            }
            (Measure::Length, 1..=20) if !is_speed => {
                format!("is in millitiles: for {figure} tiles, write {}", figure * 1000)
            }
            (Measure::Millis, 1..TICK_MS) => format!("is in milliseconds: for {figure} s, write {}", figure * 1000),
            (Measure::Hitpoints, 1..) if self.usual.percent > Percent::WHOLE && before.is_some_and(is_near_usual) => {
                let scaled = Hitpoints(figure).at(self.usual);
                let advice = format!("for {figure} at that level, write \"{figure}@{USUAL_LEVEL}\"");
                format!("is at level 1, and makes {scaled} at level {USUAL_LEVEL}: {advice}")
            }
            _ => return None,
        })
    }
}
