//! Deck against deck, as `crowntick batch` plays it.

use crowntick_battle::prelude::*;
use crowntick_battle::stored::hex;
use crowntick_study::journal::{Header, line};
use crowntick_study::{Entrant, Shard, Study, Summary};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::sheet::Sheet;
use crate::work::Pairing;
use crate::{BUILTIN, Listener, Reply};

/// The games from one look at the figures so far to the next.
const GLANCE: u64 = 10;

#[derive(Serialize, Tsify)]
pub struct Compared {
    sheet: Sheet,
    /// The file that `--results` writes.
    results: String,
    hash: String,
    /// The scenario of the first game.
    sample: String,
}

#[wasm_bindgen]
pub fn compare(season: &str, pairing: Ts<Pairing>, games: u32, listener: &Listener) -> Reply<Compared> {
    let (engine, pairing) = (BUILTIN.for_season(season)?, pairing.to_rust()?);
    let [first, second] = pairing.decks(&engine)?;
    let entrant = |name, deck| Entrant::new(name, deck, pairing.bot.as_str());
    let entrants = [entrant("Deck A", first), entrant("Deck B", second)];
    let study = Study::batch(&engine, entrants, games.into(), pairing.seed.into())?;

    let (mut summary, mut results) = (Summary::new(&study), line(&Header::new(&study.settings, Shard::WHOLE)));
    for record in study.one_by_one() {
        let record = record?;
        summary.add(&record);
        results += &line(&record);
        let played = record.game + 1;
        let interim = played.is_multiple_of(GLANCE).then(|| Sheet::from(summary.report()).into_ts()).transpose()?;
        listener.progress(played as f32 / games as f32, interim.map_or(JsValue::UNDEFINED, |it| it.js_value()));
    }
    let (hash, sample) = (hex(summary.hash()), study.scenario(0).to_ron());
    Ok(Compared { sheet: summary.report().into(), results, hash, sample }.into_ts()?)
}
