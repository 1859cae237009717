//! A scratch folder in which to run the command line.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), contents).map(|()| self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of its files, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `crowntick` with these words, in which `~` stands for a space.
    pub fn command(&self, words: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_crowntick"));
        command.current_dir(&self.0).args(words.split(' ').map(|word| word.replace('~', " "))).env_remove("DISPLAY");
        command
    }

    /// Runs a command, and checks its exit status. Gives its standard output and error.
    #[track_caller]
    pub fn exits(&self, status: i32, words: &str) -> (String, String) {
        let done = assert_cmd::Command::from_std(self.command(words)).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        (text(&done.get_output().stdout), text(&done.get_output().stderr))
    }

    /// Each line that a successful command prints, as JSON.
    #[track_caller]
    pub fn json(&self, words: &str) -> Vec<Value> {
        json_lines(&self.exits(0, words).0)
    }

    /// Checks that a command is refused as bad input, with no result and a message that has all these parts.
    #[track_caller]
    pub fn refuses(&self, words: &str, parts: &[&str]) {
        let (out, message) = self.exits(2, words);
        assert!(out.is_empty() && parts.iter().all(|part| message.contains(part)), "{message} should name {parts:?}");
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
