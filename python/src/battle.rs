//! `crowntick.Battle`.

use std::path::PathBuf;

use crowntick::Snapshot;
use crowntick::prelude::*;
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::actions::{self, Advisers, COLUMNS, ROWS, TILES};
use crate::arguments::{self, patiently, raise, refuse, within};
use crate::engine::{BUILT_IN, PyEngine};
use crate::observation::{self, Observer};
use crate::plain::to_python;
use crate::{demonstrations, picture};

/// One match. Teams are "Blue" and "Red", and points are millitiles, with Blue's back edge at y = 0.
#[pyclass(name = "Battle", module = "crowntick")]
pub struct PyBattle {
    battle: Battle,
    /// Those of the last call that ran ticks, each with the frame in which it shows.
    events: Vec<Dated>,
    observer: Observer,
    advisers: Advisers,
}

#[derive(Clone, Serialize)]
struct Dated {
    tick: u32,
    #[serde(flatten)]
    event: BattleEvent,
}

impl PyBattle {
    pub fn of(battle: Battle) -> Self {
        Self { battle, events: Vec::new(), observer: Observer::default(), advisers: Advisers::default() }
    }

    pub fn inner(&self) -> &Battle {
        &self.battle
    }

    /// A card's name. A real card that is not in the battle is left for the rules to refuse.
    fn card(&self, name: &str) -> PyResult<Name> {
        let name = Name::new(name);
        self.battle.engine().card_called(name).or_else(|_| BUILT_IN.card_called(name)).or_else(|fault| {
            // A unit's name is no mistake in spelling, and the rules have a refusal for it.
            self.battle.engine().library().definition(name).map(|unit| unit.name()).map_err(|_| raise(fault))
        })
    }

    fn action(&self, card: &str, at: Option<(i128, i128)>) -> PyResult<Action> {
        let card = self.card(card)?;
        at.map_or(Ok(Action::Ability { card }), |at| Ok(Action::Play { card, at: arguments::point(at)? }))
    }

    fn give(&mut self, py: Python, team: &str, action: Action) -> PyResult<()> {
        let team = arguments::team(team)?;
        let given = actions::check(&self.battle, team, action).and_then(|()| self.battle.act(team, action));
        given.map_err(|refusal| refuse(py, format!("{team}'s {}", action.card()), refusal))
    }
}

#[pymethods]
impl PyBattle {
    #[new]
    #[pyo3(signature = (
        blue=None, red=None, *, seed=None, blue_bot=None, red_bot=None, scenario=None, delay=None, rules=None,
        mods=None, overrides=None,
    ))]
    fn new(
        py: Python,
        blue: Option<&Bound<PyAny>>,
        red: Option<&Bound<PyAny>>,
        seed: Option<i128>,
        blue_bot: Option<&str>,
        red_bot: Option<&str>,
        scenario: Option<&Bound<PyAny>>,
        delay: Option<i128>,
        rules: Option<&str>,
        mods: Option<&Bound<PyAny>>,
        overrides: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let engine = PyEngine::new(py, rules, mods, overrides)?.0;
        let mut scenario = scenario.map(arguments::scenario).transpose()?.unwrap_or_else(|| {
            let mut scenario = Scenario::between_bots();
            (scenario.blue.bot, scenario.red.bot) = (None, None);
            scenario
        });
        for (side, deck, bot) in [(&mut scenario.blue, blue, blue_bot), (&mut scenario.red, red, red_bot)] {
            if let Some(deck) = deck {
                side.deck = arguments::deck(deck)?;
            }
            side.bot = bot.map(Name::new).or(side.bot);
        }
        scenario.seed = seed.map_or(Ok(scenario.seed), arguments::seed)?;
        arguments::set_delay(&mut scenario, delay)?;
        py.detach(|| Battle::new(&engine, &scenario)).map(Self::of).map_err(raise)
    }

    /// The battle at the first frame of a snapshot, a replay or a scenario.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        let battle = py.detach(|| Battle::open(&BUILT_IN, &path)).map_err(raise)?;
        battle.setup().scenario().ok_or_else(|| raise(format!("{}: this is a raid, not a match", path.display())))?;
        Ok(Self::of(battle))
    }

    /// The ticks finished.
    #[getter]
    fn tick(&self) -> u32 {
        self.battle.tick()
    }

    /// Whether the match has ended, or has reached its scenario's last tick.
    #[getter]
    fn finished(&self) -> bool {
        self.battle.is_finished()
    }

    /// "Blue" or "Red", or None while it runs and after a draw.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.battle.outcome().winner.map(|team| team.to_string())
    }

    /// Blue's crowns, and Red's.
    #[getter]
    fn crowns(&self) -> (i32, i32) {
        self.battle.outcome().score.into()
    }

    /// Starts again, with another seed if one is given.
    #[pyo3(signature = (seed=None))]
    fn reset(&mut self, seed: Option<i128>) -> PyResult<()> {
        let mut scenario = self.battle.scenario().clone();
        scenario.seed = seed.map_or(Ok(scenario.seed), arguments::seed)?;
        (self.events, self.advisers) = Default::default();
        self.battle.reset(&scenario).map_err(raise)
    }

    /// Runs some ticks. Returns whether the battle goes on.
    #[pyo3(signature = (ticks=1))]
    fn step(&mut self, py: Python, ticks: i128) -> PyResult<bool> {
        let last = self.battle.tick().saturating_add(within("ticks", ticks, 0..=u32::MAX)?);
        let Self { battle, events, .. } = self;
        events.clear();
        patiently(py, || {
            let stepped = battle.tick() < last && battle.step();
            if stepped {
                events.extend(battle.events().iter().map(|event| Dated { tick: battle.tick(), event: event.clone() }));
            }
            stepped
        })?;
        battle.fault().map_or(Ok(!battle.is_finished()), |fault| Err(raise(fault)))
    }

    /// Runs to the end.
    fn finish(&mut self, py: Python) -> PyResult<()> {
        self.step(py, Scenario::MAX_TICKS.into()).map(drop)
    }

    /// Plays a card on a point, or raises `Refused`.
    fn play(&mut self, py: Python, team: &str, card: &str, at: [i128; 2]) -> PyResult<()> {
        self.give(py, team, self.action(card, Some(at.into()))?)
    }

    /// Presses the ability of a card's unit, or raises `Refused`.
    fn press(&mut self, py: Python, team: &str, card: &str) -> PyResult<()> {
        self.give(py, team, self.action(card, None)?)
    }

    /// Gives an action of the environments, or raises `Refused`.
    fn act(&mut self, py: Python, team: &str, action: i128) -> PyResult<()> {
        let (team, number) = (arguments::team(team)?, within("action", action, 0..=actions::COUNT - 1)?);
        let given = actions::give(&mut self.battle, team, number);
        given.map_err(|refusal| refuse(py, format!("{team}'s action {number}"), refusal))
    }

    /// Why a play, or with no point a press, would be refused now. None if it would be accepted.
    #[pyo3(signature = (team, card, at=None))]
    fn check(&self, team: &str, card: &str, at: Option<[i128; 2]>) -> PyResult<Option<&'static str>> {
        let action = self.action(card, at.map(Into::into))?;
        Ok(actions::check(&self.battle, arguments::team(team)?, action).err().map(Refusal::code))
    }

    /// Where a card of the battle may go, whatever the hand and the elixir: `[y // 1000, x // 1000]`.
    fn legal_tiles<'py>(&self, py: Python<'py>, team: &str, card: &str) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let card = self.card(card)?;
        let in_battle = self.battle.world().resource::<Catalogue>().get(card);
        in_battle.ok_or_else(|| raise(format!("`{card}` is in neither deck")))?;
        let legal = self.battle.legal_tiles(arguments::team(team)?, card);
        let tiles = (0..TILES).map(|tile| legal.allows(tile % COLUMNS, tile / COLUMNS));
        PyArray1::from_iter(py, tiles).reshape([ROWS, COLUMNS])
    }

    /// What a side sees, as the environments give it.
    fn observe<'py>(&mut self, py: Python<'py>, team: &str) -> PyResult<Bound<'py, PyDict>> {
        observation::stack(py, &[&self.observer.observation(&self.battle, arguments::team(team)?)], &[])
    }

    /// The action that a built-in bot would take for a side on this tick.
    fn bot_action(&mut self, py: Python, team: &str, bot: &str) -> PyResult<usize> {
        let team = arguments::team(team)?;
        let mask = self.observer.observation(&self.battle, team).action_mask;
        py.detach(|| self.advisers.ask(&self.battle, team, Name::new(bot), &mask)).map_err(raise)
    }

    /// The whole battle as plain data, like a line of a trace. It shows both hands.
    fn frame<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.battle.frame())
    }

    /// What happened during the last call of `step` or `finish`.
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.events)
    }

    /// The scenario's commands that have been refused.
    fn refused<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.battle.refused())
    }

    /// A hash of the whole state, as the command line prints it.
    fn hash(&self) -> String {
        format!("{:016x}", self.battle.hash())
    }

    /// A copy that plays on by itself. To fork many times, keep one and use `fork_into`.
    fn fork(&self, py: Python) -> Self {
        Self { events: self.events.clone(), ..Self::of(py.detach(|| self.battle.fork())) }
    }

    /// Overwrites another battle with this one, which is much faster than a new fork.
    fn fork_into(&self, other: &Bound<Self>) -> PyResult<()> {
        let other = &mut *other.try_borrow_mut().map_err(|_| raise("a battle cannot be forked into itself"))?;
        if !std::ptr::eq(self.battle.engine().library(), other.battle.engine().library()) {
            other.observer = Observer::default();
        }
        self.battle.fork_into(&mut other.battle);
        (other.events, other.advisers) = (self.events.clone(), Advisers::default());
        Ok(())
    }

    /// Writes a snapshot.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.battle.save().save(path)).map_err(raise)
    }

    /// Writes the replay of the battle so far.
    fn save_replay(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.battle.replay().save(path)).map_err(raise)
    }

    /// The battle from a side's end, as RGB, at `scale` pixels to a tile.
    #[pyo3(signature = (team="Blue", scale=16.0))]
    fn picture<'py>(&self, py: Python<'py>, team: &str, scale: f32) -> PyResult<Bound<'py, PyArray3<u8>>> {
        picture::rgb(py, &picture::take(py, &self.battle, arguments::team(team)?, scale)?)
    }

    /// The picture as the bytes of a PNG file.
    #[pyo3(signature = (team="Blue", scale=16.0))]
    fn png<'py>(&self, py: Python<'py>, team: &str, scale: f32) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &picture::take(py, &self.battle, arguments::team(team)?, scale)?.to_png()))
    }

    /// Plays the battle so far again, and gives what Blue and what Red saw and did at each step.
    #[pyo3(signature = (ticks_per_step=10))]
    fn demonstrations<'py>(
        &self,
        py: Python<'py>,
        ticks_per_step: i128,
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyDict>)> {
        demonstrations::of(py, &self.battle, arguments::ticks_per_step(ticks_per_step)?).map(Into::into)
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        self.png(py, "Blue", picture::SCALE)
    }

    fn __repr__(&self) -> String {
        format!("<Battle at tick {}, crowns {:?}>", self.tick(), self.crowns())
    }

    fn __copy__(&self, py: Python) -> Self {
        self.fork(py)
    }

    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> Self {
        self.fork(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("crowntick._native")?.getattr("unpickle")?, (self.battle.save().to_json(),)))
    }
}

/// The battle of a snapshot's text. Pickles name this function.
#[pyfunction]
pub fn unpickle(snapshot: &str) -> PyResult<PyBattle> {
    Snapshot::from_json(snapshot).and_then(|it| Battle::load(&BUILT_IN, &it)).map(PyBattle::of).map_err(raise)
}
