//! Lays mods over one game's data, and gathers all that is wrong with the result.

use std::sync::Arc;

use crowntick_core::data::{Data, Library};
use crowntick_royale::Card;

use super::{Edit, doubts, endless, units};
use crate::prelude::*;

/// What a check of the data has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The game whose data it is.
    pub game: Name,
    /// What keeps the data from being played, in order of file and line. The search stops near 200.
    pub faults: Vec<Fault>,
    /// What is harmless, but unlikely to be meant.
    pub warnings: Vec<Fault>,
    /// What the mods change, a line for each value.
    pub changes: Vec<String>,
    /// How many cards and units there are. It is 0 if a mod's faults stopped the check early.
    pub definitions: usize,
}

impl Report {
    pub(crate) fn of_fault(game: Name, fault: Fault) -> Self {
        Self { game, faults: vec![fault], warnings: Vec::new(), changes: Vec::new(), definitions: 0 }
    }
}

/// One game's data with the mods applied. Only what they touch has been read.
pub(crate) struct Loaded {
    /// None if the mechanics do not fit together.
    library: Option<Arc<Library>>,
    pub touched: Vec<Name>,
    pub report: Report,
}

impl Loaded {
    pub fn new(builtin: &Data, edits: &[Arc<Edit>], mechanics: &Mechanics) -> Self {
        let mut data = builtin.clone();
        let (mut faults, mut warnings, mut changes, mut touched) = (vec![], vec![], vec![], vec![]);
        for edit in edits {
            let (before, faults_before) = (data.clone(), faults.len());
            let names = edit.apply(&mut data, mechanics, &mut faults);
            let changed = data.changes_since(&before, &names);
            if changed.is_empty() && faults.len() == faults_before {
                warnings.extend(edit.idle_warning());
            }
            changes.extend(changed);
            touched.extend(names);
        }
        // Parents first, so that a fault that heirs inherit is told of the card that has it.
        touched.sort_by_cached_key(|&name| data.lineage(name).map_or(0, |lineage| lineage.len()));
        let (game, heirs) = (data.game(), heirs(&data, &touched));
        let library = Library::noting(data, mechanics, &mut faults).map_err(|fault| faults.push(fault)).ok();
        if let Some(library) = &library {
            let mut reached = library.inspect(touched.iter().copied(), &mut faults);
            // Until the parents are sound, their heirs would only repeat their faults.
            if faults.is_empty() && !heirs.is_empty() {
                reached = library.inspect(touched.iter().copied().chain(heirs), &mut faults);
            }
            faults.extend(endless::endless_spawns(&reached));
            warnings.extend(doubts::idle_bodies(library, &touched));
            warnings.extend(units::wrong_units(library, builtin, &touched));
        }
        Fault::sort(&mut faults);
        if !faults.is_empty() {
            // A faulty change is left out, which makes a mod look idle.
            warnings.clear();
        }
        let report = Report { game, faults, warnings, changes, definitions: 0 };
        Self { library: library.map(Arc::new), touched, report }
    }

    pub fn library(&self) -> Result<Arc<Library>, Fault> {
        Fault::first_of(&self.report.faults)?;
        Ok(self.library.clone().expect("data without a fault has a library"))
    }

    /// Whether the mods touch a definition that a deck can hold.
    pub fn has_cards(&self) -> bool {
        let is_card = |library: &Library, name| library.definition(name).is_ok_and(|it| it.get::<Card>().is_some());
        self.library.iter().any(|library| self.touched.iter().any(|&name| is_card(library, name)))
    }

    pub fn changes(&self) -> &[String] {
        &self.report.changes
    }

    pub fn warnings(&self) -> &[Fault] {
        &self.report.warnings
    }
}

/// The definitions that extend any of these, since a patch reaches them too.
fn heirs(data: &Data, parents: &[Name]) -> Vec<Name> {
    let names = if parents.is_empty() { Vec::new() } else { data.names() };
    let inherits = |name: &Name| data.lineage(*name).is_ok_and(|line| line[1..].iter().any(|it| parents.contains(it)));
    names.into_iter().filter(inherits).collect()
}
