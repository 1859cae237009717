//! The native module of the Python package. `crowntick/_native.pyi` describes it.

mod actions;
mod arguments;
mod batch;
mod battle;
mod crew;
mod demonstrations;
mod engine;
mod episode;
mod episodes;
mod kinds;
mod live;
mod observation;
mod picture;
mod plain;
mod reward;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("OBSERVATION_VERSION", observation::VERSION)?;
    module.add("ACTIONS", actions::COUNT)?;
    module.add("KINDS", kinds::COUNT)?;
    module.add("BOARD_CHANNELS", PyTuple::new(py, observation::CHANNELS)?)?;
    module.add("UNIT_FEATURES", PyTuple::new(py, observation::FEATURES)?)?;
    module.add("REWARD_TERMS", PyTuple::new(py, reward::TERMS)?)?;
    module.add("Refused", py.get_type::<arguments::Refused>())?;
    module.add_class::<battle::PyBattle>()?;
    module.add_class::<engine::PyEngine>()?;
    module.add_class::<episodes::Episodes>()?;
    module.add_function(wrap_pyfunction!(battle::unpickle, module)?)?;
    module.add_function(wrap_pyfunction!(engine::decks, module)?)?;
    module.add_function(wrap_pyfunction!(kinds::kind_id, module)?)?;
    module.add_function(wrap_pyfunction!(observation::layout, module)?)?;
    module.add_class::<live::Publisher>()?;
    module.add_class::<batch::Job>()?;
    module.add_function(wrap_pyfunction!(batch::conduct, module)?)?;
    Ok(())
}
