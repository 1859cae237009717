//! The engine's cards, under the names that portraits and the screen's readings have.

use std::collections::HashMap;
use std::path::Path;

use crowntick_battle::deck::{base_of, find_entry, form_of, letters};
use crowntick_battle::prelude::*;
use crowntick_files::io_fault;
use crowntick_royale::{CardKind, Form};
use crowntick_screen::Portraits;

use crate::still;

/// The most portraits in a folder. Each slot is compared with all of them.
const MAX_PORTRAITS: usize = 1000;

/// What the reader needs of a card, or of a form of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Card {
    pub entry: Name,
    pub base: Name,
    pub cost: u8,
    pub is_spell: bool,
}

/// A card or a form as files are named: `the-log`, `archers-ev1` or `knight-hero`.
pub(crate) fn key(engine: &Engine, entry: Name) -> String {
    let suffix = form_of(engine, entry).map_or("", |form| if form.cycles().is_some() { "-ev1" } else { "-hero" });
    let name = base_of(engine, entry).as_str().to_lowercase().replace(['.', ',', '/', '"'], "");
    name.replace(' ', "-") + suffix
}

pub(crate) struct Cards(HashMap<String, Card>);

impl Cards {
    pub fn of(engine: &Engine) -> Self {
        let card = |(entry, face): (Name, &crowntick_royale::Card)| {
            let (base, cost) = (base_of(engine, entry), face.cost.0.clamp(0, 99) as u8);
            (letters(&key(engine, entry)), Card { entry, base, cost, is_spell: face.kind == CardKind::Spell })
        };
        Self(engine.cards().map(|(definition, face)| card((definition.name(), face))).collect())
    }

    /// The card of a [`key`].
    pub fn get(&self, key: &str) -> Option<Card> {
        self.0.get(&letters(key)).copied()
    }

    /// The card that is named after a class of sprites, as Archers are after `archer`.
    pub fn of_unit(&self, unit: &str) -> Option<Card> {
        let plurals = [format!("{unit}s"), format!("{}ies", unit.trim_end_matches('y'))];
        self.get(unit).or_else(|| plurals.iter().find_map(|plural| self.get(plural)))
    }

    /// The pictures of a folder, each named for its card up to any dot, and the names of the files that are of no card.
    pub fn portraits(&self, engine: &Engine, folder: &Path) -> Result<(Portraits, Vec<String>), Fault> {
        let listed =
            std::fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect::<Result<Vec<_>, _>>());
        let mut paths = listed.map_err(|error| io_fault(folder, format!("this is no folder of portraits: {error}")))?;
        paths.retain(|path| {
            path.is_file() && !path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
        });
        paths.sort();
        if paths.len() > MAX_PORTRAITS {
            return Err(io_fault(folder, format!("it has {} files, and the limit is {MAX_PORTRAITS}", paths.len())));
        }
        let (mut portraits, mut strays) = (Portraits::default(), Vec::new());
        for path in &paths {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let names = [&*stem, stem.rsplit_once('.').map_or("", |(name, _)| name)];
            let entry = names.iter().find_map(|name| find_entry(engine, Name::new(name)).ok());
            match entry.map(|entry| Ok::<_, Fault>(still::read(path)?.zip(Some(entry)))).transpose()?.flatten() {
                Some((picture, entry)) => {
                    portraits.add(&key(engine, entry), &key(engine, base_of(engine, entry)), &picture);
                }
                None => strays.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned()),
            }
        }
        if strays.len() == paths.len() {
            let cause =
                "there are no portraits here: give each card a PNG, JPEG or WebP file, named as `hog-rider.png`";
            return Err(io_fault(folder, cause));
        }
        for (definition, face) in engine.cards() {
            if let Some(Form::Hero { of }) = face.form {
                portraits.add_hero(&key(engine, definition.name()), &key(engine, of), face.cost.0 as u8);
            }
        }
        Ok((portraits, strays))
    }
}
