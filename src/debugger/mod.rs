//! The phase debugger.
