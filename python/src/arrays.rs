//! Observations as NumPy's arrays.

use crowntick::prelude::*;
use crowntick_observe::{Array, Observation, Observations, Observer, Values, Version, kinds};
use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::arguments;

/// Fills in what each of some sides sees of a battle.
pub fn observe<'a>(
    observer: &mut Observer<f32>,
    battle: &Battle,
    rows: impl IntoIterator<Item = (Team, Observation<'a, f32>)>,
) {
    observer.observe(battle.world(), battle.engine().library(), battle.is_finished(), rows);
}

pub fn shaped<T: Element>(py: Python, shape: Vec<usize>, values: Vec<T>) -> Bound<PyAny> {
    ArrayD::from_shape_vec(shape, values).expect("the batch is as long as the rows").into_pyarray(py).into_any()
}

/// A dict of arrays, whose leading dimensions are `batch`. The arrays take over the values without a copy.
pub fn to_dict<'py>(py: Python<'py>, seen: Observations<f32>, batch: &[usize]) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for Array { key, shape, values } in seen.into_arrays() {
        let shape = [batch, shape].concat();
        let array = match values {
            Values::Kinds(values) => shaped(py, shape, values),
            Values::Mask(values) => shaped(py, shape, values),
            Values::Planes(values) => shaped(py, shape, values),
            Values::Shares(values) | Values::Signed(values) => shaped(py, shape, values),
        };
        dict.set_item(PyString::intern(py, key), array)?;
    }
    Ok(dict)
}

/// The shape, dtype and bounds of each array of an observation.
#[pyfunction]
#[pyo3(signature = (version=1))]
pub fn layout(py: Python, version: i128) -> PyResult<Bound<PyDict>> {
    let dict = PyDict::new(py);
    for Array { key, shape, values } in Observations::<f32>::new(arguments::version(version)?, 0).into_arrays() {
        let (dtype, low, high) = match values {
            Values::Kinds(_) => (i16::get_dtype(py), 0, kinds::COUNT - 1),
            Values::Mask(_) => (i8::get_dtype(py), 0, 1),
            Values::Planes(_) => (u8::get_dtype(py), 0, u8::MAX.into()),
            Values::Shares(_) => (f32::get_dtype(py), 0, 1),
            Values::Signed(_) => (f32::get_dtype(py), -1, 1),
        };
        dict.set_item(key, (PyTuple::new(py, shape)?, dtype, low, high))?;
    }
    Ok(dict)
}

/// What one side sees, with no leading dimension.
pub fn single<'py>(
    py: Python<'py>,
    observer: &mut Observer<f32>,
    battle: &Battle,
    team: Team,
    version: Version,
) -> PyResult<Bound<'py, PyDict>> {
    let mut seen = Observations::new(version, 1);
    observe(observer, battle, seen.rows().map(|row| (team, row)));
    to_dict(py, seen, &[])
}
