//! Turns a match log into a scenario.
