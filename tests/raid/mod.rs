//! Tests of the raid.
