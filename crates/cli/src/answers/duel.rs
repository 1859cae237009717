//! `crowntick duel`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_answers::Alone;
use crowntick_battle::EngineBuilder;

use super::outputs::{Extra, Outputs};
use crate::Stop;
use crate::options::DataOptions;

/// Who wins this fight, with what left?
///
/// CARDS is any cards, joined by commas. Each is a name, or at most `Monk@12 at 3.5,12.5 after 2s press 4s`, with a
/// level, a tile, a time, and a time for its ability. Without those, troops meet at the left bridge, and each spell is cast
/// where and when it gains the most.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick duel --blue Fireball,Zap --red Wizard@12
  crowntick duel --blue 'Cannon, Skeletons after 3s' --red 'Hog Rider' --towers --gif hog.gif
  crowntick duel --blue 'Knight at 9,10' --red 'Prince at 9,14' --scenario fight.ron")]
pub(crate) struct Duel {
    /// Blue's cards; may be repeated
    #[arg(long, value_name = "CARDS")]
    blue: Vec<String>,
    /// Red's cards; may be repeated
    #[arg(long, value_name = "CARDS")]
    red: Vec<String>,
    /// The level of the towers, and of each card that has no `@`
    #[arg(long, value_name = "N", default_value_t = 11)]
    level: u8,
    /// Let the towers take part: one side then attacks, and the other defends
    #[arg(long)]
    towers: bool,
    #[command(flatten)]
    outputs: Outputs,
    /// Write the fight as a scenario
    #[arg(long, value_name = "F.ron")]
    scenario: Option<PathBuf>,
    /// Write the fight as a captioned GIF; a name that ends in .mp4 or .png gives a video, or its last frame
    #[arg(long, value_name = "F.gif")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
}

impl Duel {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let mut duel = crowntick_answers::Duel::new(&self.blue.join(","), &self.red.join(","));
        (duel.level, duel.towers) = (self.level, self.towers);
        let extras = [Extra::Picture("--gif", &self.gif), Extra::Scenario(&self.scenario)];
        self.outputs.give(self.data.claims(), &extras, out, || duel.ask(&self.data.engine(builder)?, &Alone))
    }
}
