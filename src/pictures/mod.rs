//! Pictures of battles.
