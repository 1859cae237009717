//! Writes files so that a failure leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crowntick_core::data::Fault;

use crate::fault::io_fault;
use crate::scratch::Scratch;

/// The one name of the file that writing to a path would make or change, with every link followed.
pub fn destination(path: &Path) -> PathBuf {
    // `canonicalize` needs the file to exist. The limit ends a loop of links.
    let follow = |path: &PathBuf| Some(folder_of(path).join(path.read_link().ok()?));
    let path = std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default();
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) if !path.to_string_lossy().ends_with(std::path::is_separator) => folder.join(name),
        _ => path,
    }
}

/// The folder that holds a file.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file that is written beside its target, and takes its place only on [`Draft::commit`].
pub struct Draft {
    target: PathBuf,
    file: BufWriter<File>,
    /// None for a device or a pipe, which is written directly.
    beside: Option<Scratch>,
}

impl Draft {
    /// An empty draft.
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

    /// Refuses a file that could not be written later. A device or a pipe is not tried, since opening one may wait.
    pub fn check(target: &Path) -> Result<(), Fault> {
        if target.is_file() || target.is_dir() || !target.exists() { Self::new(target).map(drop) } else { Ok(()) }
    }

    /// A draft that holds these bytes.
    pub fn holding(target: &Path, contents: impl AsRef<[u8]>) -> Result<Self, Fault> {
        let mut draft = Self::new(target)?;
        draft.write_all(contents.as_ref()).and_then(|()| draft.flush()).map_err(|error| io_fault(target, error))?;
        Ok(draft)
    }

    /// Puts it in place of its target.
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
