//! The CSV file, with a row for each game.

use std::path::{Path, PathBuf};

use crowntick_battle::prelude::*;
use crowntick_files::{Draft, io_fault};
use crowntick_report::spreadsheet_text;

use crate::settings::{Question, Settings};
use crate::{Ending, GameRecord};

const GAME_COLUMNS: [&str; 6] = ["game", "seed", "blue", "red", "blue_bot", "red_bot"];
const RESULT_COLUMNS: [&str; 9] = [
    "winner",
    "winning_deck",
    "blue_crowns",
    "red_crowns",
    "blue_tower_damage",
    "red_tower_damage",
    "ticks",
    "hash",
    "panic",
];

pub struct Rows {
    path: PathBuf,
    settings: Settings,
    stop: Option<u32>,
    writer: csv::Writer<Draft>,
}

impl Rows {
    pub fn create(path: &Path, settings: &Settings) -> Result<Self, Fault> {
        let varied: &[&str] = match settings.question {
            Question::Figure { .. } => &["value"],
            Question::Tiles(_) => &["x", "y"],
            _ => &[],
        };
        let changes: &[&str] = if settings.changes.is_empty() { &[] } else { &["changes"] };
        let mut writer = csv::Writer::from_writer(Draft::new(path)?);
        writer
            .write_record([&GAME_COLUMNS, varied, &RESULT_COLUMNS, changes].concat())
            .map_err(|error| io_fault(path, error))?;
        Ok(Self { path: path.to_owned(), settings: settings.clone(), stop: settings.stop(), writer })
    }

    pub fn add(&mut self, record: &GameRecord) -> Result<(), Fault> {
        let fixture = self.settings.fixture(record.game);
        let entrant = |team| &self.settings.entrants[fixture.entrants[usize::from(team != fixture.seat)]];
        let name = |team| spreadsheet_text(&entrant(team).name);
        let mut row = vec![record.game.to_string(), record.seed.to_string()];
        row.extend(Team::BOTH.map(name));
        row.extend(Team::BOTH.map(|team| spreadsheet_text(entrant(team).bot.map_or("", Name::as_str))));
        match &self.settings.question {
            Question::Figure { values, .. } => {
                let value = &values[fixture.cell];
                row.push(value.parse::<i64>().map_or_else(|_| spreadsheet_text(value), |number| number.to_string()));
            }
            Question::Tiles(sweep) => {
                let tile = sweep.tiles[fixture.cell];
                row.extend([tile.x, tile.y].map(|it| it.to_string()));
            }
            _ => {}
        }
        match &record.ending {
            Ending::Played(game) => {
                let no_winner = if game.was_stopped(self.stop) { "Unfinished" } else { "Draw" };
                row.push(game.winner.map_or(no_winner.to_owned(), |team| team.to_string()));
                row.push(game.winner.map(name).unwrap_or_default());
                row.extend(game.crowns.map(|crowns| crowns.to_string()));
                row.extend(Team::BOTH.map(|team| game.tower_damage(team).to_string()));
                row.extend([game.ticks.to_string(), spreadsheet_text(&game.hash), String::new()]);
            }
            Ending::Panic(panic) => {
                row.resize(row.len() + RESULT_COLUMNS.len() - 1, String::new());
                row.push(spreadsheet_text(&panic.to_string()));
            }
        }
        let changes = &self.settings.changes;
        row.extend((!changes.is_empty()).then(|| spreadsheet_text(&changes.options())));
        self.writer.write_record(row).map_err(|error| io_fault(&self.path, error))
    }

    pub fn finish(self) -> Result<Draft, Fault> {
        self.writer.into_inner().map_err(|error| io_fault(&self.path, error.error()))
    }
}
