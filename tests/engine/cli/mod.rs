//! The command line, as a user runs it.

mod bad_input;
mod cards;
mod replay;
mod run;
mod snapshot;
mod trace;

use serde_json::Value;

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

/// A scratch folder that holds `fight.ron`, and runs commands in it.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("fight.ron", FIGHT);
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs `crowntick` with these words, and checks its exit status. Gives its standard output and error.
    #[track_caller]
    fn exits(&self, status: i32, words: &str) -> (String, String) {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_crowntick"));
        let done = command.current_dir(self.0.path()).args(words.split(' ')).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        (text(&done.get_output().stdout), text(&done.get_output().stderr))
    }

    /// Each line that a successful command prints, as JSON.
    #[track_caller]
    fn json(&self, words: &str) -> Vec<Value> {
        json_lines(&self.exits(0, words).0)
    }

    /// Checks that a command is refused as bad input, with no result and a message that has all these parts.
    #[track_caller]
    fn refuses(&self, words: &str, parts: &[&str]) {
        let (out, message) = self.exits(2, words);
        assert!(out.is_empty() && parts.iter().all(|part| message.contains(part)), "{message} should name {parts:?}");
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
