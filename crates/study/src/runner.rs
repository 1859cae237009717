//! Numbered jobs on many threads, with their results in order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, mpsc};

use crowntick_answers::Driver;
use crowntick_battle::prelude::*;
use crowntick_core::state::digest;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::ThreadPool;
use rayon::prelude::*;

/// How far each thread may run ahead of the oldest unfinished job. It bounds the results that wait their turn.
const LEAD: usize = 64;

/// The seed of game `number` of a batch. It has at most 15 digits, which spreadsheets and JavaScript keep exactly.
pub fn game_seed(batch_seed: u64, number: u64) -> u64 {
    digest(&("game", batch_seed, number)) >> 16
}

/// What a job said as it panicked, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Panic(String);

impl std::fmt::Display for Panic {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(&self.0)
    }
}

/// Runs numbered jobs in parallel. Neither the results nor their order depend on the number of threads.
#[derive(Clone, Debug, Default)]
pub struct Runner {
    threads: Option<NonZero<usize>>,
    progress: bool,
}

impl Runner {
    /// The most threads that it starts.
    pub const MAX_THREADS: usize = 1024;

    /// A silent runner, with a thread for each core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of threads. 0 is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Shows a bar and the time left, if standard error is a terminal.
    pub fn with_progress(self) -> Self {
        Self { progress: true, ..self }
    }

    /// Runs `job` for each number, and hands each result to `take` in order, on the calling thread. An error from `take`
    /// ends the run.
    ///
    /// Each thread keeps one `S` between its jobs, such as an `Option<Battle>` to reset. A job that panics gives a
    /// [`Panic`], and its thread goes on with a new `S`.
    pub fn run<S: Default, T: Send, E: From<Fault>>(
        &self,
        numbers: Range<u64>,
        job: impl Fn(&mut S, u64) -> T + Sync,
        mut take: impl FnMut(u64, Result<T, Panic>) -> Result<(), E>,
    ) -> Result<(), E> {
        let count = numbers.end.saturating_sub(numbers.start);
        let (pool, bar) = (self.pool(count)?, self.bar(count));
        let threads = pool.current_num_threads();

        let (order, orders) = mpsc::channel();
        let (orders, job) = (&Mutex::new(orders), &job);
        pool.in_place_scope(move |scope| {
            // The workers stop once either end that this closure owns is dropped.
            let (report, reports) = mpsc::channel();
            scope.spawn_broadcast(move |_, _| {
                let next = || orders.lock().ok()?.recv().ok();
                let mut kept = S::default();
                while let Some(number) = next() {
                    let result = catch_panic(|| job(&mut kept, number)).inspect_err(|_| kept = S::default());
                    if report.send((number, result)).is_err() {
                        break;
                    }
                }
            });
            let (mut unordered, mut early) = (numbers.clone(), BTreeMap::new());
            let mut order_more = |count| unordered.by_ref().take(count).for_each(|number| _ = order.send(number));
            order_more(threads * LEAD);
            for number in numbers {
                let result = loop {
                    if let Some(result) = early.remove(&number) {
                        break result;
                    }
                    early.extend([reports.recv().expect("the workers outlive the orders")]);
                    bar.inc(1);
                };
                take(number, result)?;
                order_more(1);
            }
            Ok(())
        })
    }

    /// Its threads and its bar, for a direct question.
    pub fn driver(&self) -> Result<impl Driver + use<>, Fault> {
        Ok(Threads { pool: self.pool(u64::MAX)?, bar: self.styled_bar(1000, "{bar:40} {percent}%") })
    }

    fn pool(&self, jobs: u64) -> Result<ThreadPool, Fault> {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let threads = threads.min(jobs.clamp(1, Self::MAX_THREADS as u64) as usize);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| Fault::new(format!("cannot start {threads} threads: {error}")))
    }

    pub(crate) fn bar(&self, games: u64) -> ProgressBar {
        self.styled_bar(games, "{bar:40} {human_pos}/{human_len} games, {eta} left")
    }

    fn styled_bar(&self, count: u64, template: &str) -> ProgressBar {
        if !self.progress {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template(template);
        ProgressBar::new(count).with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear)
    }
}

struct Threads {
    pool: ThreadPool,
    bar: ProgressBar,
}

impl Driver for Threads {
    fn spread(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.pool.install(|| (0..count).into_par_iter().with_max_len(1).for_each(job));
    }

    fn progress(&self, done: f32) -> Result<(), Fault> {
        self.bar.set_position((1000.0 * done) as u64);
        Ok(())
    }
}

thread_local! {
    /// While a job runs: the place of its panic, or an empty text.
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs a job, and turns its panic into a value, which is not printed.
pub fn catch_panic<T>(job: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let note = |place: &mut String| *place = info.location().map(|at| format!(" ({at})")).unwrap_or_default();
            if PLACE.with_borrow_mut(|place| place.as_mut().map(note)).is_none() {
                earlier(info);
            }
        }));
    });
    PLACE.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(job));
    let place = PLACE.take().unwrap_or_default();
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Panic(format!("{}{place}", text.unwrap_or("a panic with no message")))
    })
}
