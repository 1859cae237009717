//! Logs of simulated matches, each with one or two plays dropped or invented.

use super::*;

/// Counts of logs.
#[derive(Debug, Default)]
struct Tally {
    logs: u32,
    /// The damaged log fitted no deck.
    noticed: u32,
    /// Both sides' cards came out in the order in which they were played.
    restored: u32,
    /// Of those noticed, more than one repair was shortest.
    tied: u32,
    /// The engine refused a play for its hand or its elixir, in a log that had been repaired.
    refused: u32,
}

type Play = (u32, Team, Name, Point);

fn plays(scenario: &Scenario) -> Vec<Play> {
    scenario.plays.iter().map(|play| (play.tick, play.team, play.card, play.at)).collect()
}

fn order(plays: &[Play]) -> [Vec<Name>; 2] {
    Team::BOTH.map(|team| plays.iter().filter(|play| play.1 == team).map(|play| play.2).collect())
}

/// A match between random bots, with its plays listed.
fn simulate(seed: u64) -> Scenario {
    let decks = ["hog-cycle", "giant-princes", "golem-beatdown", "barrel-bait"].map(|it| it.parse::<Deck>().unwrap());
    let [blue, red] = [seed % 4, seed / 4 % 4].map(|deck| Side::new(decks[deck as usize].clone()).with_bot("random"));
    let mut scenario = Scenario::new(blue, red);
    scenario.seed = seed;
    let mut battle = Battle::new(&ENGINE, &scenario).unwrap();
    battle.finish();
    battle.commands().iter().for_each(|&command| scenario.add(command));
    (scenario.blue.bot, scenario.red.bot) = (None, None);
    scenario
}

/// Drops a play, or invents one: of a card that the side plays, or of any card.
fn damage(plays: &mut Vec<Play>, chance: &mut Chance) {
    let mut below = |bound: usize| chance.below(Team::Blue, bound as u32) as usize;
    let model = below(plays.len());
    let (_, team, own, _) = plays[model];
    if below(2) == 0 {
        plays.remove(model);
        return;
    }
    let card = if below(2) == 0 { own } else { Name::new(CARDS[below(CARDS.len())]) };
    let tick = 90 + below(plays[plays.len() - 1].0 as usize - 90) as u32;
    plays.push((tick, team, card, Point::new(9500, if team == Team::Blue { 9500 } else { 22_500 })));
    plays.sort_by_key(|play| play.0);
}

/// The hand and the elixir that a reader might see now. Of 100 cards it fails on 5 and misreads 1, and 5 elixirs are 1 out.
fn glance(battle: &Battle, team: Team, chance: &mut Chance) -> String {
    let (player, mut below) = (battle.player(team), |bound: u32| chance.below(team, bound));
    let read = player.hand().iter().flatten().map(|card| match below(100) {
        0 => CARDS[below(CARDS.len() as u32) as usize],
        1..=5 => "unknown",
        _ => card.name.as_str(),
    });
    let hand = read.collect::<Vec<_>>().join("/");
    let error = if below(100) < 5 { 2 * below(2) as i32 - 1 } else { 0 };
    format!("{hand},{}", (player.elixir() / 1000 + error).clamp(0, 10))
}

/// With `chance`, each row has a glance at the true match, and each side gets a last one at its end.
fn log(truth: &Scenario, plays: &[Play], mut chance: Option<&mut Chance>) -> String {
    let mut battle = Battle::new(&ENGINE, truth).unwrap();
    let mut log = format!("side,time,card,x,y{}\n", if chance.is_some() { ",hand_seen,elixir_seen" } else { "" });
    for &(tick, team, card, at) in plays {
        let seen = chance.as_mut().map(|chance| (battle.run_to(tick), format!(",{}", glance(&battle, team, chance))).1);
        log += &format!("{team},{tick},{card},{},{}{}\n", at.x, at.y, seen.unwrap_or_default());
    }
    if let Some(chance) = chance {
        battle.finish();
        log.extend(Team::BOTH.map(|team| format!("{team},{},,,,{}\n", battle.tick(), glance(&battle, team, chance))));
    }
    log
}

/// The tally without evidence, and with it.
fn experiment(logs: u64) -> [Tally; 2] {
    let mut tallies: [Tally; 2] = Default::default();
    for seed in 0..logs {
        let (truth, mut chance, planted) = (simulate(seed), Chance::new(seed), 1 + seed as usize / 16 % 2);
        let (original, mut damaged) = (plays(&truth), plays(&truth));
        (0..planted).for_each(|_| damage(&mut damaged, &mut chance));
        for (tally, chance) in tallies.iter_mut().zip([None, Some(&mut chance)]) {
            let has_evidence = chance.is_some();
            let repaired = import(&log(&truth, &damaged, chance));
            let edits: usize = repaired.sides.iter().map(|side| side.edits.len()).sum();
            assert!(has_evidence || edits <= planted, "seed {seed}: {planted} planted, and\n{repaired}");
            for (cards, side) in order(&plays(&repaired.scenario)).iter().zip(&repaired.sides) {
                assert!(is_dealt(cards, &side.hand, &side.queue), "seed {seed}:\n{repaired}");
            }
            let is_refused = |code: &&str| ["NOT_IN_HAND", "NOT_ENOUGH_ELIXIR"].contains(code);
            tally.logs += 1;
            tally.noticed += u32::from(edits > 0);
            tally.restored += u32::from(order(&plays(&repaired.scenario)) == order(&original));
            tally.tied += u32::from(repaired.sides.iter().any(|side| side.equal_repairs > 0));
            tally.refused +=
                u32::from((edits > 0 || has_evidence) && refusals(&ENGINE, &repaired.scenario).iter().any(is_refused));
        }
        if (seed + 1).is_multiple_of(100) {
            println!("{tallies:?}");
        }
    }
    tallies
}

/// Plays the cards from a hand and a queue, as the game does.
fn is_dealt(cards: &[Name], hand: &[Name], queue: &[Name]) -> bool {
    let (mut hand, mut queue) = (hand.to_vec(), queue.to_vec());
    cards.iter().all(|card| {
        queue.push(*card);
        hand.iter_mut().find(|slot| *slot == card).map(|slot| *slot = queue.remove(0)).is_some()
    })
}

#[test]
fn a_few_damaged_logs_are_repaired_with_nothing_refused_and_with_evidence_truly() {
    let [blind, seen] = experiment(6);
    assert!(blind.noticed > 0 && blind.refused == 0, "{blind:?}");
    assert_eq!((seen.restored, seen.refused), (6, 0));
}

#[test]
#[ignore = "plays 6,000 matches: cargo test --release --test behaviour thousand -- --ignored --nocapture"]
fn a_thousand_damaged_logs() {
    let [blind, seen] = experiment(1000);
    assert!(seen.restored >= 900 && blind.refused + seen.refused == 0, "{blind:?}, {seen:?}");
}
