//! The two types whose values a definition collects as it is read: scripts, and the names of units.

use std::fmt;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

use crate::name::Name;

/// The newtype names by which the reader knows the two types that it must record.
pub(crate) const SCRIPT: &str = "crowntick::Script";
pub(crate) const UNIT_NAME: &str = "crowntick::UnitName";
/// The newtype name of a time or a point, which the reader hands over as text unless it is in whole numbers.
pub(crate) const NOTATION: &str = "crowntick::Notation";

/// The name of a unit in a card's data. It is checked at load, and brings that unit into the battle's catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct UnitName(pub Name);

impl<'de> Deserialize<'de> for UnitName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        special_name(deserializer, UNIT_NAME)?.map(Self).ok_or_else(|| de::Error::custom("expected the name of a unit"))
    }
}

/// Reads an optional name under one of the newtype names that the reader knows. Other formats just hold the name.
pub(crate) fn special_name<'de, D: Deserializer<'de>>(
    deserializer: D,
    newtype: &'static str,
) -> Result<Option<Name>, D::Error> {
    struct Visitor;
    impl<'de> de::Visitor<'de> for Visitor {
        type Value = Option<Name>;
        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a name")
        }
        fn visit_none<E>(self) -> Result<Self::Value, E> {
            Ok(None)
        }
        fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
            Ok(Some(Name::new(text)))
        }
        fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
            Deserialize::deserialize(inner)
        }
    }
    deserializer.deserialize_newtype_struct(newtype, Visitor)
}
