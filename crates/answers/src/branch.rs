//! What if I had played this at 1:20?

use crowntick_battle::deck::base_of;
use crowntick_battle::prelude::*;
use crowntick_battle::{GameResult, Takeover};
use crowntick_core::notation::{clock, decimal, exact_clock, tile};
use crowntick_pictures::{Align, Colour, Panel, Shape, Spot};
use crowntick_report::words::list;
use crowntick_report::{Body, Cell, Estimate, Mean, Poster, Report, Table, ink};

use crate::driver::Work;
use crate::order::Order;
use crate::play::{from_the_start, listing, poster, wound};
use crate::{Answer, Basis, Driver, Play};

/// The play that is replaced is the side's nearest within this many ticks.
const NEAR: u32 = 60;
/// The bots take over this long after the last play that differs, or this long if the change is to wait.
const HANDOVER: u32 = 20;
pub(crate) const WAIT: u32 = 60;
const MAX_GAMES: u32 = 10_000;

/// A match with one play changed, beside the match as it was. Bots play both out, on the same seeds.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Branch {
    /// The side whose play changes.
    pub team: Team,
    /// The tick of the change. The side's nearest play within 3 s is taken back.
    pub at: u32,
    /// What is played instead, as in `Fireball at 3.5,25.5`. With no place it takes the old play's. If it is empty, the
    /// side waits.
    pub play: String,
    /// The bot that plays on for both sides.
    pub bot: Name,
    /// The games of each arm.
    pub games: u32,
    /// The bots' seed in the first game. It rises by one with each.
    pub seed: u64,
}

impl Default for Branch {
    fn default() -> Self {
        Self { team: Team::Blue, at: 0, play: String::new(), bot: name!("learned"), games: 100, seed: 0 }
    }
}

/// How one game of an arm ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those that `run --json` prints, and the seed of the takeover")]
pub struct Game {
    pub seed: u64,
    pub winner: Option<Team>,
    pub crowns: [i32; 2],
    pub ticks: u32,
    pub hash: String,
}

/// The games that follow one choice.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Arm {
    /// The plays that the other arm lacks.
    pub plays: Vec<Play>,
    /// The wins of the side that chose, and of its opponent.
    pub wins: [u64; 2],
    /// The games that neither won.
    pub draws: u64,
    /// The side's win rate.
    pub win_rate: Estimate,
    /// Each game.
    pub games: Vec<Game>,
    /// Its first game. The others differ in the seed of the takeover.
    #[serde(skip)]
    pub scenario: Scenario,
}

/// What a [`Branch`] has found.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct BranchAnswer {
    /// The side whose play changed.
    pub team: Team,
    /// The match with its own play.
    pub original: Arm,
    /// The match with the change.
    pub changed: Arm,
    /// The changed win rate less the original, game by game. One game gives none.
    pub change: Option<Estimate>,
    /// The tick from which bots play.
    pub takeover: u32,
    /// Those bots.
    pub bot: Name,
    /// The data that they played with.
    #[serde(flatten)]
    pub basis: Basis,
    /// What places the moment in the real match.
    #[serde(skip)]
    setting: String,
    #[serde(skip)]
    board: Poster,
}

impl Branch {
    /// Plays both arms from a match, which is left as it is.
    pub fn ask(&self, battle: &Battle, driver: &dyn Driver) -> Result<BranchAnswer, Fault> {
        if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(Fault::new(format!("{} games is out of range: 1 to {MAX_GAMES}", self.games)));
        }
        let (engine, mut whole) = (battle.engine(), from_the_start(battle)?);
        let moment = wound(&whole, self.at)?;
        engine.bot(self.bot)?;
        whole.finish();
        let own = whole.commands().iter().filter(|command| command.team == self.team).filter_map(Play::of);
        let old = own.filter(|play| play.tick.abs_diff(self.at) <= NEAR).min_by_key(|play| play.tick.abs_diff(self.at));
        let new = self.new_plays(engine, old).map_err(|fault| fault.in_field("play"))?;
        let last = old.iter().chain(&new).map(|play| play.tick).max().unwrap_or(self.at);
        let takeover = last + if new.is_empty() { WAIT } else { HANDOVER };

        let before: Vec<_> = whole.commands().iter().copied().filter(|command| command.tick < takeover).collect();
        let kept = before.iter().copied().filter(|it| old.is_none() || it.team != self.team || Play::of(it) != old);
        let added = new.iter().map(|play| Command { tick: play.tick, team: self.team, action: play.action() });
        let changed = self.accepted(&whole, kept.chain(added).collect(), &new, takeover)?;
        let work = Work::new(engine, driver);
        let original = self.arm(&work, 0.0, listing(&whole, &before, None), takeover, old.into_iter().collect())?;
        let changed = self.arm(&work, 0.5, changed, takeover, new)?;

        let points = |game: &Game| game.winner.map_or(1, |winner| 2 * i64::from(winner == self.team));
        let change = changed.games.iter().zip(&original.games).map(|(new, old)| points(new) - points(old));
        let change = Mean::from_iter(change).estimate().map(|half_wins| half_wins.times(0.5));
        let board = choice(&moment, self.team, &original.plays, &changed.plays);
        Ok(BranchAnswer {
            team: self.team,
            original,
            changed,
            change,
            takeover,
            bot: self.bot,
            basis: Basis::of(engine),
            setting: setting(&moment, &whole),
            board,
        })
    }

    fn new_plays(&self, engine: &Engine, old: Option<Play>) -> Result<Vec<Play>, Fault> {
        // A time that is read off a clock is a whole second, and stands for a play within that second.
        let start = old.map(|old| old.tick).filter(|&tick| self.at.is_multiple_of(20) && tick / 20 == self.at / 20);
        let play = |(index, order): (u32, Order)| {
            let lacks_place = || Fault::new(format!("say where it goes, as in `{} at 3.5,14.5`", order.card));
            if order.level.is_some() {
                return Err(Fault::new("a card has the level that the match gives it: leave out the `@`"));
            } else if order.press.is_some() {
                return Err(Fault::new("the bots press the abilities: leave out `press`"));
            }
            let tick =
                start.unwrap_or(self.at).saturating_add(order.after.unwrap_or(index)).min(Scenario::MAX_TICKS - WAIT);
            Ok(Play {
                tick,
                card: base_of(engine, order.card),
                at: order.at.or(old.map(|it| it.at)).ok_or_else(lacks_place)?,
            })
        };
        (0..).zip(Order::list(engine, &self.play)?).map(play).collect()
    }

    /// The scenario of some commands, less the old ones that can no longer happen. A new one must.
    fn accepted(&self, whole: &Battle, commands: Vec<Command>, new: &[Play], end: u32) -> Result<Scenario, Fault> {
        let mut battle = Battle::new(whole.engine(), &listing(whole, &commands, Some(end)))?;
        let mut new = new.to_vec();
        new.sort_by_key(|play| play.tick);
        for play in new {
            battle.run_to(play.tick);
            let player = battle.player(self.team);
            let (hand, elixir) =
                (list(player.hand().iter().flatten().map(|card| card.name)), decimal(player.elixir() / 100 * 100));
            battle.step();
            if let Some(refused) =
                battle.refused().iter().find(|it| (it.tick, it.team, it.card) == (play.tick, self.team, play.card))
            {
                let state = format!("{} then holds {hand}, with {elixir} elixir", self.team);
                return Err(Fault::new(format!("{play} is refused: {}. {state}", refused.reason)));
            }
        }
        battle.finish();
        Ok(listing(whole, battle.commands(), None))
    }

    fn arm(
        &self,
        work: &Work,
        done: f32,
        mut scenario: Scenario,
        takeover: u32,
        plays: Vec<Play>,
    ) -> Result<Arm, Fault> {
        (scenario.blue.bot, scenario.red.bot) = (Some(self.bot), Some(self.bot));
        let seeded = |seed| {
            let mut scenario = scenario.clone();
            scenario.takeover = Some(Takeover::new(takeover, seed));
            scenario
        };
        let seeds: Vec<_> = (0..self.games).map(|game| self.seed.wrapping_add(game.into())).collect();
        let games = work.map(&seeds, done..done + 0.5, |battle, &seed| {
            battle.reset(&seeded(seed))?;
            let GameResult { winner, crowns, ticks, hash, .. } = GameResult::of(battle);
            battle.soundness().map(|()| Game { seed, winner, crowns, ticks, hash })
        })?;
        let [won, lost, draws] = [Some(self.team), Some(self.team.enemy()), None]
            .map(|by| games.iter().filter(|it| it.winner == by).count() as u64);
        let win_rate = Estimate::win_rate(won, draws, self.games.into());
        Ok(Arm { plays, wins: [won, lost], draws, win_rate, games, scenario: seeded(self.seed) })
    }
}

/// The moment on the game's own clock, which counts down, and how the match really ended.
fn setting(moment: &Battle, whole: &Battle) -> String {
    let (now, left) = (exact_clock(moment.tick()), clock(moment.frame().ticks_left.next_multiple_of(20)));
    let Outcome { winner, over, score, .. } = whole.outcome();
    format!("The clock counts up: at {now} the game's own shows {left}. As played: {}", result(winner, over, score))
}

/// A match's result, as a sentence.
pub(crate) fn result(winner: Option<Team>, over: bool, [blue, red]: [i32; 2]) -> String {
    match winner {
        Some(winner) => format!("{winner} wins {}-{}.", blue.max(red), blue.min(red)),
        None if over => format!("The match is drawn {blue}-{red}."),
        None => format!("The match stops with Blue {blue}, Red {red}."),
    }
}

/// A choice in words.
pub(crate) fn told(plays: &[Play]) -> String {
    let plays = list(plays.iter().map(|play| format!("{} on {}", play.card, tile(play.at))));
    if plays.is_empty() { "waiting".to_owned() } else { plays }
}

/// A moment of a match, with what was played and what might have been.
pub(crate) fn choice(moment: &Battle, team: Team, old: &[Play], new: &[Play]) -> Poster {
    let mut poster = poster(moment, &moment.frame(), team, Panel::Beside);
    let [white, gold] = ["white", "gold"].map(|name| ink(poster.stage.theme(), name));
    for play in old {
        // Two cards on one tile would hide each other, so the old one peeps out from behind.
        let is_covered = new.iter().any(|other| other.at.within(play.at, 800));
        // The last millitile puts the old label on top, where both are in one row.
        let at = play.at + team.turn(Point::new(0, 900 * i32::from(is_covered) + 1));
        mark(&mut poster, team, play.card, at, "played", white, new);
    }
    for play in new {
        mark(&mut poster, team, play.card, play.at, "instead", gold, old);
    }
    poster.captioned(
        format!("{} at {}: {}", team, exact_clock(moment.tick()), told(new)),
        format!("in place of {}", told(old)),
    )
}

/// Draws a card on a point. Its label goes above it if one of `others` is in the way below.
fn mark(poster: &mut Poster, team: Team, card: Name, at: Point, label: &str, ring: Colour, others: &[Play]) {
    let (spot, stage) = (poster.stage.spot(at), &poster.stage);
    let is_in_the_way = |other: &Play| {
        let gap = stage.spot(other.at) - spot;
        gap.x.abs() < 3.0 && gap.y > 0.0 && gap.y < 2.5
    };
    stage.mark_play(&mut poster.scene, team, card, at, "", ring);
    let below = if others.iter().any(is_in_the_way) { -1.35 } else { 1.35 };
    let within = stage.field().grown(-1.2);
    let at = Spot::new(spot.x.clamp(within.min.x, within.max.x), (spot.y + below).min(stage.field().max.y));
    let label = Shape::text(label, at, 0.72, Align::Centre).fill(ring);
    poster.scene.shapes.push(label.stroke(ink(stage.theme(), "ink"), 0.14));
}

impl Answer for BranchAnswer {
    fn report(&self) -> Report {
        let Self { team, original, changed, .. } = self;
        let [before, after] = [original, changed].map(|arm| 100.0 * arm.win_rate.value);
        let verdict = match self.change {
            Some(change) if change.low > 0.0 => "does better than",
            Some(change) if change.high < 0.0 => "does worse than",
            _ => "is not clearly better or worse than",
        };
        let (new, old) = (told(&changed.plays), told(&original.plays));
        let finding = format!("For {team}, {new} {verdict} {old}: it wins {after:.0}% of games, against {before:.0}%.");
        let facts = format!(
            "The {} bot plays both sides from {}, in {} games of each.",
            self.bot,
            exact_clock(self.takeover),
            original.games.len()
        );
        let mut report = Report::new(
            finding,
            format!("What if {team} had played otherwise?"),
            self.basis.after([facts, self.setting.clone()]),
        );

        let mut table = Table::new(2, ["", "Play", "Wins", "Losses", "Draws", "Win rate", "Interval", "Change"]);
        let change = self.change.map(|change| change.times(100.0).signed());
        for (name, arm, change) in [("Original", original, None), ("Changed", changed, change)] {
            let plays = arm.plays.first().map_or("No play".into(), |first| Cell::card(first.card, list(&arm.plays)));
            let counts = [arm.wins[0], arm.wins[1], arm.draws].map(Cell::from);
            let rates = Cell::win_rate(arm.win_rate).into_iter().chain([change.unwrap_or_default().into()]);
            table.row([name.into(), plays].into_iter().chain(counts).chain(rates));
        }
        report
            .add(format!("{team}'s games. The change is in points of win rate, on the same seeds"), Body::Table(table));
        report.add("The moment", Body::Picture(self.board.clone().into(), Vec::new()).page_only());
        report
            .notes
            .push("Intervals and ± are at 95% confidence. A win rate is that of these bots, not of people.".into());
        report
    }

    fn scenario(&self) -> Option<&Scenario> {
        Some(&self.changed.scenario)
    }
}
