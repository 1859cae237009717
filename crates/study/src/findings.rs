//! What a study has found, in the sentence with which its report opens.

use crowntick_core::notation::tile;
use crowntick_report::words::list;

use crate::settings::{MODS, Question, TileSweep};
use crate::{Measure, Summary, Tally};

/// The most values that a finding names as level at the top.
const NAMED: usize = 4;

impl Summary {
    pub(crate) fn finding(&self) -> String {
        let entrants = &self.settings.entrants;
        match &self.settings.question {
            _ if self.total.score.games() == 0 => "No game was played to its end.".to_owned(),
            Question::Batch => self.contest([0, 1].map(|side| entrants[side].name.clone())),
            Question::Mirror => self.contest([0, 1].map(|side| entrants[side].bot_name().to_owned())),
            Question::Tournament => {
                let best = self.ranking(Measure::Wins)[0];
                format!(
                    "{} ranks first of {} decks: it {}.",
                    entrants[best].name,
                    entrants.len(),
                    fares(&self.parts[best])
                )
            }
            Question::Figure { name, .. } if name == MODS && self.parts.iter().all(|it| it.score.games() > 0) => {
                let change = self.change(1).map(|it| {
                    let doubt = if it.low <= 0.0 && it.high >= 0.0 { ", which may be luck" } else { "" };
                    format!(", a change of {} points{doubt}", it.times(100.0).signed())
                });
                let [without, with] = [0, 1].map(|part| fares(&self.parts[part]));
                format!(
                    "With the mods {} {with}, and without them it {without}{}.",
                    entrants[0].name,
                    change.unwrap_or_default()
                )
            }
            Question::Figure { values, .. } => self.best_value(values),
            Question::Tiles(sweep) => self.best_tile(sweep),
        }
    }

    fn contest(&self, [first, second]: [String; 2]) -> String {
        match self.total.win_rate() {
            Some(rate) if rate.low > 0.5 => format!("{first} beats {second}: it {}.", fares(&self.total)),
            Some(rate) if rate.high < 0.5 => format!("{first} loses to {second}: it {}.", fares(&self.total)),
            Some(_) => format!("Neither is clearly ahead: {first} {} against {second}.", fares(&self.total)),
            None => format!("When the fight is stopped, {first} {}.", fares(&self.total)),
        }
    }

    fn best_value(&self, values: &[String]) -> String {
        let measure =
            if self.total.win_rate().is_some() && self.settings.games > 1 { Measure::Wins } else { Measure::Net };
        let (ranking, side) = (self.ranking(measure), &self.settings.entrants[0].name);
        let (best, worst) = (ranking[0], ranking[ranking.len() - 1]);
        let [at_best, at_worst] = [best, worst].map(|part| match measure {
            Measure::Wins => fares(&self.parts[part]),
            _ => trades(&self.parts[part]),
        });
        let level = ranking.iter().filter(|&&it| self.merit(it, measure) == self.merit(best, measure));
        let level: Vec<_> = level.map(|&it| &values[it]).collect();
        let best_values = match level.len() {
            0..=NAMED => list(level),
            all => format!("{} and {} other values", values[best], all - 1),
        };
        match self.merit(best, measure) == self.merit(worst, measure) {
            true => format!("No value does better than another: {side} {at_best}."),
            false => format!(
                "{side} does best with {best_values}, where it {at_best}. With {} it {at_worst}.",
                values[worst]
            ),
        }
    }

    fn best_tile(&self, sweep: &TileSweep) -> String {
        let ranking = self.ranking(sweep.measure);
        let level =
            ranking.iter().filter(|&&it| self.merit(it, sweep.measure) == self.merit(ranking[0], sweep.measure));
        let (best, side) = (&self.parts[ranking[0]], &self.settings.entrants[0].name);
        let result = if sweep.measure == Measure::Wins { fares(best) } else { trades(best) };
        let others = match level.count() - 1 {
            0 => String::new(),
            others => format!(" So it does on {others} more of the {} tiles.", ranking.len()),
        };
        format!("{} does best on {}, where {side} {result}.{others}", sweep.card, tile(sweep.tiles[ranking[0]]))
    }
}

fn fares(tally: &Tally) -> String {
    tally.win_rate().map_or_else(|| trades(tally), |rate| format!("wins {:.1}% of games", 100.0 * rate.value))
}

fn trades(tally: &Tally) -> String {
    let [dealt, taken] = tally.tower_damage.map(|damage| damage.value());
    format!("deals {dealt:.0} tower damage and takes {taken:.0}")
}
