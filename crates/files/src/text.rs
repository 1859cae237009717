//! Text files and RON: the limits and versions of what is read, and the layout of what is written.

use std::path::Path;

use crowntick_core::data::{Fault, Node};
use ron::extensions::Extensions;

use crate::Input;

/// The largest RON file, whose tree takes many times its size in memory.
const MAX_RON_BYTES: usize = 4 << 20;
/// The version of the files that people write. One with no `version` field has the first.
const WRITTEN_VERSION: u32 = 1;

/// Refuses a version of a format that this release cannot read.
pub fn check_version(format: &str, found: u64, known: u32) -> Result<(), Fault> {
    match found {
        0 => Err(Fault::new(format!("this {format} has format version 0, and the first is 1"))),
        _ if found > known.into() => Err(Fault::new(format!(
            "this {format} has format version {found}, and this release reads up to {known}: use a newer one"
        ))),
        _ => Ok(()),
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> Result<String, Fault> {
    Input::from(path).text()
}

/// Parses RON text that is called `name` in messages.
pub fn parse_ron(name: &str, text: &str) -> Result<Node, Fault> {
    check_ron_size(name, text)?;
    Node::parse(name, text).and_then(without_version)
}

/// Refuses RON text that would take too much memory to parse.
pub fn check_ron_size(name: &str, text: &str) -> Result<(), Fault> {
    if text.len() > MAX_RON_BYTES {
        return Err(Fault::new(format!(
            "{name}: the file is larger than the limit of {} MB for RON",
            MAX_RON_BYTES >> 20
        )));
    }
    check_values(text, 100_000, 50_000).map_err(|fault| Fault::new(format!("{name}: {fault}")))
}

/// Refuses RON or JSON with too many values. Each takes hundreds of bytes once parsed, however short it is in the text.
pub fn check_values(text: &str, most_commas: usize, most_brackets: usize) -> Result<(), Fault> {
    for (marks, most, what) in
        [(&[','][..], most_commas, "commas"), (&['(', '[', '{'], most_brackets, "opening brackets")]
    {
        if text.matches(marks).nth(most).is_some() {
            return Err(Fault::new(format!("it holds too many values: more than the limit of {most} {what}")));
        }
    }
    Ok(())
}

/// Checks a file's `version`, if it has one, and takes it out.
pub fn without_version(mut file: Node) -> Result<Node, Fault> {
    if let Some(version) = file.take("version") {
        let checked = version.read().and_then(|found| check_version("file", found, WRITTEN_VERSION));
        checked.map_err(|fault| fault.at(version.place()).in_field("version"))?;
    }
    Ok(file)
}

/// Reads and parses a RON file.
pub fn read_ron(path: &Path) -> Result<Node, Fault> {
    parse_ron(&path.display().to_string(), &read_text(path)?)
}

/// RON with a line for each value down to `depth`, and no `Some`.
pub fn to_ron(value: &impl serde::Serialize, depth: usize) -> String {
    let options =
        ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES);
    let layout = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    options.to_string_pretty(value, layout).expect("stored values are plain data") + "\n"
}

/// Text that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
