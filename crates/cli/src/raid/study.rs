//! `crowntick raid sweep`, `routes` and `campaign`: a designer's three views of a village.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, value_parser};
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_battle::raid::{Army, Raid, Village};
use crowntick_core::notation::clock;
use crowntick_files::{Draft, io_fault, printable};
use crowntick_pictures::{Picture, theme};
use crowntick_report::Table;
use crowntick_study::{Runner, raids};
use serde_json::json;

use crate::options::DataOptions;
use crate::summaries::stars;
use crate::{Stop, tell};

/// Land one army on each of N points round a village, and show the stars that each wins
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick raid sweep --out sweep.png
  crowntick raid sweep my-village.ron --army air --points 24")]
pub(crate) struct Sweep {
    #[command(flatten)]
    village: Subject,
    /// A file, `small`, `ground`, `air`, or a list such as "6 Giants, 16 Archers"
    #[arg(long, default_value = "ground")]
    army: String,
    /// How many landing points
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..=1000))]
    points: u32,
    /// Threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    report: Report,
}

/// Show the route that a troop first plans from each of N points round a village, and the walls that it would break
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick raid routes --out routes.png
  crowntick raid routes my-village.ron --troop \"Wall Breaker\" --out routes.png")]
pub(crate) struct Routes {
    #[command(flatten)]
    village: Subject,
    /// The troop
    #[arg(long, default_value = "Giant")]
    troop: String,
    /// How many landing points
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=1000))]
    points: u32,
    #[command(flatten)]
    report: Report,
}

/// Play each army against each village, from all round it
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick raid campaign --out campaign.png
  crowntick raid campaign 7 my-village.ron 8 --army ground --army \"20 Wizards\"")]
pub(crate) struct Campaign {
    /// Files, or names or numbers in the campaign [default: its twelve villages]
    #[arg(value_name = "VILLAGE")]
    villages: Vec<String>,
    /// An army; may be repeated [default: small, ground and air]
    #[arg(long = "army", value_name = "ARMY")]
    armies: Vec<String>,
    /// How many landing points round each village
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=1000))]
    points: u32,
    /// Threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    report: Report,
}

#[derive(Args)]
struct Subject {
    /// A file, or a name or number in the campaign [default: the default raid's]
    village: Option<String>,
    /// The same, as `raid run` takes it
    #[arg(long = "village", value_name = "VILLAGE", conflicts_with = "village", hide = true)]
    named: Option<String>,
}

impl Subject {
    fn name(&self) -> Option<&String> {
        self.village.as_ref().or(self.named.as_ref())
    }

    fn find(&self) -> Result<Village, Fault> {
        self.name().map_or_else(|| Ok(Raid::default().village), |it| Village::find(it))
    }
}

#[derive(Args)]
struct Report {
    /// Write the picture
    #[arg(long, value_name = "F.png")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each row, in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataOptions,
}

impl Report {
    /// Opens the picture's file before the work, so that a wrong path costs none.
    fn draft<'a>(&self, inputs: impl IntoIterator<Item = &'a String>) -> Result<Option<Draft>, Fault> {
        self.data.claims().reads("the input", inputs).writes("--out", self.out.as_ref())?;
        match &self.out {
            Some(path) if path.extension().is_none_or(|suffix| !suffix.eq_ignore_ascii_case("png")) => {
                Err(io_fault(path, "the picture is a PNG, so its name must end in .png"))
            }
            path => path.as_deref().map(Draft::new).transpose(),
        }
    }

    fn save(&self, draft: Option<Draft>, draw: impl FnOnce() -> Result<Picture, Fault>) -> Result<(), Fault> {
        let (Some(mut draft), Some(path)) = (draft, &self.out) else {
            if !self.json {
                tell("Add --out F.png for the picture.");
            }
            return Ok(());
        };
        draft.write_all(&draw()?.to_png()).map_err(|error| io_fault(path, error))?;
        draft.commit()
    }
}

fn runner(threads: Option<usize>) -> Runner {
    Runner::new().threads(threads.unwrap_or(0)).with_progress()
}

impl Sweep {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let inputs = self.village.name().into_iter().chain([&self.army]);
        let (engine, draft) = (self.report.data.engine(builder)?, self.report.draft(inputs)?);
        let (village, army) = (self.village.find()?, self.army.parse::<Army>()?);
        let rim = village.rim(&engine, self.points)?;
        let raid = |point: usize| Raid::new(village.clone(), army.clone()).landing_at(rim[point]);
        let sweep = raids::Sweep::new(raids::sweep(&engine, &runner(self.threads), rim.len(), raid)?);
        if self.report.json {
            sweep.0.iter().try_for_each(|attempt| writeln!(out, "{}", json!(attempt)))?;
        } else {
            let mut table = Table::new(2, ["Landing", "Stars", "Destroyed", "Time", "Gold", "Elixir"]);
            for (at, &raids::Attempt { score, ticks, refused, .. }) in rim.iter().zip(&sweep.0) {
                let (at, [gold, elixir]) =
                    (format!("{},{}", at.x, at.y), [score.gold, score.elixir].map(|it| it.to_string()));
                table.row(match refused {
                    Some(reason) => vec![at, reason.code().to_owned()],
                    None => vec![at, stars(score.stars), format!("{}%", score.destruction), clock(ticks), gold, elixir],
                });
            }
            writeln!(out, "{} against {}\n{}\n{table}", army, printable(&village.name), engine.changes())?;
            writeln!(out, "Mean: {:.1} stars, {:.0}% destroyed", sweep.mean_stars(), sweep.mean_destruction())?;
        }
        Ok(self.report.save(draft, || raids::draw_sweep(&engine, &theme(), &village, &army, &sweep.0))?)
    }
}

impl Routes {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let (engine, draft) = (self.report.data.engine(builder)?, self.report.draft(self.village.name())?);
        let (village, troop) = (self.village.find()?, Name::new(&self.troop));
        let routes = raids::first_routes(&engine, &village, troop, &village.rim(&engine, self.points)?)?;
        if self.report.json {
            routes.iter().try_for_each(|route| writeln!(out, "{}", json!(route)))?;
        } else {
            let mut table = Table::new(1, ["Goal", "Routes", "Through a wall"]);
            let mut by_goal: Vec<_> =
                routes.iter().map(|route| (route.goal.as_str(), !route.walls.is_empty())).collect();
            by_goal.sort();
            let crossing = |routes: &[(&str, bool)]| routes.iter().filter(|route| route.1).count();
            for alike in by_goal.chunk_by(|a, b| a.0 == b.0) {
                table.row([alike[0].0.to_owned(), alike.len().to_string(), crossing(alike).to_string()]);
            }
            let (crossing, name) = (crossing(&by_goal), printable(&village.name));
            writeln!(
                out,
                "{}{table}\n{crossing} of {} first routes of the {troop} on {name} break a wall",
                engine.changes(),
                routes.len()
            )?;
        }
        Ok(self.report.save(draft, || raids::draw_routes(&engine, &theme(), &village, troop, &routes))?)
    }
}

impl Campaign {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let inputs = self.villages.iter().chain(&self.armies);
        let (engine, draft) = (self.report.data.engine(builder)?, self.report.draft(inputs)?);
        let villages = match self.villages.is_empty() {
            true => Village::campaign(),
            false => self.villages.iter().map(|name| Village::find(name)).collect::<Result<_, _>>()?,
        };
        let armies = match self.armies.is_empty() {
            true => Army::builtin(),
            false => self.armies.iter().map(|text| text.parse()).collect::<Result<_, _>>()?,
        };
        let campaign = raids::Campaign::play(&engine, &runner(self.threads), &villages, &armies, self.points)?;
        let mut table = Table::new(2, ["#", "Village"].into_iter().chain(campaign.armies.iter().map(String::as_str)));
        for (number, (village, sweeps)) in (1..).zip(campaign.villages.iter().zip(&campaign.sweeps)) {
            let mut row = vec![format!("{number}"), village.clone()];
            for (army, sweep) in campaign.armies.iter().zip(sweeps) {
                let (stars, destruction, (worst, best)) = (sweep.mean_stars(), sweep.mean_destruction(), sweep.span());
                row.push(format!("  {stars:.1} ({worst}-{best}) {destruction:3.0}%"));
                if self.report.json {
                    let line = json!({
                        "village": village, "army": army, "raids": sweep.played().count(),
                        "stars": stars, "worst": worst, "best": best, "destruction": destruction,
                    });
                    writeln!(out, "{line}")?;
                }
            }
            table.row(row);
        }
        if !self.report.json {
            write!(out, "{}", engine.changes())?;
            writeln!(out, "{table}\nMean stars (worst-best) and destruction, over {} landing points", self.points)?;
        }
        Ok(self.report.save(draft, || campaign.chart(&theme()))?)
    }
}
