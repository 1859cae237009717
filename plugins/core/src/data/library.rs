//! Data read with a set of mechanics. Definitions are read when first asked for, so unused cards cost nothing.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{Data, Definition, Fault, Node};
use crate::clock::TickRules;
use crate::mechanic::Scope;
use crate::prelude::*;
use crate::schedule::{self, Step};

/// Every rule and definition that battles can draw on. Threads share one.
pub struct Library {
    data: Data,
    pub(super) mechanics: Mechanics,
    pub(super) rules: Arc<Definition>,
    /// Every registered turn in order. A battle keeps its own, so their order never depends on the decks.
    pub(super) steps: Vec<Step>,
    definitions: HashMap<Name, OnceLock<Result<Arc<Definition>, Fault>>>,
}

impl Library {
    /// Reads the rules, and checks that the mechanics fit together.
    pub fn new(data: Data, mechanics: &Mechanics) -> Result<Self, Fault> {
        mechanics.check_names()?;
        let mut sections = data.rules.clone();
        // A mod's rules may all have defaults, and then need no section.
        let everywhere =
            |mechanic: &&Arc<MechanicInfo>| [Scope::Always, Scope::Game(data.game())].contains(&mechanic.scope);
        let optional = |mechanic: &&Arc<MechanicInfo>| {
            let empty = Node::record(
                &data.rules.place,
                vec![Node::record(&data.rules.place, Vec::new()).keyed(mechanic.name.as_str())],
            );
            everywhere(mechanic)
                || Definition::read(name!("rules"), empty, mechanics, |mechanic| mechanic.rules.as_ref()).is_ok()
        };
        for mechanic in mechanics
            .iter()
            .filter(|it| it.rules.is_some() && data.rules.field(it.name.as_str()).is_none())
            .filter(optional)
        {
            let empty = Node::record(&data.rules.place, Vec::new()).keyed(mechanic.name.as_str());
            sections.entries_mut().expect("the rules are a record").push(empty);
        }
        let rules =
            Arc::new(Definition::read(name!("rules"), sections, mechanics, |mechanic| mechanic.rules.as_ref())?);
        let phases = rules.get::<TickRules>().map(|rules| rules.order).unwrap_or_default();
        Ok(Self {
            steps: schedule::order(mechanics, phases)?,
            definitions: data.names().into_iter().map(|name| (name, OnceLock::new())).collect(),
            mechanics: mechanics.clone(),
            rules,
            data,
        })
    }

    /// The text that it was read from.
    pub fn data(&self) -> &Data {
        &self.data
    }

    /// The mechanics that it was read with.
    pub fn mechanics(&self) -> &Mechanics {
        &self.mechanics
    }

    /// One mechanic's rules.
    pub fn rules<T: Resource>(&self) -> Option<&T> {
        self.rules.get()
    }

    /// A definition, or what is wrong with it.
    pub fn definition(&self, name: Name) -> Result<&Arc<Definition>, Fault> {
        let cell = self.definitions.get(&name).ok_or_else(|| self.data.unknown(name))?;
        cell.get_or_init(|| self.read(name).map(Arc::new).map_err(|fault| fault.in_field(name.as_str())))
            .as_ref()
            .map_err(Fault::clone)
    }

    fn read(&self, name: Name) -> Result<Definition, Fault> {
        let (name, source) = self.data.resolve(name)?;
        for entry in source.expect_entries()? {
            let beside = self.mechanics.iter().filter(|it| it.name == entry.key.as_str()).flat_map(|it| &it.beside);
            if let Some(missing) = beside.into_iter().find(|other| source.field(other.as_str()).is_none()) {
                return Err(Fault::new(format!("`{}` does nothing without `{missing}`", entry.key)).at(&entry.place));
            }
        }
        let definition = Definition::read(name, source, &self.mechanics, |mechanic| mechanic.card_data.as_ref())?;
        if let (Some(body), Some(levels)) = (definition.get::<Body>(), self.rules::<Levels>()) {
            let place = definition.source().place_of(&["body"]);
            if let Some(ladder) =
                [body.hitpoints_ladder, body.damage_ladder].into_iter().find(|&it| levels.ladder(it).is_none())
            {
                return Err(Fault::new(format!("the rules have no ladder `{ladder}` under `levels`")).at(place));
            }
            if body.hitpoints.0 == 0 {
                return Err(Fault::new("a body needs at least 1 hitpoint").at(place));
            }
        }
        Ok(definition)
    }
}
