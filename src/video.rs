//! Reads screenshots and screen recordings of the real game.
//!
//! ```no_run
//! use crowntick::import::Options;
//! use crowntick::prelude::*;
//! use crowntick::video::{Found, Reader};
//!
//! let reader = Reader::new(&Engine::new(), "portraits", &Options::default())?;
//! for found in reader.open("match.mp4", Some(Reader::RATE))? {
//!     if let Found::Match(read) = found? {
//!         println!("{read}");
//!     }
//! }
//! # Ok::<(), Fault>(())
//! ```

pub use crowntick_reader::{Found, Frame, Match, Play, Reader, Recording, Source, TowerCheck, View};
