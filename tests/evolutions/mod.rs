//! Tests of the evolutions.
