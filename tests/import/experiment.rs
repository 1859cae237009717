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
    /// The engine found a card missing from the hand when the repaired log was played.
    not_in_hand: u32,
    /// The engine refused anything else.
    otherwise_refused: u32,
}

type Play = (u32, Team, Name, Point);

fn plays(scenario: &Scenario) -> Vec<Play> {
    scenario.plays.iter().map(|play| (play.tick, play.team, play.card, play.at)).collect()
}

fn order(plays: &[Play]) -> [Vec<Name>; 2] {
    Team::BOTH.map(|team| plays.iter().filter(|play| play.1 == team).map(|play| play.2).collect())
}

fn simulate(seed: u64) -> Vec<Play> {
    let decks = ["hog-cycle", "giant-princes", "golem-beatdown", "barrel-bait"].map(|it| it.parse::<Deck>().unwrap());
    let [blue, red] = [seed % 4, seed / 4 % 4].map(|deck| Side::new(decks[deck as usize].clone()).with_bot("random"));
    let mut scenario = Scenario::new(blue, red);
    scenario.seed = seed;
    let mut battle = Battle::new(&ENGINE, &scenario).unwrap();
    battle.finish();
    battle.commands().iter().for_each(|&command| scenario.add(command));
    plays(&scenario)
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

fn experiment(logs: u64) -> Tally {
    let (mut tally, sturdy) = (Tally::default(), sturdy());
    for seed in 0..logs {
        let (original, mut chance, planted) = (simulate(seed), Chance::new(seed), 1 + seed as usize / 16 % 2);
        let mut damaged = original.clone();
        (0..planted).for_each(|_| damage(&mut damaged, &mut chance));
        let rows = damaged.iter().map(|(tick, team, card, at)| format!("{team},{tick},{card},{},{}\n", at.x, at.y));
        let repaired = import(&rows.fold("side,time,card,x,y\n".to_owned(), |log, row| log + &row));

        let edits: usize = repaired.sides.iter().map(|side| side.edits.len()).sum();
        assert!(edits <= planted, "seed {seed}: {planted} planted, and\n{repaired}");
        for (cards, side) in order(&plays(&repaired.scenario)).iter().zip(&repaired.sides) {
            assert!(is_dealt(cards, &side.hand, &side.queue), "seed {seed}:\n{repaired}");
        }
        let refusals = refusals(&sturdy, &repaired.scenario);
        tally.logs += 1;
        tally.noticed += u32::from(edits > 0);
        tally.restored += u32::from(order(&plays(&repaired.scenario)) == order(&original));
        tally.tied += u32::from(repaired.sides.iter().any(|side| side.equal_repairs > 0));
        tally.not_in_hand += u32::from(refusals.first() == Some(&"NOT_IN_HAND"));
        tally.otherwise_refused += u32::from(refusals.first().is_some_and(|code| *code != "NOT_IN_HAND"));
        if tally.logs.is_multiple_of(100) {
            println!("{tally:?}");
        }
    }
    tally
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
fn a_few_damaged_logs_are_repaired_with_no_more_edits_than_were_planted() {
    assert!(experiment(8).noticed > 0);
}

#[test]
#[ignore = "plays 2,000 matches: cargo test --release --test behaviour thousand -- --ignored --nocapture"]
fn a_thousand_damaged_logs() {
    assert_eq!(experiment(1000).logs, 1000);
}
