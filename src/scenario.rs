//! Scenarios: who plays a match, with what, and what they do.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crowntick_core::data::Node;
use crowntick_royale::Lineup;

use crate::deck::find_card;
use crate::files;
use crate::prelude::*;

/// The setup of a match, and the commands that are given in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scenario {
    /// Seeds the shuffle, the battle's chance and the bots.
    #[serde(default)]
    pub seed: u64,
    /// If false, each deck deals its first four cards, and queues the rest in order.
    #[serde(default = "yes")]
    pub shuffle: bool,
    /// Stops the battle here, if it has not ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u32>,
    /// The side at low y.
    pub blue: Side,
    /// The side at high y.
    pub red: Side,
    /// Units that stand on the field in frame 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Placement>,
    /// Cards to play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plays: Vec<TimedPlay>,
    /// Abilities to press.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<TimedAbility>,
    /// The text that it was read from, which gives faults their place.
    #[serde(skip)]
    source: Option<Arc<Node>>,
}

fn yes() -> bool {
    true
}

/// One side of a scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    /// Its cards.
    pub deck: Deck,
    /// The bot that plays for it. Without one it gives only the listed commands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<Name>,
    /// Its elixir in frame 0, if not the rules' own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elixir: Option<Count>,
    /// The level of its cards and towers.
    #[serde(default = "Side::tournament_level")]
    pub level: u8,
    /// The level of its towers, if another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tower_level: Option<u8>,
    /// The cards that have another level.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub levels: BTreeMap<String, u8>,
}

/// A unit that is on the field, deployed, in frame 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    /// Its team.
    pub team: Team,
    /// A unit, or a card that stands for its first unit.
    pub card: Name,
    /// Exactly where it stands.
    pub at: Point,
}

impl Placement {
    /// One unit on a point.
    pub fn new(team: Team, card: impl Into<Name>, at: impl Into<Point>) -> Self {
        Self { team, card: card.into(), at: at.into() }
    }
}

/// A card to play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `Command`")]
pub struct TimedPlay {
    pub tick: u32,
    pub team: Team,
    pub card: Name,
    pub at: Point,
}

/// An ability to press.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `Command`")]
pub struct TimedAbility {
    pub tick: u32,
    pub team: Team,
    pub card: Name,
}

impl Side {
    /// A side with no bot, at level 11.
    pub fn new(deck: Deck) -> Self {
        Self {
            deck,
            bot: None,
            elixir: None,
            level: Self::tournament_level(),
            tower_level: None,
            levels: BTreeMap::new(),
        }
    }

    /// The same side, played by a bot.
    pub fn with_bot(self, bot: &str) -> Self {
        Self { bot: Some(Name::new(bot)), ..self }
    }

    fn tournament_level() -> u8 {
        11
    }

    pub(crate) fn level_of(&self, card: Name) -> u8 {
        self.levels.iter().find(|(name, _)| card == name.as_str()).map_or(self.level, |(_, &level)| level)
    }
}

impl Scenario {
    /// The most ticks that a battle runs: 83 minutes of play.
    pub const MAX_TICKS: u32 = 100_000;

    /// A whole match with shuffled decks and seed 0.
    pub fn new(blue: Side, red: Side) -> Self {
        Self {
            seed: 0,
            shuffle: true,
            ticks: None,
            blue,
            red,
            units: vec![],
            plays: vec![],
            abilities: vec![],
            source: None,
        }
    }

    /// A whole match between two random bots on built-in decks.
    pub fn between_bots() -> Self {
        let [blue, red] = ["giant-princes", "hog-cycle"]
            .map(|deck| Side::new(deck.parse().expect("it is built in")).with_bot("random"));
        Self::new(blue, red)
    }

    /// Reads a scenario file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Fault> {
        Self::from_node(files::read_ron(path.as_ref())?)
    }

    /// Reads a scenario from RON text.
    pub fn from_ron(text: &str) -> Result<Self, Fault> {
        Self::from_node(files::parse_ron("scenario", text)?)
    }

    pub(crate) fn from_node(node: Node) -> Result<Self, Fault> {
        let scenario = node.read()?;
        Ok(Self { source: Some(Arc::new(node)), ..scenario })
    }

    /// The scenario as the text of a file.
    pub fn to_ron(&self) -> String {
        crate::stored::to_ron(self, 2)
    }

    /// One side.
    pub fn side(&self, team: Team) -> &Side {
        [&self.blue, &self.red][team.index()]
    }

    /// Adds a command.
    pub fn add(&mut self, Command { tick, team, action }: Command) {
        match action {
            Action::Play { card, at } => self.plays.push(TimedPlay { tick, team, card, at }),
            other => self.abilities.push(TimedAbility { tick, team, card: other.card() }),
        }
    }

    /// Its commands by tick. Within a tick, plays come first, as listed.
    pub(crate) fn commands(&self, engine: &Engine) -> Result<Vec<Command>, Fault> {
        let command = |list: &str, index: usize, tick: u32, team, card, action: &dyn Fn(Name) -> Action| {
            let at = |field: &str, fault| self.locate(&[list, &index.to_string(), field], fault);
            check_tick(tick).map_err(|fault| at("tick", fault))?;
            Ok(Command { tick, team, action: action(find_card(engine, card).map_err(|fault| at("card", fault))?) })
        };
        let plays = self.plays.iter().enumerate().map(|(index, play)| {
            command("plays", index, play.tick, play.team, play.card, &|card| Action::Play { card, at: play.at })
        });
        let presses = self.abilities.iter().enumerate().map(|(index, press)| {
            command("abilities", index, press.tick, press.team, press.card, &|card| Action::Ability { card })
        });
        let mut commands = plays.chain(presses).collect::<Result<Vec<_>, Fault>>()?;
        commands.sort_by_key(|command| command.tick);
        check_tick(self.ticks.unwrap_or(0)).map_err(|fault| self.locate(&["ticks"], fault))?;
        Ok(commands)
    }

    /// What its battle can reach.
    pub(crate) fn catalogue(&self, engine: &Engine) -> Result<Catalogue, Fault> {
        let mut cards = Vec::new();
        for team in Team::BOTH {
            cards.extend(self.lineup(engine, team)?.deck.into_iter().map(|(card, _)| card));
        }
        for (index, unit) in self.units.iter().enumerate() {
            let known = engine.library().definition(unit.card);
            known.map_err(|fault| self.locate(&["units", &index.to_string(), "card"], fault))?;
            cards.push(unit.card);
        }
        Catalogue::new(engine.library(), cards)
    }

    /// Clears a world, and sets up the first frame.
    pub(crate) fn set_up(&self, engine: &Engine, world: &mut World) -> Result<(), Fault> {
        let lineups = [self.lineup(engine, Team::Blue)?, self.lineup(engine, Team::Red)?];
        crowntick_royale::start(world, &self.catalogue(engine)?, self.seed, &lineups)?;
        for (index, unit) in self.units.iter().enumerate() {
            let level = self.side(unit.team).level_of(unit.card);
            crowntick_royale::place_unit(world, unit.team, unit.card, level, unit.at)
                .map_err(|fault| self.locate(&["units", &index.to_string()], fault))?;
        }
        Ok(())
    }

    fn lineup(&self, engine: &Engine, team: Team) -> Result<Lineup, Fault> {
        let side = self.side(team);
        let at = |path: &[&str], fault| self.locate_in_side(team, path, fault);
        let cards = side.deck.resolve(engine).map_err(|(index, fault)| match index {
            Some(index) => at(&["deck", &index.to_string()], fault),
            None => at(&["deck"], fault),
        })?;
        let top =
            engine.library().rules::<Levels>().and_then(|levels| levels.ladder(Levels::CARD)).map_or(1, <[_]>::len);
        let check_level = |path: &[&str], level: u8| match usize::from(level) {
            level if (1..=top).contains(&level) => Ok(()),
            level => Err(at(path, Fault::new(format!("level {level} is out of range: 1 to {top}")))),
        };
        let tower_level = side.tower_level.unwrap_or(side.level);
        check_level(&["level"], side.level)?;
        check_level(&["tower_level"], tower_level)?;
        for (name, &level) in &side.levels {
            check_level(&["levels", name], level)?;
            let known = cards.iter().copied().chain(self.units.iter().map(|unit| unit.card));
            if !known.clone().any(|card| card == name.as_str()) {
                return Err(at(&["levels", name], Fault::unknown("card of this side", name, known.map(Name::as_str))));
            }
        }
        let cap = crowntick_royale::elixir_cap(engine.library());
        if let Some(Count(elixir)) = side.elixir.filter(|elixir| elixir.0 > cap) {
            return Err(at(&["elixir"], Fault::new(format!("{elixir} is out of range: 0 to {cap} elixir"))));
        }
        let deck = cards.into_iter().map(|card| (card, side.level_of(card))).collect();
        Ok(Lineup { deck, shuffle: self.shuffle, tower_level, elixir: side.elixir.map(|elixir| elixir.0) })
    }

    /// Gives a fault the place of a field in the scenario's text, and names the field.
    pub(crate) fn locate(&self, path: &[&str], fault: Fault) -> Fault {
        if fault.has_place() {
            return fault;
        }
        let fault =
            path.iter().filter(|key| key.parse::<usize>().is_err()).rfold(fault, |fault, key| fault.in_field(key));
        self.source.iter().fold(fault, |fault, source| fault.at(source.place_of(path)))
    }

    pub(crate) fn locate_in_side(&self, team: Team, path: &[&str], fault: Fault) -> Fault {
        self.locate(&[&[["blue", "red"][team.index()]], path].concat(), fault)
    }
}

fn check_tick(tick: u32) -> Result<(), Fault> {
    if tick > Scenario::MAX_TICKS {
        Err(Fault::new(format!("{tick} is out of range: 0 to {} ticks", Scenario::MAX_TICKS)))
    } else {
        Ok(())
    }
}
