//! What a battle of either game starts from. This is the one place that tells the games apart.

use std::path::Path;
use std::sync::Arc;

use crowntick_core::data::Node;
use crowntick_raid::RAID;
use crowntick_royale::ROYALE;

use crate::prelude::*;
use crate::raid::{Landing, Raid};

/// The start of a battle, and the commands that are listed for it. Cloning one is cheap.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Setup {
    /// A match.
    #[serde(rename = "scenario")]
    Match(Arc<Scenario>),
    /// A village raid.
    #[serde(rename = "raid")]
    Raid(Arc<Raid>),
}

impl From<&Scenario> for Setup {
    fn from(scenario: &Scenario) -> Self {
        Self::Match(Arc::new(scenario.clone()))
    }
}

impl From<&Raid> for Setup {
    fn from(raid: &Raid) -> Self {
        Self::Raid(Arc::new(raid.clone()))
    }
}

impl From<&Setup> for Setup {
    fn from(setup: &Setup) -> Self {
        setup.clone()
    }
}

impl Setup {
    /// The name of its game: `royale` or `raid`.
    pub fn game(&self) -> Name {
        match self {
            Self::Match(_) => ROYALE,
            Self::Raid(_) => RAID,
        }
    }

    /// The scenario, if it is a match.
    pub fn scenario(&self) -> Option<&Scenario> {
        match self {
            Self::Match(scenario) => Some(scenario),
            Self::Raid(_) => None,
        }
    }

    /// The raid, if it is one.
    pub fn raid(&self) -> Option<&Raid> {
        if let Self::Raid(raid) = self { Some(raid) } else { None }
    }

    /// What seeds the battle's chance.
    pub fn seed(&self) -> u64 {
        match self {
            Self::Match(scenario) => scenario.seed,
            Self::Raid(raid) => raid.seed,
        }
    }

    /// The tick at which the battle stops, if it has not ended.
    pub fn ticks(&self) -> Option<u32> {
        match self {
            Self::Match(scenario) => scenario.ticks,
            Self::Raid(raid) => raid.ticks,
        }
    }

    /// What Blue and Red bring, for people to read: their decks, or the army and the village.
    pub fn sides(&self) -> [String; 2] {
        match self {
            Self::Match(scenario) => Team::BOTH.map(|team| scenario.side(team).to_string()),
            Self::Raid(raid) => [raid.army.title(), raid.village.name.clone()],
        }
    }

    /// The same start with no bots and only these commands, which stops at `ticks`.
    pub fn with_commands(&self, commands: &[Command], ticks: Option<u32>) -> Self {
        match self {
            Self::Match(scenario) => {
                let mut scenario = (**scenario).clone();
                (scenario.blue.bot, scenario.red.bot, scenario.takeover) = (None, None, None);
                (scenario.ticks, scenario.plays, scenario.abilities) = (ticks, Vec::new(), Vec::new());
                scenario.edits.retain(|edit| edit.bot().is_none());
                commands.iter().for_each(|&command| scenario.add(command));
                Self::Match(scenario.into())
            }
            Self::Raid(raid) => {
                let landing = |command: &Command| match command.action {
                    Action::Play { card, at } => Some(Landing::new(command.tick, card, at)),
                    _ => None,
                };
                let mut raid = (**raid).clone();
                (raid.ticks, raid.at, raid.landings) = (ticks, None, commands.iter().filter_map(landing).collect());
                Self::Raid(raid.into())
            }
        }
    }

    /// The setup as the text of a file.
    pub fn to_ron(&self) -> String {
        match self {
            Self::Match(scenario) => scenario.to_ron(),
            Self::Raid(raid) => raid.to_ron(),
        }
    }

    /// The season that it names.
    pub(crate) fn season(&self) -> Option<Name> {
        self.scenario()?.season
    }

    /// The same setup as an engine plays it, for whatever prints or stores it: with the season and the cards' own names.
    pub(crate) fn spelt_out(mut self, engine: &Engine) -> Self {
        if let Self::Match(scenario) = &mut self {
            let scenario = Arc::make_mut(scenario);
            scenario.season = Some(engine.season()).filter(|&season| season != crate::season::FIRST);
            [&mut scenario.blue, &mut scenario.red].into_iter().for_each(|side| side.spell_out(engine));
        }
        self
    }

    /// The field under which a replay holds it.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Match(_) => "scenario",
            Self::Raid(_) => "raid",
        }
    }

    /// Takes it out of a replay's fields.
    pub(crate) fn take_from(replay: &mut Node) -> Option<Result<Self, Fault>> {
        let raid = |node| Ok(Self::Raid(Raid::from_node(node, Path::new(""))?.into()));
        let scenario = |node| Ok(Self::Match(Scenario::from_node(node)?.into()));
        replay.take("scenario").map(scenario).or_else(|| replay.take("raid").map(raid))
    }

    /// Who plays each side by itself.
    pub(crate) fn bots(&self) -> [Option<Name>; 2] {
        Team::BOTH.map(|team| self.scenario()?.side(team).bot)
    }

    /// Its edits, in the order in which they are made.
    pub(crate) fn edits(&self) -> Vec<crate::Edit> {
        let mut edits = self.scenario().map_or(Vec::new(), |scenario| scenario.edits.clone());
        edits.sort_by_key(|edit| edit.tick);
        edits
    }

    /// The same setup, less the commands for cards that its battle cannot reach.
    pub(crate) fn within(&self, engine: &Engine, catalogue: &Catalogue) -> Self {
        match self {
            Self::Match(scenario) => {
                let mut scenario = (**scenario).clone();
                let reaches = |card: &mut Name| {
                    *card = crate::deck::find_card(engine, *card).unwrap_or(*card);
                    catalogue.get(*card).is_some()
                };
                scenario.plays.retain_mut(|play| reaches(&mut play.card));
                scenario.abilities.retain_mut(|press| reaches(&mut press.card));
                Self::Match(scenario.into())
            }
            Self::Raid(raid) => {
                let mut raid = (**raid).clone();
                raid.keep_to_army();
                Self::Raid(raid.into())
            }
        }
    }

    /// Its game's side of the commands.
    pub(crate) fn referee(&self) -> ActiveGame {
        match self {
            Self::Match(_) => crowntick_royale::GAME,
            Self::Raid(_) => crowntick_raid::GAME,
        }
    }

    /// Its commands by tick.
    pub(crate) fn commands(&self, engine: &Engine) -> Result<Vec<Command>, Fault> {
        match self {
            Self::Match(scenario) => scenario.commands(engine),
            Self::Raid(raid) => raid.commands(engine),
        }
    }

    /// What its battle can reach.
    pub(crate) fn catalogue(&self, engine: &Engine) -> Result<Catalogue, Fault> {
        match self {
            Self::Match(scenario) => scenario.catalogue(engine),
            Self::Raid(raid) => Ok(raid.siege(engine)?.1),
        }
    }

    /// Clears a world, and sets up the first frame.
    pub(crate) fn set_up(&self, engine: &Engine, world: &mut World) -> Result<(), Fault> {
        match self {
            Self::Match(scenario) => scenario.set_up(engine, world),
            Self::Raid(raid) => {
                let (siege, catalogue) = raid.siege(engine)?;
                crowntick_raid::start(world, &catalogue, raid.seed, &siege)
            }
        }
    }
}
