//! The phase debugger: what each turn of a tick changed, and where two runs part.
//!
//! ```
//! use crowntick::debugger;
//! use crowntick::prelude::*;
//!
//! let mut run = debugger::run("a match", &Engine::new(), &Scenario::between_bots())?;
//! let report = run.explain(200)?;
//! assert!(report.turns.iter().any(|turn| turn.phase == "Move" && !turn.changes.is_empty()));
//! # Ok::<(), Fault>(())
//! ```

// What the window drives a run with.
pub use crowntick_battle::debugger::{open, run};
#[doc(hidden)]
pub use crowntick_probe::{Breakpoint, Debugger};
pub use crowntick_probe::{
    Change, Comparison, Difference, Ending, Owner, Queue, Run, TickReport, Timing, Timings, Tolerance, Turn,
};
