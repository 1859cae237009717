//! Logs as people save and type them, and logs that are wrong.

use super::*;

#[test]
fn a_clean_log_gives_its_plays() {
    let plays = import(LOG).scenario.plays;
    let last = plays[3];
    assert_eq!((plays.len(), last.tick, last.team, last.at), (4, 1395, Team::Red, Point::new(9500, 31_499)));
    assert_eq!(last.card.as_str(), "Mini P.E.K.K.A");
}

#[test]
fn other_ways_to_save_it_give_the_same_scenario() {
    let (header, rows) = LOG.split_once('\n').unwrap();
    let reversed = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(",") + ",extra\n";
    let variants = [
        LOG.replace('\n', "\r\n"),
        LOG.replace('\n', "\r"),
        LOG.replace(',', ";"),
        LOG.replace(',', "\t"),
        LOG.replace(',', " , "),
        LOG.to_uppercase(),
        LOG.replace('\n', "\n\n,,,,,\n"),
        format!("My match, third try\n\n{LOG}"),
        format!("{LOG}{header}\n"),
        format!("Team,Time (ticks),Is Ability,Card Name,X,Y\n{rows}"),
        format!("{header}\n{}", rows.lines().rev().collect::<Vec<_>>().join("\n")),
        LOG.lines().map(reversed).collect(),
        LOG.replace("1344,0", "\"1,344\",FALSE").replace("16500", "16500.0"),
        LOG.replace("blue", "team").replace("red", "opponent").replace("Cannon", "27000000"),
    ];
    for variant in variants {
        assert_eq!(import(&variant).scenario.to_ron(), import(LOG).scenario.to_ron(), "{variant}");
    }
}

#[test]
fn a_mistake_has_its_line_and_its_cause() {
    let mistakes: [(&str, &str, &[&str]); 11] = [
        ("Skeletons", "Skeletns", &["log:4:1", "did you mean `Skeletons`"]),
        ("Skeletons", "", &["log:4:1", "no card"]),
        ("Skeletons", "\"Skeletons", &["log:4:1", "quotation mark"]),
        ("blue,1344", "green,1344", &["log:4:1", "green", "`blue`"]),
        ("1344", "-5", &["log:4:1", "`-5` is not a time"]),
        ("1344,0", "1344,maybe", &["log:4:1", "maybe"]),
        ("8500,10500", "8500,", &["log:4:1", "y is missing"]),
        ("8500,10500", "8500,NaN", &["log:4:1", "not a number"]),
        ("8500,10500", "8500,33000", &["log:4:1", "outside the arena"]),
        ("8500,10500", "8,500,10,500", &["log:4:1", "8 cells"]),
        ("card,", "crad,", &["log:1:1", "`card`"]),
    ];
    for (right, wrong, named) in mistakes {
        assert_refused(&LOG.replace(right, wrong), &Options::default(), named);
    }
}

#[test]
fn lines_are_counted_as_an_editor_does() {
    let log = format!("A title\r\n\r\n{}", LOG.replace('\n', "\r\n\r\n").replace("Skeletons", "Skeletns"));
    assert_refused(&log, &Options::default(), &["log:9:1"]);
}

#[test]
fn an_empty_or_oversized_log_is_refused() {
    let row = "blue,400,0,Zap,9500,9500\n";
    assert_refused("", &Options::default(), &["empty"]);
    assert_refused("side,time,card,x,y\n", &Options::default(), &["no plays"]);
    assert_refused(&(LOG.to_owned() + &row.repeat(1000)), &Options::default(), &["1000 rows"]);
    assert_refused(&row.repeat(50_000), &Options::default(), &["1 MB"]);
}
