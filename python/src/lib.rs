//! The native module of the Python package. `crowntick/_native.pyi` describes it.

mod actions;
mod answers;
mod arguments;
mod arrays;
mod batch;
mod battle;
mod command;
mod crew;
mod demonstrations;
mod engine;
mod episode;
mod episodes;
mod events;
mod facts;
mod kinds;
mod learned;
mod live;
mod panics;
mod particulars;
mod picture;
mod plain;
mod plan;
mod pool;
mod reward;
mod start;

use crowntick_observe::{CHANNELS, Version};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    let (py, columns) = (module.py(), PyDict::new(module.py()));
    for (key, names) in crowntick_observe::columns() {
        columns.set_item(key, PyTuple::new(py, names)?)?;
    }
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("OBSERVATION_VERSION", Version::One as u8)?;
    module.add("ACTIONS", crowntick_observe::actions::COUNT)?;
    module.add("KINDS", crowntick_observe::kinds::COUNT)?;
    module.add("BOARD_CHANNELS", PyTuple::new(py, CHANNELS)?)?;
    module.add("UNIT_FEATURES", columns.get_item("units")?)?;
    module.add("COLUMNS", columns)?;
    module.add("REWARD_TERMS", PyTuple::new(py, reward::TERMS)?)?;
    module.add("SIGHT", learned::layout(py)?)?;
    module.add("Refused", py.get_type::<arguments::Refused>())?;
    module.add("EngineError", py.get_type::<panics::EngineError>())?;
    module.add_class::<answers::Found>()?;
    module.add_class::<batch::Job>()?;
    module.add_class::<battle::PyBattle>()?;
    module.add_class::<engine::PyEngine>()?;
    module.add_class::<episodes::Episodes>()?;
    module.add_class::<live::Publisher>()?;
    module.add_class::<plan::Plan>()?;
    module.add_class::<pool::Decks>()?;
    module.add_class::<start::Start>()?;
    module.add_function(wrap_pyfunction!(answers::ask, module)?)?;
    module.add_function(wrap_pyfunction!(answers::tick_of, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::layout, module)?)?;
    module.add_function(wrap_pyfunction!(batch::conduct, module)?)?;
    module.add_function(wrap_pyfunction!(battle::doomed_battle, module)?)?;
    module.add_function(wrap_pyfunction!(battle::unpickle, module)?)?;
    module.add_function(wrap_pyfunction!(command::command_line, module)?)?;
    module.add_function(wrap_pyfunction!(engine::decks, module)?)?;
    module.add_function(wrap_pyfunction!(engine::seasons, module)?)?;
    module.add_function(wrap_pyfunction!(kinds::kind_id, module)?)?;
    module.add_function(wrap_pyfunction!(kinds::kind_name, module)?)?;
    module.add_function(wrap_pyfunction!(learned::opinion, module)?)?;
    module.add_function(wrap_pyfunction!(learned::pack_bot, module)?)?;
    module.add_function(wrap_pyfunction!(learned::sights, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::adjust, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::battle_on, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::periods, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::sheet, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::snapshot, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::landing, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::legal_tap, module)?)?;
    module.add_function(wrap_pyfunction!(particulars::particulars, module)?)?;
    Ok(())
}
