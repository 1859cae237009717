//! The command line, as a user runs it.

mod bad_input;
mod cards;
mod replay;
mod run;
mod snapshot;
mod trace;

use crate::desk::{Desk, json_lines};

/// Three hundred ticks, with one play that is refused. Its line numbers matter.
const FIGHT: &str = r#"(
    shuffle: false,
    ticks: 300,
    blue: (deck: ["Giant", "Knight", "Musketeer", "Archers", "Zap", "Arrows", "Minions", "Cannon"], elixir: 10),
    red: (deck: ["Hog Rider", "Musketeer", "Cannon", "Ice Golem", "Ice Spirit", "Skeletons", "Fireball", "The Log"]),
    units: [(team: Red, card: "Knight", at: (3500, 20500))],
    plays: [
        (tick: 100, team: Blue, card: "Giant", at: (3500, 10500)),
        (tick: 120, team: Red, card: "Fireball", at: (3500, 10500)),
        (tick: 200, team: Red, card: "hog_rider", at: (14500, 17500)),
    ],
)
"#;

/// A desk that holds `fight.ron`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("fight.ron", FIGHT);
    desk
}
