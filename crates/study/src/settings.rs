//! What a study asks, and which game each of its numbers stands for.

use std::ops::Range;
use std::str::FromStr;

use crowntick_battle::mods::Changes;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::{check_board, check_frame};
use crowntick_core::frame::Board;
use serde_json::Value;

use crate::{Aspect, game_seed};

/// The most games in one study.
const MAX_GAMES: u64 = 1_000_000_000;
/// The most decks in a tournament or a file.
pub const MAX_DECKS: usize = 500;

/// A deck, with a name for it and the bot that plays it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// What the results call it.
    pub name: String,
    /// Its cards.
    pub deck: Deck,
    /// Its bot. A side of a scenario may have none.
    pub bot: Option<Name>,
}

impl Entrant {
    /// A deck in a bot's hands.
    pub fn new(name: impl Into<String>, deck: Deck, bot: &str) -> Self {
        Self { name: name.into(), deck, bot: Some(Name::new(bot)) }
    }

    pub(crate) fn bot_name(&self) -> &'static str {
        self.bot.map_or("no bot", Name::as_str)
    }
}

/// What colours a tile, from the side of the play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// Tower damage dealt, less tower damage taken
    #[default]
    Net,
    /// Tower damage dealt
    Dealt,
    /// Tower damage taken
    Taken,
    /// The win rate
    Wins,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Question {
    /// Two entrants.
    Batch,
    /// Two entrants for each deck, which differ in their bots.
    Mirror,
    Tournament,
    Figure {
        name: String,
        values: Vec<String>,
        /// The play's place in the scenario's list, if the values are of one of its aspects and not of the data.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        play: Option<(usize, Aspect)>,
    },
    Tiles(Box<TileSweep>),
}

/// The name of the figure whose two values are the data without the mods, and with them.
pub const MODS: &str = "the mods";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TileSweep {
    /// The play's place in the scenario's list.
    pub play: usize,
    pub card: Name,
    pub measure: Measure,
    pub tiles: Vec<Point>,
    /// What the heat map is drawn over: the battle as the play is made.
    pub board: Board,
    pub frame: Frame,
}

/// All that decides a study's results. It heads the results file, so summing one up needs no engine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    /// The games of a batch, or of each pair, value or tile.
    pub games: u64,
    pub entrants: Vec<Entrant>,
    /// The scenario that a sweep varies, as RON.
    pub scenario: Option<String>,
    /// In a scenario, the seat of the first entrant. Otherwise the entrants take turns.
    pub seat: Option<Team>,
    pub question: Question,
    /// The season, unless it is the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub season: Option<Name>,
    /// A digest of the rules, cards and mechanics in use.
    pub data: String,
    /// What reports say of that data. A mod's path may differ from shard to shard, so only the digest is compared.
    #[serde(default, skip_serializing_if = "Changes::is_empty")]
    pub changes: Changes,
}

/// One game of a study, before it is played.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// The deck, pair, value or tile that it belongs to.
    pub cell: usize,
    /// How many games of that cell come before it.
    pub round: u64,
    pub entrants: [usize; 2],
    /// The seat of the first entrant.
    pub seat: Team,
    pub seed: u64,
}

impl Measure {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Net => "Tower damage dealt, less taken",
            Self::Dealt => "Tower damage dealt",
            Self::Taken => "Tower damage taken",
            Self::Wins => "Win rate, in percent",
        }
    }
}

impl Settings {
    pub fn season(&self) -> Name {
        self.season.unwrap_or(crowntick_battle::season::FIRST)
    }

    /// The tick at which its scenario stops, if it does.
    pub fn stop(&self) -> Option<u32> {
        Scenario::from_ron(self.scenario.as_ref()?).ok()?.ticks
    }

    pub fn cells(&self) -> usize {
        match &self.question {
            Question::Batch => 1,
            Question::Mirror => self.entrants.len() / 2,
            Question::Tournament => self.entrants.len() * (self.entrants.len() - 1) / 2,
            Question::Figure { values, .. } => values.len(),
            Question::Tiles(sweep) => sweep.tiles.len(),
        }
    }

    pub fn total(&self) -> u64 {
        match self.question {
            Question::Batch | Question::Mirror => self.games,
            _ => self.games.saturating_mul(self.cells() as u64),
        }
    }

    pub fn check(&self) -> Result<(), Fault> {
        let most = if matches!(self.question, Question::Mirror) { 2 * MAX_DECKS } else { MAX_DECKS };
        if !(2..=most).contains(&self.entrants.len()) {
            return Err(Fault::new(format!("it takes 2 to {MAX_DECKS} decks, not {}", self.entrants.len())));
        }
        if self.cells() == 0 || !(1..=MAX_GAMES).contains(&self.total()) {
            return Err(Fault::new(format!("{} games in all is out of range: 1 to {MAX_GAMES}", self.total())));
        }
        match &self.question {
            Question::Tiles(sweep) => check_board(&sweep.board).and(check_frame(&sweep.frame)).map_err(Fault::new),
            _ => Ok(()),
        }
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let cells = self.cells() as u64;
        let (cell, round, seed) = match self.question {
            // Each deck plays from both seats before the next has its turn.
            Question::Batch | Question::Mirror if self.scenario.is_none() => {
                (number / 2 % cells, number / (2 * cells) * 2 + number % 2, game_seed(self.seed, number))
            }
            // Pair by pair, since another pair may need another schedule.
            Question::Tournament => (number / self.games, number % self.games, game_seed(self.seed, number)),
            // Round by round, so that the games which share a seed are neighbours.
            _ => {
                let round = number / cells;
                let as_written = round == 0 && self.scenario.is_some();
                (number % cells, round, if as_written { self.seed } else { game_seed(self.seed, round) })
            }
        };
        let cell = cell as usize;
        let entrants = match self.question {
            Question::Mirror => [2 * cell, 2 * cell + 1],
            Question::Tournament => {
                let later = (1 + 8 * cell).isqrt().div_ceil(2);
                [cell - later * (later - 1) / 2, later]
            }
            _ => [0, 1],
        };
        // With an odd number of games to a pair, the extra one as Blue goes to each deck in turn.
        let turn = if matches!(self.question, Question::Tournament) { number } else { round };
        Fixture { cell, round, entrants, seat: self.seat.unwrap_or(Team::BOTH[turn as usize % 2]), seed }
    }

    /// The settings less what is only for reports. A scenario's text holds its decks.
    pub fn essence(&self) -> Value {
        let entrants = if self.scenario.is_some() { Vec::new() } else { self.entrants.clone() };
        serde_json::json!(Self { entrants, changes: Changes::default(), ..self.clone() })
    }

    /// The first setting in which these differ from others, as `seed is 1, not 2`.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let [ours, theirs] = [self, other].map(Self::essence);
        let (path, ours, theirs) = first_difference(String::new(), &ours, &theirs)?;
        let [ours, theirs] = [ours, theirs].map(Value::to_string);
        Some(match path.trim_start_matches('.') {
            "season" => format!("its season is {}, not {}", self.season(), other.season()),
            "data" => "its rules, cards or mods differ, or a bot's file does".to_owned(),
            path if ours.len() + theirs.len() > 120 => format!("its `{path}` differs"),
            path => format!("its `{path}` is {ours}, not {theirs}"),
        })
    }
}

fn first_difference<'a>(path: String, ours: &'a Value, theirs: &'a Value) -> Option<(String, &'a Value, &'a Value)> {
    let below = |key: &dyn std::fmt::Display, ours, theirs| first_difference(format!("{path}.{key}"), ours, theirs);
    let inner = match (ours, theirs) {
        _ if ours == theirs => return None,
        (Value::Object(fields), _) => fields.iter().find_map(|(key, ours)| below(key, ours, &theirs[key])),
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            ours.iter().zip(theirs).enumerate().find_map(|(index, (ours, theirs))| below(&index, ours, theirs))
        }
        _ => None,
    };
    inner.or(Some((path, ours, theirs)))
}

/// One of N stretches of a study's games, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// Every game.
    pub const WHOLE: Self = Self { index: 1, count: 1 };
    const MOST: u64 = 100_000;

    #[doc(hidden)]
    pub fn numbers(self, total: u64) -> Range<u64> {
        total * (self.index - 1) / self.count..total * self.index / self.count
    }
}

impl FromStr for Shard {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let numbers = text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) && count <= Self::MOST => Ok(Self { index, count }),
            _ => Err(Fault::new(format!("a shard is I/N, with I from 1 to N, and N at most {}", Self::MOST))),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = Fault;
    fn try_from(text: String) -> Result<Self, Fault> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}
