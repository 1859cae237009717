//! Small pieces of English.

use crowntick_core::prelude::Name;

/// `A`, `A and B`, or `A, B and C`.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 hit` or `2 hits`.
pub fn count(number: impl TryInto<u64> + ToString + Copy, noun: &str) -> String {
    format!("{} {noun}{}", number.to_string(), if number.try_into().is_ok_and(|it| it == 1) { "" } else { "s" })
}

/// A regular verb for a card: Arrows `kill`, and the Princess `kills`.
pub fn verb(card: Name, verb: &str) -> String {
    let is_plural = card.as_str().ends_with('s') && !card.as_str().ends_with("ss");
    format!("{verb}{}", if is_plural { "" } else { "s" })
}
