//! Outputs that cannot be written: no panic, a message that names the file, and the earlier file as it was.

use std::fs::File;
use std::process::{Command, Output, Stdio};

use super::desk;
use crate::desk::Desk;

/// Every command that writes a file, with the file's name last.
const WRITERS: [&str; 10] = [
    "run scenario.ron --replay out.ron",
    "run scenario.ron --snapshot out.json",
    "run scenario.ron --trace out.jsonl",
    "run scenario.ron --trace out.jsonl.gz",
    "raid run raid.ron --replay out.ron",
    "capture scenario.ron --tick 105 --scale 4 --out out.png",
    "capture scenario.ron --ticks 100..102 --scale 4 --out out.gif",
    "import log.csv --out out.ron",
    "merge results-1.jsonl --csv out.csv",
    "merge results-1.jsonl --html out.html",
];

/// Runs a command to which every write to a file fails, as on a full disk.
fn with_no_room(desk: &Desk, words: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 0; exec "$0" "$@""#, env!("CARGO_BIN_EXE_crowntick")]);
    shell.args(words.split(' ')).current_dir(&desk.0).output().unwrap()
}

#[test]
fn a_full_disk_leaves_the_earlier_file_and_nothing_beside_it() {
    for words in WRITERS {
        let (desk, name) = (desk(), words.rsplit(' ').next().unwrap());
        desk.write(name, "earlier");
        let (before, done) = (desk.files(), with_no_room(&desk, words));
        let message = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(2) && message.contains(name), "{words}: {message}");
        assert_eq!((desk.read(name), desk.files()), ("earlier".to_owned(), before), "{words}");
    }
}

/// Permissions do not bind root, and nobody can make a file in this folder.
#[test]
fn a_read_only_folder_is_named() {
    for words in WRITERS {
        desk().refuses(&words.replace(" out.", " /proc/out."), &["/proc/out.", "cannot write"]);
    }
}

const PRINTERS: [&str; 6] = [
    "run scenario.ron",
    "cards",
    "phases",
    "explain scenario.ron --tick 103",
    "raid run raid.ron",
    "merge results-1.jsonl",
];

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for words in PRINTERS {
        let (desk, (reader, writer)) = (desk(), std::io::pipe().unwrap());
        drop(reader);
        let done = desk.command(words).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(done.status.success(), "{words}: {}", String::from_utf8_lossy(&done.stderr));
    }
}

#[test]
fn output_to_a_full_disk_is_an_error() {
    for words in PRINTERS {
        let (desk, full) = (desk(), File::create("/dev/full").unwrap());
        let done = desk.command(words).stdout(full).output().unwrap();
        let message = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(2) && message.contains("cannot write the output"), "{words}: {message}");
    }
}
