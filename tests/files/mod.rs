//! What users type and keep: no file is destroyed or left half-written, and no text is misread.

mod card_as_mod;
mod clashes;
mod deck_text;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod video;

use crate::desk::Desk;

const FIGHT: &str = r#"(ticks: 20, blue: (deck: "hog-cycle"), red: (deck: "x-bow"))"#;
const MOD: &str = r#"(patch: {"Knight": (body: (hitpoints: 800))})"#;

/// A desk that holds `fight.ron` and `mod.ron`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("fight.ron", FIGHT);
    desk.write("mod.ron", MOD);
    desk
}
