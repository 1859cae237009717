//! A harness for testing cards and mechanics: a fight in a few lines.

mod determinism;
#[doc(hidden)]
pub mod pins;

use std::collections::BTreeMap;

use crowntick_core::frame::UnitView;

pub use self::determinism::{Divergence, check_determinism};
use crate::prelude::*;
use crate::{EngineBuilder, Placement};

/// Fills the decks. None of them brings a mechanic that a fight would not have anyway.
const FILLERS: [&str; 8] = ["Knight", "Archers", "Minions", "Musketeer", "Goblins", "Skeletons", "Wizard", "Valkyrie"];

/// Rules that crowd the arena from the start, so that a short battle reaches much.
#[doc(hidden)]
pub fn crowded(builder: EngineBuilder) -> EngineBuilder {
    builder.set("match.plays_open=0").set("elixir.cap=1000").set("elixir.start=500")
}

/// A fight to set up. Plays are open from tick 0, both sides have endless elixir, and decks follow from the plays.
///
/// Like any test, it panics on a fault.
///
/// ```
/// # use crowntick_battle as crowntick;
/// use crowntick::prelude::*;
/// use crowntick::testing::Fight;
///
/// let mut bout = Fight::new().unit(Team::Red, "Knight", (9000, 16000)).play(0, Team::Blue, "Zap", (9000, 16000)).start();
/// let whole = bout.unit("Knight").hp;
/// bout.watch(10);
/// assert!(bout.unit("Knight").hp < whole);
/// ```
#[derive(Clone)]
pub struct Fight {
    engine: EngineBuilder,
    units: Vec<Placement>,
    commands: Vec<Command>,
    /// Cards that the decks hold though no command names them, or hold in another form.
    extras: Vec<(Team, Name)>,
    tower_troops: [Option<Name>; 2],
}

impl Default for Fight {
    fn default() -> Self {
        Self::new()
    }
}

impl Fight {
    /// An empty arena with its towers.
    pub fn new() -> Self {
        let engine = crowded(Engine::builder());
        Self { engine, units: Vec::new(), commands: Vec::new(), extras: Vec::new(), tower_troops: [None; 2] }
    }

    /// Adds a code mod.
    pub fn plugin(self, plugin: impl Plugin) -> Self {
        Self { engine: self.engine.plugin(plugin), ..self }
    }

    /// Plays on the cards of a season, such as `latest`.
    pub fn season(self, season: &str) -> Self {
        Self { engine: self.engine.season(season), ..self }
    }

    /// Gives a side's two princess towers to a tower troop.
    pub fn tower_troop(mut self, team: Team, troop: &str) -> Self {
        self.tower_troops[team.index()] = Some(troop.into());
        self
    }

    /// Adds a data mod, as RON text.
    pub fn data(self, text: &str) -> Self {
        Self { engine: self.engine.mod_text("the fight's data", text), ..self }
    }

    /// Changes one value, as `--set` does.
    pub fn set(self, assignment: &str) -> Self {
        Self { engine: self.engine.set(assignment), ..self }
    }

    /// Makes the towers deal no damage.
    pub fn harmless_towers(self) -> Self {
        self.set("Princess Tower.attack.damage=0").set("King Tower.attack.damage=0")
    }

    /// Puts one unit on a point, already deployed.
    pub fn unit(mut self, team: Team, card: &str, at: (i32, i32)) -> Self {
        self.units.push(Placement::new(team, card, at));
        self
    }

    /// Plays a card on a tick. A side's first four cards are its hand.
    pub fn play(mut self, tick: u32, team: Team, card: &str, at: (i32, i32)) -> Self {
        self.commands.push(Command { tick, team, action: Action::Play { card: card.into(), at: at.into() } });
        self
    }

    /// Presses the ability of a card on a tick.
    pub fn press(mut self, tick: u32, team: Team, card: &str) -> Self {
        self.commands.push(Command { tick, team, action: Action::Ability { card: card.into() } });
        self
    }

    /// Puts a card in a side's deck. A form, such as `Evo Knight` or `Hero Knight`, takes the place of its base card, by
    /// whose name it is played and pressed.
    pub fn in_deck(mut self, team: Team, card: &str) -> Self {
        self.extras.push((team, card.into()));
        self
    }

    /// The cards of the commands, then the extra ones, then fillers.
    fn deck(&self, team: Team) -> Deck {
        let base = |card: Name| {
            let unprefixed = ["Evo ", "Hero "].iter().find_map(|form| card.as_str().strip_prefix(form));
            unprefixed.map_or(card, Name::new)
        };
        let played = self.commands.iter().filter(|command| command.team == team).map(|command| command.action.card());
        let extras = || self.extras.iter().filter(|extra| extra.0 == team).map(|extra| extra.1);
        let mut deck = Vec::new();
        for card in played.chain(extras()).chain(FILLERS.map(Name::new)) {
            if !deck.iter().any(|&held| base(held) == base(card)) && deck.len() < FILLERS.len() {
                deck.push(extras().find(|&form| base(form) == card).unwrap_or(card));
            }
        }
        Deck::new(deck)
    }

    /// Plays some ticks of the fight under [`check_determinism`].
    #[track_caller]
    pub fn check_determinism(self, ticks: u32) -> Result<(), Divergence> {
        check_determinism(self.start().0, ticks)
    }

    /// Sets up frame 0.
    #[track_caller]
    pub fn start(self) -> Bout {
        let side = |team: Team| Side { tower_troop: self.tower_troops[team.index()], ..Side::new(self.deck(team)) };
        let mut scenario = Scenario::new(side(Team::Blue), side(Team::Red));
        (scenario.shuffle, scenario.units) = (false, self.units);
        self.commands.into_iter().for_each(|command| scenario.add(command));
        match self.engine.build().and_then(|engine| Battle::new(&engine, &scenario)) {
            Ok(battle) => Bout(battle),
            Err(fault) => panic!("{fault}"),
        }
    }
}

/// A fight under way. It is a [`Battle`] with ways to look at it.
pub struct Bout(Battle);

impl Bout {
    /// Runs some ticks, and keeps every frame, from the current one on. Panics if a play is refused, or a mod runs away.
    #[track_caller]
    pub fn watch(&mut self, ticks: u32) -> Log {
        let (mut frames, end) = (vec![self.frame()], self.tick() + ticks);
        while self.tick() < end && self.step() {
            frames.push(self.frame());
        }
        if let Some(refused) = self.refused().first() {
            panic!("{refused}");
        }
        self.fault().inspect(|fault| panic!("{fault}"));
        let names = frames.iter().flat_map(|frame| &frame.units).map(|unit| (unit.id, unit.name)).collect();
        Log { frames, names }
    }

    /// The units of this name, oldest first.
    pub fn units(&self, name: &str) -> Vec<UnitView> {
        self.frame().units.into_iter().filter(|unit| unit.name == name).collect()
    }

    /// The oldest unit of this name. Panics if there is none.
    #[track_caller]
    pub fn unit(&self, name: &str) -> UnitView {
        match self.units(name).into_iter().next() {
            Some(unit) => unit,
            None => panic!("there is no {name} at tick {}", self.tick()),
        }
    }
}

impl std::ops::Deref for Bout {
    type Target = Battle;
    fn deref(&self) -> &Battle {
        &self.0
    }
}

impl std::ops::DerefMut for Bout {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.0
    }
}

/// The frames of a stretch of a fight. Its ticks are those on which things happened, one less than the frame that shows them.
pub struct Log {
    frames: Vec<Frame>,
    names: BTreeMap<UnitId, Name>,
}

impl Log {
    /// Every frame.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Every event, with its tick.
    pub fn events(&self) -> impl Iterator<Item = (u32, &BattleEvent)> {
        self.frames[1..].iter().flat_map(|frame| frame.events.iter().map(|event| (frame.tick - 1, event)))
    }

    /// The tick and damage of each hit by a card or unit of one name on a unit of another.
    pub fn hits(&self, by: &str, on: &str) -> Vec<(u32, i32)> {
        let named =
            |unit: Option<UnitId>, name: &str| unit.and_then(|id| self.names.get(&id)).is_some_and(|it| *it == name);
        let hits = self.events().filter_map(|(tick, event)| match *event {
            BattleEvent::Hit { source, victim, amount, .. } if named(Some(victim), on) => {
                (source.card == by || named(source.unit, by)).then_some((tick, amount))
            }
            _ => None,
        });
        hits.collect()
    }

    /// The ticks on which units of this name appeared.
    pub fn births(&self, of: &str) -> Vec<u32> {
        self.events()
            .filter(|(_, event)| matches!(event, BattleEvent::Spawned { name, .. } if *name == of))
            .map(|it| it.0)
            .collect()
    }

    /// The ticks on which units of this name died.
    pub fn deaths(&self, of: &str) -> Vec<u32> {
        self.events()
            .filter(|(_, event)| matches!(event, BattleEvent::Died { name, .. } if *name == of))
            .map(|it| it.0)
            .collect()
    }

    /// The oldest unit of this name, in each frame that has it.
    pub fn track(&self, of: &str) -> Vec<&UnitView> {
        let oldest = self.names.iter().find(|(_, name)| **name == of);
        self.frames.iter().filter_map(|frame| frame.unit(*oldest?.0)).collect()
    }

    /// How far the oldest unit of this name moved between each two frames that have it.
    pub fn steps(&self, of: &str) -> Vec<i32> {
        self.track(of).windows(2).map(|pair| (pair[1].position() - pair[0].position()).length()).collect()
    }
}
