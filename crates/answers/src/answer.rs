//! What every answer has.

use std::path::Path;

use crowntick_battle::mods::Changes;
use crowntick_battle::prelude::*;
use crowntick_battle::season;
use crowntick_report::Report;

/// The level of cards and towers, unless a question gives another.
pub(crate) const USUAL_LEVEL: u8 = 11;

/// The figures that answer a question. They serialise as the command line's `--json` prints them.
pub trait Answer {
    /// The same in a player's words, with tables and pictures.
    fn report(&self) -> Report;

    /// A scenario that plays out to these figures, if the answer is about one battle.
    fn scenario(&self) -> Option<&Scenario> {
        None
    }

    /// Its table for a spreadsheet, if it is a chart.
    fn to_csv(&self) -> Option<String> {
        None
    }

    /// Writes its picture, if it has one of its own. The path's suffix gives the format.
    fn save_picture(&self, _path: &Path) -> Result<(), Fault> {
        Err(Fault::new("this answer has no picture of its own: write its page"))
    }
}

/// The data on which an answer rests.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Basis {
    /// The card table.
    pub season: Name,
    /// What presets, mods and assignments have changed.
    #[serde(skip_serializing_if = "Changes::is_empty")]
    mods: Changes,
}

impl Basis {
    pub(crate) fn of(engine: &Engine) -> Self {
        Self { season: engine.season(), mods: engine.changes() }
    }

    /// A report's facts: its own, and then these.
    pub(crate) fn after(&self, facts: impl IntoIterator<Item = String>) -> Vec<String> {
        facts.into_iter().chain([season::note(self.season)]).chain(self.mods.lines()).collect()
    }
}
