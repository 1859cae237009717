//! Links: a version, a dot, and then the work and its file, gzipped, in base64url.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use crowntick_battle::prelude::*;
use crowntick_files::check_version;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Reply;
use crate::work::Work;

const VERSION: u32 = 1;
const MAX_LETTERS: usize = 60_000;
const MAX_UNPACKED: usize = 1 << 20;

#[derive(Serialize, Tsify)]
pub struct Unpacked {
    work: Work,
    file: Vec<u8>,
}

/// What follows the `#` of a link.
#[wasm_bindgen]
pub fn pack(work: Ts<Work>, file: &[u8]) -> Result<String, JsError> {
    let too_large = || {
        let limits = format!("{MAX_LETTERS} characters, or {} MB unpacked", MAX_UNPACKED >> 20);
        JsError::new(&format!("this is too large for a link, which holds at most {limits}: share it as a file"))
    };
    let line = serde_json::to_string(&work.to_rust()?)? + "\n";
    if line.len() + file.len() > MAX_UNPACKED {
        return Err(too_large());
    }
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    [line.as_bytes(), file].into_iter().try_for_each(|part| packer.write_all(part))?;
    let link = format!("{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(packer.finish()?));
    if link.len() > MAX_LETTERS { Err(too_large()) } else { Ok(link) }
}

#[wasm_bindgen]
pub fn unpack(link: &str) -> Reply<Unpacked> {
    Ok(read(link)?.into_ts()?)
}

fn read(link: &str) -> Result<Unpacked, Fault> {
    if link.len() > MAX_LETTERS {
        return Err(Fault::new(format!("the link is longer than the limit of {MAX_LETTERS} characters")));
    }
    let parts = link.split_once('.').and_then(|(version, rest)| Some((version.parse().ok()?, rest)));
    let (version, letters) = parts.ok_or_else(|| Fault::new("this is not a link that Share made"))?;
    check_version("link", version, VERSION)?;

    let damaged = || Fault::new("the link is damaged or was cut short: copy it again, whole");
    // A chat program may take the punctuation after a link for a part of it.
    let letters = letters.trim_end_matches(['.', ',', ')', '!', '?', ';', ':']);
    let (packed, mut bytes) = (BASE64_URL_SAFE_NO_PAD.decode(letters).map_err(|_| damaged())?, Vec::new());
    GzDecoder::new(&packed[..]).take(MAX_UNPACKED as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > MAX_UNPACKED {
        return Err(Fault::new(format!("unpacked, the link is larger than the limit of {} MB", MAX_UNPACKED >> 20)));
    }
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let work = serde_json::from_slice::<Work>(parts.next().unwrap_or_default());
    let work = work.map_err(|error| Fault::new(format!("the link holds what this page cannot read: {error}")))?;
    work.check()?;
    Ok(Unpacked { work, file: parts.next().unwrap_or_default().to_vec() })
}
