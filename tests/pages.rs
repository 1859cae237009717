//! Follows the tutorial and the page of questions step by step. The tutorial's Rust runs as a doctest.

use crate::desk::Desk;

/// The arguments of a command as a desk takes them, with `~` for each space between double quotes.
fn arguments(command: &str) -> String {
    let parts = command.trim_start_matches("crowntick ").split('"').enumerate();
    parts.map(|(index, part)| part.replace(' ', if index % 2 == 1 { "~" } else { " " })).collect()
}

/// Writes each file of a page and runs each command. The lines that it quotes must be among those last printed.
fn follow(page: &str) {
    let (page, desk) = (page.replace("\r\n", "\n"), Desk::new());
    let (mut printed, mut checked) = (String::new(), 0);
    for (kind, text) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match kind {
            "ron" => _ = desk.write(text.lines().next().unwrap().trim_start_matches("// "), text),
            "sh" => printed = text.lines().map(|command| desk.exits(0, &arguments(command)).0).collect(),
            "text" => {
                text.lines().for_each(|line| assert!(printed.contains(line), "`{line}` is not in:\n{printed}"));
                checked += 1;
            }
            _ => {}
        }
    }
    assert!(checked >= 5);
}

#[test]
fn each_step_of_the_tutorial_prints_what_the_page_says() {
    follow(include_str!("../docs/tutorial.md"));
}

#[test]
fn each_worked_question_gets_the_answer_on_the_page() {
    follow(include_str!("../docs/questions.md"));
}
