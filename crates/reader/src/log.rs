//! Writes what was seen of a match as a match log, with the evidence that the cycle solver weighs.

use crowntick_battle::prelude::*;
use crowntick_logs::behind_king;
use crowntick_royale::{CardKind, Pace, Rarity};
use crowntick_screen::{View, tile};

use crate::board::Board;
use crate::cards::{Cards, key};
use crate::hands::{Hands, Held};
use crate::timeline::Sample;

/// The ticks from a player's release of a card until it acts, which is the time that a log gives.
const DELAY: u32 = 21;
const HEADINGS: [&str; 11] = [
    "side",
    "tick",
    "card",
    "tile_x",
    "tile_y",
    "confidence",
    "hand_seen",
    "next_seen",
    "elixir_seen",
    "frame",
    "source",
];

/// How a play's card is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// Its portrait left the hand.
    Hand,
    /// A card with no portrait left the hand, and its name is a guess.
    Guess,
    /// A card with no portrait left the hand, and nothing names it. In the log, another of its cost stands in.
    Unknown,
    /// Only the board showed it, so it is a guess.
    Board,
    /// No frame showed it, but the hands that followed need it.
    Cycle,
}

/// A card that was played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Play {
    /// The side.
    #[serde(serialize_with = "lower_case")]
    pub side: Team,
    /// Such as `the-log` or `archers-ev1`, or `unknown`.
    pub card: String,
    /// The frame of the file in which it is let go, or for a guess from the board, appears. It is halfway between two that were read.
    pub frame: u32,
    /// The time of that frame in the file, in seconds.
    pub t: f64,
    /// When it acts in the match.
    pub tick: u32,
    /// Its column from the left and its row from Blue's back edge, if the board showed them.
    pub tile: Option<[u8; 2]>,
    /// How its card is known.
    pub source: Source,
    /// How sure it is, from 0 to 1.
    pub confidence: f64,
}

fn lower_case<S: serde::Serializer>(team: &Team, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&team.to_string().to_lowercase())
}

/// One line of the log.
pub(crate) struct Row {
    pub team: Team,
    pub tick: u32,
    pub sample: usize,
    /// A play, with the card that the log names for it. Otherwise the line says what was seen of the hand.
    pub play: Option<(Play, Name)>,
    seen: [String; 3],
}

/// The rows of a match, in order of time.
pub(crate) struct Scribe<'a> {
    pub engine: &'a Engine,
    pub cards: &'a Cards,
    pub pace: &'a Pace<'a>,
    pub samples: &'a [Sample],
    pub view: View,
}

impl Scribe<'_> {
    /// The tick of a sample. With no timer at all, the match is taken to begin with the recording.
    pub fn tick(&self, sample: usize) -> u32 {
        let Sample { elapsed, seconds, .. } = self.samples[sample];
        ticks(elapsed.unwrap_or(seconds - self.samples[0].seconds)).min(self.pace.plays().end)
    }

    fn acts_on(&self, tick: u32) -> u32 {
        (tick + if self.view == View::Player { DELAY } else { 0 }).max(self.pace.plays().start)
    }

    /// A play between a sample and the one before it, on a tick from `tick` on.
    pub fn play(&self, team: Team, card: Option<Name>, sample: usize, tick: u32, source: Source) -> Play {
        let (before, after) = (&self.samples[sample.saturating_sub(1)], &self.samples[sample]);
        let frame = (before.frame + after.frame).div_ceil(2);
        let share = f64::from(after.frame - frame) / f64::from(after.frame - before.frame).max(1.0);
        let t = (100.0 * (after.seconds - share * (after.seconds - before.seconds))).round() / 100.0;
        let card = card.map_or("unknown".to_owned(), |card| key(self.engine, card));
        Play { side: team, card, frame, t, tick, tile: None, source, confidence: 0.5 }
    }

    fn halfway(&self, sample: usize) -> u32 {
        self.tick(sample.saturating_sub(1)).midpoint(self.tick(sample))
    }

    /// The oldest plain troop of a cost that is none of these.
    fn stand_in(&self, cost: u8, taken: &[Name]) -> Option<Name> {
        let plain = self.engine.cards().filter(|(it, card)| {
            card.form.is_none()
                && card.kind == CardKind::Troop
                && card.rarity != Rarity::Champion
                && !taken.contains(&it.name())
        });
        let ranked = plain.filter_map(|(it, card)| Some(((card.cost.0.abs_diff(cost.into()), card.id?), it.name())));
        ranked.min_by_key(|it| it.0).map(|it| it.1)
    }

    fn side(&self, team: Team, board: &mut Board) -> Vec<Row> {
        let (side, hands) = (team.index(), Hands::follow(self.samples, team.index(), self.cards));
        let gain = |from: f64, to: f64| (self.pace.given(ticks(to)) - self.pace.given(ticks(from))) as f64 / 1000.0;
        let releases = hands.releases(&gain);
        let places: Vec<_> = releases.iter().map(|it| board.place(side, it.held.card(), it.sample)).collect();

        // A card with no portrait is named by its units, or else has a stand-in.
        let mut taken = hands.deck.clone();
        let mut names: Vec<(u8, Name, Source)> = Vec::new();
        for cost in releases.iter().filter(|it| it.held.card().is_none()).map(|it| it.held.cost()) {
            let own = releases.iter().zip(&places).filter(|(it, _)| it.held.card().is_none() && it.held.cost() == cost);
            let fits = |card: crate::cards::Card, _: &_| card.cost == cost && !taken.contains(&card.base);
            let seen = own
                .filter_map(|(it, place)| board.card_at((*place)?, it.sample, fits))
                .max_by(|a, b| a.1.total_cmp(&b.1));
            let named = seen.map(|it| (it.0.base, Source::Guess));
            let named = named.or_else(|| Some((self.stand_in(cost, &taken)?, Source::Unknown)));
            if let Some((name, source)) = named.filter(|_| names.iter().all(|known| known.0 != cost)) {
                names.push((cost, name, source));
                taken.push(name);
            }
        }
        let name = |held: Held| match held {
            Held::Named(card, is_guess) => Some((card.entry, if is_guess { Source::Guess } else { Source::Hand })),
            Held::Nameless(cost) => names.iter().find(|it| it.0 == cost).map(|it| (it.1, it.2)),
        };

        let (mut rows, mut last) = (Vec::new(), Vec::new());
        for (sample, hand) in (0..self.samples.len()).filter_map(|sample| Some((sample, hands.hand(sample)?))) {
            for (release, place) in releases.iter().zip(&places).filter(|(it, _)| it.sample == sample) {
                let Some((card, source)) = name(release.held) else { continue };
                let tick = self.acts_on(self.halfway(sample));
                let mut play = self.play(team, Some(card).filter(|_| source != Source::Unknown), sample, tick, source);
                (play.tile, play.confidence) = (place.map(tile), if release.is_paid { 0.95 } else { 0.6 });
                rows.push(Row { team, tick, sample, play: Some((play, card)), seen: Default::default() });
            }
            let held: Vec<_> = hands.held(sample).into_iter().filter_map(name).map(|it| it.0).collect();
            if held.iter().any(|card| !last.contains(card)) || releases.iter().any(|it| it.sample == sample + 1) {
                let keys: Vec<_> = held.iter().map(|&card| key(self.engine, card)).collect();
                let next = hands.next(sample).map(|card| key(self.engine, card.entry)).unwrap_or_default();
                let seen = [keys.join("/"), next, hand.elixir.to_string()];
                rows.push(Row { team, tick: self.acts_on(self.tick(sample)), sample, play: None, seen });
                last = held;
            }
        }
        rows
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut board = Board::new(self.samples, self.cards);
        let mut rows = self.side(Team::Blue, &mut board);
        if self.view == View::Spectator {
            rows.extend(self.side(Team::Red, &mut board));
        } else {
            let played = rows.iter().filter_map(|row| Some((self.cards.get(&row.play.as_ref()?.0.card)?, row.sample)));
            let guesses = board.guesses(&played.collect::<Vec<_>>());
            rows.extend(guesses.into_iter().map(|guess| {
                let (sample, card) = (guess.sample, guess.card.entry);
                let tick = self.halfway(sample).max(self.pace.plays().start);
                let mut play = self.play(Team::Red, Some(card), sample, tick, Source::Board);
                (play.tile, play.confidence) =
                    (Some(tile(guess.place)), (100.0 * f64::from(guess.confidence)).round() / 100.0);
                Row { team: Team::Red, tick, sample, play: Some((play, card)), seen: Default::default() }
            }));
        }
        rows.sort_by_key(|row| row.tick);
        rows
    }

    /// The text of the log. Row `i` is on line `i + 2`.
    pub fn csv(&self, rows: &[Row]) -> String {
        let line = |row: &Row| {
            let (frame, source, play) = match &row.play {
                Some((play, card)) => {
                    let king = behind_king(row.team);
                    let [x, y] = play.tile.map_or([king.x / 1000, king.y / 1000], |tile| tile.map(i32::from));
                    let source =
                        format!("{:?}{}", play.source, if play.tile.is_none() { " with no place" } else { "" });
                    (
                        play.frame,
                        source.to_lowercase(),
                        format!("{},{x},{y},{}", key(self.engine, *card), play.confidence),
                    )
                }
                None => (self.samples[row.sample].frame, String::new(), ",,,".to_owned()),
            };
            format!(
                "{},{},{play},{},{frame},{source}\n",
                row.team.to_string().to_lowercase(),
                row.tick,
                row.seen.join(",")
            )
        };
        rows.iter().map(line).fold(HEADINGS.join(",") + "\n", |log, line| log + &line)
    }
}

pub(crate) fn ticks(seconds: f64) -> u32 {
    (seconds * 1000.0 / f64::from(TICK_MS)).round() as u32
}
