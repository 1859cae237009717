//! Tests of the mods.
