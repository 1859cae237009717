//! Village raids.
