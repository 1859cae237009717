//! The built-in data with mods laid over it, still as text.

use std::collections::HashMap;

use super::fault::{Fault, Place};
use super::lazy::{self, Layer};
use super::node::{Entry, Node, Value, same};
use super::relative;
use super::rewrites::Rewrites;
use crate::name::Name;

/// The longest chain of `extends`.
const ANCESTORS: usize = 16;
/// The most definitions, and the most values in one.
const MAX_DEFINITIONS: usize = 2_000;
const MAX_VALUES: usize = 5_000;
/// The longest name of a definition.
const MAX_NAME: usize = 80;
const SECTIONS: [&str; 3] = ["rules", "cards", "patch"];

/// One game's rules and definitions. The built-in files and users' mods have one format:
/// `(rules: (...), cards: {...}, patch: {...})`.
#[derive(Clone)]
pub struct Data {
    game: Name,
    pub(crate) rules: Node,
    pub(crate) rewrites: &'static Rewrites,
    /// Each definition as first written, then its patches. They apply late, so that a patch reaches what extends it.
    definitions: HashMap<Name, Vec<Layer>>,
}

impl Data {
    /// No rules and no cards yet.
    pub fn new(game: Name, rewrites: &'static Rewrites) -> Self {
        Self {
            game,
            rewrites,
            rules: Node::record(&Place::start_of("rules", ""), Vec::new()),
            definitions: HashMap::new(),
        }
    }

    /// The game that it belongs to.
    pub fn game(&self) -> Name {
        self.game
    }

    /// The rules, with every patch applied.
    pub fn rules(&self) -> &Node {
        &self.rules
    }

    /// The name of every definition, sorted.
    pub fn names(&self) -> Vec<Name> {
        let mut names: Vec<_> = self.definitions.keys().copied().collect();
        names.sort_by_key(|name| name.as_str());
        names
    }

    /// The same rules, with no definitions.
    pub fn rules_only(&self) -> Self {
        Self { rules: self.rules.clone(), ..Self::new(self.game, self.rewrites) }
    }

    /// Lays a file over the data. Returns the definitions that it adds or patches.
    pub fn apply(&mut self, file: Node) -> Result<Vec<Name>, Fault> {
        let mut faults = Vec::new();
        let touched = self.apply_noting(vec![file], &mut faults);
        Fault::first_of(&faults).map(|()| touched)
    }

    /// As [`apply`](Self::apply), for the files of one mod, which may patch each other's cards. It notes each fault, and
    /// goes on.
    pub fn apply_noting(&mut self, files: Vec<Node>, faults: &mut Vec<Fault>) -> Vec<Name> {
        let (mut cards, mut patches) = (Vec::new(), Vec::new());
        for mut file in files {
            let [rules, new, changed] = SECTIONS.map(|section| {
                file.take(section).filter(|it| it.expect_entries().map_err(|fault| faults.push(fault)).is_ok())
            });
            match file.expect_entries() {
                Ok(strays) => faults.extend(strays.iter().map(|stray| self.stray(&stray.key).at(&stray.place))),
                Err(fault) => faults.push(fault),
            }
            rules
                .iter()
                .filter(|rules| rules.label().is_none())
                .for_each(|rules| self.rules.patch(rules, self.rewrites, faults));
            faults.extend(rules.filter(|rules| rules.label().is_some()).map(|it| it.mismatch("`(section: (...))`")));
            for (section, entries) in [(new, &mut cards), (changed, &mut patches)] {
                entries.extend(section.and_then(|mut it| it.entries_mut().map(std::mem::take)).unwrap_or_default());
            }
        }
        if let Some(excess) = cards.get(MAX_DEFINITIONS.saturating_sub(self.definitions.len())) {
            faults.push(Fault::new(format!("there may be at most {MAX_DEFINITIONS} definitions")).at(&excess.place));
            return Vec::new();
        }
        let layers = cards.into_iter().map(|it| (it, true)).chain(patches.into_iter().map(|it| (it, false)));
        let mut touched = Vec::new();
        for (entry, adds) in layers {
            match self.add_layer(entry, adds) {
                Ok(name) => touched.push(name),
                Err(fault) if faults.len() < Fault::MAX_NOTED => faults.push(fault),
                Err(_) => break,
            }
        }
        touched
    }

    /// Adds a file of cards that is part of the program. It is parsed when one of them is first needed.
    pub fn add_embedded(&mut self, file: &'static str, text: &'static str) {
        for (name, layer) in lazy::definitions(file, text) {
            assert!(self.definitions.insert(name, vec![layer]).is_none(), "{file}: `{name}` exists already");
        }
    }

    fn stray(&self, key: &str) -> Fault {
        if self.rules.field(key).is_some() {
            Fault::new(format!("unknown section `{key}`; a rule goes under `rules`: `(rules: ({key}: (...)))`"))
        } else if let Some(card) = self.spelling(key) {
            Fault::new(format!("unknown section `{key}`; a card goes under `patch`: `(patch: {{{card:?}: (...)}})`"))
        } else {
            Fault::unknown("section", key, SECTIONS)
        }
    }

    /// The definition of a name, as its own file spells it.
    pub(crate) fn spelling(&self, name: &str) -> Option<Name> {
        self.definitions.get_key_value(&Name::new(name)).map(|(&name, _)| name)
    }

    fn add_layer(&mut self, Entry { key, place, node }: Entry, adds: bool) -> Result<Name, Fault> {
        let fault = |message: String| Err(Fault::new(message).at(&place));
        if key.chars().count() > MAX_NAME || key.contains(char::is_control) || !key.contains(char::is_alphanumeric) {
            return fault(format!("a name needs a letter, and must be one line of at most {MAX_NAME} characters"));
        }
        node.expect_entries().map_err(|fault| fault.in_field(&key))?;
        let name = match (self.spelling(&key), adds) {
            (Some(_), true) => return fault(format!("`{key}` exists already: change it under `patch`")),
            (None, false) => return Err(self.unknown("card", Name::new(&key)).at(&place)),
            (known, _) => known.unwrap_or_else(|| Name::new(&key)),
        };
        if node.descendants().count() > MAX_VALUES {
            return fault(format!("`{key}` has more than the limit of {MAX_VALUES} values"));
        }
        self.definitions.entry(name).or_default().push(lazy::layer(|| node));
        Ok(name)
    }

    /// Changes one value, as in `elixir.start=7` or `Knight.body.hitpoints=800`. Returns the definition that it patches.
    pub fn set(&mut self, assignment: &str) -> Result<Vec<Name>, Fault> {
        let whole = Place::start_of("--set", assignment).span(0..assignment.len());
        let fault = |message| Fault::new(message).at(&whole);
        let (path, value) = assignment.split_once('=').ok_or_else(|| fault("expected NAME=VALUE"))?;
        let parts: Vec<_> = path.split('.').collect();
        if parts.len() > 64 {
            return Err(fault("the name has too many parts"));
        }
        let keys: Vec<_> = parts.iter().map(|part| part.trim()).collect();
        // Blanks keep the value's place in messages the same as in the assignment.
        let value = match relative::is_bare(value) {
            true => Node { value: Value::Text(value.into()), place: whole.span(path.len() + 1..assignment.len()) },
            false => Node::parse("--set", &format!("{}{value}", " ".repeat(path.len() + 1)))?,
        };
        let fields_from = |first: usize| {
            (first..keys.len()).rfold(value, |node, index| {
                let start = parts[..index].iter().map(|part| part.len() + 1).sum();
                let entry =
                    Entry { key: keys[index].to_owned(), place: whole.span(start..start + parts[index].len()), node };
                Node::record(&whole.span(start..assignment.len()), vec![entry])
            })
        };
        let under = |key: &str, node: Node| Node::record(&whole, vec![node.keyed(key)]);
        // A card's name may have dots of its own.
        let card = (1..keys.len()).rev().find_map(|end| Some((end, self.spelling(&keys[..end].join("."))?)));
        let is_rule = keys.iter().take(2).try_fold(&self.rules, |node, key| node.field(key)).is_some();
        match card {
            Some((end, card)) if !is_rule => self.apply(under("patch", under(card.as_str(), fields_from(end)))),
            _ if self.rules.field(keys[0]).is_some() => self.apply(under("rules", fields_from(0))),
            _ => {
                let names = self.names();
                let sections = self.rules.entries().unwrap_or_default().iter().map(|entry| entry.key.as_str());
                Err(Fault::unknown("rule or card", keys[0], sections.chain(names.iter().map(|name| name.as_str())))
                    .at(&whole))
            }
        }
    }

    /// A definition's own spelling, and its text with `extends` and every patch applied.
    pub fn resolve(&self, name: Name) -> Result<(Name, Node), Fault> {
        let mut faults = Vec::new();
        let mut resolved = self.resolve_noting(name, &mut faults)?;
        self.rewrites.gather(&mut resolved.1);
        Fault::first_of(&faults).map(|()| resolved)
    }

    /// As [`resolve`](Self::resolve), but each key is its mechanic's name, and a faulty change is noted and left out.
    pub(crate) fn resolve_noting(&self, name: Name, faults: &mut Vec<Fault>) -> Result<(Name, Node), Fault> {
        let lineage = self.lineage(name)?;
        let mut whole = Node::record(&self.definitions[&name][0].place, Vec::new());
        for (index, ancestor) in lineage.iter().enumerate().rev() {
            if let Some(&parent) = lineage.get(index + 1) {
                hand_down(&mut whole, parent, *ancestor);
            }
            for layer in &self.definitions[ancestor] {
                let mut own = self.rewrites.spread(layer.expect_entries()?, &whole, faults);
                own.retain(|entry| !same(&entry.key, "extends"));
                whole.patch(&Node::record(&layer.place, own), self.rewrites, faults);
                whole.lower_figures(&self.rules, faults);
            }
        }
        Ok((lineage[0], whole))
    }

    /// A definition, what it extends, and so on.
    pub fn lineage(&self, name: Name) -> Result<Vec<Name>, Fault> {
        let parent_of = |name: &Name| self.definitions[name].iter().rev().find_map(|layer| layer.field("extends"));
        let known =
            |name| self.definitions.get_key_value(&name).map(|it| *it.0).ok_or_else(|| self.unknown("card", name));
        let mut lineage = vec![known(name)?];
        while let Some(node) = lineage.last().and_then(parent_of) {
            let parent = known(node.read()?).map_err(|fault| fault.at(&node.place))?;
            if let Some(start) = lineage.iter().position(|&heir| heir == parent) {
                // Told from its first name on, a cycle is one fault whichever card leads to it.
                let cycle = &mut lineage[start..];
                cycle.rotate_left((0..cycle.len()).min_by_key(|&index| cycle[index].as_str()).unwrap_or(0));
                let chain: Vec<_> = cycle.iter().chain(&cycle[..1]).map(|name| name.as_str()).collect();
                let place = &parent_of(&cycle[0]).unwrap_or(node).place;
                return Err(Fault::new(format!("`extends` runs in a cycle: {}", chain.join(" -> "))).at(place));
            }
            if lineage.len() > ANCESTORS {
                return Err(Fault::new(format!("`extends` is too deep: the limit is {ANCESTORS}")).at(&node.place));
            }
            lineage.push(parent);
        }
        Ok(lineage)
    }

    /// A definition as first written.
    pub(crate) fn original(&self, name: Name) -> &Node {
        &self.definitions[&name][0]
    }

    pub(crate) fn unknown(&self, sort: &str, name: Name) -> Fault {
        Fault::unknown(sort, name.as_str(), self.names().iter().map(|name| name.as_str()))
    }
}

/// Makes a parent's text its heir's. An official id stands for one card in a deck link, so it stays behind, and a card
/// that deploys itself goes on doing so.
fn hand_down(text: &mut Node, parent: Name, heir: Name) {
    if let Some(card) = text.field_mut("card") {
        card.take("id");
    }
    if let Some(play) = text.field_mut("play") {
        play.visit(&mut |effect| {
            if let Some(unit) = effect.field_mut("unit").filter(|unit| unit.word().is_some_and(|word| parent == word)) {
                unit.value = Value::Text(heir.to_string());
            }
        });
    }
}
