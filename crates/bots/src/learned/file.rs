//! The bot file, which `docs/formats.md` describes.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use crowntick_core::data::Fault;
use crowntick_core::state::digest;
use crowntick_files::{check_version, io_fault};
use crowntick_observe::Version;

use super::layer::Layer;
use super::network::{Network, Widths};

const MAGIC: &[u8] = b"crowntick bot\n";
const VERSION: u16 = 1;
const MAX_BYTES: u64 = 16 << 20;
const WIDEST: usize = 1024;

/// The bytes of a bot file. `layer` is asked for the rows of each layer, by its name, its outputs and its inputs.
pub fn pack(
    widths: Widths,
    mut layer: impl FnMut(&str, usize, usize) -> Result<Vec<i16>, Fault>,
) -> Result<Vec<u8>, Fault> {
    let mut numbers = vec![VERSION as i16, Version::Two as i16];
    numbers.extend(checked(widths)?.map(|width| width as i16));
    Network::build(widths, |name, outputs, inputs| {
        let rows = layer(name, outputs, inputs)?;
        numbers.extend(&rows);
        Ok::<_, Fault>(Layer::new(outputs, inputs, &rows))
    })?;
    let mut bytes = Vec::from_iter(MAGIC.iter().copied().chain(numbers.into_iter().flat_map(i16::to_le_bytes)));
    bytes.extend(checksum(&bytes));
    Network::unpack(&bytes).map(|_| bytes)
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let (words, rest) = bytes.as_chunks();
    digest(&(Vec::from_iter(words.iter().copied().map(u64::from_le_bytes)), rest)).to_le_bytes()
}

fn checked(widths: Widths) -> Result<Widths, Fault> {
    match widths.into_iter().find(|&width| width == 0 || width % 2 == 1 || width > WIDEST) {
        Some(width) => {
            Err(Fault::new(format!("a layer is {width} wide, and must have an even width from 2 to {WIDEST}")))
        }
        None => Ok(widths),
    }
}

impl Network {
    /// That of the built-in bot.
    pub(crate) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::unpack(include_bytes!("../../learned.bot")).expect("it is a bot file").into());
        SHIPPED.clone()
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| io_fault(path, format!("this bot file cannot be read: {error}")))?;
        Self::unpack(&bytes).map_err(|fault| io_fault(path, fault))
    }

    /// From the bytes of a bot file.
    pub fn unpack(bytes: &[u8]) -> Result<Self, Fault> {
        let refuse = |cause: &str| Err(Fault::new(cause));
        let Some(body) = bytes.strip_prefix(MAGIC) else {
            return refuse("this is not a bot file: `python -m crowntick.learn export` makes one from a checkpoint");
        };
        if bytes.len() as u64 > MAX_BYTES {
            return refuse(&format!("a bot file is limited to {} MB", MAX_BYTES >> 20));
        }
        let cut_short = || Fault::new(format!("this bot file is cut short, at {} bytes", bytes.len()));
        let numbers = Vec::from_iter(body.as_chunks().0.iter().copied().map(i16::from_le_bytes));
        let (head, mut rest) = numbers.split_first_chunk::<6>().ok_or_else(cut_short)?;
        let [version, observation, widths @ ..] = head.map(i16::cast_unsigned);
        check_version("bot file", version.into(), VERSION.into())?;
        if observation != Version::Two as u16 {
            return refuse(&format!(
                "this bot was trained on observation version {observation}, and a bot file needs 2"
            ));
        }
        let network = Self::build(checked(widths.map(usize::from))?, |_, outputs, inputs| {
            Ok::<_, Fault>(Layer::new(outputs, inputs, rest.split_off(..outputs * (inputs + 1)).ok_or_else(cut_short)?))
        })?;
        let (content, stated) = bytes.split_at(MAGIC.len() + 2 * (numbers.len() - rest.len()));
        match stated.len() {
            ..8 => Err(cut_short()),
            _ if stated == checksum(content) => Ok(network),
            _ => refuse("this bot file is damaged: its contents do not match its checksum"),
        }
    }
}
