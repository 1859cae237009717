//! A review as text, and as one page.

use crowntick_battle::prelude::*;
use crowntick_core::notation::{clock, decimal, exact_clock, tile};
use crowntick_report::{Body, Cell, Report, Table, plots};

use super::second_guess::HORIZON;
use super::{Mistake, Odds, ReviewAnswer};
use crate::Answer;
use crate::branch::{result, told};

/// The ticks between two chances that a terminal shows.
const LISTED: u32 = 400;

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

impl Answer for ReviewAnswer {
    fn report(&self) -> Report {
        let [blue, red] = self.elixir_wasted.map(|wasted| decimal((wasted + 50) / 100 * 100));
        let facts = [
            "The chances and the better plays are the judgements of a bot, and not of a person.".to_owned(),
            format!("Elixir wasted on a full bar: Blue {blue}, and Red {red}."),
        ];
        let mut report =
            Report::new(self.finding(), format!("A review of {}'s match", self.team), self.basis.after(facts));
        self.add_chances(&mut report);
        for (number, mistake) in (1..).zip(&self.mistakes) {
            let heading = format!("{number}. At {}, {}", exact_clock(mistake.played.tick), told(&[mistake.played]));
            report.add(heading, Body::Picture(mistake.board.clone().into(), self.lines(mistake)));
        }
        if self.mistakes.is_empty() {
            report.add("Better plays", Body::Lines(vec!["No other play was found that did much better.".into()]));
        }
        for team in [self.team, self.team.enemy()] {
            report.add(format!("What {team}'s cards did"), Body::Table(self.table(team)));
        }
        report.notes.push(
            "The clock counts up from the start. ± is at 95% confidence, and measures luck, not the bot's own errors."
                .into(),
        );
        report
    }
}

impl ReviewAnswer {
    fn finding(&self) -> String {
        let (team, result) = (self.team, result(self.winner, self.over, self.crowns));
        // The last chance is the result itself, and tells nothing.
        let judged = &self.chances[..self.chances.len() - usize::from(self.over)];
        let later = |from: &Odds| judged.iter().rfind(|it| it.tick <= from.tick + HORIZON).copied().unwrap_or(*from);
        let falls = judged.iter().map(|from| (*from, later(from))).filter(|(from, to)| to.chance < from.chance);
        let fall =
            falls.max_by(|one, other| (one.0.chance - one.1.chance).total_cmp(&(other.0.chance - other.1.chance)));
        fall.map_or(result.clone(), |(from, to)| {
            let [high, low] = [from.chance, to.chance].map(percent);
            format!(
                "{result} {team}'s chance fell furthest between {} and {}, from {high} to {low}.",
                clock(from.tick),
                clock(to.tick)
            )
        })
    }

    fn add_chances(&self, report: &mut Report) {
        let heading = format!("{}'s chance of winning", self.team);
        let points: Vec<_> = self.chances.iter().map(|odds| (odds.tick, 100.0 * odds.chance)).collect();
        let marks: Vec<_> =
            (1..).zip(&self.mistakes).map(|(number, it)| (it.played.tick, format!("{number}"))).collect();
        let colours = [self.team, self.team.enemy()].map(|team| crowntick_pictures::theme().team(team));
        report.add(&heading, Body::Plot(plots::chance(&heading, &points, &marks, colours), true).page_only());
        let listed = || self.chances.iter().filter(|odds| odds.tick.is_multiple_of(LISTED));
        let mut table = Table::new(0, listed().map(|odds| clock(odds.tick)));
        table.row(listed().map(|odds| percent(odds.chance)));
        report.add(heading, Body::TextOnly(table.to_string()));
    }

    fn lines(&self, Mistake { played, better, chances, gain, .. }: &Mistake) -> Vec<String> {
        let [before, after] = chances.map(percent);
        let play = better.map(|play| format!(" --play \"{} at {}\"", play.card, tile(play.at))).unwrap_or_default();
        let team = self.team.to_string().to_lowercase();
        vec![
            format!(
                "Better: {}. The chance 15 s later is {after} in place of {before}, {} points.",
                told(better.as_slice()),
                gain.times(100.0).signed()
            ),
            format!("To play it out: branch FILE --team {team} --at {}{play}", exact_clock(played.tick)),
        ]
    }

    fn table(&self, team: Team) -> Table {
        let mut cards = self.cards[team.index()].clone();
        cards.sort_by_key(|card| std::cmp::Reverse((card.tower_damage, card.damage)));
        let all = || self.cards.iter().flatten();
        let most = [all().map(|card| card.damage).max(), all().map(|card| card.tower_damage).max()]
            .map(Option::unwrap_or_default);
        let mut table = Table::new(1, ["Card", "Plays", "Damage", "Tower damage"]);
        for card in cards {
            let [damage, to_towers] =
                [(card.damage, most[0]), (card.tower_damage, most[1])].map(|(it, most)| Cell::bar(it, it, most));
            table.row([Cell::card(card.card, card.card), card.plays.into(), damage, to_towers]);
        }
        table
    }
}
