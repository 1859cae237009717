//! What the board is to show, and how that becomes a run.

use std::sync::Arc;

use crowntick_battle::debugger::{self, Opened};
use crowntick_battle::prelude::*;
use crowntick_battle::{Edit, EditKind};
use crowntick_files::Input;
use crowntick_logs::{Import, Options};
use crowntick_probe::Run;
use tsify::Tsify;

use crate::work::{Pairing, Push, Sitting};
use crate::{BUILTIN, mods};

/// Ten minutes, where a match lasts five at most.
const MAX_TICKS: u32 = 12_000;
/// The most troops, summed over all frames.
const MAX_TROOP_TICKS: usize = 1_000_000;
/// How long an unanswered push is shown.
const PUSH_TICKS: u32 = 600;
const LOG_SUFFIXES: [&str; 3] = ["csv", "tsv", "txt"];

#[derive(Deserialize, Tsify)]
pub struct Film {
    pub season: Name,
    pub source: Footage,
    #[tsify(optional)]
    pub sitting: Option<Sitting>,
    #[tsify(optional)]
    pub tick: Option<u32>,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Footage {
    /// Its bytes come beside the film.
    File {
        name: String,
    },
    Scenario {
        text: String,
        patch: Option<String>,
    },
    Match {
        pairing: Pairing,
    },
    Push {
        push: Push,
    },
}

/// A run, with what is worth telling about its file.
pub struct Reel {
    pub run: Run,
    pub note: Option<String>,
}

impl Film {
    /// Plays it as far as a person has sat, or else to its end.
    pub fn play(&self, bytes: &Arc<[u8]>) -> Result<Reel, Fault> {
        let Reel { mut run, note } = self.source.open(self.season.as_str(), bytes)?;
        if let Some(sitting) = &self.sitting {
            run = seated(&mut run, sitting)?;
        }
        play_out(&mut run, self.sitting.as_ref().map_or(u32::MAX, |it| it.tick))?;
        Ok(Reel { run, note })
    }

    /// The same fight without the mod, if it can be played so.
    pub fn ghost(&self) -> Option<Run> {
        let Footage::Scenario { text, patch: Some(_) } = &self.source else { return None };
        debugger::run("", &BUILTIN, &Scenario::from_ron(text).ok()?).ok()
    }
}

impl Footage {
    fn open(&self, season: &str, bytes: &Arc<[u8]>) -> Result<Reel, Fault> {
        let (mut engine, mut note) = (BUILTIN.for_season(season)?, None);
        let scenario = match self {
            Self::File { name } => {
                let input = Input::held(name, bytes);
                let suffix = input.path().extension().unwrap_or_default();
                if !LOG_SUFFIXES.iter().any(|it| suffix.eq_ignore_ascii_case(it)) {
                    // A file names its own season.
                    return Opened::from_input(&BUILTIN, input).map(|it| Reel { run: it.run, note: it.warning });
                }
                let import = Import::from_input(&engine, input, &Options::default())?;
                note = Some(import.to_string());
                import.scenario
            }
            Self::Scenario { text, patch } => {
                engine = mods::engine(season, patch.as_deref())?;
                Scenario::from_ron(text)?
            }
            Self::Match { pairing } => {
                let [blue, red] = pairing.decks(&engine)?.map(Side::new);
                let mut scenario = Scenario::new(blue, red);
                (scenario.seed, scenario.season) = (pairing.seed.into(), Some(engine.season()));
                scenario
            }
            Self::Push { push } => {
                let mut scenario = push.scenario(&engine)?;
                scenario.ticks = Some(scenario.start + PUSH_TICKS);
                scenario
            }
        };
        Ok(Reel { run: debugger::run("the battle", &engine, &scenario)?, note })
    }
}

/// Whether it is a match that its commands lead through, as a trace, a raid and a reseeded snapshot are not.
pub fn can_be_joined(run: &Run) -> bool {
    run.source::<Battle>().is_some_and(|battle| battle.setup().scenario().is_some() && !battle.is_altered())
}

/// The same match with a sitting's past listed, and its rival ready to go on.
fn seated(original: &mut Run, sitting: &Sitting) -> Result<Run, Fault> {
    if !can_be_joined(original) {
        return Err(Fault::new("only a match that can be played again from its start can be taken over"));
    }
    if sitting.rival.is_none() {
        play_out(original, u32::MAX)?;
    }
    let (battle, rival) = (original.source::<Battle>().expect("it is a match"), sitting.team.enemy());
    let is_kept = |it: &&Command| sitting.rival.is_none() && it.team == rival && it.tick >= sitting.tick;
    let past = sitting.moves.iter().filter(|it| it.tick < sitting.tick).map(Command::from);
    let commands: Vec<_> = past.chain(battle.commands().iter().filter(is_kept).copied()).collect();
    let mut scenario = battle.setup().with_commands(&commands, None).scenario().expect("it is a match").clone();
    match sitting.rival {
        bot if sitting.tick <= scenario.start => scenario.side_mut(rival).bot = bot,
        bot => scenario.edits.extend(bot.map(|name| Edit::new(sitting.tick, rival, EditKind::Bot { name }))),
    }
    debugger::run(original.name(), battle.engine(), &scenario)
}

/// Plays on to a frame or to the end, unless that is more work than a page should be given.
fn play_out(run: &mut Run, until: u32) -> Result<(), Fault> {
    let (first, mut troop_ticks) = (*run.span().start(), 0);
    let mut tick = first;
    while tick < until
        && let Some(battle) = run.source::<Battle>().filter(|battle| !battle.is_finished())
    {
        troop_ticks += battle.world().resource::<Field>().iter().filter(|unit| unit.kind == Kind::Troop).count();
        if troop_ticks > MAX_TROOP_TICKS || tick - first > MAX_TICKS {
            return Err(Fault::new(format!(
                "{}: the battle is over the page's limit of {MAX_TICKS} ticks, or of {MAX_TROOP_TICKS} troops summed \
                 over its ticks: open it with the command line",
                run.name()
            )));
        }
        tick = run.reach(tick + 1);
    }
    run.soundness()
}
