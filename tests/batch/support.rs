//! Short matches, and a folder in which to run the command line.

use std::path::PathBuf;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use crowntick::EngineBuilder;
use crowntick::batch::Entrant;
use crowntick::prelude::*;
use serde_json::Value;

pub const HOG: &str = "Hog Rider, Musketeer, Cannon, Ice Golem, Ice Spirit, Skeletons, Fireball, The Log";
pub const GIANT: &str = "Giant, Prince, Dark Prince, Musketeer, Minions, Goblins, Zap, Poison";

/// Rules under which a match lasts half a minute.
const SHORT: [&str; 4] = [
    "match.plays_open=0",
    "match.overtime=500",
    "match.plays_close=500",
    "match.tiebreak=(sweep: 502, drain: 503, draw: 505)",
];

pub fn short() -> EngineBuilder {
    SHORT.into_iter().fold(Engine::builder(), EngineBuilder::set)
}

pub fn entrant(deck: &str, bot: &str) -> Entrant {
    Entrant::new(deck, deck.parse().unwrap(), bot)
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command of these words, in which `~` stands for a space. Any that plays does so under the short rules.
    pub fn command(&self, words: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_crowntick"));
        command.current_dir(self.0.path()).args(words.split(' ').map(|word| word.replace('~', " ")));
        if !words.starts_with("merge") && !words.starts_with("verify") {
            command.args(SHORT.into_iter().flat_map(|assignment| ["--set", assignment]));
        }
        command
    }

    pub fn run(&self, words: &str) -> Assert {
        Command::from_std(self.command(words)).assert()
    }

    #[track_caller]
    pub fn stdout(&self, words: &str) -> String {
        String::from_utf8(self.run(words).success().get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{words} --json"))).unwrap()
    }

    /// The command must be refused as bad input, with each of these causes.
    #[track_caller]
    pub fn refuses(&self, words: &str, causes: &[&str]) {
        let message = String::from_utf8(self.run(words).code(2).get_output().stderr.clone()).unwrap();
        assert!(causes.iter().all(|cause| message.contains(cause)), "`{words}` should say {causes:?}:\n{message}");
    }
}
