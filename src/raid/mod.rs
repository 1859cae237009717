//! Village raids.

pub use crate::director::Setup;
