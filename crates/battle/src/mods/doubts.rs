//! Mods that load, and yet cannot do what their author meant.

use crowntick_core::data::Library;
use crowntick_royale::{Card, ROYALE, TowerTroop, elixir_cap};

use crate::prelude::*;

fn about(definition: &Definition, path: &[&str], message: String) -> Fault {
    Fault::new(message).at(definition.source().place_of(path))
}

fn distinct<'a>(library: &'a Library, names: &[Name]) -> impl Iterator<Item = &'a Definition> {
    let mut seen = std::collections::HashSet::new();
    names.iter().filter(move |&&name| seen.insert(name)).filter_map(|&name| Some(&**library.definition(name).ok()?))
}

/// A warning for each `after` or `before` of a mod that names a mechanic with no turn in that phase.
pub(crate) fn idle_orderings(all: &Mechanics, builtin: &Mechanics) -> Vec<Fault> {
    let orderings = all.iter().filter(|it| builtin.get(it.name()).is_none()).flat_map(|mechanic| {
        mechanic.neighbours().filter_map(|(phase, other)| {
            let peers = all.iter().filter(|it| it.phases().any(|own| own == phase)).map(|it| it.name());
            let names = peers.clone().map(Name::as_str);
            let unknown = Fault::unknown(&format!("turn in {phase}"), other.as_str(), names);
            let warning = Fault::new(format!("`{}` is ordered against an {unknown}", mechanic.name()));
            peers.clone().all(|peer| peer != other).then_some(warning)
        })
    });
    orderings.collect()
}

/// A warning for each card that a mod gave a body, though it deploys only other units.
pub(super) fn idle_bodies(library: &Library, touched: &[Name]) -> Vec<Fault> {
    let idle = distinct(library, touched).filter_map(|card| {
        let (name, text) = (card.name(), card.source());
        let given_later = text.field("body")?.place().file() != text.field("play")?.place().file();
        let unit = card.mentions().next().filter(|_| given_later && card.mentions().all(|unit| unit != name))?;
        library.data().lineage(name).ok().filter(|lineage| lineage.len() == 1)?;
        Some(about(card, &["body"], format!("`{name}` deploys `{unit}` and not itself, so this body is never played")))
    });
    idle.collect()
}

/// A warning for each definition that no deck can bring, and each card that nobody can pay for.
pub(crate) fn out_of_reach(library: &Library, all: &[&Definition], touched: &[Name]) -> Vec<Fault> {
    if library.data().game() != ROYALE {
        return Vec::new();
    }
    let parents = all.iter().filter_map(|it| library.data().lineage(it.name()).ok()?.get(1).copied());
    let of_rules = library.inspect([], &mut Vec::new()).into_iter().map(Definition::name);
    let used: Vec<_> = all.iter().flat_map(|it| it.mentions()).chain(parents).chain(of_rules).collect();
    let cap = elixir_cap(library);
    let doubt = |definition: &Definition| match (definition.name(), definition.get::<Card>()) {
        (name, None) if !used.contains(&name) && definition.get::<TowerTroop>().is_none() => {
            Some(about(definition, &[], format!("`{name}` has no `card`, and nothing spawns it, so no deck brings it")))
        }
        (name, Some(card)) if card.cost.0 > cap => Some(about(
            definition,
            &["card", "cost"],
            format!("`{name}` costs more than the {cap} elixir that a side holds"),
        )),
        _ => None,
    };
    distinct(library, touched).filter_map(doubt).collect()
}
