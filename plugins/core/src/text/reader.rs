//! Reads a [`Node`] into a serde type, so that every error has its place.

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use super::blank::Blank;
use super::fault::{Fault, Place};
use super::node::{Entry, Node, Value, same};
use super::outline::Mark;
use super::special::{NOTATION, SCRIPT, UNIT_NAME};
use crate::figures::Measure;
use crate::name::Name;

impl Node {
    /// Reads the value as a `T`. Field and variant names match in any letter case, an optional field needs no `Some`, and
    /// an unknown field is a fault.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        Reader::plain(self).read()
    }
}

/// A definition that is being read. It collects the scripts and the names of units that it holds.
pub(crate) trait Collector {
    fn mark(&self, place: &Place, mark: Mark);
    /// Reads a list of effects, keeps it, and gives its name. An empty list has none.
    fn read_script(&self, reader: Reader) -> Result<Option<Name>, Fault>;
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(crate) node: &'a Node,
    pub(crate) draft: Option<&'a dyn Collector>,
}

impl<'a> Reader<'a> {
    pub(crate) fn plain(node: &'a Node) -> Self {
        Self { node, draft: None }
    }

    pub(crate) fn on(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    pub(crate) fn read<T: DeserializeOwned>(self) -> Result<T, Fault> {
        self.seeded(std::marker::PhantomData)
    }

    fn seeded<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        let read = if self.node.value == Value::Blank { seed.deserialize(Blank::NEW) } else { seed.deserialize(self) };
        read.map_err(|fault| fault.at(&self.node.place))
    }

    fn mark(self, mark: Mark) {
        self.draft.iter().for_each(|draft| draft.mark(&self.node.place, mark));
    }

    fn not_whole(self, measure: Option<Measure>) -> Fault {
        self.node.mismatch(match measure {
            _ if matches!(&self.node.value, Value::Text(text) if text.contains('%')) => {
                "a whole number, since there is no figure here for a percentage to change"
            }
            _ if matches!(&self.node.value, Value::Text(text) if text.contains('@')) => {
                r#"a whole number, or a card's figure at a level such as "1766@11""#
            }
            Some(Measure::Millis) => "a whole number of milliseconds (1.2 s is 1200)",
            Some(Measure::Length) => "a whole number of millitiles (1.5 tiles is 1500)",
            Some(Measure::Percent) => "a whole number of percent (half is 50)",
            None if matches!(self.node.value, Value::Fraction(_)) => {
                "a whole number in decimal (times are in ms or ticks, and distances in millitiles)"
            }
            _ => "a whole number",
        })
    }

    fn items(self) -> Option<&'a [Node]> {
        match &self.node.value {
            Value::List(items) | Value::Tuple(None, items) => Some(items),
            Value::Tuple(Some(_), items) if !items.is_empty() => Some(items),
            _ => None,
        }
    }
}

macro_rules! integers {
    ($($method:ident: $number:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.node.value {
                Value::Number(number) if <$number>::try_from(number).is_ok() => self.deserialize_any(visitor),
                Value::Number(number) => {
                    Err(Fault::new(format!("{number} is out of range: {} to {}", <$number>::MIN, <$number>::MAX)))
                }
                _ => Err(self.not_whole(None)),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match &self.node.value {
            Value::None => visitor.visit_none(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Number(number) => match (u64::try_from(*number), i64::try_from(*number)) {
                (Ok(number), _) => visitor.visit_u64(number),
                (_, Ok(number)) => visitor.visit_i64(number),
                _ => Err(Fault::new(format!("{number} is out of range"))),
            },
            Value::Fraction(_) | Value::Blank => Err(self.not_whole(None)),
            Value::Text(text) => visitor.visit_str(text),
            Value::Tuple(Some(label), items) if items.is_empty() => visitor.visit_str(label),
            Value::List(items) | Value::Tuple(_, items) => {
                visitor.visit_seq(Items { reader: self, items: items.iter() })
            }
            Value::Record(..) | Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    integers!(deserialize_i8: i8, deserialize_i16: i16, deserialize_i32: i32, deserialize_i64: i64);
    integers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32, deserialize_u64: u64);
    serde::forward_to_deserialize_any!(f32 f64 char bytes byte_buf identifier);

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.mark(Mark::Ignored);
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.node.value {
            Value::Bool(truth) => visitor.visit_bool(truth),
            _ => Err(self.node.mismatch("`true` or `false`")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.node.value {
            // An official card id may stand for a name.
            Value::Number(number) => visitor.visit_str(&number.to_string()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.node.value == Value::None { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.node.entries().is_some_and(<[Entry]>::is_empty) {
            visitor.visit_unit()
        } else {
            Err(self.node.mismatch("no fields"))
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value, Fault> {
        if let Some(measure) = Measure::of_newtype(name) {
            let Value::Number(number) = self.node.value else { return Err(self.not_whole(Some(measure))) };
            if measure != Measure::Hitpoints && self.node.place.text().contains('@') {
                return Err(Fault::new("only hitpoints, damage and healing change with the level: leave out the `@`"));
            }
            self.mark(Mark::Figure(measure));
            return visitor.visit_i128(number);
        }
        match (name, self.draft) {
            (SCRIPT, Some(draft)) => match draft.read_script(self)? {
                Some(script) => visitor.visit_str(script.as_str()),
                None => visitor.visit_none(),
            },
            (UNIT_NAME, Some(draft)) => {
                draft.mark(&self.node.place, Mark::Unit(self.read()?));
                visitor.visit_newtype_struct(self)
            }
            (NOTATION, _) if let Value::Text(text) = &self.node.value => visitor.visit_str(text),
            (NOTATION, _) if self.node.descendants().any(|it| matches!(it.value, Value::Fraction(_))) => {
                visitor.visit_str(&self.node.to_string())
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self.items().ok_or_else(|| self.node.mismatch("a list in square brackets"))?;
        visitor.visit_seq(Items { reader: self, items: items.iter() })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.items() {
            Some(items) if items.len() == length => self.deserialize_seq(visitor),
            _ => Err(self.node.mismatch(&format!("{length} values in parentheses"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Fields { reader: self, entries: self.node.expect_entries()?, known: None })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_map(Fields { reader: self, entries: self.node.expect_entries()?, known: Some(known) })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, known: &'static [&str], visitor: V) -> Result<V::Value, Fault> {
        let word = self.node.word().ok_or_else(|| self.node.mismatch(&format!("one of `{}`", known.join("`, `"))))?;
        visitor.visit_enum(Variant { reader: self, name: spelled("choice", word, known)? })
    }
}

/// The declared spelling of a name.
fn spelled(sort: &str, written: &str, known: &'static [&str]) -> Result<&'static str, Fault> {
    let found = known.iter().find(|name| **name == written).or_else(|| known.iter().find(|name| same(name, written)));
    found.copied().ok_or_else(|| Fault::unknown(sort, written, known.iter().copied()))
}

struct Items<'a> {
    reader: Reader<'a>,
    items: std::slice::Iter<'a, Node>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.items.next().map(|item| self.reader.on(item).seeded(seed)).transpose()
    }
}

struct Fields<'a> {
    reader: Reader<'a>,
    entries: &'a [Entry],
    known: Option<&'static [&'static str]>,
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some(entry) = self.entries.first() else { return Ok(None) };
        let key = self.known.map_or(Ok(entry.key.as_str()), |known| spelled("field", &entry.key, known));
        key.and_then(|key| seed.deserialize(StrDeserializer::new(key)))
            .map(Some)
            .map_err(|fault| fault.at(&entry.place))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let entry = self.entries.split_off_first().expect("serde asks for a key before its value");
        self.reader.on(&entry.node).seeded(seed).map_err(|fault| fault.in_field(&entry.key))
    }
}

struct Variant<'a> {
    reader: Reader<'a>,
    name: &'static str,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Fault;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'a>), Fault> {
        Ok((seed.deserialize(StrDeserializer::<Fault>::new(self.name))?, self.reader))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        if matches!(self.node.value, Value::Text(_)) { Ok(()) } else { self.read() }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        match self.items() {
            Some([only]) => self.on(only).seeded(seed),
            _ => self.seeded(seed),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_tuple(self, length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, known: &'static [&str], visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_struct(self, "", known, visitor)
    }
}
