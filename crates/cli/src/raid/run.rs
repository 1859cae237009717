//! `crowntick raid run`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_battle::raid::{Raid, Village};
use crowntick_battle::stored::Playable;
use crowntick_files::io_fault;

use crate::Stop;
use crate::options::DataOptions;
use crate::outputs::{Outputs, open};

/// Play one raid, and print its result
///
/// With no file, it plays the default raid. An army that is given no landing at all lands south of the village.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick raid run --replay raid.ron
  crowntick raid run --village palisade --army \"4 Giants, 12 Archers\" --at 24000,8000
  crowntick raid run my-raid.ron --trace raid.jsonl --set march.wall_cost=3")]
pub(crate) struct Run {
    /// A raid or a village to play, a replay to play again, or a snapshot to resume
    file: Option<PathBuf>,
    /// The village, in place of the raid's: a file, or a name or number in the campaign
    #[arg(long, value_name = "VILLAGE")]
    village: Option<String>,
    /// The army, in place of the raid's: a file, `small`, `ground`, `air`, or a list such as "6 Giants, 16 Archers"
    #[arg(long, value_name = "ARMY")]
    army: Option<String>,
    /// Land the whole army on this point, in tiles or millitiles, in place of the raid's landings
    #[arg(long, value_name = "X,Y", value_parser = crate::values::point, allow_hyphen_values = true)]
    at: Option<Point>,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    data: DataOptions,
}

impl Run {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let claims = self.data.claims().battles(&self.file).reads("the village", &self.village);
        self.outputs.check(1, claims.reads("the army", &self.army))?;
        let engine = self.data.engine(builder)?;
        let mut battle =
            match self.file.as_deref().map(|path| Ok::<_, Fault>((path, Playable::load(path)?))).transpose()? {
                None => Battle::new(&engine, &self.adjust(Raid::default(), &engine)?)?,
                Some((path, Playable::Raid(raid))) => {
                    open(&Playable::Raid(self.adjust(*raid, &engine)?.into()), path, &engine, &self.data)?
                }
                Some((path, Playable::Scenario(_))) => {
                    return Err(io_fault(path, "this is a match: play it with `crowntick run`").into());
                }
                Some((path, _)) if self.village.is_some() || self.army.is_some() || self.at.is_some() => {
                    return Err(
                        io_fault(path, "--village, --army and --at cannot change a replay or a snapshot").into()
                    );
                }
                Some((path, stored)) => open(&stored, path, &engine, &self.data)?,
            };
        self.outputs.report(&mut battle, None, out)
    }

    fn adjust(&self, mut raid: Raid, engine: &Engine) -> Result<Raid, Fault> {
        if let Some(village) = &self.village {
            raid.village = Village::find(village)?;
            // The default raid's point was chosen for its own village.
            raid.at = raid.at.filter(|_| self.file.is_some());
        }
        if let Some(army) = &self.army {
            raid.army = army.parse()?;
        }
        Ok(match self.at {
            Some(at) => raid.landing_at(at),
            None if raid.at.is_none() && raid.landings.is_empty() => {
                let south = raid.village.rim(engine, 1)?[0];
                raid.landing_at(south)
            }
            None => raid,
        })
    }
}
