//! The publisher that `crowntick view --attach` watches.

use std::sync::Arc;

use crowntick::live::{self, Address};
use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyTuple};

use crate::arguments::{raise, within};
use crate::battle::PyBattle;

/// Offers a run's battle and its numbers to `crowntick view --attach`. It never makes the run wait.
///
/// The address is a port on loopback, or `HOST:PORT`. Port 0 picks a free one.
#[pyclass(frozen, module = "crowntick.live")]
pub struct Publisher(Arc<live::Publisher>);

impl Publisher {
    pub fn shared(&self) -> Arc<live::Publisher> {
        self.0.clone()
    }
}

#[pymethods]
impl Publisher {
    #[new]
    #[pyo3(signature = (address=None, title=""))]
    fn new(py: Python, address: Option<&Bound<PyAny>>, title: &str) -> PyResult<Self> {
        let text = address.map_or(Address::DEFAULT.to_owned(), ToString::to_string);
        let address = py.detach(|| text.parse()).map_err(raise)?;
        let bound = live::Publisher::bind(&address, title).map_err(|error| match error.kind() {
            std::io::ErrorKind::InvalidInput => raise(error),
            _ => PyOSError::new_err(error.to_string()),
        })?;
        Ok(Self(Arc::new(bound)))
    }

    /// Where it listens, as `--attach` takes it.
    #[getter]
    fn address(&self) -> String {
        self.0.address().to_string()
    }

    /// How many viewers are attached.
    #[getter]
    fn viewers(&self) -> usize {
        self.0.viewers()
    }

    /// Adds a value to the curve of each name, at a step or else at the count of calls.
    #[pyo3(signature = (numbers, step=None))]
    fn publish(&self, numbers: &Bound<PyMapping>, step: Option<i128>) -> PyResult<()> {
        let step = step.map(|step| within("step", step, 0..=u64::MAX)).transpose()?;
        let read = |item: Bound<PyAny>| {
            let wrong = |_| PyTypeError::new_err(format!("expected a name and one number, not {item:?}"));
            item.extract::<(String, f64)>().map_err(wrong)
        };
        let numbers = numbers.items()?.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        self.0.publish(numbers.iter().map(|(name, value)| (&**name, *value)), step).map_err(raise)
    }

    /// Offers a battle as it stands. An environment with `publish=` does this by itself.
    fn show(&self, battle: PyRef<PyBattle>) {
        self.0.show(battle.inner());
    }

    /// Tells the viewers that the run has ended, and frees the port.
    fn close(&self, py: Python) {
        py.detach(|| self.0.close());
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python, _exception: &Bound<PyTuple>) {
        self.close(py);
    }

    /// Gymnasium copies an environment's options, and the copy must reach the same viewers.
    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("a Publisher cannot go to another process: make one there, on a port of its own"))
    }

    fn __repr__(&self) -> String {
        format!("Publisher('{}')", self.0.address())
    }
}
