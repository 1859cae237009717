//! The direct answers. `crowntick/_answers.py` puts each question, as JSON.

use std::path::PathBuf;
use std::sync::OnceLock;

use crowntick::answers::{Answer, Branch, Chart, Counter, Driver, Duel, Review};
use crowntick::batch::Runner;
use crowntick::prelude::*;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::arguments::{self, raise, within};
use crate::battle::PyBattle;
use crate::engine::PyEngine;
use crate::panics::guarded;

/// An answer, with its figures as JSON.
#[pyclass(frozen, module = "crowntick._native")]
pub struct Found {
    #[pyo3(get)]
    json: String,
    answer: Box<dyn Answer + Send + Sync>,
}

#[pymethods]
impl Found {
    fn text(&self) -> String {
        self.answer.report().to_string()
    }

    fn html(&self, py: Python) -> PyResult<String> {
        py.detach(|| self.answer.report().to_html()).map_err(raise)
    }

    fn scenario(&self) -> Option<String> {
        self.answer.scenario().map(Scenario::to_ron)
    }

    fn csv(&self) -> Option<String> {
        self.answer.to_csv()
    }

    fn save_picture(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.answer.save_picture(&path)).map_err(raise)
    }
}

fn found(answer: Result<impl Answer + Serialize + Send + Sync + 'static, Fault>) -> Result<Found, Fault> {
    answer.map(|answer| Found { json: serde_json::json!(answer).to_string(), answer: Box::new(answer) })
}

fn read<T: DeserializeOwned>(question: &serde_json::Value) -> Result<T, Fault> {
    T::deserialize(question).map_err(Fault::new)
}

/// Threads that Ctrl-C stops.
struct Interruptible<D> {
    threads: D,
    /// Takes the exception around the code that knows only faults.
    raised: OnceLock<PyErr>,
}

impl<D: Driver> Driver for Interruptible<D> {
    fn spread(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.threads.spread(count, job);
    }

    fn progress(&self, _: f32) -> Result<(), Fault> {
        Python::attach(|py| py.check_signals())
            .map_err(|error| self.raised.set(error))
            .map_err(|_| Fault::new("stopped"))
    }
}

/// Answers one kind of question. `about` is the `Battle`, or the scenario's text or path, of a question about a match.
#[pyfunction]
pub fn ask(
    py: Python,
    kind: &str,
    question: &str,
    engine: &PyEngine,
    about: &Bound<PyAny>,
    threads: i128,
) -> PyResult<Found> {
    let (engine, mut question) = (&engine.0, serde_json::from_str::<serde_json::Value>(question).map_err(raise)?);
    let since = question.as_object_mut().and_then(|fields| fields.remove("since"));
    let battle = match (about.cast::<PyBattle>(), arguments::scenario_text(about)) {
        _ if about.is_none() => Err(Fault::new("the question needs a battle")),
        (Ok(battle), _) => Ok(battle.try_borrow()?.inner().fork()),
        (_, Some(text)) => Scenario::from_ron(&text).and_then(|scenario| Battle::new(engine, &scenario)),
        _ => Battle::open(engine, about.extract::<PathBuf>()?),
    };
    let runner = Runner::new().threads(within("threads", threads, 0..=Runner::MAX_THREADS)?);
    let answer = || {
        let driver = Interruptible { threads: runner.driver().map_err(raise)?, raised: OnceLock::new() };
        let answer = || match kind {
            "duel" => found(read::<Duel>(&question)?.ask(engine, &driver)),
            "chart" => found(read::<Chart>(&question)?.ask(engine, &driver)),
            "changes" => {
                found(read::<Chart>(&question)?.changes(engine, since.as_ref().and_then(|it| it.as_str()), &driver))
            }
            "counter" => found(read::<Counter>(&question)?.ask(&battle?, &driver)),
            "branch" => found(read::<Branch>(&question)?.ask(&battle?, &driver)),
            _ => found(read::<Review>(&question)?.ask(&battle?, &driver)),
        };
        answer().map_err(|fault| driver.raised.into_inner().unwrap_or_else(|| raise(fault)))
    };
    guarded(0, || py.detach(answer))
}

/// The tick of a time such as `1:20`.
#[pyfunction]
pub fn tick_of(time: &Bound<PyAny>) -> PyResult<u32> {
    arguments::ticks("time", time)
}
