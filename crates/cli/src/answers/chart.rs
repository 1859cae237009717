//! `crowntick chart`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::EngineBuilder;

use super::outputs::{Extra, Outputs, Threads};
use crate::Stop;
use crate::options::DataOptions;

/// What kills what, in how many hits? With --changes: what does this patch or season change?
///
/// CARDS is cards, towers or units such as `Golemite`, joined by commas. Each may have a level, as in `Zap@12`.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick chart --html chart.html --csv chart.csv
  crowntick chart --attackers Fireball,Arrows,Zap --victims Wizard --victim-levels 9..14
  crowntick chart --changes --set Archer.body.hitpoints=+25%
  crowntick chart --changes --season latest")]
pub(crate) struct Chart {
    /// The attackers [default: all]
    #[arg(long, value_name = "CARDS", visible_alias = "attacker")]
    attackers: Vec<String>,
    /// The victims [default: all]
    #[arg(long, value_name = "CARDS", visible_alias = "victim")]
    victims: Vec<String>,
    /// The level of each card that has no `@`
    #[arg(long, value_name = "N", default_value_t = 11)]
    level: u8,
    /// List each victim at one other level, or at each of a range
    #[arg(long, value_name = "FROM..TO", value_parser = levels, visible_alias = "victim-level")]
    victim_levels: Option<[u8; 2]>,
    /// List the counts that --mod and --set change; with neither, those that the season has changed
    #[arg(long)]
    changes: bool,
    /// The season to compare with [default: this one if there are mods, or else the one before]
    #[arg(long, value_name = "SEASON", requires = "changes")]
    since: Option<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    outputs: Outputs,
    /// Write the table for a spreadsheet
    #[arg(long, value_name = "F.csv")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
}

fn levels(text: &str) -> Result<[u8; 2], String> {
    let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let ends = from.trim().parse().ok().zip(to.trim().parse().ok()).filter(|(from, to)| from <= to);
    ends.map(Into::into).ok_or_else(|| "write one level, or a rising range such as 9..14".into())
}

impl Chart {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let (engine, mut chart) = (self.data.engine(builder)?, crowntick_answers::Chart::default());
        (chart.attackers, chart.victims, chart.level) = (self.attackers.join(","), self.victims.join(","), self.level);
        chart.victim_levels = self.victim_levels.into_iter().flat_map(|[from, to]| from..=to).collect();
        let (claims, extras, driver) = (self.data.claims(), [Extra::Csv(&self.csv)], self.threads.driver()?);
        match self.changes {
            true => self.outputs.give(claims, &extras, out, || chart.changes(&engine, self.since.as_deref(), &driver)),
            false => self.outputs.give(claims, &extras, out, || chart.ask(&engine, &driver)),
        }
    }
}
