//! Pictures of battles, with no display and no GPU.

mod encoder;
pub mod film;
mod footage;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crowntick_core::data::Fault;
use crowntick_files::{check_ron_size, read_text};

pub use crowntick_scene::{Align, GifWriter, Ground, Shape};
pub use crowntick_scene::{Camera, Colour, Moment, Overlay, Overlays, Panel, Picture, Rect, Scene, Spot, Stage, Theme};
pub use footage::Footage;

const FONT: &[u8] = include_bytes!(concat!(env!("ASSETS"), "/font/Nunito-ExtraBold.ttf"));
const THEME: [(&str, &str); 3] = [
    ("assets/theme/colours.ron", include_str!(concat!(env!("ASSETS"), "/theme/colours.ron"))),
    ("assets/theme/emblems.ron", include_str!(concat!(env!("ASSETS"), "/theme/emblems.ron"))),
    ("assets/theme/looks.ron", include_str!(concat!(env!("ASSETS"), "/theme/looks.ron"))),
];

/// The built-in theme.
pub fn theme() -> Arc<Theme> {
    static BUILT_IN: LazyLock<Arc<Theme>> =
        LazyLock::new(|| Arc::new(Theme::parse(THEME, FONT).expect("the built-in theme is valid")));
    BUILT_IN.clone()
}

/// The built-in theme with some files laid over it, in order.
pub fn theme_with(paths: &[impl AsRef<Path>]) -> Result<Arc<Theme>, Fault> {
    if paths.is_empty() {
        return Ok(theme());
    }
    let read = |path: &Path| Ok((path.display().to_string(), read_text(path)?));
    let files = paths.iter().map(|path| read(path.as_ref())).collect::<Result<Vec<_>, Fault>>()?;
    files.iter().try_for_each(|(name, text)| check_ron_size(name, text))?;
    Theme::parse(THEME.into_iter().chain(files.iter().map(|(name, text)| (&**name, &**text))), FONT).map(Arc::new)
}
