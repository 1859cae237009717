//! Replays: a battle's setup, data and commands, with the hashes that playing them again must give.

use std::path::Path;

use crowntick_core::data::Node;
use crowntick_core::state;
use crowntick_files as files;
use crowntick_files::{Draft, check_version, to_ron};

use super::{RELEASE, hex};
use crate::director::{Director, Setup};
use crate::prelude::*;

const VERSION: u32 = 1;
/// Ticks between two whole hashes. Each tick between them keeps a few digits, which find the exact tick of a difference.
const INTERVAL: u32 = 100;
const DIGITS: usize = 3;

/// A battle that can be played again, whatever has happened to the cards since.
///
/// ```
/// # use crowntick_battle as crowntick;
/// use crowntick::prelude::*;
///
/// let engine = Engine::new();
/// let mut battle = Battle::new(&engine, &Scenario::between_bots())?;
/// battle.run_to(300);
/// let replay = crowntick::Replay::from_ron(&battle.replay().to_ron())?;
/// assert!(replay.verify(&engine)?.is_none(), "no frame differs");
/// # Ok::<(), Fault>(())
/// ```
#[derive(Clone)]
pub struct Replay {
    record: Record,
    setup: Setup,
    data: Node,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    replay: u32,
    release: String,
    result: Ending,
    /// Who gave each side's commands, for people to read.
    bots: [Option<Name>; 2],
    mechanics: Vec<Name>,
    hashes: Vec<Checkpoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ending {
    ticks: u32,
    winner: Option<Team>,
    crowns: [i32; 2],
    hash: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct Checkpoint {
    tick: u32,
    hash: String,
    /// The last digits of the hash of each frame that follows.
    then: String,
}

/// Where a replay stops playing as it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The first frame that differs.
    pub tick: u32,
    /// What differs, and the likely cause.
    pub reason: String,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "differs at tick {}: {}", self.tick, self.reason)
    }
}

impl Ending {
    fn of(world: &World) -> Self {
        let outcome = world.resource::<Outcome>();
        Self {
            ticks: world.resource::<Clock>().tick,
            winner: outcome.winner,
            crowns: outcome.score,
            hash: hex(state::hash(world)),
        }
    }
}

fn last_digits(hash: &str) -> &str {
    &hash[hash.len() - DIGITS..]
}

impl Replay {
    /// Plays the accepted commands again for the hashes, so that a battle pays for none while it runs.
    pub(crate) fn of(world: &World) -> Self {
        let (director, catalogue, tick) =
            (world.resource::<Director>(), world.resource::<Catalogue>(), world.resource::<Clock>().tick);
        let given = director.accepted.partition_point(|command| command.tick < tick);
        let setup = director.setup.with_commands(&director.accepted[..given], Some(tick));

        let mut again = Battle::new(world.resource(), &setup).expect("this battle has started before");
        let mut hashes: Vec<Checkpoint> = Vec::new();
        loop {
            let hash = hex(again.hash());
            match hashes.last_mut().filter(|_| !again.tick().is_multiple_of(INTERVAL)) {
                Some(checkpoint) => checkpoint.then += last_digits(&hash),
                None => hashes.push(Checkpoint { tick: again.tick(), hash, then: String::new() }),
            }
            if !again.step() {
                break;
            }
        }
        // A command that waits for the next tick is not part of the replay, though it has changed the state.
        let waiting = director.accepted.last().is_some_and(|command| command.tick == tick);
        let result = Ending::of(if waiting { again.world() } else { world });
        let record = Record {
            replay: VERSION,
            release: RELEASE.into(),
            result,
            bots: director.setup.bots(),
            mechanics: catalogue.mechanics().collect(),
            hashes,
        };
        Self { record, setup, data: catalogue.to_data() }
    }

    /// Reads a replay file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Fault> {
        Self::from_node(files::read_ron(path.as_ref())?)
    }

    /// Reads a replay from RON text.
    pub fn from_ron(text: &str) -> Result<Self, Fault> {
        Self::from_node(files::parse_ron("replay", text)?)
    }

    pub(super) fn from_node(mut node: Node) -> Result<Self, Fault> {
        let place = node.place().span(0..0);
        let missing = |field: &str| Fault::new(format!("this is not a replay: it has no `{field}` field")).at(&place);
        let version = node.field("replay").ok_or_else(|| missing("replay"))?;
        check_version("replay", version.read()?, VERSION).map_err(|fault| fault.at(version.place()))?;
        let setup = Setup::take_from(&mut node).ok_or_else(|| missing("scenario"))??;
        let data = node.take("data").ok_or_else(|| missing("data"))?;
        Ok(Self { record: node.read()?, setup, data })
    }

    /// Writes a replay file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Fault> {
        Draft::holding(path.as_ref(), self.to_ron())?.commit()
    }

    /// The replay as the text of a file.
    pub fn to_ron(&self) -> String {
        let indented = |text: String| text.trim_end().replace('\n', "\n    ");
        let (record, setup, data) =
            (to_ron(&self.record, 2), indented(self.setup.to_ron()), indented(format!("{:#}", self.data)));
        let (head, key) = (record.trim_end().trim_end_matches(')'), self.setup.key());
        format!("{head}    {key}: {setup},\n    data: {data},\n)\n")
    }

    /// Its start and commands, in either game.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Frame 0 of its battle. The engine gives the code; the replay brings its own data.
    pub fn battle(&self, engine: &Engine) -> Result<Battle, Fault> {
        let engine = engine
            .for_game(self.setup.game())?
            .carrying(&self.record.mechanics, self.data.clone(), self.setup.season())
            .map_err(|fault| fault.at(&self.data.place().span(0..0)))?;
        Battle::new(&engine, &self.setup)
    }

    /// Plays it again. Gives the first difference from the stored hashes and result, if there is one.
    pub fn verify(&self, engine: &Engine) -> Result<Option<Mismatch>, Fault> {
        let mut battle = self.battle(engine)?;
        let difference = loop {
            let hash = hex(battle.hash());
            // An edit that was refused is still listed, and the hashes tell whether it was refused before.
            if let Some(refused) = battle.refused().iter().find(|it| !crate::Edit::is_refused_by(it.reason)) {
                break format!("{}'s {} is now refused: {}", refused.team, refused.card, refused.reason);
            } else if !self.expects(battle.tick(), &hash) {
                break format!("the state's hash is now {hash}");
            } else if !battle.step() {
                let (now, stored) = (Ending::of(battle.world()), &self.record.result);
                if now == *stored {
                    return Ok(None);
                }
                break format!("the result is now {}, and was {}", to_ron(&now, 0).trim(), to_ron(stored, 0).trim());
            }
        };
        let extra: Vec<_> = battle
            .world()
            .resource::<Catalogue>()
            .mechanics()
            .filter(|it| !self.record.mechanics.contains(it))
            .collect();
        let cause = match (extra.first(), self.record.release.as_str()) {
            (Some(mechanic), _) => format!("It was recorded without the mechanic `{mechanic}`"),
            (None, RELEASE) => "The file was edited, or a mechanic has changed or keeps undeclared state".to_owned(),
            (None, release) => format!("It was recorded by release {release}, and this is {RELEASE}"),
        };
        Ok(Some(Mismatch { tick: battle.tick(), reason: format!("{difference}. {cause}.") }))
    }

    fn expects(&self, tick: u32, hash: &str) -> bool {
        let Some(checkpoint) = self.record.hashes.iter().rfind(|checkpoint| checkpoint.tick <= tick) else {
            return false;
        };
        match (tick - checkpoint.tick) as usize {
            0 => checkpoint.hash == hash,
            later => checkpoint.then.get((later - 1) * DIGITS..later * DIGITS) == Some(last_digits(hash)),
        }
    }
}
