//! A trace's header: its arena, its cards, its decks and the names of its columns.

use std::collections::HashMap;

use crowntick_core::frame::{Board, CardView};
use crowntick_files::check_version;

use super::super::super::limits::check_board;
use super::super::cards::Cards;
use super::super::cell::{Cell, Item};
use super::super::script::Script;
use crate::prelude::*;

const FORMAT: &str = "royalegym-trace";
const VERSION: u32 = 1;
const MAX_COLUMNS: usize = 100;
const MAX_CARDS: usize = 2_000;
/// The bits of a cell in the grid.
const LANES: u32 = 3;
const CLOSED: u32 = 16;
const WATER: u32 = 32;
/// The override that chooses a card table, and those that RoyaleGym always makes.
const CARD_TABLE: &str = "cards.CARD_TABLE";
const USUAL_OVERRIDES: [&str; 3] = [CARD_TABLE, "placement.ILLEGAL_TROOP_TAP", "spells.ILLEGAL_SPELL_TAP"];
/// What stands for each later season in the name of a card table.
const TABLES: [(&str, Name); 2] = [("160402017_20261019", name!("16.402.22")), ("16.402.22", name!("16.402.22"))];

pub struct Columns {
    pub frame: Vec<String>,
    pub entity: Vec<String>,
    pub step: Vec<String>,
    pub spell: Vec<String>,
    pub projectile: Vec<String>,
}

/// The header's cards, by their ids there.
pub struct Listed(HashMap<i64, CardView>);

impl Listed {
    /// The card with the id in a field. A negative one stands for none.
    pub fn get(&self, id: Item) -> Result<Option<CardView>, String> {
        let find = |id| self.0.get(&id).copied().ok_or_else(|| format!("the header lists no card {id}"));
        id.count()?.map(find).transpose()
    }

    pub fn name(&self, id: Item) -> Result<Option<Name>, String> {
        Ok(self.get(id)?.map(|card| card.name))
    }
}

pub struct Header {
    pub cards: Cards,
    pub listed: Listed,
    pub unit_types: Vec<Name>,
    pub columns: Columns,
    /// The units of length to a tile.
    pub per_tile: i64,
    pub board: Board,
    /// The match, less its commands.
    pub script: Script,
}

impl Header {
    pub fn read(engine: &Engine, cell: Cell) -> Result<Self, String> {
        let header = cell.called("header");
        if header.get("format").text().is_some_and(|format| format != FORMAT) {
            return Err(format!("its `format` is not `{FORMAT}`"));
        }
        let version = header.get("version").maybe()?.unwrap_or(1);
        check_version("RoyaleGym trace", version, VERSION).map_err(|fault| fault.to_string())?;
        if let Some(length) = header.get("tick_ms").maybe::<i32>()?.filter(|&length| length != TICK_MS) {
            return Err(format!("its ticks last {length} ms, and only those of {TICK_MS} ms can be read"));
        }
        let per_tile =
            Some(header.get("subtile").number()?).filter(|&units| units > 0).ok_or("`subtile` must be above 0")?;
        let table = [header.get("calibration_overrides").get(CARD_TABLE), header.get("cards_vintage")];
        let is_named = |mark: &str| table.iter().any(|name| name.text().is_some_and(|name| name.contains(mark)));
        let season = TABLES.into_iter().find(|(mark, _)| is_named(mark)).map(|(_, season)| season);
        let cards = Cards::new(engine, season)?;
        let mut listed = Listed(HashMap::new());
        for (place, card) in (0..).zip(header.get("cards").up_to(MAX_CARDS)?) {
            let (name, cost) = (card.get("name").word()?, card.get("elixir").count::<u8>()?);
            let name = cards.find(&name).unwrap_or_else(|| Name::new(&name));
            let cost = cost.map(i32::from).or(cards.face(name).map(|face| face.cost.0)).unwrap_or(-1);
            listed.0.insert(card.get("card_id").maybe()?.unwrap_or(place), CardView::new(name, cost));
        }
        let names = |field| header.get(field).up_to(MAX_COLUMNS)?.map(Item::word).collect::<Result<_, _>>();
        let columns = Columns {
            frame: names("frame_fields")?,
            entity: names("entity_fields")?,
            step: names("step_fields")?,
            spell: names("spell_fields")?,
            projectile: names("projectile_fields")?,
        };
        let unit_types = header.get("unit_types").up_to(MAX_CARDS)?;
        let unit_types = unit_types.map(|name| name.word().map(|name| Name::new(&name))).collect::<Result<_, _>>()?;
        let script = Script { season, ..script(header, &cards, &listed)? };
        let board = board(header)?.unwrap_or_else(|| cards.board.clone());
        Ok(Self { cards, listed, unit_types, columns, per_tile, board, script })
    }
}

fn board(header: Item) -> Result<Option<Board>, String> {
    let symbol = |cell: Item| {
        cell.number().map(|bits: u32| match (bits & WATER, bits & CLOSED, bits & LANES) {
            (1.., ..) => '~',
            (_, 0, 0) => '.',
            (_, 0, _) => '=',
            (.., 0) => 'x',
            _ => '#',
        })
    };
    let rows =
        header.get("grid").list()?.map(|row| row.list()?.map(symbol).collect()).collect::<Result<Vec<_>, _>>()?;
    let board = Board::new(1000 / header.get("half").maybe::<i32>()?.unwrap_or(2).max(1), rows);
    if board.rows.is_empty() { Ok(None) } else { check_board(&board).map(|()| Some(board)) }
}

fn script(header: Item, cards: &Cards, listed: &Listed) -> Result<Script, String> {
    let (mut script, setup) = (Script::default(), header.get("setup"));
    for (side, lineup) in script.sides.iter_mut().enumerate() {
        for (place, id) in setup.get("decks").at(side).up_to(MAX_COLUMNS)?.enumerate() {
            let Some(card) = listed.name(id)? else { continue };
            let form = setup.get("forms").at(side).at(place).maybe::<u8>()?.filter(|&form| form > 0);
            lineup.deck.push(card);
            lineup.forms.extend(form.and_then(|form| cards.form(card, form == 1)));
            lineup.levels.extend(setup.get("levels").at(side).at(place).count()?.map(|level| (card, level)));
        }
    }
    if header.get("snapshot").is_known() {
        script.notes.push("It starts from a snapshot, of which only what the first frame shows is set up.".into());
    }
    let overrides = header.get("calibration_overrides").keys().filter(|key| !USUAL_OVERRIDES.contains(key)).count();
    if overrides > 0 {
        script
            .notes
            .push(format!("It was recorded with {overrides} of RoyaleSim's settings changed, and ours are not."));
    }
    Ok(script)
}
