//! A summary in words, tables and plots, which the terminal and the page both show.

use std::fmt;

use crowntick_battle::prelude::*;
use crowntick_core::notation::{self, exact_clock, tile};
use crowntick_report::{Body, Cell, Mark, Report, Table, plots};

use crate::settings::{MODS, Question, TileSweep};
use crate::summary::BAR_TICKS;
use crate::{Aspect, Ending, Entrant, Estimate, Mean, Measure, Shard, Summary, Tally};

const TILES_LISTED: usize = 10;
/// The widest matrix that a terminal shows.
const MATRIX_COLUMNS: usize = 24;

type Section = (String, Body);

fn section(heading: impl Into<String>, body: Body) -> Section {
    (heading.into(), body)
}

impl Summary {
    /// The summary as a self-contained page, with plots.
    pub fn to_html(&self) -> Result<String, Fault> {
        self.report().to_html()
    }

    #[doc(hidden)]
    pub fn report(&self) -> Report {
        let (entrants, games) = (&self.settings.entrants, self.total.score.games());
        let (title, sections) = match &self.settings.question {
            Question::Batch => (format!("{} against {}", entrants[0].name, entrants[1].name), self.batch()),
            Question::Mirror => (
                format!("{} against {}, with the same deck", entrants[0].bot_name(), entrants[1].bot_name()),
                self.mirror(),
            ),
            Question::Tournament => (format!("A tournament of {} decks", entrants.len()), self.tournament()),
            Question::Figure { name, values, .. } if name == MODS => (
                format!("{} against {}, on the same seeds", entrants[0].name, entrants[1].name),
                self.figure(name, values),
            ),
            Question::Figure { name, values, .. } => (format!("A sweep of {name}"), self.figure(name, values)),
            Question::Tiles(sweep) => {
                (format!("Where should {}'s {} go?", entrants[0].name, sweep.card), self.tiles(sweep))
            }
        };
        let seats = if self.settings.seat.is_none() { ", with seats changed after each" } else { "" };
        let shard = if self.shard == Shard::WHOLE { String::new() } else { format!(", shard {}", self.shard) };
        let mut facts =
            vec![format!("{games} games{seats}; seed {}{shard}; hash {:016x}", self.settings.seed, self.hash())];
        if entrants.len() == 2 {
            facts.extend(entrants.iter().map(|it| format!("{} ({}): {}", it.name, it.bot_name(), it.deck)));
        }
        facts.push(crowntick_battle::season::note(self.settings.season()));
        facts.extend(self.settings.changes.lines());
        let title = if self.settings.changes.is_empty() { title } else { format!("{title} (modded)") };
        let mut sections = if games == 0 { Vec::new() } else { sections };
        if matches!(self.settings.question, Question::Figure { .. } | Question::Tiles(_)) {
            let mut decks = Table::new(2, ["Side", "Cards"]);
            entrants.iter().for_each(|it| decks.row([Cell::from(&it.name), with_icons(it, &it.deck)]));
            sections.push(section("The decks", Body::Gallery(decks).page_only()));
        }
        if self.total.unfinished == games {
            for (_, body) in &mut sections {
                body.drop_columns(&["Wins", "Losses", "Draws", "Win rate", "Interval", "Change"]);
            }
        }
        Report { finding: self.finding(), title, facts, sections, notes: self.notes() }
    }

    fn notes(&self) -> Vec<String> {
        let is_of_data = matches!(self.settings.question, Question::Figure { play: None, .. });
        let mut notes = vec![match self.total.unfinished {
            0 => "Intervals and ± are at 95% confidence. A draw counts as half a win.".to_owned(),
            stopped => {
                format!("Fights that the scenario stopped before their end, and that give no win rate: {stopped}.")
            }
        }];
        if self.total.win_rate().is_some() && self.settings.entrants.iter().any(|it| it.bot.is_some()) {
            notes.push("A win rate is that of these bots, not of people.".to_owned());
        }
        notes.extend(self.dead_card_warnings());
        if is_of_data
            && self.changes.iter().any(|it| it.points != Mean::default())
            && self.changes.iter().all(|it| it.differing == 0)
        {
            notes.push("Every game ended alike at each value. Is the figure one that these decks use?".to_owned());
        }
        if self.total.refusals > 0 {
            notes.push(format!("Games in which a command was refused: {}.", self.total.refusals));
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
            let [rate, interval] = win_rate(self.total.win_rate().map(|_| score.win_rate()));
            let (crowns, damage) = (spread(self.total.crowns[side], 2), spread(self.total.tower_damage[side], 0));
            table.row([
                Cell::from(&names[side]),
                score.wins[0].into(),
                (score.draws - self.total.unfinished).into(),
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
        let length = format!("{}{}", clock(self.total.ticks), reach.unwrap_or_default());
        let plot = Body::Plot(plots::lengths(&self.lengths, BAR_TICKS), true);
        section(format!("A game lasts {length}. Blue won {blue}, and Red {red}"), plot)
    }

    fn batch(&self) -> Vec<Section> {
        let names =
            [0, 1].map(|side| &self.settings.entrants[side]).map(|it| format!("{} ({})", it.name, it.bot_name()));
        let mut sections = vec![section("Result", Body::Table(self.sides(names.clone())))];
        sections.extend(self.total.win_rate().map(|_| self.lengths()));
        let heading = |side: usize| format!("{}: each card, in an average game", names[side]);
        sections.extend([0, 1].map(|side| section(heading(side), Body::Table(cards(&self.total, side)))));
        sections
    }

    fn mirror(&self) -> Vec<Section> {
        let entrants = &self.settings.entrants;
        let bots = [0, 1].map(|side| entrants[side].bot_name().to_owned());
        let decks = self.ranking(Measure::Wins).into_iter().map(|deck| (entrants[2 * deck].name.clone(), deck));
        let (heading, decks) = (format!("{} with each deck", bots[0]), self.standings("Deck", decks));
        let decks = if decks.rows.len() > MATRIX_COLUMNS { Body::Table(decks).page_only() } else { Body::Table(decks) };
        vec![section("Result", Body::Table(self.sides(bots))), self.lengths(), section(heading, decks)]
    }

    fn standings(&self, label: &str, parts: impl Iterator<Item = (String, usize)>) -> Table {
        let headings = [label, "Wins", "Losses", "Draws", "Win rate", "Interval", "Crowns", "Conceded", "Length"];
        let mut table = Table::new(1, headings);
        for (name, part) in parts {
            let tally @ Tally { score, crowns, ticks, unfinished, .. } = &self.parts[part];
            let counts = [score.wins[0], score.wins[1], score.draws - unfinished].map(Cell::from);
            let rest = [spread(crowns[0], 2), spread(crowns[1], 2), clock(*ticks).into()];
            table.row([name.into()].into_iter().chain(counts).chain(win_rate(tally.win_rate())).chain(rest));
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
                let note = format!("{pair}: {wins} won, {losses} lost, {} drawn; {}", score.draws, rate.interval());
                Cell { text: format!("{:.0}", 100.0 * rate.value), mark: Mark::Shade(rate.value, note) }
            };
            matrix.row([Cell::from(&name)].into_iter().chain(ranking.iter().map(cell)));
            decks.row([
                name.into(),
                entrants[deck].bot_name().into(),
                with_icons(&entrants[deck], &entrants[deck].deck),
            ]);
        }
        let one_bot = entrants.iter().all(|it| it.bot == entrants[0].bot);
        let heading =
            if one_bot { format!("Ranking, as {} plays them", entrants[0].bot_name()) } else { "Ranking".into() };
        let reach = 100.0 * (Estimate::win_rate(0, self.settings.games, self.settings.games).high - 0.5);
        let caption = format!("The row's win rate against the column, in percent, to about ± {reach:.0}");
        let (mut standings, is_wide) = (self.standings("Deck", ranked()), matrix.rows.len() > MATRIX_COLUMNS);
        for (row, &deck) in standings.rows.iter_mut().zip(&ranking) {
            row[0] = with_icons(&entrants[deck], &row[0].text);
        }
        let mut sections = vec![section(heading, Body::Table(standings))];
        sections.extend(
            is_wide.then(|| section(&caption, Body::TextOnly("It is too wide: see --html or --json.\n".into()))),
        );
        sections.push(section(caption, if is_wide { Body::Matrix(matrix).page_only() } else { Body::Matrix(matrix) }));
        sections.push(section("The decks", Body::Table(decks).page_only()));
        sections
    }

    fn figure(&self, name: &str, values: &[String]) -> Vec<Section> {
        let played =
            || values.iter().cloned().zip(0..).filter(|&(_, part): &(_, usize)| self.parts[part].score.games() > 0);
        let mut table = self.standings("Value", played());
        table.headings.splice(6..6, ["Change".into(), "Net tower damage".into()]);
        for (row, (_, part)) in table.rows.iter_mut().zip(played()) {
            let change = self.change(part).map(|change| change.times(100.0).signed()).unwrap_or_default();
            if let Question::Figure { play: Some((_, Aspect::Card)), .. } = self.settings.question {
                row[0] = Cell::card(Name::new(&values[part]), &values[part]);
            }
            if self.parts[part].refusals > 0 {
                row[0].text += " (a play is refused)";
            }
            row.splice(6..6, [change.into(), spread(self.parts[part].net_tower_damage, 0)]);
        }
        let curve = |label: &str, figure: fn(&Tally) -> Estimate| {
            let points: Vec<_> = played().map(|(value, part)| (value, figure(&self.parts[part]))).collect();
            section(label, Body::Plot(plots::curve(&[name.to_owned(), label.to_owned()], &points), false).page_only())
        };
        let net = |tally: &Tally| {
            let value = tally.net_tower_damage.value();
            tally.net_tower_damage.estimate().unwrap_or(Estimate::exactly(value))
        };
        let side = &self.settings.entrants[0].name;
        let rates = self.total.win_rate().map(|_| curve(Measure::Wins.label(), |it| it.score.win_rate().times(100.0)));
        let change = if rates.is_some() { ". Change is in points of win rate from the first value" } else { "" };
        let table = section(format!("For {side}{change}, on the same seeds"), Body::Table(table));
        [table].into_iter().chain(rates).chain([curve(Measure::Net.label(), net)]).collect()
    }

    fn tiles(&self, sweep: &TileSweep) -> Vec<Section> {
        let mut table = Table::new(1, ["Tile", "Net", "Dealt", "Taken", "Win rate"]);
        for place in self.ranking(sweep.measure).into_iter().take(TILES_LISTED) {
            let tally @ Tally { tower_damage: [dealt, taken], net_tower_damage: net, .. } = &self.parts[place];
            let (damage, [rate, _]) = ([net, dealt, taken].map(|&it| spread(it, 0)), win_rate(tally.win_rate()));
            table.row([tile(sweep.tiles[place]).into()].into_iter().chain(damage).chain([rate]));
        }
        let heading = format!("{}, for a play at {}", sweep.measure.label(), exact_clock(sweep.frame.tick));
        let maps = self.heat().into_iter().flat_map(|heat| {
            [Body::TextOnly(heat.to_string()), Body::Picture(heat.poster().into(), Vec::new()).page_only()]
        });
        let best = section("The best tiles, and their tower damage", Body::Table(table));
        maps.map(|map| section(&heading, map)).chain([best]).collect()
    }
}

fn clock(ticks: Mean) -> String {
    notation::clock(ticks.value() as u32 + 10)
}

/// The rate and its interval, or dashes for fights that were stopped.
fn win_rate(rate: Option<Estimate>) -> [Cell; 2] {
    rate.map_or(["-".into(), "-".into()], Cell::win_rate)
}

fn spread(mean: Mean, decimals: usize) -> Cell {
    mean.spread(decimals).into()
}

fn with_icons(entrant: &Entrant, text: impl ToString) -> Cell {
    Cell { text: text.to_string(), mark: Mark::Cards(entrant.deck.cards().to_vec()) }
}

fn cards(tally: &Tally, side: usize) -> Table {
    let most = |figure: fn(&crate::CardTally) -> Mean| {
        tally.cards.iter().flatten().map(|card| figure(card).value()).fold(1.0, f64::max)
    };
    let bar = |mean: Mean, most: f64| Cell::bar(mean.spread(0), mean.value(), most);
    let mut table = Table::new(1, ["Card", "Plays", "Damage", "Tower damage"]);
    for card in tally.ranked_cards(side) {
        let (damage, to_towers) =
            (bar(card.damage, most(|it| it.damage)), bar(card.tower_damage, most(|it| it.tower_damage)));
        table.row([Cell::card(card.card, card.card), format!("{:.1}", card.plays.value()).into(), damage, to_towers]);
    }
    table
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.report().fmt(formatter)
    }
}
