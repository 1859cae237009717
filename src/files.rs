//! Reading users' text, and writing files so that a failure leaves the old one as it was.

mod scratch;
pub(crate) mod table;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crowntick_core::data::{Fault, Node};
pub(crate) use scratch::Scratch;

/// The largest text file that is read whole.
const MAX_BYTES: u64 = 32 << 20;
/// The largest RON file, whose tree takes many times its size in memory.
const MAX_RON_BYTES: usize = 4 << 20;
/// The version of the files that people write. One with no `version` field has the first.
const WRITTEN_VERSION: u32 = 1;

pub(crate) fn io_fault(path: &Path, error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("{}: {error}", path.display()))
}

/// Names the file, unless the fault has a place already.
pub(crate) fn in_file(path: &Path, fault: Fault) -> Fault {
    if fault.has_place() { fault } else { io_fault(path, fault) }
}

/// Refuses a version of a format that this release cannot read.
pub(crate) fn check_version(format: &str, found: u64, known: u32) -> Result<(), Fault> {
    match found {
        0 => Err(Fault::new(format!("this {format} has format version 0, and the first is 1"))),
        _ if found > known.into() => Err(Fault::new(format!(
            "this {format} has format version {found}, and this release reads up to {known}: use a newer one"
        ))),
        _ => Ok(()),
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub(crate) fn read_text(path: &Path) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| io_fault(path, error))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io_fault(path, format!("the file is larger than the limit of {} MB", MAX_BYTES >> 20)));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
            Err(io_fault(path, format!("line {line} is not UTF-8 text: save the file as UTF-8")))
        }
    }
}

/// Parses RON text that is called `name` in messages.
pub(crate) fn parse_ron(name: &str, text: &str) -> Result<Node, Fault> {
    check_ron_size(name, text)?;
    Node::parse(name, text).and_then(without_version)
}

/// Refuses RON text that would take too much memory to parse.
pub(crate) fn check_ron_size(name: &str, text: &str) -> Result<(), Fault> {
    if text.len() > MAX_RON_BYTES {
        return Err(Fault::new(format!(
            "{name}: the file is larger than the limit of {} MB for RON",
            MAX_RON_BYTES >> 20
        )));
    }
    check_values(text, 100_000, 50_000).map_err(|fault| Fault::new(format!("{name}: {fault}")))
}

/// Refuses RON or JSON with too many values. Each takes hundreds of bytes once parsed, however short it is in the text.
pub(crate) fn check_values(text: &str, most_commas: usize, most_brackets: usize) -> Result<(), Fault> {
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
pub(crate) fn without_version(mut file: Node) -> Result<Node, Fault> {
    if let Some(version) = file.take("version") {
        let checked = version.read().and_then(|found| check_version("file", found, WRITTEN_VERSION));
        checked.map_err(|fault| fault.at(version.place()).in_field("version"))?;
    }
    Ok(file)
}

pub(crate) fn read_ron(path: &Path) -> Result<Node, Fault> {
    parse_ron(&path.display().to_string(), &read_text(path)?)
}

/// The one name of the file that writing to a path would make or change, with every link followed.
pub(crate) fn destination(path: &Path) -> PathBuf {
    // `canonicalize` needs the file to exist. The limit ends a loop of links.
    let follow = |path: &PathBuf| Some(folder_of(path).join(path.read_link().ok()?));
    let path = std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default();
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) if !path.to_string_lossy().ends_with(std::path::is_separator) => folder.join(name),
        _ => path,
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file that is written beside its target, and takes its place only on [`Draft::commit`].
pub(crate) struct Draft {
    target: PathBuf,
    file: BufWriter<File>,
    /// None for a device or a pipe, which is written directly.
    beside: Option<Scratch>,
}

impl Draft {
    pub fn new(target: &Path) -> Result<Self, Fault> {
        let open = || {
            if target.metadata().is_ok_and(|found| !found.is_file()) {
                return Ok((File::create(target)?, None));
            }
            Scratch::file(folder_of(&destination(target))).map(|(file, beside)| (file, Some(beside)))
        };
        let (file, beside) = open().map_err(|error| io_fault(target, format!("cannot write it: {}", error.kind())))?;
        Ok(Self { target: target.to_owned(), file: BufWriter::new(file), beside })
    }

    /// A draft that holds these bytes.
    pub fn holding(target: &Path, contents: impl AsRef<[u8]>) -> Result<Self, Fault> {
        let mut draft = Self::new(target)?;
        draft.write_all(contents.as_ref()).and_then(|()| draft.flush()).map_err(|error| io_fault(target, error))?;
        Ok(draft)
    }

    pub fn commit(mut self) -> Result<(), Fault> {
        self.file.flush().map_err(|error| io_fault(&self.target, error))?;
        let rename = |beside: Scratch| beside.with(|draft| fs::rename(draft, destination(&self.target)));
        self.beside.map_or(Ok(()), rename).map_err(|error| io_fault(&self.target, error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
