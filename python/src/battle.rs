//! `crowntick.Battle`.

use std::path::PathBuf;

use crowntick::Snapshot;
use crowntick::prelude::*;
use crowntick_observe::Observer;
use crowntick_observe::actions::{COLUMNS, COUNT, ROWS, TILES};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::actions::{self, Advisers};
use crate::arguments::{self, patiently, raise, refuse, within};
use crate::engine::{BUILT_IN, PyEngine};
use crate::events::Chronicle;
use crate::panics::guarded;
use crate::plain::to_python;
use crate::{arrays, demonstrations, picture};

/// One match. Teams are "Blue" and "Red", and points are millitiles, with Blue's back edge at y = 0.
#[pyclass(name = "Battle", module = "crowntick")]
pub struct PyBattle {
    battle: Battle,
    /// Those of the last call that ran ticks.
    events: Chronicle,
    /// How many ticks that call ran.
    span: u32,
    observer: Observer<f32>,
    advisers: Advisers,
}

impl PyBattle {
    pub fn of(battle: Battle) -> Self {
        Self::after(battle, Chronicle::default(), 1)
    }

    /// A battle that has just run `span` ticks, with their events.
    pub fn after(battle: Battle, events: Chronicle, span: u32) -> Self {
        Self { battle, events, span, observer: Observer::default(), advisers: Advisers::default() }
    }

    pub fn inner(&self) -> &Battle {
        &self.battle
    }

    pub fn inner_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }

    pub fn check_replayable(battle: &Battle) -> PyResult<()> {
        let cause = "a battle that has been reseeded or dealt afresh cannot be played again: keep a snapshot instead";
        if battle.is_altered() { Err(raise(cause)) } else { Ok(()) }
    }

    fn seed(&self) -> u64 {
        self.battle.setup().seed()
    }

    /// A card's name. A real card that is not in the battle is left for the rules to refuse.
    fn card(&self, name: &str) -> PyResult<Name> {
        let name = Name::new(name);
        self.battle.engine().card_called(name).or_else(|_| BUILT_IN.card_called(name)).or_else(|fault| {
            // A unit's name is no mistake in spelling, and the rules have a refusal for it.
            self.battle.engine().library().definition(name).map(|unit| unit.name()).map_err(|_| raise(fault))
        })
    }

    fn action(&self, card: &str, at: Option<&Bound<PyAny>>) -> PyResult<Action> {
        let card = self.card(card)?;
        at.map_or(Ok(Action::Ability { card }), |at| Ok(Action::Play { card, at: arguments::place(at)? }))
    }

    fn give(&mut self, py: Python, team: &str, action: Action) -> PyResult<()> {
        let team = arguments::team(team)?;
        guarded(self.seed(), || {
            let given = actions::check(&self.battle, team, action).and_then(|()| self.battle.act(team, action));
            given.map_err(|refusal| refuse(py, format!("{team}'s {}", action.card()), refusal))
        })
    }
}

fn ticks_of(value: &Bound<PyAny>) -> PyResult<u32> {
    arguments::ticks("ticks", value)
}

#[pymethods]
impl PyBattle {
    #[new]
    #[pyo3(signature = (
        blue=None, red=None, *, seed=None, blue_bot=None, red_bot=None, scenario=None, delay=None, rules=None,
        mods=None, overrides=None, season=None, blue_tower_troop=None, red_tower_troop=None,
    ))]
    fn new(
        py: Python,
        blue: Option<&Bound<PyAny>>,
        red: Option<&Bound<PyAny>>,
        seed: Option<i128>,
        blue_bot: Option<&str>,
        red_bot: Option<&str>,
        scenario: Option<&Bound<PyAny>>,
        delay: Option<&Bound<PyAny>>,
        rules: Option<&Bound<PyAny>>,
        mods: Option<&Bound<PyAny>>,
        overrides: Option<Vec<String>>,
        season: Option<&str>,
        blue_tower_troop: Option<&str>,
        red_tower_troop: Option<&str>,
    ) -> PyResult<Self> {
        let engine = PyEngine::new(py, rules, mods, overrides, season)?.0;
        let mut scenario = scenario.map(arguments::scenario).transpose()?.unwrap_or_else(|| {
            let mut scenario = Scenario::between_bots();
            (scenario.blue.bot, scenario.red.bot) = (None, None);
            scenario
        });
        let given = [(blue, blue_bot, blue_tower_troop), (red, red_bot, red_tower_troop)];
        for (side, (deck, bot, troop)) in [&mut scenario.blue, &mut scenario.red].into_iter().zip(given) {
            if let Some(deck) = deck {
                side.replace_deck(arguments::deck(deck)?);
            }
            side.bot = bot.map(Name::new).or(side.bot);
            side.tower_troop = troop.map(Name::new).or(side.tower_troop);
            side.delay = delay.map_or(Ok(side.delay), |it| arguments::delay(arguments::ticks("delay", it)?.into()))?;
        }
        scenario.seed = seed.map_or(Ok(scenario.seed), arguments::seed)?;
        guarded(scenario.seed, || py.detach(|| Battle::new(&engine, &scenario)).map(Self::of).map_err(raise))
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

    /// The season of its cards.
    #[getter]
    fn season(&self) -> &'static str {
        self.battle.engine().season().as_str()
    }

    /// Starts again, with another seed if one is given.
    #[pyo3(signature = (seed=None))]
    fn reset(&mut self, seed: Option<i128>) -> PyResult<()> {
        let mut scenario = self.battle.scenario().clone();
        scenario.seed = seed.map_or(Ok(scenario.seed), arguments::seed)?;
        (self.events, self.advisers, self.span) = (Chronicle::default(), Advisers::default(), 1);
        guarded(scenario.seed, || self.battle.reset(&scenario).map_err(raise))
    }

    /// Runs some ticks, or for a time such as "2.5s". Returns whether the battle goes on.
    #[pyo3(signature = (ticks=1))]
    fn step(&mut self, py: Python, #[pyo3(from_py_with = ticks_of)] ticks: u32) -> PyResult<bool> {
        let (seed, first) = (self.seed(), self.battle.tick());
        let last = first.saturating_add(ticks);
        let Self { battle, events, span, .. } = self;
        events.clear();
        let tick = || {
            let stepped = battle.tick() < last && battle.step();
            if stepped {
                events.note(battle);
            }
            stepped
        };
        guarded(seed, || patiently(py, tick))?;
        *span = battle.tick() - first;
        battle.fault().map_or(Ok(!battle.is_finished()), |fault| Err(raise(fault)))
    }

    /// Runs to the end.
    fn finish(&mut self, py: Python) -> PyResult<()> {
        self.step(py, Scenario::MAX_TICKS).map(drop)
    }

    /// Plays a card on a point, or raises `Refused`.
    fn play(&mut self, py: Python, team: &str, card: &str, at: &Bound<PyAny>) -> PyResult<()> {
        self.give(py, team, self.action(card, Some(at))?)
    }

    /// Presses the ability of a card's unit, or raises `Refused`.
    fn press(&mut self, py: Python, team: &str, card: &str) -> PyResult<()> {
        self.give(py, team, self.action(card, None)?)
    }

    /// Gives an action of the environments, or raises `Refused`.
    fn act(&mut self, py: Python, team: &str, action: i128) -> PyResult<()> {
        let (team, number) = (arguments::team(team)?, within("action", action, 0..=COUNT - 1)?);
        let refused = |refusal| refuse(py, format!("{team}'s action {number}"), refusal);
        guarded(self.seed(), || actions::give(&mut self.battle, team, number).map_err(refused))
    }

    /// Why a play, or with no point a press, would be refused now. None if it would be accepted.
    #[pyo3(signature = (team, card, at=None))]
    fn check(&self, team: &str, card: &str, at: Option<&Bound<PyAny>>) -> PyResult<Option<&'static str>> {
        let action = self.action(card, at)?;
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
    #[pyo3(signature = (team, version=1))]
    fn observe<'py>(&mut self, py: Python<'py>, team: &str, version: i128) -> PyResult<Bound<'py, PyDict>> {
        let (team, version) = (arguments::team(team)?, arguments::version(version)?);
        guarded(self.seed(), || arrays::single(py, &mut self.observer, &self.battle, team, version))
    }

    /// A side's chance of winning from here, from 0 to 1, as the `learned` bot judges it.
    fn winning_chance(&self, team: &str) -> PyResult<f64> {
        let chance = self.battle.winning_chance(arguments::team(team)?);
        chance.map(|it| f64::from(it) / 1000.0).ok_or_else(|| raise("only a match has a chance of winning"))
    }

    /// The action that a built-in bot would take for a side on this tick.
    fn bot_action(&mut self, py: Python, team: &str, bot: &str) -> PyResult<usize> {
        let (team, seed, Self { battle, span, observer, advisers, .. }) = (arguments::team(team)?, self.seed(), self);
        guarded(seed, || py.detach(|| advisers.ask(battle, observer, team, Name::new(bot), *span)).map_err(raise))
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
        Self::after(py.detach(|| self.battle.fork()), self.events.clone(), self.span)
    }

    /// Overwrites another battle with this one, which is much faster than a new fork.
    fn fork_into(&self, other: &Bound<Self>) -> PyResult<()> {
        let other = &mut *other.try_borrow_mut().map_err(|_| raise("a battle cannot be forked into itself"))?;
        self.battle.fork_into(&mut other.battle);
        (other.events, other.advisers, other.span) = (self.events.clone(), Advisers::default(), self.span);
        Ok(())
    }

    /// Gives the bots and the rules other draws from now on.
    fn reseed(&mut self, seed: i128) -> PyResult<()> {
        arguments::seed(seed).map(|seed| self.battle.reseed(seed))
    }

    /// Hands a side to a bot, or to nobody, and drops its listed commands.
    fn set_bot(&mut self, team: &str, bot: Option<&str>) -> PyResult<()> {
        self.battle.set_bot(arguments::team(team)?, bot.map(Name::new)).map_err(raise)
    }

    /// Deals all that the opponent cannot know of a side afresh, so that it fits what that side has shown.
    #[pyo3(signature = (team, seed, decks=None))]
    fn redeal(&mut self, team: &str, seed: i128, decks: Option<&Bound<PyAny>>) -> PyResult<()> {
        let (team, seed, mut pool) = (arguments::team(team)?, arguments::seed(seed)?, Vec::new());
        if let Some(decks) = decks {
            if !decks.is_instance_of::<PyString>() {
                pool = decks.try_iter()?.map(|deck| arguments::deck(&deck?)).collect::<PyResult<_>>()?;
            }
            if pool.is_empty() {
                return Err(raise(format!("decks is a list of one deck or more, not {decks:?}")));
            }
        }
        // An event may name a delayed command that was dropped, and so never showed.
        self.events.clear();
        guarded(self.seed(), || self.battle.redeal(team, seed, &pool).map_err(raise))
    }

    /// Writes a snapshot.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.battle.save().save(path)).map_err(raise)
    }

    /// Writes the replay of the battle so far.
    fn save_replay(&self, py: Python, path: PathBuf) -> PyResult<()> {
        Self::check_replayable(&self.battle)?;
        guarded(self.seed(), || py.detach(|| self.battle.replay().save(path)).map_err(raise))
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
    #[pyo3(signature = (ticks_per_step=10, version=1))]
    fn demonstrations<'py>(
        &self,
        py: Python<'py>,
        ticks_per_step: i128,
        version: i128,
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyDict>)> {
        let (ticks_per_step, version) = (arguments::ticks_per_step(ticks_per_step)?, arguments::version(version)?);
        Self::check_replayable(&self.battle)?;
        guarded(self.seed(), || demonstrations::of(py, &self.battle, ticks_per_step, version).map(Into::into))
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

/// A battle whose Red bot panics at tick 25, since no known input makes the engine do so. It is for the tests.
#[pyfunction]
pub fn doomed_battle(seed: u64) -> PyResult<PyBattle> {
    struct Doomed;
    impl Bot for Doomed {
        fn act(&mut self, seat: &mut Seat) -> Option<Action> {
            assert!(seat.tick() < 25, "this bot always fails");
            None
        }
    }
    let mut scenario = Scenario::between_bots();
    (scenario.seed, scenario.red.bot) = (seed, Some(name!("doomed")));
    let engine = Engine::builder().bot("doomed", || Doomed).build();
    engine.and_then(|engine| Battle::new(&engine, &scenario)).map(PyBattle::of).map_err(raise)
}
