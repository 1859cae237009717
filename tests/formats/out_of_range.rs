//! Figures and sizes that would overflow or fill the memory later are refused as their file is read.

use std::fs;

use crowntick::pictures;

use crate::desk::Desk;

#[test]
fn the_board_and_the_frame_of_a_sweep_s_results_are_checked() {
    let (desk, whole) = (Desk::new(), fs::read_to_string("fuzz/seeds/results/tiles.jsonl").unwrap());
    for (old, new, cause) in [
        (r#""cell":500"#, r#""cell":0"#, "a cell is 100 to 10000 millitiles"),
        (r#""rows":["x"#, r#""rows":["xx"#, "row 1 of the board"),
        (r#""x":9000"#, r#""x":2147483647"#, "2147483647 is out of range"),
    ] {
        desk.write("tiles.jsonl", whole.replacen(old, new, 1));
        desk.refuses("merge tiles.jsonl --png heat.png", &["tiles.jsonl", cause]);
    }
}

/// Why a theme with these entries on its second line is refused.
fn theme_fault(entries: &str) -> Option<String> {
    let desk = Desk::new();
    pictures::theme_with(&[desk.write("mine.ron", format!("(\n{entries},\n)"))]).err().map(|fault| fault.to_string())
}

#[test]
fn an_emblem_s_path_is_bounded_before_it_is_cut_into_curves() {
    let fault = |path: &str| theme_fault(&format!(r#"emblems: {{"x": [Fill("tint", "{path}")]}}"#));
    assert_eq!(fault("M4 12a8 8 0 1016 0A1e4 1e+4 0 0 1 4.5.5L1e-9-2Z"), None);
    for (path, cause) in [
        ("M0 0A1 1 0 1 1 1e70 5", "1e70 takes the emblem far outside"),
        ("M0 0a1 1 0 115.5.5E+99", ".5E+99 takes the emblem far outside"),
        (&format!("M0 0A1 1 0 1 1 5-{}", "9".repeat(70)), "at most 10000"),
        (&format!("M0 0{}", "h0".repeat(10_000)), "the limit of 20000 characters"),
    ] {
        let message = fault(path).unwrap();
        assert!(message.contains("mine.ron:2") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_theme_s_looks_cannot_multiply_its_emblems_without_end() {
    let look = |layers| {
        let (marks, layers) = (r#"Dot("tint", 9, 9, 1),"#.repeat(16), r#""x","#.repeat(layers));
        theme_fault(&format!(r#"emblems: {{"x": [{marks}]}}, looks: {{"Knight": ([{layers}], "gold")}}"#))
    };
    assert_eq!(look(16), None);
    assert!(look(17).unwrap().ends_with("the look has more than the limit of 256 marks"));
    let message = look(100_000).unwrap();
    assert!(message.contains("mine.ron") && message.contains("the limit of 100000 commas"), "{message}");
}
