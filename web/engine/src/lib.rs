//! The engine of the web page. It only carries values between TypeScript and the other crates, which hold every rule.
//!
//! The page's types are generated from those that derive `Tsify`.

mod cards;
mod compare;
mod film;
mod hud;
mod link;
mod mods;
mod questions;
mod shapes;
mod sheet;
mod step;
mod theatre;
mod work;

use std::sync::LazyLock;

use crowntick_battle::prelude::{Engine, Fault};
use crowntick_battle::testing::pins;
use wasm_bindgen::prelude::*;

/// A fault reaches the page as an exception with its message.
type Reply<T> = Result<tsify::Ts<T>, JsError>;

#[wasm_bindgen(typescript_custom_section)]
const WORDS: &str = r#"
export type Name = string;
export type Team = "Blue" | "Red";
export type Goal = "damage" | "elixir" | "alive" | "king";
"#;

#[wasm_bindgen]
extern "C" {
    /// Hears how much of a long question is done, from 0 to 1, and perhaps what has been found so far.
    #[wasm_bindgen(typescript_type = "{ progress(done: number, interim?: Sheet): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, done: f32, interim: JsValue);

    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

/// A panic would otherwise be a trap with no words.
#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

impl crowntick_answers::Driver for Listener {
    fn progress(&self, done: f32) -> Result<(), Fault> {
        Listener::progress(self, done, JsValue::UNDEFINED);
        Ok(())
    }
}

/// Kept, since it parses each card only once.
static BUILTIN: LazyLock<Engine> = LazyLock::new(Engine::new);

/// The table of pinned hashes, as this module plays it.
#[wasm_bindgen(js_name = pinnedHashes)]
pub fn pinned_hashes() -> Result<String, JsError> {
    Ok(pins::table(&Engine::builder())?)
}
