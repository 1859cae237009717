//! Scenarios: who plays a match, with what, and what they do.

mod edit;
mod editing;
mod listed;
mod setup;
mod side;

use std::path::Path;

use crowntick_core::data::Node;
use crowntick_core::notation;
use crowntick_files as files;

pub use self::edit::{Edit, EditKind, Site};
pub use self::listed::{FreePlay, Placement, Takeover, TimedAbility, TimedPlay};
use self::side::is_default;
pub use self::side::{Side, TowerHitpoints};
use crate::origin::Origin;
use crate::prelude::*;

/// The setup of a match, and the commands that are given in it.
///
/// ```
/// # use crowntick_battle as crowntick;
/// use crowntick::prelude::*;
///
/// let scenario = Scenario::from_ron(r#"(
///     blue: (deck: "hog-cycle", bot: "scripted"),
///     red: (deck: "giant-princes"),
///     units: [(team: Red, card: "Knight", at: (14500, 20500))],
///     ticks: 200,
/// )"#)?;
/// let mut battle = Battle::new(&Engine::new(), &scenario)?;
/// battle.finish();
/// assert_eq!(battle.tick(), 200);
/// # Ok::<(), Fault>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scenario {
    /// Seeds the shuffle, the battle's chance and the bots.
    #[serde(default)]
    pub seed: u64,
    /// If false, each deck deals its first four cards, and queues the rest in order.
    #[serde(default = "yes")]
    pub shuffle: bool,
    /// The card table, such as `16.402.22` or `latest`. Without one it is `15.535`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub season: Option<Name>,
    /// Whether a listed play on ground that is closed to it moves to legal ground, as a tap does in the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub move_taps: bool,
    /// The tick of the first frame, for a start in mid-match.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "notation::read")]
    pub start: u32,
    /// Stops the battle here, if it has not ended.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "notation::read")]
    pub ticks: Option<u32>,
    /// Whether the towers hold their fire and take no harm.
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle_towers: bool,
    /// Makes the bots wait, so that they take over a match whose start is listed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub takeover: Option<Takeover>,
    /// The side at low y.
    pub blue: Side,
    /// The side at high y.
    pub red: Side,
    /// Units that stand on the field in the first frame.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Placement>,
    /// Cards to play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plays: Vec<TimedPlay>,
    /// Cards to play that need no place in the deck, no elixir and no legal ground.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub free_plays: Vec<FreePlay>,
    /// Abilities to press.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<TimedAbility>,
    /// Changes to make between ticks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
    #[serde(skip)]
    pub(crate) origin: Origin,
}

fn yes() -> bool {
    true
}

impl Scenario {
    /// The most ticks that a battle runs: 83 minutes of play.
    pub const MAX_TICKS: u32 = 100_000;

    /// A whole match with shuffled decks and seed 0.
    pub fn new(blue: Side, red: Side) -> Self {
        Self {
            seed: 0,
            shuffle: true,
            season: None,
            move_taps: false,
            start: 0,
            ticks: None,
            idle_towers: false,
            takeover: None,
            blue,
            red,
            units: vec![],
            plays: vec![],
            free_plays: vec![],
            abilities: vec![],
            edits: vec![],
            origin: Origin::default(),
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
        Ok(Self { origin: Origin::of(node), ..scenario })
    }

    /// The scenario as the text of a file.
    pub fn to_ron(&self) -> String {
        crowntick_files::to_ron(self, 2)
    }

    /// One side.
    pub fn side(&self, team: Team) -> &Side {
        [&self.blue, &self.red][team.index()]
    }

    /// One side, to change.
    pub fn side_mut(&mut self, team: Team) -> &mut Side {
        if team == Team::Blue { &mut self.blue } else { &mut self.red }
    }

    /// Adds a command.
    pub fn add(&mut self, Command { tick, team, action }: Command) {
        match action {
            Action::Play { card, at } => self.plays.push(TimedPlay { tick, team, card, at }),
            other => self.abilities.push(TimedAbility { tick, team, card: other.card() }),
        }
    }

    /// Gives a fault the place of a field in the scenario's file.
    #[doc(hidden)]
    pub fn locate(&self, path: &[&str], fault: Fault) -> Fault {
        self.origin.locate(path, fault)
    }

    pub(crate) fn locate_in_side(&self, team: Team, path: &[&str], fault: Fault) -> Fault {
        self.origin.locate(&[&[["blue", "red"][team.index()]], path].concat(), fault)
    }
}

impl Engine {
    /// The engine that plays a scenario: that of its season, unless this one is held to another.
    pub fn for_scenario(&self, scenario: &Scenario) -> Result<Self, Fault> {
        self.for_match(scenario.season, |fault| scenario.origin.locate(&["season"], fault))
    }
}
