//! A file to read, which is on the disk or, as in a browser, in memory.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use crowntick_core::data::Fault;

use crate::fault::io_fault;

/// The largest text file that is read whole.
const MAX_BYTES: u64 = 32 << 20;

/// A file's name, and where its contents come from.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    path: &'a Path,
    held: Option<&'a Arc<[u8]>>,
}

impl<'a, P: AsRef<Path> + ?Sized> From<&'a P> for Input<'a> {
    fn from(path: &'a P) -> Self {
        Self { path: path.as_ref(), held: None }
    }
}

impl<'a> Input<'a> {
    /// A file whose contents are at hand.
    pub fn held(name: &'a str, bytes: &'a Arc<[u8]>) -> Self {
        Self { path: Path::new(name), held: Some(bytes) }
    }

    /// What messages call it.
    pub fn path(self) -> &'a Path {
        self.path
    }

    /// Whether it is there and can be read more than once, as a pipe cannot.
    pub fn is_file(self) -> bool {
        self.held.is_some() || self.path.is_file()
    }

    /// Its bytes, from the start.
    pub fn open(self) -> Result<Box<dyn Read>, Fault> {
        Ok(match self.held {
            Some(bytes) => Box::new(Cursor::new(bytes.clone())),
            None => Box::new(File::open(self.path).map_err(|error| io_fault(self.path, error))?),
        })
    }

    /// Its text, which is in UTF-8, or in UTF-16 with a byte order mark.
    pub fn text(self) -> Result<String, Fault> {
        let (path, mut bytes) = (self.path, Vec::new());
        self.open()?.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| io_fault(path, error))?;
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
}
