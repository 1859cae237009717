//! Writes data as text again, with changes.

use crowntick::prelude::*;
use crowntick_core::data::Outline;

/// A value as RON, less any `card`. `change` may give other text for any part of it.
pub fn rewritten(value: &Outline, change: &mut dyn FnMut(&Outline) -> Option<String>) -> String {
    if let Some(text) = change(value) {
        return text;
    }
    let label = value.label().map(Name::as_str).unwrap_or_default();
    let mut all = |items: &[Outline]| items.iter().map(|item| rewritten(item, change) + ",").collect::<String>();
    match value {
        Outline::Figure(_, figure) => figure.to_string(),
        Outline::Unit(unit, _) => format!("{unit:?}"),
        Outline::Plain(text) => text.clone(),
        Outline::Script(items) | Outline::List(items) => format!("[{}]", all(items)),
        Outline::Tuple(Some(_), items) if items.is_empty() => label.to_owned(),
        Outline::Tuple(_, items) => format!("{label}({})", all(items)),
        _ => {
            let fields = value.fields().iter().filter(|(key, _)| *key != "card").map(|(key, value)| {
                let key = if label.is_empty() { format!("{key:?}") } else { key.to_string() };
                format!("{key}: {},", rewritten(value, change))
            });
            let fields: String = fields.collect();
            if label.is_empty() { format!("{{{fields}}}") } else { format!("{label}({fields})") }
        }
    }
}

/// Calls `visit` on a value, and on every value inside it.
pub fn walk<'a>(value: &'a Outline, visit: &mut dyn FnMut(&'a Outline)) {
    visit(value);
    match value {
        Outline::Script(items) | Outline::List(items) | Outline::Tuple(_, items) => {
            items.iter().for_each(|item| walk(item, visit))
        }
        _ => value.fields().iter().for_each(|(_, inner)| walk(inner, visit)),
    }
}
