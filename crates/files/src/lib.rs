//! Reading users' text, and writing files so that a failure leaves the old one as it was.

mod draft;
mod fault;
mod input;
mod scratch;
pub mod table;
mod text;

pub use draft::{Draft, destination, folder_of};
pub use fault::{in_file, io_fault};
pub use input::Input;
pub use scratch::Scratch;
pub use text::{
    check_ron_size, check_values, check_version, parse_ron, printable, read_ron, read_text, to_ron, without_version,
};
