//! Says what was read of a match, what was guessed, and what is unknown.

use std::fmt;

use crowntick_battle::prelude::*;
use crowntick_core::notation::clock;
use crowntick_report::Table;
use crowntick_report::words::{count, list};
use crowntick_screen::{TOWERS, View};

use crate::log::{Play, Source};
use crate::played::Match;

/// A recording that starts after this tick may have missed a play.
const LATE_START: u32 = 200;

impl Match {
    fn lines(&self, team: Team) -> Vec<(&'static str, String)> {
        let own = |keep: &dyn Fn(&Play) -> bool| {
            self.plays.iter().filter(|it| it.side == team && keep(it)).collect::<Vec<_>>()
        };
        let from = |source: Source| own(&|play| play.source == source);
        let names = |plays: &[&Play]| list(plays.iter().map(|it| &it.card).collect::<std::collections::BTreeSet<_>>());
        let (seen, placeless) = (from(Source::Hand), own(&|play| play.tile.is_none()).len());
        let report = self.import.as_ref().map(|import| &import.sides[team.index()]);
        let doubted = self.doubted.iter().filter(|play| play.side == team).count();
        let mut lines = Vec::new();
        let mut line = |label, number: usize, text: String| lines.extend((number > 0).then_some((label, text)));
        let mut plays =
            |label, number: usize, rest: String| line(label, number, format!("{} {rest}", count(number, "play")));
        plays("read", seen.len(), format!("from the hand, of {}", names(&seen)));
        let unpictured = from(Source::Guess);
        plays("guessed", unpictured.len(), format!("of {}, for which there is no portrait", names(&unpictured)));
        plays("guessed", from(Source::Cycle).len(), "that no frame shows, from the hands that follow".into());
        let on_board = from(Source::Board);
        plays("guessed", on_board.len(), format!("from the board alone, of {}", names(&on_board)));
        if team == Team::Red && self.layout == View::Player {
            let inserted = report.map_or(0, |it| (it.edits.len()).saturating_sub(doubted));
            plays("guessed", inserted, "in the scenario alone, to make those fit a cycle".into());
        }
        plays("doubted", doubted, "left out, for fitting neither the cycle nor the elixir".into());
        plays("unknown", from(Source::Unknown).len(), "of a card with no portrait: give the deck to name it".into());
        plays("unknown", placeless, "with no tile seen, which the log puts behind the king".into());
        if let Some(level) = self.levels[team.index()] {
            line("guessed", 1, format!("level {level} for every card, since the towers have that level's hitpoints"));
        }
        let stand_ins = report.map_or(&[][..], |it| &it.stand_ins);
        line(
            "unknown",
            stand_ins.len(),
            format!("{} of the deck; standing in: {}", count(stand_ins.len(), "card"), list(stand_ins)),
        );
        lines
    }

    fn write_towers(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let headings = TOWERS.map(|tower| tower.replace('_', " "));
        let mut table = Table::new(1, ["time".to_owned()].into_iter().chain(headings));
        let mut gaps = Vec::new();
        for check in &self.towers {
            let pairs = || check.read.into_iter().zip(check.simulated);
            let cell = |(read, simulated): (Option<u32>, u32)| {
                format!("{} / {simulated}", read.map_or("-".into(), |it| it.to_string()))
            };
            table.row([clock(check.tick)].into_iter().chain(pairs().map(cell)));
            gaps.extend(pairs().filter_map(|(read, simulated)| Some(read?.abs_diff(simulated))));
        }
        write!(formatter, "\nTower hitpoints, as read / as simulated\n{table}")?;
        match gaps.iter().sum::<u32>().checked_div(gaps.len() as u32) {
            Some(mean) => {
                writeln!(formatter, "They differ by {mean} on average, over {}.", count(gaps.len(), "reading"))
            }
            None => writeln!(formatter, "No tower's hitpoints could be read."),
        }
    }
}

impl fmt::Display for Match {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (view, [first, last]) = (format!("{:?}", self.layout).to_lowercase(), self.ticks.map(clock));
        let (frames, timers) = (count(self.frames_read, "frame"), self.timers_read);
        writeln!(
            formatter,
            "A {view}'s view of a match, from {first} to {last}. Read {frames}, and the timer in {timers}."
        )?;
        let Some((end, [blue, red])) = self.simulated else { return writeln!(formatter, "No play was seen.") };
        for team in Team::BOTH {
            writeln!(formatter, "\n{team}")?;
            self.lines(team).iter().try_for_each(|(label, text)| writeln!(formatter, "  {label:9}{text}"))?;
        }
        self.write_towers(formatter)?;
        writeln!(formatter, "The simulation ends at {}, with crowns {blue}-{red}.\n", clock(end))?;
        if self.layout == View::Player {
            writeln!(
                formatter,
                "The log is one-sided: this view hides Red's hand, so Red's plays are guesses, and many are missing."
            )?;
        }
        if timers == 0 {
            writeln!(formatter, "No timer was read, so times count from the start of the recording.")?;
        } else if self.ticks[0] > LATE_START {
            writeln!(formatter, "The recording starts at {first}, so any earlier plays are missing.")?;
        }
        writeln!(formatter, "Abilities and tower troops are not read.")
    }
}

impl Match {
    /// The text of its scenario's file, under this report as a comment, so that no guess is ever parted from it.
    pub fn to_ron(&self) -> Option<String> {
        let comment: String =
            self.to_string().lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect();
        Some(format!("// Read from a video.\n//\n{comment}//\n{}", self.import.as_ref()?.to_ron()))
    }
}
