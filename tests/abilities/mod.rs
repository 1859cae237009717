//! Tests of the abilities.
