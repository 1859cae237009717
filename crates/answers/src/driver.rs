//! How long work is spread, watched and cancelled.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crowntick_battle::prelude::*;

/// The jobs between two reports of progress.
const STRETCH: usize = 256;
const MAX_EFFORT: u32 = 2000;

/// What the caller of a long question provides. No answer depends on it.
pub trait Driver {
    /// Calls `job` once with each number below `count`, in any order and on any threads.
    fn spread(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(job);
    }

    /// Hears on the asking thread how much is done, from 0 to 1. A fault cancels the question, which returns it.
    fn progress(&self, _done: f32) -> Result<(), Fault> {
        Ok(())
    }
}

/// Does all the work on the asking thread, and tells nobody.
pub struct Alone;

impl Driver for Alone {}

/// Refuses an effort, in percent of the usual, that is none or would take hours.
pub(crate) fn check_effort(percent: u32) -> Result<(), Fault> {
    let cause = || Fault::new(format!("an effort of {percent} is out of range: 1 to {MAX_EFFORT} percent"));
    (1..=MAX_EFFORT).contains(&percent).then_some(()).ok_or_else(cause)
}

/// A driver, and the battles that its jobs overwrite. A world is slow to make, and quick to use again.
pub(crate) struct Work<'a> {
    driver: &'a dyn Driver,
    engine: Engine,
    spare: Mutex<Vec<Battle>>,
}

impl<'a> Work<'a> {
    pub fn new(engine: &Engine, driver: &'a dyn Driver) -> Self {
        Self { driver, engine: engine.clone(), spare: Mutex::default() }
    }

    /// Each item's result, in order. Meanwhile the progress goes through `span`.
    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        span: Range<f32>,
        job: impl Fn(&mut Battle, &T) -> Result<R, Fault> + Sync,
    ) -> Result<Vec<R>, Fault> {
        let Self { driver, engine, spare } = self;
        let mut results = Vec::with_capacity(items.len());
        for stretch in items.chunks(STRETCH.min(items.len() / 8 + 16)) {
            driver.progress(span.start + (span.end - span.start) * results.len() as f32 / items.len() as f32)?;
            let done = Mutex::new(Vec::new());
            driver.spread(stretch.len(), &|index| {
                let mut battle = locked(spare, Vec::pop).unwrap_or_else(|| Battle::blank(engine));
                let result = job(&mut battle, &stretch[index]);
                locked(spare, |spare| spare.push(battle));
                locked(&done, |done| done.push((index, result)));
            });
            let mut done = locked(&done, std::mem::take);
            done.sort_by_key(|(index, _)| *index);
            results.extend(done.into_iter().map(|(_, result)| result).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(results)
    }
}

fn locked<T, R>(shared: &Mutex<T>, action: impl FnOnce(&mut T) -> R) -> R {
    action(&mut shared.lock().unwrap_or_else(PoisonError::into_inner))
}
