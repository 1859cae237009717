//! The contents of a recording's file, plain or gzipped, by lines or whole.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use crowntick_files::{Input, io_fault};
use flate2::bufread::MultiGzDecoder;

use crate::prelude::*;

/// The limits are on the text after unpacking, so a small gzip cannot fill the memory.
const MAX_BYTES: u64 = 512 << 20;
const MAX_LINE_BYTES: u64 = 8 << 20;
const MAX_LINES: usize = 250_000;
const GZIP: &[u8] = b"\x1f\x8b";

/// The lines of a file that are not blank.
pub struct Lines {
    source: Box<dyn BufRead>,
    line: Vec<u8>,
    pub number: usize,
    bytes: u64,
    /// Whether the file ends before it should.
    pub is_cut: bool,
}

pub fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// What is wrong with one line of JSON.
pub fn in_line(error: serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column", " at column")
}

impl Lines {
    pub fn open(input: Input) -> Result<Self, Fault> {
        let mut file = BufReader::new(input.open()?);
        let source: Box<dyn BufRead> = match file.fill_buf().map_err(|error| io_fault(input.path(), error))? {
            start if start.starts_with(GZIP) => Box::new(BufReader::new(MultiGzDecoder::new(file))),
            // UTF-16, as PowerShell writes it.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Box::new(Cursor::new(input.text()?)),
            _ => Box::new(file),
        };
        Ok(Self { source, line: Vec::new(), number: 0, bytes: 0, is_cut: false })
    }

    /// The first bytes, which stay to be read. A fault in them shows when they are.
    pub fn start(&mut self) -> &[u8] {
        self.source.fill_buf().unwrap_or_default()
    }

    /// All the bytes, of a file that is not made of lines.
    pub fn whole(&mut self, most: u64) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let read = (&mut self.source).take(most + 1).read_to_end(&mut bytes);
        self.note(read)?;
        match bytes.len() as u64 > most {
            true => Err(format!("unpacked, the file is larger than the limit of {} MB", most >> 20)),
            false => Ok(bytes),
        }
    }

    fn note(&mut self, read: io::Result<usize>) -> Result<(), String> {
        match read {
            Ok(read) => self.bytes += read as u64,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => self.is_cut = true,
            Err(error) => return Err(format!("the file is damaged: {error}")),
        }
        Ok(())
    }

    /// Moves to the next line, if there is one.
    pub fn next(&mut self) -> Result<bool, String> {
        while !self.is_cut {
            self.line.clear();
            self.number += 1;
            match (&mut self.source).take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut self.line) {
                Ok(0) => break,
                read => self.note(read)?,
            }
            if self.line.len() as u64 > MAX_LINE_BYTES {
                return Err(format!("the line is longer than the limit of {} MB", MAX_LINE_BYTES >> 20));
            } else if self.bytes > MAX_BYTES || self.number > MAX_LINES {
                return Err(format!(
                    "the trace is larger than the limit of {} MB or {MAX_LINES} lines",
                    MAX_BYTES >> 20
                ));
            } else if !self.text().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn text(&self) -> &[u8] {
        without_mark(&self.line).trim_ascii()
    }

    pub fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_slice(self.text()).map_err(in_line)
    }

    /// Passes over a line that could not be read if it is the last, and lacks only its end. Otherwise gives the cause back.
    pub fn forgive(&mut self, cause: String) -> Result<(), String> {
        // Skipping a value would take a number that is cut at its sign for a wrong one.
        let padded = [self.text(), if self.text().ends_with(b"-") || self.text().ends_with(b".") { b"0" } else { b"" }];
        let is_unfinished =
            serde_json::from_slice::<serde::de::IgnoredAny>(&padded.concat()).is_err_and(|it| it.is_eof());
        let number = self.number;
        if !is_unfinished || self.next()? {
            self.number = number;
            return Err(cause);
        }
        self.is_cut = true;
        Ok(())
    }
}
