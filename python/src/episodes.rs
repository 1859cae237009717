//! Battles that step together on threads: the native half of every environment.

use std::path::PathBuf;
use std::sync::Arc;

use crowntick::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, patiently, raise, within};
use crate::battle::PyBattle;
use crate::crew::Crew;
use crate::engine::PyEngine;
use crate::episode::{Episode, Row, Seating, Settings};
use crate::live::Publisher;
use crate::{actions, observation, picture};

const MAX_BATTLES: usize = 16_384;
const MAX_THREADS: usize = 1024;

/// The observations, and all else that a step gives.
type Report<'py> = (Bound<'py, PyDict>, Bound<'py, PyDict>);

/// Battles that step together. Each has one row in every array, or two if `opponents` is `None`.
#[pyclass(module = "crowntick._native")]
pub struct Episodes {
    settings: Settings,
    episodes: Vec<Episode>,
    crew: Crew,
    /// Is shown the first battle after each reset and step.
    publisher: Option<Arc<crowntick::live::Publisher>>,
}

fn seating(name: &str) -> PyResult<Seating> {
    match name.to_lowercase().as_str() {
        "blue" => Ok(Seating::Fixed(Team::Blue)),
        "red" => Ok(Seating::Fixed(Team::Red)),
        "alternate" => Ok(Seating::Alternate),
        "random" => Ok(Seating::Random),
        _ => Err(raise(Fault::unknown("seat", name, ["blue", "red", "alternate", "random"]))),
    }
}

#[pymethods]
impl Episodes {
    #[new]
    #[pyo3(signature = (
        engine, *, battles, threads, scenario, decks, opponents, seat, ticks_per_step, delay, replays, publish
    ))]
    fn new(
        py: Python,
        engine: &PyEngine,
        battles: i128,
        threads: i128,
        scenario: Option<&Bound<PyAny>>,
        decks: [Vec<Bound<PyAny>>; 2],
        opponents: Option<Vec<String>>,
        seat: &str,
        ticks_per_step: i128,
        delay: Option<i128>,
        replays: Option<PathBuf>,
        publish: Option<PyRef<Publisher>>,
    ) -> PyResult<Self> {
        let battles = within("the number of battles", battles, 1..=MAX_BATTLES)?;
        let threads = within("threads", threads, 1..=MAX_THREADS)?.min(battles);
        let mut scenario = scenario.map_or_else(|| Ok(Scenario::between_bots()), arguments::scenario)?;
        arguments::set_delay(&mut scenario, delay)?;
        // Short names and ids are looked up once here, and not at every reset.
        let named = |deck: Deck| Deck::new(deck.cards().iter().map(|&it| engine.0.card_called(it).unwrap_or(it)));
        let [own, other] =
            decks.map(|decks| decks.iter().map(|it| arguments::deck(it).map(named)).collect::<PyResult<_>>());
        let settings = Settings {
            scenario,
            decks: [own?, other?],
            bots: opponents.iter().flatten().map(|bot| Name::new(bot)).collect(),
            driven: if opponents.is_some() { 1 } else { 2 },
            seating: seating(seat)?,
            ticks_per_step: arguments::ticks_per_step(ticks_per_step)?,
            replays,
        };

        let first = settings.samples().next().expect("there is always a sample");
        let mut trial = Battle::new(&engine.0, &first).map_err(raise)?;
        for scenario in settings.samples() {
            trial.reset(&scenario).map_err(raise)?;
            py.check_signals()?;
        }
        settings.replays.iter().try_for_each(|folder| {
            std::fs::create_dir_all(folder).map_err(|error| raise(format!("{}: {error}", folder.display())))
        })?;
        let mut episodes = Vec::with_capacity(battles);
        patiently(py, || {
            episodes.push(Episode::new(trial.fork(), episodes.len()));
            episodes.len() < battles
        })?;
        let publisher = publish.map(|publisher| publisher.shared());
        Ok(Self { settings, episodes, crew: Crew::new(threads).map_err(raise)?, publisher })
    }

    /// Starts a new episode in the chosen battles.
    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<Option<i128>>, chosen: Vec<bool>) -> PyResult<Report<'py>> {
        let seeds =
            seeds.into_iter().map(|seed| seed.map(arguments::seed).transpose()).collect::<PyResult<Vec<_>>>()?;
        if [seeds.len(), chosen.len()] != [self.episodes.len(); 2] {
            return Err(raise(format!("{} battles need a seed each, and got {}", self.episodes.len(), seeds.len())));
        }
        self.each(py, |settings, index, episode| match chosen[index] {
            true => episode.start(settings, seeds[index]),
            false => Ok(()),
        })?;
        self.report(py)
    }

    /// Steps every battle. With `restart`, one that has ended starts its next episode instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<i64>, restart: bool) -> PyResult<Report<'py>> {
        self.check_started()?;
        let (actions, driven) = (actions.as_array(), self.settings.driven);
        if actions.len() != self.episodes.len() * driven {
            return Err(raise(format!("expected {} actions, and got {}", self.episodes.len() * driven, actions.len())));
        } else if !restart && self.episodes.iter().any(|episode| episode.ended) {
            return Err(PyRuntimeError::new_err("the episode has ended: call `reset` before the next `step`"));
        }
        let actions = actions.iter().map(|&action| within("action", action.into(), 0..=actions::COUNT - 1));
        let actions = actions.collect::<PyResult<Vec<_>>>()?;
        self.each(py, |settings, index, episode| match episode.ended {
            true => episode.start(settings, None),
            false => episode.step(settings, &actions[index * driven..]),
        })?;
        self.report(py)
    }

    /// The action that a built-in bot would take for each row on this tick.
    fn bot_actions<'py>(&mut self, py: Python<'py>, bot: &str) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.check_started()?;
        let bot = Name::new(bot);
        let advice = self.each(py, |_, _, episode| episode.advice(bot))?;
        Ok(PyArray1::from_iter(py, advice.into_iter().flatten().map(|action| action as i64)))
    }

    /// A copy of a row's battle.
    fn battle(&self, row: i128) -> PyResult<PyBattle> {
        Ok(PyBattle::of(self.find(row)?.0.battle.fork()))
    }

    /// A row's battle from its own end.
    fn picture<'py>(&self, py: Python<'py>, row: i128) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (episode, row) = self.find(row)?;
        picture::rgb(py, &picture::take(py, &episode.battle, row.team, picture::SCALE)?)
    }
}

impl Episodes {
    fn check_started(&self) -> PyResult<()> {
        let unstarted = self.episodes.iter().any(|episode| episode.rows.is_empty());
        if unstarted { Err(PyRuntimeError::new_err("no episode has started: call `reset` first")) } else { Ok(()) }
    }

    fn find(&self, row: i128) -> PyResult<(&Episode, &Row)> {
        self.check_started()?;
        let driven = self.settings.driven;
        let row = within("index", row, 0..=self.episodes.len() * driven - 1)?;
        let episode = &self.episodes[row / driven];
        Ok((episode, &episode.rows[row % driven]))
    }

    /// Works on every battle, without the GIL. A fault in one does not keep the others from their work.
    fn each<T: Send>(
        &mut self,
        py: Python,
        work: impl Fn(&Settings, usize, &mut Episode) -> Result<T, Fault> + Sync,
    ) -> PyResult<Vec<T>> {
        let Self { settings, episodes, crew, .. } = self;
        let results = py.detach(|| crew.map(episodes, |index, episode| work(settings, index, episode)));
        results.into_iter().collect::<Result<_, _>>().map_err(raise)
    }

    fn rows(&self) -> impl Iterator<Item = (&Episode, &Row)> {
        self.episodes.iter().flat_map(|episode| episode.rows.iter().map(move |row| (episode, row)))
    }

    fn column<'py, T: Element>(&self, py: Python<'py>, of: impl Fn(&Episode, &Row) -> T) -> Bound<'py, PyArray1<T>> {
        PyArray1::from_iter(py, self.rows().map(|(episode, row)| of(episode, row)))
    }

    fn table<'py, T: Element, const WIDTH: usize>(
        &self,
        py: Python<'py>,
        of: impl Fn(&Episode, &Row) -> [T; WIDTH],
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let values = PyArray1::from_iter(py, self.rows().flat_map(|(episode, row)| of(episode, row)));
        values.reshape([self.episodes.len() * self.settings.driven, WIDTH])
    }

    fn report<'py>(&self, py: Python<'py>) -> PyResult<Report<'py>> {
        self.check_started()?;
        if let Some(publisher) = &self.publisher {
            publisher.show(&self.episodes[0].battle);
        }
        let crowns = |episode: &Episode, row: &Row| {
            [row.team, row.team.enemy()].map(|team| i64::from(episode.battle.outcome().score[team.index()]))
        };
        let facts = PyDict::new(py);
        facts.set_item("terminated", self.column(py, |it, _| it.ended && it.battle.outcome().over))?;
        facts.set_item("truncated", self.column(py, |it, _| it.ended && !it.battle.outcome().over))?;
        facts.set_item("terms", self.table(py, |_, row| row.terms)?)?;
        facts.set_item("tick", self.column(py, |it, _| i64::from(it.battle.tick())))?;
        facts.set_item("seed", self.column(py, |it, _| it.seed))?;
        facts.set_item("seat", self.column(py, |_, row| row.team.index() as i64))?;
        facts.set_item("opponent", self.column(py, |it, _| it.opponent as i64))?;
        facts.set_item("refused", self.column(py, |_, row| row.refused))?;
        facts.set_item("crowns", self.table(py, crowns)?)?;
        let seen: Vec<_> = self.rows().map(|(_, row)| &row.observation).collect();
        Ok((observation::stack(py, &seen, &[seen.len()])?, facts))
    }
}
