//! The built-in data with mods laid over it, still as text.

use std::collections::HashMap;
use std::sync::Arc;

use super::node::{Entry, Value, same};
use super::{Fault, Node, Place};
use crate::prelude::*;

/// The longest chain of `extends`.
const ANCESTORS: usize = 16;

/// One game's rules and definitions. The built-in files and users' mods have one format:
/// `(rules: (...), cards: {...}, patch: {...})`.
#[derive(Clone)]
pub struct Data {
    game: Name,
    pub(super) rules: Node,
    /// Each definition as first written, then its patches. They apply late, so that a patch reaches what extends it.
    definitions: HashMap<Name, Vec<Arc<Node>>>,
}

impl Data {
    /// No rules and no cards yet.
    pub fn new(game: Name) -> Self {
        Self { game, rules: Node::record(&Place::start_of("rules", ""), Vec::new()), definitions: HashMap::new() }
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
        Self { rules: self.rules.clone(), ..Self::new(self.game) }
    }

    /// Lays a file over the data. Returns the definitions that it adds or patches.
    pub fn apply(&mut self, mut file: Node) -> Result<Vec<Name>, Fault> {
        const SECTIONS: [&str; 3] = ["rules", "cards", "patch"];
        let [rules, cards, patches] = SECTIONS.map(|section| file.take(section));
        if let Some(stray) = file.expect_entries()?.first() {
            return Err(Fault::unknown("section", &stray.key, SECTIONS).at(&stray.place));
        }
        if let Some(rules) = rules {
            rules.expect_entries()?;
            self.rules.patch(&rules)?;
        }
        let mut touched = Vec::new();
        for (section, adds) in [(cards, true), (patches, false)] {
            let Some(mut section) = section else { continue };
            section.expect_entries()?;
            for entry in section.entries_mut().map(std::mem::take).unwrap_or_default() {
                touched.push(self.add_layer(entry, adds)?);
            }
        }
        Ok(touched)
    }

    fn add_layer(&mut self, Entry { key, place, node }: Entry, adds: bool) -> Result<Name, Fault> {
        let name = Name::new(&key);
        node.expect_entries()?;
        match (self.definitions.contains_key(&name), adds) {
            (true, true) => {
                return Err(Fault::new(format!("`{key}` exists already: change it under `patch`")).at(&place));
            }
            (false, false) => return Err(self.unknown(name).at(&place)),
            _ => self.definitions.entry(name).or_default().push(Arc::new(node)),
        }
        Ok(name)
    }

    /// Changes one value, as in `elixir.start=7` or `Knight.body.hitpoints=800`. Returns the definition that it patches.
    pub fn set(&mut self, assignment: &str) -> Result<Vec<Name>, Fault> {
        let place = Place::start_of("--set", assignment).span(0..assignment.len());
        let fault = |message| Fault::new(message).at(&place);
        let (path, value) = assignment.split_once('=').ok_or_else(|| fault("expected NAME=VALUE"))?;
        let keys: Vec<_> = path.split('.').map(str::trim).collect();
        if keys.len() > 64 {
            return Err(fault("the name has too many parts"));
        }
        // Blanks keep the value's place in messages the same as in the assignment.
        let value = Node::parse("--set", &format!("{:1$}{value}", "", path.len() + 1))?;
        let nest = |keys: &[&str], value| {
            keys.iter().rfold(value, |inner: Node, key| {
                Node::record(&place, vec![Entry { key: (*key).to_owned(), place: place.clone(), node: inner }])
            })
        };
        // A card's name may have dots of its own.
        let card = (1..keys.len())
            .rev()
            .map(|end| (end, keys[..end].join(".")))
            .find(|(_, card)| self.definitions.keys().any(|name| *name == card.as_str()));
        let is_rule = |keys: &[&str]| keys.iter().take(2).try_fold(&self.rules, |node, key| node.field(key)).is_some();
        match card {
            Some((end, card)) if !is_rule(&keys) => self.apply(nest(&["patch", &card], nest(&keys[end..], value))),
            _ if self.rules.field(keys[0]).is_some() => self.apply(nest(&["rules"], nest(&keys, value))),
            _ => {
                let names = self.names();
                let sections = self.rules.entries().unwrap_or_default().iter().map(|entry| entry.key.as_str());
                Err(Fault::unknown("rule or card", keys[0], sections.chain(names.iter().map(|name| name.as_str())))
                    .at(&place))
            }
        }
    }

    /// A definition's own spelling, and its text with `extends` and every patch applied.
    pub fn resolve(&self, name: Name) -> Result<(Name, Node), Fault> {
        self.resolve_below(name, &mut Vec::new())
    }

    fn resolve_below(&self, name: Name, heirs: &mut Vec<Name>) -> Result<(Name, Node), Fault> {
        let (&name, layers) = self.definitions.get_key_value(&name).ok_or_else(|| self.unknown(name))?;
        let mut whole = Node::record(&layers[0].place, Vec::new());
        if let Some(parent) = layers.iter().rev().find_map(|layer| layer.field("extends")) {
            heirs.push(name);
            let parent_name = parent.read()?;
            if heirs.contains(&parent_name) || heirs.len() > ANCESTORS {
                let chain: Vec<_> = heirs.iter().chain([&parent_name]).map(|name| name.as_str()).collect();
                let problem = if heirs.contains(&parent_name) { "runs in a cycle" } else { "is too deep" };
                return Err(Fault::new(format!("`extends` {problem}: {}", chain.join(" -> "))).at(&parent.place));
            }
            whole.value = self.resolve_below(parent_name, heirs).map_err(|fault| fault.at(&parent.place))?.1.value;
        }
        for layer in layers {
            let own = layer.expect_entries()?.iter().filter(|entry| !same(&entry.key, "extends")).cloned().collect();
            whole.patch(&Node { value: Value::Record(None, own), place: layer.place.clone() })?;
        }
        Ok((name, whole))
    }

    pub(super) fn unknown(&self, name: Name) -> Fault {
        Fault::unknown("card", name.as_str(), self.names().iter().map(|name| name.as_str()))
    }
}
