//! One side's cards, and what they cost.

use crowntick_battle::describe::brought;
use crowntick_battle::prelude::*;
use crowntick_royale::Ability;

use crate::order::Order;
use crate::units::face;

/// The most cards on a side, and the longest that one may wait.
const MAX_CARDS: usize = 16;
const MAX_WAIT: u32 = 1200;

/// A side's cards, with each Mirror turned into its copy, and their elixir with that of their abilities.
pub(super) fn read(engine: &Engine, text: &str, level: u8) -> Result<(Vec<Order>, i32), Fault> {
    let mut orders = Order::list(engine, text)?;
    if orders.len() > MAX_CARDS {
        return Err(Fault::new(format!("{} cards are over the limit of {MAX_CARDS}", orders.len())));
    } else if orders.iter().any(|order| order.after.max(order.press) > Some(MAX_WAIT)) {
        return Err(Fault::new("a card or a press may wait for a minute at most"));
    }
    let (cost, mut elixir, mut last) = (|card| face(engine, card).map_or(0, |face| face.cost.0), 0, None);
    for order in &mut orders {
        elixir += cost(order.card);
        if let Some(levels) = mirrored_levels(engine, order.card) {
            let cause = || Fault::new(format!("`{}` has nothing to copy: list a card before it", order.card));
            (order.card, order.level) =
                (last.ok_or_else(cause)?, Some(order.level.unwrap_or(level).saturating_add(levels)));
            elixir += cost(order.card);
        }
        last = Some(crowntick_battle::deck::base_of(engine, order.card));
        if order.press.is_some() {
            let ability = brought(engine, order.card).into_iter().find_map(|(unit, _)| unit.get::<Ability>());
            let cause = || Fault::new(format!("`{}` has no ability: only champions and heroes do", order.card));
            elixir += ability.ok_or_else(cause)?.cost.0;
        }
    }
    Ok((orders, elixir))
}

/// The levels that a card adds to the play before it, if it is a mirror.
fn mirrored_levels(engine: &Engine, card: Name) -> Option<u8> {
    let mirror = engine.library().definition(card).ok()?.source().field("mirror")?;
    Some(mirror.field("levels").and_then(|levels| levels.read().ok()).unwrap_or(0))
}
