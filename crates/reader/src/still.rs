//! Decodes a PNG, JPEG or WebP picture.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crowntick_core::data::Fault;
use crowntick_files::io_fault;
use crowntick_screen::Rgba;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// The most pixels on a side of a picture, or of a video's frames.
pub(crate) const MAX_SIDE: usize = 8192;

/// A width, a height, and one to four levels for each pixel.
type Decoded = Result<(usize, usize, Vec<u8>), Box<dyn Error>>;

fn within_limit((width, height): (u32, u32)) -> Result<(usize, usize), String> {
    let (width, height) = (width as usize, height as usize);
    let too_large = || format!("it is {width} x {height} pixels, and a side may be at most {MAX_SIDE}");
    (width.max(height) <= MAX_SIDE).then_some((width, height)).ok_or_else(too_large)
}

fn png(file: BufReader<File>) -> Decoded {
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let ((width, height), mut levels) = (within_limit(reader.info().size())?, vec![0; reader.output_buffer_size()]);
    reader.next_frame(&mut levels)?;
    Ok((width, height, levels))
}

fn webp(file: BufReader<File>) -> Decoded {
    let mut decoder = image_webp::WebPDecoder::new(file)?;
    let ((width, height), mut levels) =
        (within_limit(decoder.dimensions())?, vec![0; decoder.output_buffer_size().unwrap_or(0)]);
    decoder.read_image(&mut levels)?;
    Ok((width, height, levels))
}

fn jpeg(file: BufReader<File>) -> Decoded {
    let options = DecoderOptions::default().set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(file, options.jpeg_set_out_colorspace(ColorSpace::RGB));
    let levels = decoder.decode()?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Ok((width, height, levels))
}

/// None if the file is none of the three, whatever its name.
pub(crate) fn read(path: &Path) -> Result<Option<Rgba>, Fault> {
    let mut file = BufReader::new(File::open(path).map_err(|error| io_fault(path, error))?);
    let decode = match file.fill_buf().map_err(|error| io_fault(path, error))? {
        [0x89, b'P', b'N', b'G', ..] => png,
        [0xff, 0xd8, ..] => jpeg,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => webp,
        _ => return Ok(None),
    };
    let unreadable = |cause: &dyn std::fmt::Display| io_fault(path, format!("this picture cannot be read: {cause}"));
    let (width, height, levels) = decode(file).map_err(|error| unreadable(&error))?;
    let pixels = levels.chunks((levels.len() / (width * height).max(1)).max(1)).map(|pixel| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [red, green, blue] => [red, green, blue, u8::MAX],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [pixel[0], pixel[0], pixel[0], u8::MAX],
    });
    Rgba::new(width, pixels.collect()).map(Some).ok_or_else(|| unreadable(&"it has no pixels"))
}
