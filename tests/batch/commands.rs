//! `batch` and `tournament` on the command line, and what they write.

use serde_json::json;

use super::support::{Folder, GIANT, HOG};

#[test]
fn the_json_summary_agrees_with_the_rows_and_not_on_threads() {
    let folder = Folder::new();
    let words = "batch --blue hog-cycle --red barrel-bait --games 9 --seed 3 --bot random";
    let summary = folder.json(&format!("{words} --threads 1 --csv games.csv"));
    assert_eq!(summary, folder.json(&format!("{words} --threads 4")));
    assert_ne!(summary["hash"], folder.json(&words.replace("--seed 3", "--seed 4"))["hash"]);

    let rows: Vec<_> =
        csv::Reader::from_path(folder.path("games.csv")).unwrap().records().map(Result::unwrap).collect();
    let won = |deck: &str| rows.iter().filter(|row| &row[7] == deck).count();
    assert_eq!((&summary["games"], rows.len()), (&json!(9), 9));
    assert_eq!(
        (&summary["wins"], &summary["draws"]),
        (&json!([won("hog-cycle"), won("barrel-bait")]), &json!(won("")))
    );
    assert_eq!(summary["bots"], json!(["random", "random"]));
}

#[test]
fn names_ids_links_and_files_give_the_same_deck() {
    let folder = Folder::new();
    folder.write("decks.csv", format!("name,cards\nMy Hog,\"{HOG}\"\n"));
    let ids = "26000021;26000014;27000000;26000038;26000030;26000010;28000000;28000011";
    let link = format!("https://link.clashroyale.com/deck/en?deck={ids}&l=Royals");
    let hash = |deck: &str| folder.json(&format!("batch --games 1 --bot random --blue {deck}"))["hash"].clone();
    for deck in [&HOG.replace(' ', "~"), &ids.replace(';', ","), &link, "my-hog --decks decks.csv"] {
        assert_eq!(hash(deck), hash("hog-cycle"), "{deck}");
    }
}

#[test]
fn one_game_plays_again_alone_and_its_replay_verifies() {
    let folder = Folder::new();
    folder.stdout("batch --games 4 --results all.jsonl");
    let line: serde_json::Value = serde_json::from_str(folder.read("all.jsonl").lines().last().unwrap()).unwrap();
    let alone = folder.json("batch --games 4 --game 3 --replay replay.ron --scenario scenario.ron");
    assert_eq!(["game", "seed", "played"].map(|key| &alone[key]), ["game", "seed", "played"].map(|key| &line[key]));
    folder.run("verify replay.ron").success();
    assert_eq!(folder.json("run scenario.ron")["hash"], line["played"]["hash"]);
}

#[test]
fn users_names_stay_text_in_the_page_the_spreadsheet_and_the_terminal() {
    let folder = Folder::new();
    let rows = format!("\"=1+1\",\"{HOG}\"\n\"<script>\"\"&\u{1b}[2J\",\"{GIANT}\"\n2.6,\"{HOG}\"\n");
    folder.write("decks.csv", format!("name,cards\n{rows}"));
    let printed = folder.stdout("tournament decks.csv --games 1 --bot random --csv games.csv --html report.html");
    assert!(printed.contains("<script>") && !printed.contains('\u{1b}'));
    let (page, rows) = (folder.read("report.html"), folder.read("games.csv"));
    assert!(page.contains("&lt;script&gt;&quot;&amp;") && !page.contains("<script"));
    assert!(rows.contains(",'=1+1,") && rows.contains(",'2.6,") && !rows.contains(",="));
}

#[test]
fn a_deck_of_ids_is_reported_by_its_cards_names() {
    let (folder, ids) = (Folder::new(), "26000021 26000014 27000000 26000038 26000030 26000010 28000000 28000011");
    folder.write("decks.csv", format!("name,cards\nids,{}\nnames,\"{HOG}\"\n", ids.replace(' ', ",")));
    folder.stdout("tournament decks.csv --games 1 --bot idle --html report.html");
    let page = folder.read("report.html");
    assert!(page.contains(HOG) && !page.contains("26000021"));
}

#[test]
fn the_page_has_its_plots_and_fetches_nothing() {
    let folder = Folder::new();
    folder.stdout("batch --games 2 --html report.html");
    let page = folder.read("report.html");
    assert!(page.contains("<svg") && page.contains("Hog Rider") && page.contains("not of people"));
    assert!(!page.contains("src=") && !page.contains("href="));
}

#[test]
fn a_mirror_gives_both_bots_each_deck_from_both_seats() {
    let folder = Folder::new();
    folder.write("decks.csv", format!("name,cards\nhog,\"{HOG}\"\ngiant,\"{GIANT}\"\n"));
    folder.stdout("batch --mirror --decks decks.csv --blue-bot random --red-bot idle --games 5 --csv games.csv");
    let rows = folder.read("games.csv");
    let seats: Vec<_> = rows.lines().skip(1).map(|row| Vec::from_iter(row.split(','))[2..5].join(" ")).collect();
    assert_eq!(seats, ["hog hog random", "hog hog idle", "giant giant random", "giant giant idle", "hog hog random"]);
}

#[test]
fn bad_input_is_refused_before_any_game() {
    let folder = Folder::new();
    let decks = format!("name,cards\nhog,\"{HOG}\"\n");
    folder.write("decks.csv", &decks);
    for (words, cause) in [
        ("batch --games 0", "out of range"),
        ("batch --games 18446744073709551615", "out of range"),
        ("tournament --games 18446744073709551615", "out of range"),
        ("batch --threads 0", "--threads"),
        ("batch --bot scriptd", "did you mean `scripted`"),
        ("batch --blue Knight,Knight,Knight,Knight,Knight,Knight,Knight,Knight", "twice"),
        ("batch --decks decks.csv --red hogg", "did you mean `hog`"),
        ("batch --games 4 --game 4", "0 to 3"),
        ("batch --games 100000000 --html nowhere/report.html", "nowhere"),
        ("batch --png map.png", "only `sweep --play`"),
        ("batch --shard 0/2 --results part.jsonl", "from 1 to N"),
        ("tournament decks.csv", "not 1"),
        ("batch --decks decks.csv --csv ./decks.csv", "would overwrite the file of decks"),
    ] {
        folder.refuses(words, &[cause]);
    }
    assert_eq!(folder.read("decks.csv"), decks);
}
