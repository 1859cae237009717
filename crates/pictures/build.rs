//! Finds the theme and the font. A packaged crate has its own copy, which `cargo package` makes from the links in `assets`.

fn main() {
    // A checkout on Windows has plain files in place of links.
    let is_own = std::path::Path::new("assets/theme").is_dir();
    println!("cargo::rustc-env=ASSETS={}", if is_own { "../assets" } else { "../../../assets" });
    println!("cargo::rerun-if-changed=build.rs");
}
