//! The two ends of a study on a cluster: the command that hands out its games, and the job that a worker opens.

use std::ffi::OsString;
use std::ops::Range;
use std::sync::mpsc::{self, Sender};

use crowntick::batch::{Runner, Study, Workers};
use crowntick::prelude::*;
use pyo3::prelude::*;

use crate::arguments::raise;
use crate::engine::BUILT_IN;

/// A study, opened from the text that `conduct` hands out.
#[pyclass(frozen, module = "crowntick._native")]
pub struct Job(Study);

#[pymethods]
impl Job {
    #[new]
    fn new(py: Python, text: &str) -> PyResult<Self> {
        py.detach(|| Study::from_job(&BUILT_IN, text)).map(Self).map_err(raise)
    }

    /// Plays a stretch of its games on one thread, and gives a line for each.
    fn play(&self, py: Python, start: u64, stop: u64) -> PyResult<String> {
        py.detach(|| self.0.lines(&Runner::new().threads(1), start..stop)).map_err(raise)
    }
}

struct Callback {
    play: Py<PyAny>,
    /// Takes an exception, such as Ctrl-C's, around the code that knows only faults.
    raised: Sender<PyErr>,
}

impl Workers for Callback {
    fn play(&self, job: &str, games: Range<u64>, take: &mut dyn FnMut(&str) -> Result<(), Fault>) -> Result<(), Fault> {
        let done = Python::attach(|py| {
            let mut stretches = self.play.bind(py).call1((job, games.start, games.end))?.try_iter()?;
            stretches.try_for_each(|lines| take(&lines?.extract::<String>()?).map_err(raise))
        });
        done.map_err(|error| self.raised.send(error)).map_err(|_| Fault::new("the workers failed"))
    }
}

/// Runs a command of the batch family, with `play(job, start, stop)` to yield the lines of its games in order. Gives what
/// it prints, and whether every game ended.
#[pyfunction]
pub fn conduct(py: Python, arguments: Vec<OsString>, play: Py<PyAny>) -> PyResult<(String, bool)> {
    let ((raised, exception), mut out) = (mpsc::channel(), Vec::new());
    let done = py.detach(|| Cli::new().run_on(Callback { play, raised }, arguments, &mut out));
    let is_whole = done.map_err(|fault| exception.try_recv().unwrap_or_else(|_| raise(fault)))?;
    Ok((String::from_utf8_lossy(&out).into_owned(), is_whole))
}
