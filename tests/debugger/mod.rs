//! Tests of the debugger.
