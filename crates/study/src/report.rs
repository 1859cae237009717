//! A summary in words, tables and plots, which the terminal and the page both show.

use std::fmt;

use crowntick_battle::prelude::*;
use crowntick_files::printable;

use crate::settings::{Question, TileSweep};
use crate::sheet::{Cell, Mark, Table};
use crate::{Ending, Entrant, Estimate, Mean, Measure, Shard, Summary, Tally};

const TILES_LISTED: usize = 10;
/// The widest matrix that a terminal shows.
const MATRIX_COLUMNS: usize = 24;

pub(crate) struct Report {
    pub title: String,
    /// What was played.
    pub facts: Vec<String>,
    pub sections: Vec<Section>,
    /// How to read it, and what went wrong.
    pub notes: Vec<String>,
}

pub(crate) struct Section {
    pub heading: String,
    pub body: Body,
}

pub(crate) enum Body {
    Table(Table),
    /// A table that would crowd a terminal.
    Appendix(Table),
    /// A table of shaded cells.
    Matrix(Table),
    /// The histogram of match lengths.
    Lengths,
    /// An estimate for each value, with the names of both axes.
    Curve([String; 2], Vec<(String, Estimate)>),
    HeatMap,
}

fn section(heading: impl Into<String>, body: Body) -> Section {
    Section { heading: heading.into(), body }
}

impl Summary {
    pub(crate) fn report(&self) -> Report {
        let (entrants, games) = (&self.settings.entrants, self.total.score.games());
        let (title, sections) = match &self.settings.question {
            Question::Batch => (format!("{} against {}", entrants[0].name, entrants[1].name), self.batch()),
            Question::Mirror => {
                (format!("{} against {}, with the same deck", bot(&entrants[0]), bot(&entrants[1])), self.mirror())
            }
            Question::Tournament => (format!("A tournament of {} decks", entrants.len()), self.tournament()),
            Question::Figure { name, values } => (format!("A sweep of {name}"), self.figure(name, values)),
            Question::Tiles(sweep) => {
                (format!("Where should {}'s {} go?", entrants[0].name, sweep.card), self.tiles(sweep))
            }
        };
        let seats = if self.settings.seat.is_none() { ", with seats changed after each" } else { "" };
        let shard = if self.shard == Shard::WHOLE { String::new() } else { format!(", shard {}", self.shard) };
        let mut facts =
            vec![format!("{games} games{seats}; seed {}{shard}; hash {:016x}", self.settings.seed, self.hash())];
        if entrants.len() == 2 {
            facts.extend(entrants.iter().map(|it| format!("{} ({}): {}", it.name, bot(it), it.deck)));
        }
        facts.push(crowntick_battle::season::note(self.settings.season()));
        facts.extend(self.settings.changes.lines());
        let title = if self.settings.changes.is_empty() { title } else { format!("{title} (modded)") };
        Report { title, facts, sections: if games == 0 { Vec::new() } else { sections }, notes: self.notes() }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = vec!["Intervals and ± are at 95% confidence. A draw counts as half a win.".to_owned()];
        if self.settings.entrants.iter().any(|it| it.bot.is_some()) {
            notes.push("A win rate is that of these bots, not of people.".to_owned());
        }
        notes.extend(self.dead_card_warnings());
        if self.changes.iter().any(|it| it.points != Mean::default()) && self.changes.iter().all(|it| it.differing == 0)
        {
            notes.push("Every game ended alike at each value. Is the figure one that these decks use?".to_owned());
        }
        if self.refusals > 0 {
            notes.push(format!("Games in which a command was refused: {}.", self.refusals));
        }
        if self.panics() > 0 {
            notes.push(format!("Games that panicked, and are left out: {}. --game N plays one again.", self.panics()));
        }
        for record in &self.panicked {
            if let Ending::Panic(panic) = &record.ending {
                notes.push(format!("Game {}, seed {}: {panic}", record.game, record.seed));
            }
        }
        notes
    }

    /// Both sides' results, and then the length of the games.
    fn sides(&self, names: [String; 2]) -> Table {
        let mut table = Table::new(1, ["", "Wins", "Draws", "Win rate", "Interval", "Crowns", "Tower damage"]);
        for (side, score) in [self.total.score, self.total.score.turned()].into_iter().enumerate() {
            let [rate, interval] = win_rate(score.win_rate());
            let (crowns, damage) = (spread(self.total.crowns[side], 2), spread(self.total.tower_damage[side], 0));
            table.row([
                Cell::from(&names[side]),
                score.wins[0].into(),
                score.draws.into(),
                rate,
                interval,
                crowns,
                damage,
            ]);
        }
        table
    }

    fn lengths(&self) -> Section {
        let ([blue, red], seconds) = (self.seats.wins, f64::from(TICK_MS) / 1000.0);
        let reach = self.total.ticks.estimate().map(|it| format!(" ± {:.0} s", (it.high - it.value) * seconds));
        let length = format!("{}{}", clock(self.total.ticks.value()), reach.unwrap_or_default());
        section(format!("A game lasts {length}. Blue won {blue}, and Red {red}"), Body::Lengths)
    }

    fn batch(&self) -> Vec<Section> {
        let names = [0, 1].map(|side| &self.settings.entrants[side]).map(|it| format!("{} ({})", it.name, bot(it)));
        let mut sections = vec![section("Result", Body::Table(self.sides(names.clone()))), self.lengths()];
        let heading = |side: usize| format!("{}: each card, in an average game", names[side]);
        sections.extend([0, 1].map(|side| section(heading(side), Body::Table(cards(&self.total, side)))));
        sections
    }

    fn mirror(&self) -> Vec<Section> {
        let entrants = &self.settings.entrants;
        let bots = [0, 1].map(|side| bot(&entrants[side]).to_owned());
        let decks = self.ranking(Measure::Wins).into_iter().map(|deck| (entrants[2 * deck].name.clone(), deck));
        let (heading, decks) = (format!("{} with each deck", bots[0]), self.standings("Deck", decks));
        let decks = if decks.rows.len() > MATRIX_COLUMNS { Body::Appendix(decks) } else { Body::Table(decks) };
        vec![section("Result", Body::Table(self.sides(bots))), self.lengths(), section(heading, decks)]
    }

    fn standings(&self, label: &str, parts: impl Iterator<Item = (String, usize)>) -> Table {
        let headings = [label, "Wins", "Losses", "Draws", "Win rate", "Interval", "Crowns", "Conceded", "Length"];
        let mut table = Table::new(1, headings);
        for (name, part) in parts {
            let Tally { score, crowns, ticks, .. } = &self.parts[part];
            let counts = [score.wins[0], score.wins[1], score.draws].map(Cell::from);
            let rest = [spread(crowns[0], 2), spread(crowns[1], 2), clock(ticks.value()).into()];
            table.row([name.into()].into_iter().chain(counts).chain(win_rate(score.win_rate())).chain(rest));
        }
        table
    }

    fn tournament(&self) -> Vec<Section> {
        let (entrants, ranking) = (&self.settings.entrants, self.ranking(Measure::Wins));
        let ranked =
            || ranking.iter().enumerate().map(|(rank, &deck)| (format!("{}. {}", rank + 1, entrants[deck].name), deck));
        let mut matrix = Table::new(1, [String::new()].into_iter().chain((1..=ranking.len()).map(|it| it.to_string())));
        let mut decks = Table::new(3, ["Deck", "Bot", "Cards"]);
        for (name, deck) in ranked() {
            let cell = |&opponent: &usize| {
                let Some(score) = self.matchup(deck, opponent) else { return Cell::from("-") };
                let (rate, [wins, losses]) = (score.win_rate(), score.wins);
                let pair = format!("{} against {}", entrants[deck].name, entrants[opponent].name);
                let note = format!("{pair}: {wins} won, {losses} lost, {} drawn; {}", score.draws, interval(rate));
                Cell { text: format!("{:.0}", 100.0 * rate.value), mark: Mark::Shade(rate.value, note) }
            };
            matrix.row([Cell::from(&name)].into_iter().chain(ranking.iter().map(cell)));
            decks.row([name, bot(&entrants[deck]).to_owned(), entrants[deck].deck.to_string()]);
        }
        let one_bot = entrants.iter().all(|it| it.bot == entrants[0].bot);
        let heading = if one_bot { format!("Ranking, as {} plays them", bot(&entrants[0])) } else { "Ranking".into() };
        let reach = 100.0 * (Estimate::win_rate(0, self.settings.games, self.settings.games).high - 0.5);
        let caption = format!("The row's win rate against the column, in percent, to about ± {reach:.0}");
        vec![
            section(heading, Body::Table(self.standings("Deck", ranked()))),
            section(caption, Body::Matrix(matrix)),
            section("The decks", Body::Appendix(decks)),
        ]
    }

    fn figure(&self, name: &str, values: &[String]) -> Vec<Section> {
        let played =
            || values.iter().cloned().zip(0..).filter(|&(_, part): &(_, usize)| self.parts[part].score.games() > 0);
        let mut table = self.standings("Value", played());
        table.headings.splice(6..6, ["Change".to_owned(), "Net tower damage".to_owned()]);
        for (row, (_, part)) in table.rows.iter_mut().zip(played()) {
            let change = self.changes[part].points.estimate().map(|points| points.times(50.0));
            let change = change.map_or(String::new(), |it| format!("{:+.1} ± {:.1}", it.value, it.high - it.value));
            row.splice(6..6, [change.into(), spread(self.parts[part].net_tower_damage, 0)]);
        }
        let curve = |label: &str, figure: fn(&Tally) -> Estimate| {
            let points = played().map(|(value, part)| (value, figure(&self.parts[part]))).collect();
            section(label, Body::Curve([name.to_owned(), label.to_owned()], points))
        };
        let net = |tally: &Tally| {
            let value = tally.net_tower_damage.value();
            tally.net_tower_damage.estimate().unwrap_or(Estimate { value, low: value, high: value })
        };
        let side = &self.settings.entrants[0].name;
        vec![
            section(
                format!("For {side}. Change is in points of win rate from the first value, on the same seeds"),
                Body::Table(table),
            ),
            curve("Win rate, in percent", |tally| tally.score.win_rate().times(100.0)),
            curve("Tower damage dealt, less taken", net),
        ]
    }

    fn tiles(&self, sweep: &TileSweep) -> Vec<Section> {
        let mut table = Table::new(1, ["Tile", "Net", "Dealt", "Taken", "Win rate"]);
        for tile in self.ranking(sweep.measure).into_iter().take(TILES_LISTED) {
            let Tally { score, tower_damage: [dealt, taken], net_tower_damage: net, .. } = self.parts[tile];
            let damage = [net, dealt, taken].map(|it| spread(it, 0));
            let rate = format!("{:.1}%", 100.0 * score.win_rate().value);
            table.row([sweep.tiles[tile].into()].into_iter().chain(damage).chain([rate.into()]));
        }
        let ranking = self.ranking(sweep.measure);
        let best = match ranking
            .iter()
            .filter(|&&it| self.merit(it, sweep.measure) == self.merit(ranking[0], sweep.measure))
            .count()
        {
            0 | 1 => "The best tiles, and their tower damage".to_owned(),
            level => format!("The best tiles, and their tower damage: {level} are level at the top"),
        };
        let heading = format!("{}, for a play at tick {}", sweep.measure.label(), sweep.frame.tick);
        vec![section(heading, Body::HeatMap), section(best, Body::Table(table))]
    }
}

impl Measure {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Net => "Tower damage dealt, less taken",
            Self::Dealt => "Tower damage dealt",
            Self::Taken => "Tower damage taken",
            Self::Wins => "Win rate, in percent",
        }
    }
}

fn bot(entrant: &Entrant) -> &'static str {
    entrant.bot.map_or("no bot", Name::as_str)
}

pub(crate) fn clock(ticks: f64) -> String {
    let seconds = (ticks * f64::from(TICK_MS) / 1000.0).round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn interval(rate: Estimate) -> String {
    format!("{:.1}% to {:.1}%", 100.0 * rate.low, 100.0 * rate.high)
}

/// The rate, and its interval.
fn win_rate(rate: Estimate) -> [Cell; 2] {
    [format!("{:.1}%", 100.0 * rate.value).into(), Cell { text: interval(rate), mark: Mark::Interval(rate) }]
}

fn spread(mean: Mean, decimals: usize) -> Cell {
    let reach = mean.estimate().map(|it| format!(" ± {:.decimals$}", it.high - it.value));
    format!("{:.decimals$}{}", mean.value(), reach.unwrap_or_default()).into()
}

fn cards(tally: &Tally, side: usize) -> Table {
    let most = |figure: fn(&crate::CardTally) -> Mean| {
        tally.cards.iter().flatten().map(|card| figure(card).value()).fold(1.0, f64::max)
    };
    let bar = |mean: Mean, most: f64| Cell { mark: Mark::Bar(mean.value() / most), ..spread(mean, 0) };
    let mut table = Table::new(1, ["Card", "Plays", "Damage", "Tower damage"]);
    for card in tally.ranked_cards(side) {
        let (damage, to_towers) =
            (bar(card.damage, most(|it| it.damage)), bar(card.tower_damage, most(|it| it.tower_damage)));
        table.row([card.card.into(), format!("{:.1}", card.plays.value()).into(), damage, to_towers]);
    }
    table
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Report { title, facts, sections, notes } = self.report();
        [title].iter().chain(&facts).try_for_each(|line| writeln!(formatter, "{}", printable(line)))?;
        for Section { heading, body } in sections {
            let body = match body {
                Body::Matrix(table) if table.rows.len() > MATRIX_COLUMNS => {
                    "It is too wide: see --html or --json.\n".into()
                }
                Body::Table(table) | Body::Matrix(table) => table.to_string(),
                Body::Lengths => String::new(),
                Body::HeatMap => self.heat().map(|heat| heat.to_string()).unwrap_or_default(),
                Body::Appendix(_) | Body::Curve(..) => continue,
            };
            write!(formatter, "\n{}\n{body}", printable(&heading))?;
        }
        writeln!(formatter)?;
        notes.iter().try_for_each(|note| writeln!(formatter, "{}", printable(note)))
    }
}
