//! How a study is run: its threads, its shard and its results file, or just one of its games.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::Args;
use crowntick_battle::prelude::*;
use crowntick_battle::season;
use crowntick_files::{Draft, io_fault, printable};
use crowntick_report::Table;
use crowntick_study::journal::{Header, Journal};
use crowntick_study::runner::catch_panic;
use crowntick_study::{Ending, GameRecord, GameResult, Runner, Shard, Study, Workers};

use super::super::claims::Claims;
use super::super::summaries::with_data;
use super::super::{Stop, signals, tell};
use super::outputs::{Outputs, Sink};

/// The exit status that shells give to a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
pub(super) struct Conduct {
    /// The seed from which each game's own is drawn [default: 0, or the scenario's]
    #[arg(long, value_name = "N", help_heading = None)]
    pub seed: Option<u64>,
    /// How many threads; the result is the same for any [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Runner::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Write each game to this file as it ends, for --resume and `merge`
    #[arg(long, value_name = "F.jsonl", visible_alias = "out")]
    results: Option<PathBuf>,
    /// Finish the run in the file of --results, or start it if there is none
    #[arg(long, requires = "results")]
    resume: bool,
    /// Play only part I of N, counting from 1
    #[arg(long, value_name = "I/N", requires = "results")]
    shard: Option<Shard>,
    /// Play only this game, counting from 0
    #[arg(long, value_name = "N", help_heading = "One game", conflicts_with_all = ["results", "csv", "html", "png"])]
    game: Option<u64>,
    /// Write its replay, for `view`, `capture` and `explain`
    #[arg(long, value_name = "F.ron", help_heading = "One game", requires = "game")]
    replay: Option<PathBuf>,
    /// Write its scenario, even if it panics
    #[arg(long = "scenario", id = "its_scenario", value_name = "F.ron", help_heading = "One game", requires = "game")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
    /// Who plays the games, if this process does not.
    #[arg(skip)]
    pub workers: Option<Box<dyn Workers>>,
}

/// Why a run ends early.
enum Halt {
    Interrupted,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Conduct {
    /// `inputs` are the files that the study was read from.
    pub fn run(&self, study: &Study, inputs: Claims, out: &mut dyn Write) -> Result<(), Stop> {
        let inputs = inputs.reads("a bot", study.settings.entrants.iter().filter_map(|it| Some(it.bot?.as_str())));
        let claims = inputs.writes("--results", self.results.as_ref())?.writes("--replay", self.replay.as_ref())?;
        self.outputs.check_distinct(claims.writes("--scenario", self.scenario.as_ref())?)?;
        if let Some(number) = self.game {
            return self.play_one(study, number, out);
        }
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut sink = self.outputs.open(&study.settings, shard)?;
        let (mut journal, mut left) = (None, shard.numbers(study.games()));
        if let Some(path) = &self.results {
            let (opened, played) = self.open_journal(path, study, shard, &mut sink)?;
            (journal, left.start) = (Some(opened), left.start + played);
        }

        let runner = Runner::new().threads(self.threads.map_or(0, usize::from)).with_progress();
        let is_kept = journal.is_some();
        let mut keep = |record: GameRecord| {
            journal.as_mut().map_or(Ok(()), |journal| journal.append(&record))?;
            sink.add(&record)
        };
        if let Some(workers) = &self.workers {
            study.play_on(&**workers, &runner, left, keep)?;
            return sink.finish(out);
        }
        let interrupted = signals::defer_ctrl_c();
        let done = study.play(&runner, left.clone(), |record| {
            keep(record)?;
            left.start += 1;
            if interrupted.load(Ordering::Relaxed) && !left.is_empty() { Err(Halt::Interrupted) } else { Ok(()) }
        });
        match done {
            Ok(()) => sink.finish(out),
            Err(Halt::Fault(fault)) => Err(fault.into()),
            Err(Halt::Interrupted) => {
                drop(sink);
                let advice = if is_kept { "--resume finishes it" } else { "--results would have kept the rest" };
                tell(format_args!("stopped with {} games to play: {advice}", left.end - left.start));
                std::process::exit(INTERRUPTED)
            }
        }
    }

    /// Opens the results file, and counts the games that it holds already.
    fn open_journal(&self, path: &Path, study: &Study, shard: Shard, sink: &mut Sink) -> Result<(Journal, u64), Fault> {
        if !self.resume && path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Err(io_fault(path, "it exists already: add --resume to finish its run, or remove it"));
        }
        let (mut journal, mut reader) = Journal::open(path, &Header::new(&study.settings, shard))?;
        let (mut played, mut last) = (0, None);
        while let Some(record) = reader.next_game()? {
            sink.add(&record)?;
            played += 1;
            last = Some(record).filter(|record| matches!(record.ending, Ending::Played(_))).or(last);
        }
        // The settings cannot show that a mod's code has changed, but a game can.
        if let Some(last) = last {
            study.play(&Runner::new(), last.game..last.game + 1, |again| match again == last {
                true => Ok(()),
                false => Err(io_fault(path, format!("game {} now plays differently: the code has changed", last.game))),
            })?;
        }
        journal.continue_from(&reader)?;
        Ok((journal, played))
    }

    fn play_one(&self, study: &Study, game: u64, out: &mut dyn Write) -> Result<(), Stop> {
        if game >= study.games() {
            return Err(Fault::new(format!("--game {game} is out of range: 0 to {}", study.games() - 1)).into());
        }
        let scenario = study.scenario(game);
        self.scenario.as_ref().map_or(Ok(()), |path| Draft::holding(path, scenario.to_ron())?.commit())?;
        let played = catch_panic(|| {
            let mut battle = Battle::new(study.engine(game), &scenario)?;
            let result = GameResult::of(&mut battle);
            battle.soundness()?;
            self.replay.as_ref().map_or(Ok(()), |path| Draft::holding(path, battle.replay().to_ron())?.commit())?;
            Ok::<_, Fault>(Ending::Played(result))
        });
        let ending = played.unwrap_or_else(|panic| Ok(Ending::Panic(panic)))?;
        let record = GameRecord::new(game, scenario.seed, ending);
        match &record.ending {
            _ if self.outputs.json => writeln!(out, "{}", with_data(serde_json::json!(record), study.engine(game)))?,
            Ending::Played(result) => print_game(&record, &scenario, result, study.engine(game), out)?,
            Ending::Panic(panic) => {
                writeln!(out, "Game {game}, seed {}: {}", record.seed, printable(&panic.to_string()))?
            }
            _ => unreachable!("this game has just been played, or has panicked"),
        }
        if matches!(record.ending, Ending::Played(_)) { Ok(()) } else { Err(Stop::Differs) }
    }
}

fn print_game(
    record: &GameRecord,
    scenario: &Scenario,
    result: &GameResult,
    engine: &Engine,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    let no_winner = if result.was_stopped(scenario.ticks) { "unfinished" } else { "a draw" };
    let verdict = result.winner.map_or(no_winner.to_owned(), |team| format!("{team} wins"));
    writeln!(
        out,
        "Game {}, seed {}: {verdict} ({} ticks, hash {})",
        record.game, record.seed, result.ticks, result.hash
    )?;
    let mut table = Table::new(3, ["Seat", "Bot", "Deck", "Crowns", "Tower damage"]);
    for team in Team::BOTH {
        let side = scenario.side(team);
        let (bot, crowns) = (side.bot.map_or("", Name::as_str), result.crowns[team.index()]);
        table.row([
            team.to_string(),
            bot.into(),
            side.deck.to_string(),
            crowns.to_string(),
            result.tower_damage(team).to_string(),
        ]);
    }
    write!(out, "{}\n{}{table}", season::note(engine.season()), engine.changes())
}
