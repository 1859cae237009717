//! Checking and describing mods.
