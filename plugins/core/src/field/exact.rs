//! Shows the field exactly to a mod's turn or to a probe, without changing the battle by doing so.
//!
//! The built-in turns see conditions and hitpoints as they were when Target began, or when an effect last searched the
//! field. That is one of their rules, and stored battles depend on it. So after the look, each unit that the mod has not
//! changed goes back to how they last saw it.

use super::Surveyor;
use crate::prelude::*;

#[derive(Default)]
pub(crate) struct ExactLook {
    as_seen: Vec<Presence>,
    as_shown: Vec<Presence>,
}

impl ExactLook {
    pub fn during(&mut self, surveyor: &mut Surveyor, world: &mut World, look: impl FnOnce(&mut World)) {
        self.as_seen.clone_from(&surveyor.field.get(world).0.units);
        let field = surveyor.survey(world);
        self.as_shown.clone_from(&field.0.units);
        let searches = field.0.searches;
        look(world);
        let field = surveyor.survey(world);
        if field.0.searches != searches {
            return;
        }
        for (seen, shown) in self.as_seen.iter().zip(&self.as_shown).filter(|(seen, shown)| !seen.is_like(shown)) {
            if let Some(index) = field.index_of(shown.id).filter(|&index| field[index].is_like(shown)) {
                field.0.units[index] = Presence { acts: field[index].acts, ..*seen };
            }
        }
    }
}
