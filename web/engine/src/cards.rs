//! The cards, the decks and their icons, for the page's pickers.

use crowntick_battle::deck::{check_level, entries};
use crowntick_battle::prelude::*;
use crowntick_sandbox::Shelf;
use crowntick_scene::{Spot, Stage};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::shapes::Drawing;
use crate::{BUILTIN, Reply, mods, work};

/// What the page offers to choose from.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Menu {
    /// Oldest first.
    seasons: Vec<Name>,
    decks: Vec<String>,
    top_level: u8,
    deck_size: usize,
    elixir_cap: i32,
    tick_ms: i32,
    most_cards: usize,
    most_games: u32,
}

#[wasm_bindgen]
pub fn menu() -> Reply<Menu> {
    let menu = Menu {
        seasons: Engine::seasons().collect(),
        decks: Deck::builtin().into_keys().collect(),
        top_level: (1..u8::MAX).take_while(|&level| check_level(&BUILTIN, level).is_ok()).count() as u8,
        deck_size: crowntick_royale::DECK_SIZE,
        elixir_cap: crowntick_royale::elixir_cap(BUILTIN.library()),
        tick_ms: TICK_MS,
        most_cards: work::MAX_CARDS,
        most_games: work::MAX_GAMES,
    };
    Ok(menu.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Cards(Vec<Priced>);

#[derive(Serialize, Tsify)]
pub struct Priced {
    card: Name,
    cost: i32,
}

/// The cards whose names fit some words, with those of a mod if it is sound.
#[wasm_bindgen]
pub fn search(season: &str, patch: Option<String>, words: &str) -> Reply<Cards> {
    let engine = mods::engine(season, patch.as_deref()).or_else(|_| BUILTIN.for_season(season))?;
    let found = Shelf::of(&engine).search(words, true).into_iter();
    Ok(Cards(found.map(|item| Priced { card: item.name, cost: item.cost.unwrap_or(0) }).collect()).into_ts()?)
}

/// A deck from a link, a list of cards or its name.
pub fn deck(engine: &Engine, text: &str) -> Result<Deck, Fault> {
    text.parse::<Deck>()?.checked(engine)
}

/// The eight cards of such a deck, and then any tower troop, each with its level if it has one.
#[wasm_bindgen(js_name = readDeck)]
pub fn read_deck(season: &str, text: &str) -> Result<Vec<String>, JsError> {
    let deck = deck(&BUILTIN.for_season(season)?, text)?;
    Ok(entries(&deck.to_string()).map(str::to_owned).collect())
}

/// A card's icon, one unit wide and high.
#[wasm_bindgen]
pub fn icon(card: &str) -> Reply<Drawing> {
    let stage = Stage::blank(crowntick_pictures::theme(), Spot::new(1.0, 1.0));
    let mut scene = stage.icon(Name::new(card));
    scene.shapes.iter_mut().for_each(|shape| shape.place(Spot::default(), 1.0 / stage.size().x));
    Ok(Drawing::of(&scene.shapes).into_ts()?)
}
