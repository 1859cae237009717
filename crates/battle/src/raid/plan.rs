//! A raid's setup: the village, the army, and where and when it lands.

use std::path::Path;

use crowntick_core::data::Node;
use crowntick_core::notation;
use crowntick_files as files;
use crowntick_files::to_ron;
use crowntick_raid::{ATTACKER, Siege};

use super::army::{find_troop, singular};
use super::{Army, Origin, Squad, Village, map};
use crate::prelude::*;

/// The ticks between two troops of an army that lands on one point.
const FILE_GAP: usize = 2;
/// The most troops that a raid's landings list.
const MAX_LANDINGS: i64 = 10_000;

/// The setup of a raid, and the landings that are made in it.
///
/// ```
/// # use crowntick_battle as crowntick;
/// use crowntick::prelude::*;
/// use crowntick::raid::{Raid, Score, Village};
///
/// let raid = Raid::new(Village::find("palisade")?, "air".parse()?).landing_at((24000, 8000));
/// let mut battle = Battle::new(&Engine::new(), &raid)?;
/// battle.finish();
/// assert!(battle.world().resource::<Score>().destruction > 0);
/// # Ok::<(), Fault>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Raid {
    /// What is raided.
    pub village: Village,
    /// The troops that may land.
    pub army: Army,
    /// When and where they do.
    #[serde(default)]
    pub landings: Vec<Landing>,
    /// If given, the whole army lands here in its order, a troop every 100 ms from tick 0.
    #[serde(default)]
    pub at: Option<Point>,
    /// The frame at which the attacker gives up.
    #[serde(default)]
    pub surrender: Option<u32>,
    /// Stops the battle here, if it has not ended.
    #[serde(default)]
    pub ticks: Option<u32>,
    /// Seeds the battle's chance, which only mods draw on.
    #[serde(default)]
    pub seed: u64,
    #[serde(skip)]
    origin: Origin,
}

/// A raid's file, in which the village and the army may be names or paths.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    #[serde(rename = "village")]
    _village: Option<serde::de::IgnoredAny>,
    #[serde(rename = "army")]
    _army: Option<serde::de::IgnoredAny>,
    landings: Vec<Landing>,
    #[serde(deserialize_with = "notation::read")]
    at: Option<Point>,
    #[serde(deserialize_with = "notation::read")]
    surrender: Option<u32>,
    #[serde(deserialize_with = "notation::read")]
    ticks: Option<u32>,
    seed: u64,
}

/// Troops to land together.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landing {
    /// When.
    #[serde(default, deserialize_with = "notation::read")]
    pub tick: u32,
    /// Which.
    pub troop: Name,
    /// Where.
    #[serde(deserialize_with = "notation::read")]
    pub at: Point,
    /// How many.
    #[serde(default = "Count::one", skip_serializing_if = "is_one")]
    pub count: Count,
}

fn is_one(count: &Count) -> bool {
    *count == Count::one()
}

impl Landing {
    /// One troop.
    pub fn new(tick: u32, troop: impl Into<Name>, at: impl Into<Point>) -> Self {
        Self { tick, troop: troop.into(), at: at.into(), count: Count::one() }
    }
}

/// The built-in raid: the `ground` army takes three stars from Lopsided Keep.
impl Default for Raid {
    fn default() -> Self {
        let (_, file) = crate::builtin::files("raid/default").next().expect("the default raid is built in");
        Self::from_node(file, Path::new("")).unwrap_or_else(|fault| panic!("built-in data: {fault}"))
    }
}

impl Raid {
    /// A raid in which nothing lands until it is told to.
    pub fn new(village: Village, army: Army) -> Self {
        let origin = Origin::default();
        Self { village, army, landings: Vec::new(), at: None, surrender: None, ticks: None, seed: 0, origin }
    }

    /// The same raid with the whole army landing on one point, in place of its landings.
    pub fn landing_at(self, at: impl Into<Point>) -> Self {
        Self { at: Some(at.into()), landings: Vec::new(), ..self }
    }

    /// The files that its village and its army were read from.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &str> {
        [&self.village.origin, &self.army.origin].into_iter().filter_map(Origin::file)
    }

    /// Reads a raid file. A village file gives a raid of the `ground` army that has yet to land.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Fault> {
        Self::from_node(files::read_ron(path.as_ref())?, path.as_ref())
    }

    /// Reads a raid from RON text.
    pub fn from_ron(text: &str) -> Result<Self, Fault> {
        Self::from_node(files::parse_ron("raid", text)?, Path::new(""))
    }

    /// Whether a file is a raid's or a village's.
    pub(crate) fn is_in(node: &Node) -> bool {
        ["village", "army", "landings", "map"].iter().any(|field| node.field(field).is_some())
    }

    /// Paths in it start from the folder of the file at `path`.
    pub(crate) fn from_node(node: Node, path: &Path) -> Result<Self, Fault> {
        if node.field("map").is_some() {
            return Ok(Self::new(Village::from_node(node)?, "ground".parse()?));
        }
        let Written { landings, at, surrender, ticks, seed, .. } = node.read()?;
        let (folder, origin) = (path.parent().unwrap_or(path), Origin::of(node.clone()));
        let village = match node.field("village").map(|node| (node, node.read::<String>())) {
            Some((_, Ok(name))) => Village::find_from(folder, &name).map_err(|it| origin.locate(&["village"], it))?,
            Some((inline, Err(_))) => Village::from_node(inline.clone())?,
            None => return Err(origin.locate(&[], Fault::new("a raid needs a `village`"))),
        };
        let army = match node.field("army").map(|node| (node, node.read::<String>())) {
            Some((_, Ok(text))) => Army::find_from(folder, &text).map_err(|it| origin.locate(&["army"], it))?,
            Some((inline, Err(_))) => Army::from_node(inline.clone())?,
            None if landings.is_empty() => {
                return Err(origin.locate(&[], Fault::new("a raid needs an `army` or `landings`")));
            }
            None => army_of(&landings),
        };
        Ok(Self { village, army, landings, at, surrender, ticks, seed, origin })
    }

    /// The raid as the text of a file, which holds its village and its army.
    pub fn to_ron(&self) -> String {
        let fields = [
            ("village", Some(self.village.to_ron())),
            ("army", Some(to_ron(&self.army, 2))),
            ("landings", (!self.landings.is_empty()).then(|| to_ron(&self.landings, 1))),
            ("at", self.at.map(|at| at.to_string())),
            ("surrender", self.surrender.map(|tick| tick.to_string())),
            ("ticks", self.ticks.map(|tick| tick.to_string())),
            ("seed", Some(self.seed.to_string())),
        ];
        let line = |(key, text): (&str, Option<String>)| {
            Some(format!("    {key}: {},\n", text?.trim_end().replace('\n', "\n    ")))
        };
        format!("(\n{})\n", fields.into_iter().filter_map(line).collect::<String>())
    }

    /// Drops the landings of troops that the army lacks.
    pub(crate) fn keep_to_army(&mut self) {
        let troops = &self.army.troops;
        self.landings.retain(|landing| troops.iter().any(|squad| singular(squad.troop) == singular(landing.troop)));
    }

    /// Its landings by tick, a troop to a command.
    pub(crate) fn commands(&self, engine: &Engine) -> Result<Vec<Command>, Fault> {
        let at = |path: &[&str], cause: String| self.origin.locate(path, Fault::new(cause));
        let check_tick = |path: &[&str], tick: u32| match tick {
            0..=Scenario::MAX_TICKS => Ok(()),
            _ => Err(at(path, format!("{tick} is out of range: 0 to {} ticks", Scenario::MAX_TICKS))),
        };
        check_tick(&["ticks"], self.ticks.unwrap_or(0))?;
        check_tick(&["surrender"], self.surrender.unwrap_or(0))?;
        if self.at.is_some() && !self.landings.is_empty() {
            return Err(at(&["at"], "it lands the whole army, so there can be no `landings` too".into()));
        }
        if self.landings.iter().map(|landing| i64::from(landing.count.0.max(1))).sum::<i64>() > MAX_LANDINGS {
            return Err(at(&["landings"], format!("they list more than the limit of {MAX_LANDINGS} troops")));
        }
        let land = |tick, card, at| Command { tick, team: ATTACKER, action: Action::Play { card, at } };
        let (reserves, mut commands) = (self.siege_army(engine)?, Vec::new());
        if let Some(point) = self.at {
            let file = reserves.iter().flat_map(|reserve| std::iter::repeat_n(reserve.troop, reserve.left.into()));
            commands.extend((0..).step_by(FILE_GAP).zip(file).map(|(tick, troop)| land(tick, troop, point)));
        }
        for (index, landing) in self.landings.iter().enumerate() {
            let index = index.to_string();
            check_tick(&["landings", &index, "tick"], landing.tick)?;
            let held = reserves.iter().find(|it| it.troop == landing.troop || it.troop == singular(landing.troop));
            let troop = match held {
                Some(reserve) => reserve.troop,
                None => find_troop(engine.library(), landing.troop, 1)
                    .map_err(|fault| self.origin.locate(&["landings", &index, "troop"], fault))?
                    .name(),
            };
            commands.extend((0..landing.count.0).map(|_| land(landing.tick, troop, landing.at)));
        }
        commands.sort_by_key(|command| command.tick);
        Ok(commands)
    }

    fn siege_army(&self, engine: &Engine) -> Result<Vec<crowntick_raid::Reserve>, Fault> {
        let field = if self.origin.omits("army") { "landings" } else { "army" };
        self.army.reserves(engine.library()).map_err(|fault| self.origin.locate(&[field], fault))
    }

    /// What it starts with, and what its battle can reach.
    pub(crate) fn siege(&self, engine: &Engine) -> Result<(Siege, Catalogue), Fault> {
        let mut siege = Siege::default();
        let plots = map::plots(&self.village, engine.library())?;
        siege.buildings = plots.iter().map(|plot| (plot.name, plot.centre)).collect();
        (siege.loot, siege.army, siege.surrender) = (self.village.loot()?, self.siege_army(engine)?, self.surrender);
        let mut names: Vec<_> = plots.iter().map(|plot| plot.name).collect();
        names.dedup();
        let catalogue = Catalogue::new(engine.library(), names.into_iter().chain(siege.army.iter().map(|it| it.unit)))?;
        Ok((siege, catalogue))
    }
}

/// The army that is just enough for some landings.
fn army_of(landings: &[Landing]) -> Army {
    let mut army = Army::new([]);
    for &Landing { troop, count, .. } in landings {
        match army.troops.iter_mut().find(|squad| singular(squad.troop) == singular(troop)) {
            Some(squad) => squad.count.0 += count.0,
            None => army.troops.push(Squad { troop, count, level: None }),
        }
    }
    army
}
