//! Lists the files of `data/`, so that the library embeds them and an installed binary needs no checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // A packaged crate has its own copy, which `cargo package` makes from a link. A checkout on Windows has no links.
    let root = if Path::new("data").is_dir() { "." } else { "../.." };
    println!("cargo::rerun-if-changed={root}/data");
    env::set_current_dir(root)?;
    let mut files = Vec::new();
    collect(Path::new("data"), &mut files)?;
    files.sort();
    let row = |file: &String| {
        format!("({file:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{root}/\", {file:?}))),\n")
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("data.rs"), format!("&[\n{}]", files.iter().map(row).collect::<String>()))
}

fn collect(folder: &Path, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "ron") {
            files.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(())
}
