//! The definitions that belong to one card.

use crowntick_core::data::Outline;
use crowntick_royale::cards_behind;

use crate::deck::base_of;
use crate::prelude::*;

/// A card or a unit, and then every unit that it can bring.
pub fn family(engine: &Engine, name: Name) -> Result<Vec<&Definition>, Fault> {
    let mut family = vec![&**engine.library().definition(name)?];
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        for unit in member.mentions() {
            if family.iter().all(|known| known.name() != unit) {
                family.push(engine.library().definition(unit)?);
            }
        }
        next += 1;
    }
    Ok(family)
}

/// The units that playing a card brings, the leading one first, and how many of each. Those that they spawn or leave are
/// not among them.
pub fn brought(engine: &Engine, card: Name) -> Vec<(&Definition, i32)> {
    let definition = |name| engine.library().definition(name).ok().map(|it| &**it);
    let mut units = Vec::new();
    for own in cards_behind(engine.library(), card).filter(|&it| it == card || it != base_of(engine, card)) {
        let Some(outline) = definition(own).map(Definition::outline) else { continue };
        units.push((own, i32::from(outline.field("play").is_none())));
        ["play", "riders"].iter().filter_map(|key| outline.field(key)).for_each(|value| gather(value, &mut units));
    }
    let has_body =
        |(unit, count): (Name, i32)| Some((definition(unit).filter(|it| it.get::<Body>().is_some())?, count));
    units.into_iter().filter_map(has_body).collect()
}

fn gather(value: &Outline, units: &mut Vec<(Name, i32)>) {
    if let Some(&Outline::Unit(unit, _)) = value.field("unit") {
        let count = if let Some(&Outline::Figure(_, count)) = value.field("count") { count } else { 1 };
        match units.iter_mut().find(|(known, _)| *known == unit) {
            Some((_, total)) => *total += count,
            None => units.push((unit, count)),
        }
    }
    match value {
        Outline::Script(items) | Outline::List(items) => items.iter().for_each(|item| gather(item, units)),
        // What a curse makes of its victims is not brought.
        _ if value.label() == Some(name!("Buff")) => {}
        _ => value.fields().iter().for_each(|(_, field)| gather(field, units)),
    }
}
