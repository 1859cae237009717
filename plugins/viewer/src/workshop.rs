//! The window's side of the sandbox: what is picked from its shelf, what is dragged, and the search for an answer.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use crowntick_answers::{CounterAnswer, Driver, Goal};
use crowntick_battle::deck::check_level;
use crowntick_battle::prelude::*;
use crowntick_probe::Debugger;
use crowntick_sandbox::{Item, Question, Sandbox, Shelf, Thing};

pub(crate) struct Workshop {
    pub sandbox: Sandbox,
    pub shelf: Shelf,
    pub search: String,
    pub shows_cards: bool,
    /// What the search has found, with what it was for.
    pub found: (Option<(String, bool)>, Vec<Item>),
    pub wants_search_focus: bool,
    /// The side and the level of what is placed.
    pub team: Team,
    pub level: u8,
    pub top_level: u8,
    /// What a click on the board places. It stays picked.
    pub picked: Option<Item>,
    pub dragged: Option<Thing>,
    pub shows_counter: bool,
    pub goal: Goal,
    pub cards: u8,
    pub search_job: Option<Job>,
    pub answer: Option<CounterAnswer>,
    /// The defence that the board shows in full.
    pub chosen: usize,
    pub decks: [String; 2],
}

impl Workshop {
    pub fn new(sandbox: Sandbox) -> Self {
        let engine = sandbox.engine();
        Self {
            shelf: Shelf::of(engine),
            search: String::new(),
            shows_cards: true,
            found: Default::default(),
            wants_search_focus: false,
            team: Team::Blue,
            level: sandbox.settings().blue.level,
            top_level: (1..=u8::MAX).take_while(|&level| check_level(engine, level).is_ok()).count() as u8,
            picked: None,
            dragged: None,
            shows_counter: false,
            goal: Goal::default(),
            cards: 1,
            search_job: None,
            answer: None,
            chosen: 0,
            decks: Default::default(),
            sandbox,
        }
    }

    /// Lists the cards of the sandbox's engine afresh.
    pub fn restock(&mut self) {
        (self.shelf, self.found, self.picked) = (Shelf::of(self.sandbox.engine()), Default::default(), None);
        self.forget_answer();
    }

    /// Drops the answer and any search for one, since the moment that they were about is gone.
    pub fn forget_answer(&mut self) {
        (self.search_job, self.answer, self.chosen) = (None, None, 0);
    }

    /// Writes the scenario to a path, which is chosen now if there is none yet.
    pub fn save(&self, debugger: &Debugger, path: &mut Option<PathBuf>) -> Result<String, Fault> {
        let path = path.get_or_insert_with(|| first_free("sandbox"));
        self.sandbox.save(debugger, path).map(|()| format!("Saved {}", path.display()))
    }
}

/// The first name such as `replay-1.ron` that no file in the working folder has.
pub(crate) fn first_free(stem: &str) -> PathBuf {
    let mut paths = (1..).map(|number| PathBuf::from(format!("{stem}-{number}.ron")));
    paths.find(|path| !path.exists()).expect("numbers do not run out")
}

/// A search on threads of its own. Dropping it cancels it.
pub(crate) struct Job {
    pub team: Team,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<CounterAnswer, Fault>>>,
}

#[derive(Default)]
struct Progress {
    thousandths: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Job {
    pub fn start(question: Question) -> Self {
        let (team, progress) = (question.counter.team, Arc::<Progress>::default());
        let driver = progress.clone();
        Self { team, progress, thread: Some(thread::spawn(move || question.ask(&*driver))) }
    }

    /// How much is done, from 0 to 1.
    pub fn done(&self) -> f32 {
        self.progress.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    /// Its result, once it has one.
    pub fn poll(&mut self) -> Option<Result<CounterAnswer, Fault>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(Fault::new("the search failed: the terminal has the cause"))))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Driver for Progress {
    /// One core is left to the window.
    fn spread(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let (next, cores) = (AtomicUsize::new(0), thread::available_parallelism().map_or(1, usize::from));
        let numbers = || std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let work = || numbers().take_while(|&number| number < count).for_each(job);
        thread::scope(|scope| {
            (2..cores.min(count)).for_each(|_| _ = scope.spawn(work));
            work();
        });
    }

    fn progress(&self, done: f32) -> Result<(), Fault> {
        self.thousandths.store((done * 1000.0) as u32, Ordering::Relaxed);
        if self.is_cancelled.load(Ordering::Relaxed) { Err(Fault::new("cancelled")) } else { Ok(()) }
    }
}
