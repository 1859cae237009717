//! The frames of a picture, or of a video, which `ffmpeg` decodes.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use crowntick_core::data::Fault;
use crowntick_files::{io_fault, printable};
use crowntick_screen::Rgb;

use crate::still::{self, MAX_SIDE};

/// The suffixes of the files that are taken from a folder of videos.
pub(crate) const VIDEOS: [&str; 7] = ["mp4", "mov", "m4v", "mkv", "webm", "avi", "ts"];
/// What is assumed of a video whose frames have no times.
const USUAL_RATE: f64 = 30.0;

pub(crate) struct Frame {
    /// Its number in the file, from 0.
    pub index: u32,
    pub seconds: f64,
    pub picture: Rgb,
}

pub(crate) struct Source {
    path: PathBuf,
    frames: Frames,
    /// When each frame of the file shows, in seconds. A phone spaces them unevenly.
    times: Vec<f64>,
    /// One frame in so many is read.
    stride: usize,
    given: usize,
}

enum Frames {
    Still(Option<Rgb>),
    Video { child: Child, output: BufReader<ChildStdout>, complaints: File },
}

/// `ffmpeg` or `ffprobe` with a file as its input. Neither its name nor what it holds can make that open anything else but files.
fn tool(name: &str, path: &Path) -> Command {
    let (mut command, mut input) = (Command::new(name), OsString::from("file:"));
    input.push(path);
    command.args(["-loglevel", "error", "-protocol_whitelist", "file", "-i"]).arg(input).stdin(Stdio::null());
    command
}

fn not_started(path: &Path, name: &str, error: &io::Error) -> Fault {
    let cause = error.kind();
    io_fault(
        path,
        format!(
            "a video needs `ffmpeg` and `ffprobe` on the PATH, and `{name}` did not start ({cause}): install FFmpeg"
        ),
    )
}

fn undecodable(path: &Path, said: &[u8]) -> Fault {
    let said = String::from_utf8_lossy(said);
    let reason =
        printable(said.lines().last().map_or("it has no frames", |line| line.rsplit(": ").next().unwrap_or(line)));
    io_fault(
        path,
        format!("this is neither a PNG, JPEG or WebP picture nor a whole video that `ffmpeg` reads: {reason:.200}"),
    )
}

fn frame_times(path: &Path) -> Result<Vec<f64>, Fault> {
    let listing = ["-select_streams", "V:0", "-show_entries", "packet=pts_time,flags", "-of", "csv=p=0"];
    let probed = tool("ffprobe", path).args(listing).output().map_err(|error| not_started(path, "ffprobe", &error))?;
    let packets = String::from_utf8_lossy(&probed.stdout);
    // A trimmed video keeps packets that are marked as discarded.
    let shown = || packets.lines().filter_map(|line| line.split_once(',')).filter(|(_, flags)| !flags.contains('D'));
    let timed: Option<Vec<f64>> = shown().map(|(time, _)| time.parse().ok()).collect();
    let mut times = timed.unwrap_or_else(|| (0..shown().count()).map(|index| index as f64 / USUAL_RATE).collect());
    times.sort_by(f64::total_cmp);
    let first = times.first().copied().filter(|_| probed.status.success());
    first.map(|first| times.iter().map(|time| time - first).collect()).ok_or_else(|| undecodable(path, &probed.stderr))
}

impl Source {
    /// With `rate`, it gives about so many frames for each second, and otherwise all.
    pub fn open(path: &Path, rate: Option<f64>) -> Result<Self, Fault> {
        if let Some(picture) = still::read(path)? {
            let frames = Frames::Still(Some(picture.opaque()));
            return Ok(Self { path: path.to_owned(), frames, times: vec![0.0], stride: 1, given: 0 });
        }
        let times = frame_times(path)?;
        let own_rate = (times.len() - 1) as f64 / times[times.len() - 1];
        let stride = rate.map_or(1, |rate| ((own_rate / rate).round() as usize).clamp(1, times.len()));
        let complaints = tempfile::tempfile().map_err(|error| io_fault(path, error))?;
        // With one frame to a second at both ends, no version of `ffmpeg` drops or repeats any.
        let filter = format!("select=not(mod(n\\,{stride})),setpts=N/TB");
        let mut child = tool("ffmpeg", path)
            .args([
                "-map",
                "0:V:0",
                "-vf",
                &filter,
                "-r",
                "1",
                "-pix_fmt",
                "rgb24",
                "-c:v",
                "ppm",
                "-f",
                "image2pipe",
                "-",
            ])
            .stdout(Stdio::piped())
            .stderr(complaints.try_clone().map_err(|error| io_fault(path, error))?)
            .spawn()
            .map_err(|error| not_started(path, "ffmpeg", &error))?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { path: path.to_owned(), frames: Frames::Video { child, output, complaints }, times, stride, given: 0 })
    }

    /// How many frames it will give.
    pub fn len(&self) -> usize {
        self.times.len().div_ceil(self.stride)
    }

    /// The mean time between two of those, in seconds.
    pub fn spacing(&self) -> f64 {
        self.times[self.times.len() - 1] * self.stride as f64 / (self.times.len() - 1).max(1) as f64
    }

    /// The last thing that `ffmpeg` has complained of. It decodes a damaged video as far as it can.
    pub fn complaint(&mut self) -> Option<String> {
        let Frames::Video { complaints, .. } = &mut self.frames else { return None };
        let mut said = Vec::new();
        complaints.rewind().and_then(|()| complaints.take(4000).read_to_end(&mut said)).ok()?;
        String::from_utf8_lossy(&said).lines().last().map(printable)
    }

    pub fn next(&mut self) -> Result<Option<Frame>, Fault> {
        let picture = match &mut self.frames {
            Frames::Still(picture) => picture.take(),
            Frames::Video { child, output, .. } => {
                let picture = pixmap(output).map_err(|error| io_fault(&self.path, error))?;
                if picture.is_none() && (!child.wait().is_ok_and(|status| status.success()) || self.given == 0) {
                    let said = self.complaint().unwrap_or_default();
                    return Err(undecodable(&self.path, said.as_bytes()));
                }
                picture
            }
        };
        let index = self.given * self.stride;
        self.given += 1;
        let seconds = self.times[index.min(self.times.len() - 1)];
        Ok(picture.map(|picture| Frame { index: index as u32, seconds, picture }))
    }
}

/// The next of the PPM pictures that `ffmpeg` writes. Each says its size, so a video that is stored turned needs no care.
fn pixmap(output: &mut impl BufRead) -> io::Result<Option<Rgb>> {
    let header = output.lines().take(3).collect::<io::Result<Vec<_>>>()?;
    let size = header.get(1).and_then(|size| size.split_once(' '));
    let Some((Ok(width), Ok(height))) = size.map(|(width, height)| (width.parse(), height.parse())) else {
        return Ok(None);
    };
    if usize::max(width, height) > MAX_SIDE {
        return Err(io::Error::other(format!(
            "its frames are {width} x {height}, and a side may be at most {MAX_SIDE}"
        )));
    }
    let mut pixels = vec![[0; 3]; width * height];
    output.read_exact(pixels.as_flattened_mut()).map(|()| Rgb::new(width, pixels))
}

impl Drop for Source {
    fn drop(&mut self) {
        if let Frames::Video { child, .. } = &mut self.frames {
            _ = child.kill().and_then(|()| child.wait());
        }
    }
}
