//! Cards as a question names them: `Knight`, or at most `Monk@12 at 3.5,12.5 after 2s press 4s`.

use crowntick_battle::deck::{check_level, entries, find_entry};
use crowntick_battle::prelude::*;
use crowntick_core::notation::{parse_point, parse_tick};

const CLAUSES: [&str; 3] = ["at", "after", "press"];

#[derive(Clone, Copy)]
pub(crate) struct Order {
    pub card: Name,
    pub level: Option<u8>,
    pub at: Option<Point>,
    /// Ticks from the moment that the question is about.
    pub after: Option<u32>,
    /// Ticks from that moment until its ability is pressed.
    pub press: Option<u32>,
}

impl Order {
    /// Reads cards that are joined by commas.
    pub fn list(engine: &Engine, text: &str) -> Result<Vec<Self>, Fault> {
        Self::list_by(engine, text, |name| find_entry(engine, name))
    }

    /// As [`list`](Self::list), with another way to find what a name stands for.
    pub fn list_by(
        engine: &Engine,
        text: &str,
        find: impl Fn(Name) -> Result<Name, Fault>,
    ) -> Result<Vec<Self>, Fault> {
        let mut whole: Vec<String> = Vec::new();
        for entry in entries(text) {
            // The comma within a point parts no cards.
            let lacks_y = |last: &&mut String| clause(last, "at").is_some_and(|(_, x)| !x.contains([',', ' ']));
            match whole.last_mut().filter(lacks_y).filter(|_| !entry.starts_with(char::is_alphabetic)) {
                Some(last) => *last += &format!(",{entry}"),
                None => whole.push(entry.to_owned()),
            }
        }
        whole.iter().map(|entry| Self::read(engine, entry, &find)).collect()
    }

    fn read(engine: &Engine, text: &str, find: impl Fn(Name) -> Result<Name, Fault>) -> Result<Self, Fault> {
        let (mut text, mut values) = (text, [None; CLAUSES.len()]);
        // The clauses may come in any order, so they are taken off from the end.
        let last = |text| {
            (0..).zip(CLAUSES).filter_map(|(it, word)| Some((it, clause(text, word)?))).max_by_key(|it| it.1.0.len())
        };
        while let Some((index, (rest, value))) = last(text) {
            if values[index].replace(value).is_some() {
                return Err(Fault::new(format!(
                    "one card has `{}` twice: put a comma between two cards",
                    CLAUSES[index]
                )));
            }
            text = rest;
        }
        let [at, after, press] = values;
        let (after, press) = (after.map(parse_tick).transpose()?, press.map(parse_tick).transpose()?);
        let (name, level) = text.rsplit_once('@').map_or((text, None), |(name, level)| (name, Some(level.trim())));
        let level =
            level.map(|it| it.parse().map_err(|_| Fault::new(format!("`@{it:.40}` is not a level, as `@12` is"))));
        let level = level.transpose()?;
        level.map_or(Ok(()), |level| check_level(engine, level))?;
        Ok(Self { card: find(Name::new(name.trim()))?, level, at: at.map(parse_point).transpose()?, after, press })
    }
}

/// The text before a word and the text after it, in any letter case.
fn clause<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let start = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((&text[..start], text[start + word.len() + 2..].trim()))
}
