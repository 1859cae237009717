//! What a study or an answer has found, in words, tables and pictures. It prints as text, and makes a page.

mod page;
pub mod plots;
mod poster;
mod report;
mod statistics;
mod table;
pub mod words;

pub use poster::{Poster, ink};
pub use report::{Body, Report};
pub use statistics::{Estimate, Mean};
pub use table::{Cell, Mark, Table, spreadsheet_text};
