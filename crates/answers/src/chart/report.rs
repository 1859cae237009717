//! A chart as a table, as CSV and as a page.

use crowntick_report::words::{count, list, verb};
use crowntick_report::{Body, Cell, Mark, Report, Table, spreadsheet_text};

use super::count::Entry;
use super::{ChartAnswer, Grid};
use crate::Answer;

/// The most columns that a terminal shows, and the most names in a finding.
const COLUMNS: usize = 12;
const NAMED: usize = 8;

impl Entry {
    fn blow(&self) -> &'static str {
        if self.is_cast { "cast" } else { "hit" }
    }

    fn cell(&self) -> Cell {
        Cell::card(self.card, &self.label)
    }
}

/// One hit is the darkest, and ten or more are blank.
fn hits_cell(hits: Option<u32>) -> Cell {
    let shade = |hits: u32| Mark::Shade(0.5 + 0.5 / f64::from(hits).powf(1.3), String::new());
    hits.map_or("-".into(), |hits| Cell {
        text: hits.to_string(),
        mark: if hits < 10 { shade(hits) } else { Mark::None },
    })
}

impl Grid {
    /// The attackers that can hit any victim, by their places.
    fn armed(&self) -> Vec<usize> {
        (0..self.rows.len()).filter(|&attacker| self.rows[attacker].iter().any(Option::is_some)).collect()
    }

    /// A row for each of some attackers, and a column for each victim.
    fn by_attacker(&self, attackers: &[usize]) -> Table {
        let mut table = Table::new(1, ["Attacker".into()].into_iter().chain(self.victims.iter().map(Entry::cell)));
        for &attacker in attackers {
            table.row(
                [self.attackers[attacker].cell()].into_iter().chain(self.rows[attacker].iter().copied().map(hits_cell)),
            );
        }
        table
    }

    /// A row for each victim, and a column for each of some attackers.
    fn by_victim(&self, attackers: &[usize]) -> Table {
        let mut table =
            Table::new(1, ["Victim".into()].into_iter().chain(attackers.iter().map(|&it| self.attackers[it].cell())));
        for (column, victim) in self.victims.iter().enumerate() {
            table.row([victim.cell()].into_iter().chain(attackers.iter().map(|&it| hits_cell(self.rows[it][column]))));
        }
        table
    }

    /// A row for each spell, from the one that kills the fewest, with the icons of what it kills.
    fn by_spell(&self) -> Table {
        let spells = self.attackers.iter().zip(&self.rows).filter(|(attacker, _)| attacker.is_cast);
        let kills = |row: &[Option<u32>]| {
            Vec::from_iter(self.victims.iter().zip(row).filter(|(_, hits)| **hits == Some(1)).map(|(it, _)| it.card))
        };
        let mut rows: Vec<_> = spells.map(|(spell, row)| (spell, kills(row))).filter(|it| !it.1.is_empty()).collect();
        rows.sort_by_key(|(_, victims)| victims.len());
        let mut table = Table::new(2, ["Spell", "Kills"]);
        for (spell, victims) in rows {
            table.row([spell.cell(), Cell { text: String::new(), mark: Mark::Cards(victims) }]);
        }
        table
    }

    fn finding(&self) -> String {
        let few = |entries: Vec<&Entry>, noun| match entries.len() {
            1..=NAMED => list(entries.iter().map(|entry| &entry.label)),
            many => count(many, noun),
        };
        let pairs = |most| self.rows.iter().flatten().filter(|hits| hits.is_some_and(|hits| hits <= most)).count();
        match (&self.attackers[..], &self.victims[..], &self.rows[..]) {
            ([attacker], [victim], [row]) => match row[0] {
                Some(hits) => format!(
                    "{} {} {} in {}.",
                    attacker.label,
                    verb(attacker.card, "kill"),
                    victim.label,
                    count(hits, attacker.blow())
                ),
                None => format!("{} cannot hit {}.", attacker.label, victim.label),
            },
            ([attacker], victims, [row]) => {
                let killed = victims.iter().zip(row).filter(|(_, hits)| **hits == Some(1)).map(|(victim, _)| victim);
                format!(
                    "{} {} {} in one {}.",
                    attacker.label,
                    verb(attacker.card, "kill"),
                    few(killed.collect(), "victim"),
                    attacker.blow()
                )
            }
            (attackers, [victim], rows) => {
                let killers = attackers.iter().zip(rows).filter(|(_, row)| row[0] == Some(1)).map(|(it, _)| it);
                format!("{} falls to one hit from {}.", victim.label, few(killers.collect(), "attacker"))
            }
            _ => {
                format!("One hit or cast kills in {} of the {} that can hit.", pairs(1), count(pairs(u32::MAX), "pair"))
            }
        }
    }
}

impl Answer for ChartAnswer {
    fn report(&self) -> Report {
        let (grid, title) = (&self.hits, format!("What kills what, at level {}", self.level));
        let mut report = Report::new(grid.finding(), title, self.basis.after([]));
        let (all, heading) = (Vec::from_iter(0..grid.attackers.len()), "The hits or casts that kill one unit");
        let attackers = if all.len() <= COLUMNS { all } else { grid.armed() };
        if grid.victims.len() <= COLUMNS {
            report.add(heading, Body::Matrix(grid.by_attacker(&attackers)));
        } else if attackers.len() <= COLUMNS {
            report.add(heading, Body::Matrix(grid.by_victim(&attackers)));
        } else {
            report.add("What each spell kills with one cast", Body::Gallery(grid.by_spell()).page_only());
            report.add(heading, Body::Matrix(grid.by_attacker(&attackers)).page_only());
            let mut table = Table::new(2, ["Victim", "Spells that kill it with one cast"]);
            for (column, victim) in grid.victims.iter().enumerate() {
                let kills = |&&it: &&usize| grid.attackers[it].is_cast && grid.rows[it][column] == Some(1);
                let spells: Vec<_> = attackers.iter().filter(kills).map(|&it| &*grid.attackers[it].label).collect();
                table.row([&*victim.label, &if spells.is_empty() { "-".to_owned() } else { spells.join(", ") }]);
            }
            let heading =
                "The whole chart is too wide: name some attackers or victims, or write the page or the CSV file";
            report.add(heading, Body::TextOnly(table.to_string()));
        }
        report.notes.push("The victim stands still at point blank, and does not fight back. `-` cannot hit.".into());
        report
    }

    /// A row for each attacker and a column for each victim. A pair that cannot hit is empty.
    fn to_csv(&self) -> Option<String> {
        let Grid { attackers, victims, rows } = &self.hits;
        let headings = ["attacker".to_owned()].into_iter().chain(victims.iter().map(|it| spreadsheet_text(&it.label)));
        let rows = attackers.iter().zip(rows).map(|(attacker, row)| {
            [spreadsheet_text(&attacker.label)].into_iter().chain(row.iter().copied().map(csv_hits)).collect()
        });
        Some(to_csv([headings.collect()].into_iter().chain(rows)))
    }
}

pub(super) fn csv_hits(hits: Option<u32>) -> String {
    hits.map(|hits| hits.to_string()).unwrap_or_default()
}

pub(super) fn to_csv(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.for_each(|row| writer.write_record(row).expect("the rows are of one length"));
    String::from_utf8(writer.into_inner().expect("memory takes any bytes")).expect("the cells are text")
}
