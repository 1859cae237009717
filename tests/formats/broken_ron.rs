//! Broken and deep RON is refused at its first fault, however much follows.

use crowntick_core::data::Node;

fn fault(text: &str) -> Option<String> {
    Node::parse("a.ron", text).err().map(|fault| fault.to_string())
}

#[test]
fn every_way_to_nest_stops_at_the_limit() {
    for (open, close) in [("[", "]"), ("(", ")"), ("(a:", ")"), ("{1:", "}"), ("A(", ")"), ("Some(", ")")] {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(fault(&nested(127)), None, "{open}");
        for text in [nested(128), nested(40_000), format!("{}(1)", open.repeat(128))] {
            let message = fault(&text).unwrap();
            assert!(message.starts_with("a.ron:1:") && message.ends_with("recursion limit of 128"), "{message}");
        }
    }
    assert!(fault(&format!("{})", "[".repeat(128))).unwrap().starts_with("a.ron:1:129: values nest deeper"));
}

/// Each of these makes the parser miss a closing bracket, so it would sink deeper than the brackets do.
#[test]
fn faults_cannot_add_up_to_a_depth() {
    for (slip, column) in [("[),", 3), ("{1:},", 5), ("[Some()],(1),", 8)] {
        for count in 120..130 {
            let message = fault(&format!("[{}[[[[(1)]]]]]", slip.repeat(count))).unwrap();
            assert!(message.starts_with(&format!("a.ron:1:{column}: ")), "{message}");
        }
    }
}

#[test]
fn the_first_of_two_million_missing_commas_is_named() {
    let message = fault(&format!("[{}]", "1 ".repeat(2_000_000))).unwrap();
    assert!(message.starts_with("a.ron:1:4: ") && message.contains("comma"), "{message}");
}

#[test]
fn brackets_in_texts_comments_and_attributes_do_not_count() {
    let many = "[)".repeat(200);
    let text =
        format!("#![enable(a b)] // {many}\n(a: \"\\\"{many}\", /* {many} */ b: r#\"\"{many}\"#, c: [')', -1, A()],)");
    assert_eq!(fault(&text), None);
}
