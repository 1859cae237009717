//! Every report says what was changed.

use super::support::Folder;

const MOD: &str = r#"(patch: {"Giant": (card: (cost: 4))})"#;
const RUN: &str = "batch --games 2 --bot random --rules symmetric --mod cheap.ron --set elixir.start=9";

#[test]
fn tables_pages_rows_and_json_name_the_options_and_the_values() {
    let folder = Folder::new();
    folder.write("cheap.ron", MOD);
    let table = folder.stdout(&format!("{RUN} --html a.html --csv a.csv --results a.jsonl"));
    let options = "--rules symmetric --mod cheap.ron --set elixir.start=9";
    assert!(table.contains("\ngiant-princes against hog-cycle (modded)\n"), "{table}");
    for report in [
        table,
        folder.read("a.html").replace("&gt;", ">"),
        folder.stdout("merge a.jsonl"),
        folder.stdout(&format!("{RUN} --game 1")),
    ] {
        assert!(report.contains(options) && report.contains("Giant.card.cost: 5 -> 4"), "{report}");
    }
    let rows = folder.read("a.csv");
    assert!(rows.lines().next().unwrap().ends_with(",changes") && rows.matches(options).count() == 2, "{rows}");
    let changes = &folder.json("merge a.jsonl")["changes"];
    assert_eq!(
        (&changes["options"][1], &changes["values"][2]),
        (&"--mod cheap.ron".into(), &"Giant.card.cost: 5 -> 4".into())
    );
}

#[test]
fn a_sweep_names_what_all_its_values_share() {
    let sweep = Folder::new().json("sweep --vary elixir.start=5,7 --games 1 --bot random --set elixir.cap=9");
    let options = sweep["changes"]["options"].to_string();
    assert!(options.contains("elixir.cap=9") && !options.contains("elixir.start"), "{options}");
}

#[test]
fn shards_merge_though_their_mods_lay_in_other_places() {
    let folder = Folder::new();
    for (shard, name) in [(1, "cheap.ron"), (2, "copy.ron")] {
        folder.write(name, MOD);
        folder.stdout(&format!("{} --shard {shard}/2 --results {shard}.jsonl", RUN.replace("cheap.ron", name)));
    }
    assert_eq!(folder.json("merge 1.jsonl 2.jsonl")["games"], 2);
}

#[test]
fn an_unmodded_run_names_nothing() {
    let (table, _) = crate::desk::Desk::new().exits(0, "batch --games 1 --bot random --rules client");
    assert!(table.contains("\ngiant-princes against hog-cycle\n") && !table.contains("Changed"), "{table}");
}
