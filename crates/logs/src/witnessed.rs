//! One side of a log that says what was seen of its hand or its elixir.

use crowntick_battle::deck::{base_of, form_of};
use crowntick_battle::prelude::*;
use crowntick_royale::{DECK_SIZE, Pace, check_forms};

use crate::log::face;
use crate::repair::CardId;
use crate::row::Row;
use crate::side::{add_stand_ins, behind_king, spaced};
use crate::sightings::Sighting;
use crate::weigh::{self, Moment, Step};
use crate::{Edit, SideReport, presses};

/// The eight cards with the most evidence, each in the form that it is most often seen in, if the deck has room for it.
fn entries(engine: &Engine, rows: &[&Row], sightings: &[&Sighting]) -> Vec<Name> {
    let confidence = |row: &Row| sightings.iter().find(|it| it.line == row.line).map_or(0, |it| it.confidence);
    let played = rows.iter().map(|row| (row.entry, 1 + confidence(row)));
    let pressed = rows.iter().filter(|row| row.at.is_none()).filter_map(|row| presses::hero_of(engine, row.card));
    let seen = sightings.iter().flat_map(|it| it.hand.iter().chain(&it.next)).copied().chain(pressed);
    let mentions: Vec<_> = played.chain(seen.map(|entry| (entry, 100))).collect();
    let ranked = |of: &dyn Fn(Name) -> Name| {
        let mut weights: Vec<(Name, i64)> = Vec::new();
        for (name, weight) in mentions.iter().map(|&(entry, weight)| (of(entry), weight)) {
            match weights.iter_mut().find(|it| it.0 == name) {
                Some(known) => known.1 += weight,
                None => weights.push((name, weight)),
            }
        }
        weights.sort_by_key(|it| -it.1);
        weights.into_iter().map(|it| it.0)
    };
    let mut deck = Vec::new();
    let fits = |deck: &[Name]| check_forms(engine.library(), deck).is_ok();
    for card in ranked(&|entry| base_of(engine, entry)) {
        if deck.len() < DECK_SIZE && fits(&[&deck[..], &[card]].concat()) {
            deck.push(card);
        }
    }
    for form in ranked(&|entry| entry).filter(|&entry| form_of(engine, entry).is_some()) {
        let with: Vec<_> = deck.iter().map(|&it| if it == base_of(engine, form) { form } else { it }).collect();
        deck = if fits(&with) { with } else { deck };
    }
    deck
}

/// Solves one side, given its rows in order of time, and the sighting of each of the log's lines for it.
pub(crate) fn solve(
    engine: &Engine,
    pace: &Pace,
    team: Team,
    (rows, sightings): (&[&Row], &[&Sighting]),
    given: Option<Vec<Name>>,
    notes: &mut Vec<String>,
) -> (SideReport, Vec<Command>) {
    let mut entries = given.unwrap_or_else(|| entries(engine, rows, sightings));
    let known = entries.len();
    add_stand_ins(engine, &mut entries);
    let cards: Vec<_> = entries.iter().map(|&entry| base_of(engine, entry)).collect();
    let id = |card: Name| cards.iter().position(|&it| it == card).map_or(CardId::MAX, |id| id as CardId);
    let play_of = |it: &Sighting| rows.iter().find_map(|row| Some((row, row.at.filter(|_| row.line == it.line)?)));
    let moment = |it: &&Sighting| {
        let (hand, next) = it.cards(engine);
        let play = play_of(it).map(|(row, _)| (id(row.card), it.confidence));
        Moment { tick: it.tick, hand: hand.into_iter().map(id).collect(), next: next.map(id), elixir: it.elixir, play }
    };
    let costs: Vec<_> = cards.iter().map(|&card| 1000 * i64::from(face(engine, card).cost.0)).collect();
    let late: Vec<_> = cards.iter().filter(|&&card| face(engine, card).dealt_late).map(|&card| id(card)).collect();
    let verdict = weigh::likeliest(&sightings.iter().map(moment).collect::<Vec<_>>(), &costs, &late, pace);

    let presses = rows.iter().filter(|row| row.at.is_none());
    let mut listed: Vec<_> = presses.map(|row| (row.tick, Action::Ability { card: row.card })).collect();
    let (presses, mut edits) = (listed.len(), Vec::new());
    for &(index, step) in &verdict.steps {
        let (line, logged) = (sightings[index].line, play_of(sightings[index]));
        let played = match (step, logged) {
            (Step::Insert(card, tick), _) => Some((cards[usize::from(card)], tick, behind_king(team))),
            (Step::Play(card), Some((row, at))) => Some((cards[usize::from(card)], row.tick, at)),
            _ => None,
        };
        let logged = logged.filter(|_| !matches!(step, Step::Insert(..))).map(|(row, _)| row);
        if logged.map(|row| row.card) != played.map(|play| play.0) {
            edits.extend(played.map(|(card, tick, at)| Edit::Insert { before_line: line, tick, card, at }));
            edits.extend(logged.map(|row| Edit::Remove { line, tick: row.tick, card: row.card }));
        }
        listed.extend(played.map(|(card, tick, at)| (tick, Action::Play { card, at })));
    }
    let names = |keep: &dyn Fn(CardId) -> bool| (0..).zip(&entries).filter(|it| keep(it.0)).map(|it| *it.1).collect();
    let queue = verdict.queues[0];
    let report = SideReport {
        team,
        plays: rows.len() - presses,
        presses,
        hand: names(&|card| !queue.contains(&card)),
        queue: queue.map(|card| entries[usize::from(card)]).into(),
        deals: verdict.queues.len() as u32,
        surely_in_hand: names(&|card| verdict.queues.iter().all(|queue| !queue.contains(&card))),
        stand_ins: entries[known..].to_vec(),
        edits,
        equal_repairs: 0,
        alternatives: Vec::new(),
        has_evidence: true,
    };
    (report, spaced(team, listed, notes))
}
