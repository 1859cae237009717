//! What a battle starts from: scenarios, raids, villages, army files and lists of troops.

use crowntick::prelude::*;
use crowntick::raid::{Army, Raid, Village};

use super::Target;
use super::uses::{ENGINE, file, play, text};

/// Its target.
pub const TARGET: Target = Target {
    name: "setups",
    pages: &["scenarios.md", "raids.md"],
    samples: &["scenario.ron", "raid.ron", "village.ron", "army.ron"],
    read,
};

fn read(bytes: &[u8]) -> Result<(), Fault> {
    let path = file(bytes);
    if let Ok(village) = Village::load(&path) {
        let at = village.rim(&ENGINE, 1)?[0];
        return play(Battle::new(&ENGINE, &Raid::new(village, "2 Giants, 1 Wall Breaker".parse()?).landing_at(at))?);
    }
    let army = match bytes.first() {
        // With a slash the list would be a path.
        Some(b'0'..=b'9') => text(bytes).replace(['/', '\\'], "").parse()?,
        _ if let Ok(army) = Army::load(&path) => army,
        _ => return play(Battle::open(&ENGINE, &path)?),
    };
    Battle::new(&ENGINE, &Raid::new(Village::new(["TTTT"; 4]), army)).map(drop)
}
