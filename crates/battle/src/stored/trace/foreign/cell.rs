//! Values of JSON or MessagePack, read within limits, and taken apart by the names of their fields.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::prelude::*;

const MAX_DEPTH: u32 = 32;
/// The most values in one frame, or in one other part of a file.
const MAX_VALUES: usize = 2_000_000;
const MAX_NAME_BYTES: usize = 200;

/// A value. A truth is 0 or 1, a fraction is rounded, and bytes are only known to be there.
#[derive(Default)]
pub enum Cell {
    #[default]
    Null,
    Number(i64),
    Text(String),
    Bytes,
    List(Vec<Cell>),
    Map(Vec<(String, Cell)>),
}

/// Reads one [`Cell`], and refuses it as soon as it is too large or too deep.
pub struct Bounded;

impl<'de> DeserializeSeed<'de> for Bounded {
    type Value = Cell;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Cell, D::Error> {
        Part { depth: 0, values: &mut 0 }.deserialize(from)
    }
}

struct Part<'a> {
    depth: u32,
    values: &'a mut usize,
}

impl Part<'_> {
    fn inner(&mut self) -> Part<'_> {
        Part { depth: self.depth + 1, values: self.values }
    }
}

impl<'de> DeserializeSeed<'de> for Part<'_> {
    type Value = Cell;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Cell, D::Error> {
        *self.values += 1;
        if self.depth > MAX_DEPTH {
            Err(de::Error::custom(format_args!("values are nested deeper than the limit of {MAX_DEPTH}")))
        } else if *self.values > MAX_VALUES {
            Err(de::Error::custom(format_args!("it holds more than the limit of {MAX_VALUES} values")))
        } else {
            from.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Part<'_> {
    type Value = Cell;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number, a text, a list or a map")
    }

    fn visit_unit<E>(self) -> Result<Cell, E> {
        Ok(Cell::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Cell, E> {
        Ok(Cell::Number(truth.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Cell, E> {
        Ok(Cell::Number(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Cell, E> {
        Ok(Cell::Number(number.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Cell, E> {
        Ok(if number.is_nan() { Cell::Null } else { Cell::Number(number.round() as i64) })
    }

    fn visit_str<E>(self, text: &str) -> Result<Cell, E> {
        Ok(Cell::Text(text.to_owned()))
    }

    fn visit_bytes<E>(self, _: &[u8]) -> Result<Cell, E> {
        Ok(Cell::Bytes)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Cell, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.inner())? {
            items.push(item);
        }
        Ok(Cell::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Cell, A::Error> {
        let mut fields = Vec::new();
        while let Some(key) = map.next_key_seed(self.inner())? {
            let key = if let Cell::Text(key) = key { key } else { String::new() };
            fields.push((key, map.next_value_seed(self.inner())?));
        }
        Ok(Cell::Map(fields))
    }
}

impl Cell {
    /// Itself, under a name for messages.
    pub fn called(&self, name: &'static str) -> Item<'_> {
        Item { name, cell: self, columns: &[] }
    }
}

/// A cell, with the name of the field that holds it. A field that is missing is null.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    name: &'static str,
    cell: &'a Cell,
    columns: &'a [String],
}

impl<'a> Item<'a> {
    /// The same, as a row whose values have these names.
    pub fn under(self, columns: &'a [String]) -> Self {
        Self { columns, ..self }
    }

    /// A field of a map, or a column of a row.
    pub fn get(self, name: &'static str) -> Self {
        let found = match self.cell {
            Cell::Map(fields) => fields.iter().find(|(key, _)| key == name).map(|(_, cell)| cell),
            Cell::List(cells) => self.columns.iter().zip(cells).find(|(key, _)| *key == name).map(|(_, cell)| cell),
            _ => None,
        };
        found.unwrap_or(&Cell::Null).called(name)
    }

    /// An entry of a list.
    pub fn at(self, index: usize) -> Self {
        let found = if let Cell::List(cells) = self.cell { cells.get(index) } else { None };
        found.unwrap_or(&Cell::Null).called(self.name)
    }

    pub fn is_known(self) -> bool {
        !matches!(self.cell, Cell::Null)
    }

    pub fn is_map(self) -> bool {
        matches!(self.cell, Cell::Map(_))
    }

    /// The names of a map's fields.
    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        let fields = if let Cell::Map(fields) = self.cell { &fields[..] } else { &[] };
        fields.iter().map(|(key, _)| key.as_str())
    }

    fn wrong<T>(self, expected: &str) -> Result<T, String> {
        Err(format!("`{}` {} {expected}", self.name, if self.is_known() { "is not" } else { "is missing: expected" }))
    }

    /// The entries of a list. Null has none.
    pub fn list(self) -> Result<impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone, String> {
        let cells = match self.cell {
            Cell::List(cells) => &cells[..],
            Cell::Null => &[],
            _ => return self.wrong("a list"),
        };
        Ok(cells.iter().map(move |cell| cell.called(self.name)))
    }

    /// The entries of a list that may have only so many.
    pub fn up_to(self, most: usize) -> Result<impl Iterator<Item = Self>, String> {
        let list = self.list()?;
        if list.len() > most {
            Err(format!("`{}` has more than the limit of {most} entries", self.name))
        } else {
            Ok(list)
        }
    }

    /// A number that fits `T`, or none for null.
    pub fn maybe<T: TryFrom<i64>>(self) -> Result<Option<T>, String> {
        match *self.cell {
            Cell::Null => Ok(None),
            Cell::Number(number) => T::try_from(number).map(Some).map_err(|_| self.out_of_range(number)),
            _ => self.wrong("a number"),
        }
    }

    pub fn number<T: TryFrom<i64>>(self) -> Result<T, String> {
        self.maybe()?.map_or_else(|| self.wrong("a number"), Ok)
    }

    /// A number of which a negative one stands for none, as null does.
    pub fn count<T: TryFrom<i64>>(self) -> Result<Option<T>, String> {
        if matches!(self.cell, Cell::Number(..0)) { Ok(None) } else { self.maybe() }
    }

    fn out_of_range(self, number: i64) -> String {
        format!("`{}` is out of range, at {number}", self.name)
    }

    /// A length in millitiles, from one in a unit of which `per_tile` make a tile.
    pub fn length(self, per_tile: i64) -> Result<i32, String> {
        let length: i64 = self.number()?;
        let millitiles = length.saturating_mul(1000).div_euclid(per_tile);
        let is_sound = millitiles.unsigned_abs() <= Point::LIMIT as u64;
        if is_sound { Ok(millitiles as i32) } else { Err(self.out_of_range(length)) }
    }

    /// The point in two fields.
    pub fn point(self, [x, y]: [&'static str; 2], per_tile: i64) -> Result<Point, String> {
        Ok(Point::new(self.get(x).length(per_tile)?, self.get(y).length(per_tile)?))
    }

    /// The point in a list of two.
    pub fn pair(self, per_tile: i64) -> Result<Option<Point>, String> {
        self.is_known().then(|| Ok(Point::new(self.at(0).length(per_tile)?, self.at(1).length(per_tile)?))).transpose()
    }

    pub fn team(self) -> Result<Team, String> {
        Team::BOTH.get(self.number::<usize>()?).copied().map_or_else(|| self.wrong("0 or 1"), Ok)
    }

    pub fn tick(self) -> Result<u32, String> {
        match self.number()? {
            tick @ ..=Scenario::MAX_TICKS => Ok(tick),
            tick => Err(format!("tick {tick} is past the limit of {}", Scenario::MAX_TICKS)),
        }
    }

    pub fn text(self) -> Option<&'a str> {
        if let Cell::Text(text) = self.cell { Some(text) } else { None }
    }

    /// A short text that is fit to print.
    pub fn word(self) -> Result<String, String> {
        match self.cell {
            Cell::Text(text) if text.len() <= MAX_NAME_BYTES => Ok(crowntick_files::printable(text)),
            Cell::Number(number) => Ok(number.to_string()),
            _ => self.wrong(&format!("a text of at most {MAX_NAME_BYTES} bytes")),
        }
    }
}
