//! Writes pictures as a PNG, a numbered sequence, a GIF or an MP4. No file appears until all of them are whole.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::{GifWriter, Picture};
use crate::Fault;
use crate::files::{Draft, io_fault};

/// A sort of picture file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Png,
    Gif,
    Mp4,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Fault> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("mp4") => Ok(Self::Mp4),
            _ => Err(io_fault(path, "the suffix says what to write: end the name in .png, .gif or .mp4")),
        }
    }
}

pub(crate) struct Film {
    path: PathBuf,
    reel: Reel,
    /// How long each picture shows.
    milliseconds: u32,
    pictures: u32,
}

enum Reel {
    Still(Draft),
    /// The pictures wait in a folder beside their places, under their own names.
    Sequence(TempDir, Vec<PathBuf>),
    Gif(Box<GifWriter<Draft>>),
    Mp4(Encoder, Draft),
}

impl Film {
    /// Starts a film of pictures of one size. With `numbered`, each PNG has its tick in its name.
    pub fn create(path: &Path, size: (u32, u32), milliseconds: u32, numbered: bool) -> Result<Self, Fault> {
        let start = |draft| match Format::of(path) {
            Ok(Format::Gif) => GifWriter::new(draft, size).map(|gif| Reel::Gif(gif.into())),
            Ok(Format::Mp4) => Encoder::start(size, milliseconds).map(|encoder| Reel::Mp4(encoder, draft)),
            _ if numbered => {
                let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
                TempDir::with_prefix_in(".crowntick-", folder).map(|folder| Reel::Sequence(folder, Vec::new()))
            }
            _ => Ok(Reel::Still(draft)),
        };
        let reel = start(Draft::new(path)?).map_err(|error| io_fault(path, error))?;
        Ok(Self { path: path.to_owned(), reel, milliseconds, pictures: 0 })
    }

    pub fn add(&mut self, tick: u32, picture: Picture) -> Result<(), Fault> {
        // A GIF counts in hundredths of a second, so the rounding is carried from picture to picture.
        let hundredths = |pictures: u32| u64::from(pictures) * u64::from(self.milliseconds) / 10;
        let delay = (hundredths(self.pictures + 1) - hundredths(self.pictures)).min(u16::MAX.into()) as u16;
        self.pictures += 1;
        let added = match &mut self.reel {
            Reel::Still(draft) => draft.write_all(&picture.to_png()),
            Reel::Sequence(folder, names) => {
                let name = PathBuf::from(numbered(&self.path, tick).file_name().unwrap_or_default());
                std::fs::write(folder.path().join(&name), picture.to_png()).map(|()| names.push(name))
            }
            Reel::Gif(gif) => gif.add(picture, delay),
            Reel::Mp4(encoder, _) => encoder.add(&picture),
        };
        added.map_err(|error| io_fault(&self.path, error))
    }

    pub fn finish(self) -> Result<(), Fault> {
        let fault = |error| io_fault(&self.path, error);
        match self.reel {
            Reel::Still(draft) => draft.commit(),
            Reel::Sequence(folder, names) => names.iter().try_for_each(|name| {
                let target = self.path.with_file_name(name);
                std::fs::rename(folder.path().join(name), &target).map_err(|error| io_fault(&target, error))
            }),
            Reel::Gif(gif) => gif.finish().map_err(fault)?.commit(),
            Reel::Mp4(mut encoder, mut draft) => {
                encoder.finish(&mut draft).map_err(fault).and_then(|()| draft.commit())
            }
        }
    }
}

/// The name of one picture of a sequence: `fight.png` at tick 40 is `fight-00040.png`.
pub(crate) fn numbered(path: &Path, tick: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{tick:05}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

/// `ffmpeg`, at work in a folder of its own, so that no name of the user's reaches its command line.
struct Encoder {
    child: Child,
    folder: TempDir,
    complaints: std::fs::File,
}

impl Encoder {
    const OUTPUT: &str = "film.mp4";

    fn start((width, height): (u32, u32), milliseconds: u32) -> io::Result<Self> {
        let (folder, complaints) = (TempDir::new()?, tempfile::tempfile()?);
        let child = Command::new("ffmpeg")
            .args(["-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba"])
            .args([
                "-video_size",
                &format!("{width}x{height}"),
                "-framerate",
                &format!("1000/{milliseconds}"),
                "-i",
                "-",
            ])
            // Players want even sides and this pixel format.
            .args([
                "-vf",
                "pad=ceil(iw/2)*2:ceil(ih/2)*2",
                "-pix_fmt",
                "yuv420p",
                "-crf",
                "18",
                "-movflags",
                "+faststart",
            ])
            // The bytes must not depend on the number of cores.
            .args(["-threads", "1", "-fflags", "+bitexact", "-flags", "+bitexact", Self::OUTPUT])
            .current_dir(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone()?)
            .spawn()
            .map_err(|error| {
                let cause = error.kind();
                io::Error::other(format!(
                    "an MP4 needs `ffmpeg` on the PATH, and it did not start ({cause}): install it, or write a .gif"
                ))
            })?;
        Ok(Self { child, folder, complaints })
    }

    fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let written = self.child.stdin.as_mut().map_or(Ok(()), |input| input.write_all(picture.rgba()));
        written.or_else(|error| self.wait().and(Err(error)))
    }

    fn finish(&mut self, sink: &mut Draft) -> io::Result<()> {
        self.wait()?;
        io::copy(&mut std::fs::File::open(self.folder.path().join(Self::OUTPUT))?, sink).map(drop)
    }

    /// Closes its input, and waits for it to end.
    fn wait(&mut self) -> io::Result<()> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut said = Vec::new();
        self.complaints.rewind()?;
        (&self.complaints).take(2000).read_to_end(&mut said)?;
        Err(io::Error::other(format!("`ffmpeg` failed ({status}): {}", String::from_utf8_lossy(&said).trim())))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
