//! The engine under a user's rules and mods, and its cards and arena as data.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::LazyLock;

use crowntick::batch::load_decks;
use crowntick::prelude::*;
use crowntick_observe::kinds;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::arguments::raise;
use crate::plain::to_python;

pub static BUILT_IN: LazyLock<Engine> = LazyLock::new(Engine::new);

/// The rules and the cards, under a season, presets, data mods and overrides such as `"elixir.start=7"`.
#[pyclass(frozen, name = "Engine", module = "crowntick._native")]
pub struct PyEngine(pub Engine);

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (rules=None, mods=None, overrides=None, season=None))]
    pub fn new(
        py: Python,
        rules: Option<&Bound<PyAny>>,
        mods: Option<&Bound<PyAny>>,
        overrides: Option<Vec<String>>,
        season: Option<&str>,
    ) -> PyResult<Self> {
        if rules.is_none() && mods.is_none() && overrides.is_none() {
            return season
                .map_or_else(|| Ok(BUILT_IN.clone()), |it| BUILT_IN.for_season(it.trim()))
                .map(Self)
                .map_err(raise);
        }
        let presets = rules.map(|rules| rules.extract::<String>().map(|one| vec![one]).or_else(|_| rules.extract()));
        let paths = mods.map(|mods| mods.extract::<PathBuf>().map(|path| vec![path]).or_else(|_| mods.extract()));
        let builder = Engine::builder().game(crowntick_royale::ROYALE);
        let builder = season.into_iter().fold(builder, |builder, season| builder.season(season));
        let builder = presets.transpose()?.iter().flatten().fold(builder, |builder, preset| builder.rules(preset));
        let builder = paths.transpose()?.iter().flatten().fold(builder, |builder, path| builder.mod_file(path));
        let builder = overrides.iter().flatten().fold(builder, |builder, assignment| builder.set(assignment));
        let engine = py.detach(|| builder.build()).map_err(raise)?;
        for warning in engine.warnings() {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning.to_string())?, 1)?;
        }
        Ok(Self(engine))
    }

    /// Every card that a deck can hold.
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let entry = |(definition, card): (&Definition, &crowntick::Card)| {
            json!({
                "name": definition.name(),
                "id": card.id,
                "kind_id": kinds::id(definition.name()),
                "cost": card.cost,
                "kind": card.kind,
                "rarity": card.rarity,
                "form_of": card.form.map(crowntick::Form::base),
                "stats": crowntick_battle::describe::stats(&self.0, definition.name(), 11).ok(),
                "source": definition.source().to_string(),
            })
        };
        to_python(py, &self.0.cards().map(entry).collect::<Value>())
    }

    /// The kind of every card and unit, by name.
    fn kinds(&self) -> Vec<(&'static str, i16)> {
        self.0.library().data().names().into_iter().map(|name| (name.as_str(), kinds::id(name))).collect()
    }

    /// The terrain and the towers.
    fn arena<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let battle = Battle::new(&self.0, &Scenario::between_bots()).map_err(raise)?;
        let board = battle.board();
        let arena =
            json!({"size": board.size(), "cell": board.cell, "rows": board.rows, "towers": battle.frame().units});
        to_python(py, &arena)
    }

    /// The names of the built-in bots.
    fn bots(&self) -> Vec<&'static str> {
        self.0.bot_names().map(Name::as_str).collect()
    }
}

/// The names of the seasons, oldest first.
#[pyfunction]
pub fn seasons() -> Vec<&'static str> {
    Engine::seasons().map(Name::as_str).collect()
}

/// The decks of a file, or the built-in ones, by name.
#[pyfunction]
#[pyo3(signature = (file=None))]
pub fn decks(py: Python, file: Option<PathBuf>) -> PyResult<Bound<PyAny>> {
    let Some(file) = file else { return to_python(py, &Deck::builtin()) };
    let decks = BUILT_IN.for_season("latest").and_then(|engine| load_decks(&engine, file, None)).map_err(raise)?;
    to_python(py, &Value::from_iter(decks.into_iter().map(|(name, deck)| (name, json!(deck)))))
}
