//! The answers to a push in words, and drawn on the board.

use std::path::Path;

use crowntick_battle::prelude::*;
use crowntick_core::notation::{exact_clock, tile};
use crowntick_files::{Draft, io_fault};
use crowntick_pictures::film::Format;
use crowntick_pictures::{Rect, Shape, Spot};
use crowntick_report::words::list;
use crowntick_report::{Body, Cell, Poster, Report, Table, ink};

use super::{CounterAnswer, Defence, Goal};
use crate::Answer;

/// The answers that a page draws, and the colours of an answer's first and second play.
const DRAWN: usize = 8;
const COLOURS: [&str; 2] = ["gold", "white"];
/// The rows of the arena that a picture shows, from the defender's end.
const DEPTH: f32 = 23.0;

impl Answer for CounterAnswer {
    fn report(&self) -> Report {
        let aim = match self.goal {
            Goal::Damage => "for the least damage".to_owned(),
            Goal::Elixir => format!("for the least elixir that loses at most {}", self.allow),
            Goal::Alive => format!("for the most left alive, losing at most {}", self.allow),
            Goal::King => "to wake the king".to_owned(),
        };
        let [since, until] = [self.since, self.until].map(exact_clock);
        let facts = [format!(
            "Unanswered, the towers lose {} from {since} to {until}. {} answers were tried.",
            self.unanswered, self.tried
        )];
        let mut report =
            Report::new(self.finding(), format!("{}'s answers, {aim}", self.team), self.basis.after(facts));

        let mut table = Table::new(5, ["", "Card", "Tile", "Time", "Slack", "Elixir", "Tower damage", "Left alive"]);
        for (rank, answer) in self.answers.iter().enumerate() {
            let damage = Cell::bar(answer.tower_damage, answer.tower_damage, self.unanswered);
            let mut totals =
                Some((format!("{}.", rank + 1), [answer.cost.into(), damage, answer.hitpoints_left.into()]));
            for (play, slack) in answer.plays.iter().zip(&answer.slack) {
                let (rank, totals) = totals.take().unwrap_or_default();
                let [at, time] = [tile(play.at), exact_clock(play.tick)].map(Cell::from);
                table.row(
                    [rank.into(), Cell::card(play.card, play.card), at, time, slack.into()].into_iter().chain(totals),
                );
            }
        }
        if !table.rows.is_empty() {
            report.add("The best with each card, best first", Body::Table(table));
            report.notes.push("Slack is the tiles within two, and the time within 2 s, that hold as well. The attacker plays no more.".into());
        }
        for (rank, answer) in (1..).zip(self.answers.iter().take(DRAWN)) {
            let lines = answer.plays.iter().zip(&answer.slack).map(|(play, slack)| format!("{play}: {slack}."));
            let picture = Body::Picture(self.poster(answer).into(), lines.collect());
            report.add(format!("Answer {rank}"), picture.page_only());
        }
        report
    }

    fn scenario(&self) -> Option<&Scenario> {
        self.answers.first().map(|best| &best.scenario)
    }

    /// The best answer on the board as a PNG, with the tiles that hold as well.
    fn save_picture(&self, path: &Path) -> Result<(), Fault> {
        if Format::of(path).ok() != Some(Format::Png) {
            return Err(io_fault(path, "an answer is drawn as a PNG: end the name in .png"));
        }
        Draft::holding(path, self.poster(&self.answers[0]).shoot()?.to_png())?.commit()
    }
}

impl CounterAnswer {
    fn finding(&self) -> String {
        match self.answers.first().filter(|best| !best.plays.is_empty()) {
            Some(best) => format!("{}: {}.", list(&best.plays), self.outcome(best)),
            None if self.goal == Goal::King => "No play was found that wakes the king.".to_owned(),
            None if self.unanswered <= self.allow => format!("No card is needed: the towers lose {}.", self.unanswered),
            None => format!("No play was found that helps: the towers lose {}.", self.unanswered),
        }
    }

    fn outcome(&self, answer: &Defence) -> String {
        let lost = if answer.tower_damage == 0 { "nothing".to_owned() } else { answer.tower_damage.to_string() };
        let king = if answer.king_activated { ", and the king wakes" } else { "" };
        let saved = if answer.tower_damage == self.unanswered {
            String::new()
        } else {
            format!(" in place of {}", self.unanswered)
        };
        let left = if self.goal == Goal::Alive {
            format!(", with {} hitpoints left alive", answer.hitpoints_left)
        } else {
            String::new()
        };
        format!("for {} elixir the towers lose {lost}{saved}{left}{king}", answer.cost)
    }

    fn poster(&self, answer: &Defence) -> Poster {
        let cards = list(answer.plays.iter().map(|play| play.card));
        let mut poster = answer
            .board
            .clone()
            .captioned(if cards.is_empty() { "No play" } else { &cards }, format!("F{}", &self.outcome(answer)[1..]));
        let Poster { stage, scene, view, .. } = &mut poster;
        let stage = &*stage;
        let plays = || answer.plays.iter().zip(&answer.slack).zip(COLOURS.map(|name| ink(stage.theme(), name)));
        let tiles =
            plays().flat_map(|((play, slack), colour)| {
                let square = |&at: &Point| Shape::rect(Rect::around(stage.spot(at), 0.86, 0.86), 0.14);
                slack.tiles.iter().chain([&play.at]).map(move |at| {
                    square(at).fill(colour.faded(0.6)).stroke(ink(stage.theme(), "ink").faded(0.45), 0.1)
                })
            });
        scene.shapes.splice(0..0, tiles);
        for ((play, _), colour) in plays() {
            stage.mark_play(scene, self.team, play.card, play.at, &exact_clock(play.tick), colour);
        }
        let highest = answer.plays.iter().map(|play| stage.spot(play.at).y - 2.0).fold(view.max.y - DEPTH, f32::min);
        *view = Rect::between(Spot::new(0.0, highest.max(0.0)), view.max);
        poster.pixels = 800.0;
        poster
    }
}
