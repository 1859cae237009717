//! Records what each phase and mechanic of a Crowntick battle changed.
//!
//! A [`Run`] is a battle or a trace that can be read at any frame. It explains a tick as a [`TickReport`], and two runs
//! make a [`Comparison`]. A [`Debugger`] moves through a run as the window does, and needs no window.

mod breakpoint;
mod change;
mod comparison;
mod controls;
mod debugger;
mod feed;
mod report;
mod run;
mod timeline;
mod timing;
mod words;

pub use breakpoint::Breakpoint;
pub use change::{Change, Owner};
pub use comparison::{Comparison, Difference, Ending, Tolerance};
pub use controls::{Binding, Control, KEYS, Mode, keys_table};
pub use crowntick_core::notation::clock;
pub use debugger::Debugger;
pub use feed::{Age, Curve, Feed, Link, Sighting};
pub use report::{Queue, TickReport, Turn};
pub use run::Run;
pub use timeline::{Deed, Source, play_due};
pub use timing::{Timing, Timings};
pub use words::{brief, describe, figure, recorded_fields, span};
