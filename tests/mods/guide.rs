//! The modding guide. Its Rust runs as doctests; this checks its data, and its quotations of the examples.

use std::fs;

use super::faults_of;

/// Each fenced block of the guide, with the words after its fence.
fn blocks() -> Vec<(String, String)> {
    let guide = include_str!("../../docs/modding.md").replace("\r\n", "\n");
    let fenced = guide.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(kind, text)| (kind.to_owned(), text.to_owned())).collect()
}

#[test]
fn its_data_has_no_fault() {
    let mods: Vec<_> = blocks().into_iter().filter(|(kind, _)| kind == "ron").collect();
    assert!(mods.len() >= 2);
    mods.iter().for_each(|(_, text)| assert_eq!(faults_of(text), [""; 0], "{text}"));
}

#[test]
fn it_quotes_the_examples_as_they_are() {
    let (blocks, read) =
        (blocks(), |path| fs::read_to_string(format!("examples/{path}")).unwrap().replace("\r\n", "\n"));
    for path in ["mods/balance.ron", "mods/bone-golem.ron", "lifesteal.rs"] {
        assert!(blocks.iter().any(|(_, text)| *text == read(path)), "docs/modding.md does not quote {path}");
    }
    assert!(read("lifesteal.rs").lines().count() < 50);
}

#[test]
fn the_example_crate_depends_on_crowntick_alone() {
    let manifest = include_str!("../../examples/mod-crate/Cargo.toml");
    let dependencies = manifest.lines().skip_while(|line| *line != "[dependencies]").skip(1);
    assert_eq!(
        dependencies.take_while(|line| !line.is_empty()).collect::<Vec<_>>(),
        [r#"crowntick = { path = "../.." }"#]
    );
}
