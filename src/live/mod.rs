//! Watching a run from another process.
//!
//! A [`Publisher`] offers pictures of a battle and curves of numbers on a TCP port, for `crowntick view --attach`. A
//! [`Subscriber`] follows such a port, and a [`Reader`] turns its bytes into a [`Feed`]. Neither needs a window.
//!
//! ```
//! use crowntick::live::Publisher;
//! use crowntick::prelude::*;
//!
//! let live = Publisher::bind(&"127.0.0.1:0".parse()?, "an example")?;
//! let mut battle = Battle::new(&Engine::new(), &Scenario::between_bots())?;
//! while battle.tick() < 100 && battle.step() {
//!     live.show(&battle);
//! }
//! live.publish([("units", battle.frame().units.len() as f64)], Some(100))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod history;
mod message;
mod publisher;
mod reader;
mod sender;
mod subscriber;

pub use address::Address;
pub use crowntick_probe::{Age, Curve, Feed, Link, Sighting};
pub use publisher::Publisher;
pub use reader::Reader;
pub use subscriber::Subscriber;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What these locks guard is whole between any two statements, so a panic elsewhere does not spoil it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
