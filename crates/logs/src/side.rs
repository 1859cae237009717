//! One side of a log: its cards, the repair of its plays, its deal and its commands.

use crowntick_battle::deck::base_of;
use crowntick_battle::prelude::*;
use crowntick_royale::{DECK_SIZE, HAND_SIZE, Pace, Rarity, TileMask};

use crate::ledger::{self, Facts, Ledger};
use crate::log::face;
use crate::presses::hero_of;
use crate::repair::{self, CardId, MAX_EDITS, Move};
use crate::row::Row;
use crate::{Edit, SideReport, deal};

/// How many of the repairs that were not chosen are spelt out.
const ALTERNATIVES: usize = 10;

/// The flag that gives a side's deck.
pub(crate) fn flag(team: Team) -> String {
    format!("--{}", team.to_string().to_lowercase())
}

/// Where a play goes whose place is not known. There every card is legal, and a wrong guess does the least harm.
pub fn behind_king(team: Team) -> Point {
    let (column, row) = (TileMask::COLUMNS / 2, TileMask::ROWS - 1);
    if team == Team::Blue { TileMask::centre(column - 1, 0) } else { TileMask::centre(column, row) }
}

/// Solves one side, given its rows in order of time.
pub(crate) fn solve(
    engine: &Engine,
    pace: &Pace,
    team: Team,
    rows: &[&Row],
    given: Option<Vec<Name>>,
    notes: &mut Vec<String>,
) -> Result<(SideReport, Vec<Command>), Fault> {
    let flag = flag(team);
    let plays: Vec<_> = rows.iter().copied().filter(|row| row.at.is_some()).collect();
    let mut entries = given.map_or_else(|| entries_seen(engine, rows, notes), Ok)?;
    let known = entries.len();
    add_stand_ins(engine, &mut entries);
    let choices = entries.len();
    let cards: Vec<_> = entries.iter().map(|&entry| base_of(engine, entry)).collect();
    let id = |row: &&Row| cards.iter().position(|&card| card == row.card).map_or(CardId::MAX, |id| id as CardId);
    let ids: Vec<_> = plays.iter().map(id).collect();
    let late: Vec<_> = (0..choices).filter(|&id| face(engine, cards[id]).dealt_late).map(|id| id as CardId).collect();

    let too_far = || {
        Fault::new(format!(
            "{team}'s {} plays are too far from any deck's cycle to repair (the limit is {MAX_EDITS} edits): \
             check that the log holds one match, and that its sides are right, or give the deck with {flag}",
            plays.len()
        ))
    };
    if choices > DECK_SIZE + MAX_EDITS {
        return Err(too_far());
    }
    let searches = repair::fewest(&ids, choices, &late).map_err(|repair::TooFar| too_far())?;
    let costs = cards.iter().map(|&card| face(engine, card).cost.0).collect();
    let facts =
        Facts { pace, plays: plays.iter().map(|row| row.tick).zip(ids.iter().copied()).collect(), costs, known };
    let ranked = ledger::rank(&searches, &facts);
    let mut repairs = ranked.iter().map(|ledger| edits(ledger, team, &plays, &cards));
    let (edits, best) = (repairs.next().expect("every search has a repair"), &ranked[0]);

    let sequence = best.moves.iter().filter_map(|&(step, _)| match step {
        Move::Keep(index) => Some(ids[index]),
        Move::Insert(card, _) => Some(card),
        Move::Remove(_) => None,
    });
    let deal = deal::solve(&best.search.deck, &sequence.collect::<Vec<_>>(), &late);
    let names = |ids: &[CardId]| ids.iter().map(|&id| entries[usize::from(id)]).collect::<Vec<_>>();
    let report = SideReport {
        team,
        plays: plays.len(),
        presses: rows.len() - plays.len(),
        hand: names(&deal.order[..HAND_SIZE]),
        queue: names(&deal.order[HAND_SIZE..]),
        deals: deal.count,
        surely_in_hand: names(&deal.certain),
        stand_ins: entries[known..].to_vec(),
        equal_repairs: searches.iter().map(|search| search.count()).fold(0, u64::saturating_add) - 1,
        alternatives: repairs.take(ALTERNATIVES).collect(),
        edits,
        has_evidence: false,
    };
    let deck = Deck::new(names(&deal.order));
    deck.resolve(engine).map_err(|(_, fault)| Fault::new(format!("in {team}'s deck: {fault}")))?;
    let commands = commands(team, rows, &report.edits, notes);
    Ok((report, commands))
}

/// The cards that the rows name, each in the form that any row gives it.
fn entries_seen(engine: &Engine, rows: &[&Row], notes: &mut Vec<String>) -> Result<Vec<Name>, Fault> {
    let mut entries: Vec<Name> = Vec::new();
    for row in rows {
        match entries.iter_mut().find(|entry| base_of(engine, **entry) == row.card) {
            None => entries.extend(row.at.map(|_| row.entry)),
            Some(entry) if *entry == row.card => *entry = row.entry,
            Some(entry) if row.entry == row.card || row.entry == *entry => {}
            Some(entry) => {
                let cause = format!("{} has played `{entry}`, and a deck holds one form of a card", row.team);
                return Err(Fault::new(cause).at(&row.place));
            }
        }
    }
    for press in rows.iter().filter(|row| row.at.is_none()) {
        let hero = hero_of(engine, press.card);
        if let (Some(entry), Some(hero)) = (entries.iter_mut().find(|entry| **entry == press.card), hero) {
            *entry = hero;
            notes.push(format!(
                "Line {} presses an ability, so {}'s {} is {entry}.",
                press.line, press.team, press.card
            ));
        }
    }
    Ok(entries)
}

/// Fills a deck with the game's oldest common cards.
pub(crate) fn add_stand_ins(engine: &Engine, entries: &mut Vec<Name>) {
    let held = |name| entries.iter().any(|&entry| base_of(engine, entry) == name);
    let plain =
        engine.cards().filter(|(it, card)| card.rarity == Rarity::Common && card.form.is_none() && !held(it.name()));
    let mut plain: Vec<_> = plain.filter_map(|(definition, card)| Some((card.id?, definition.name()))).collect();
    plain.sort_by_key(|card| card.0);
    entries.extend(plain.into_iter().map(|card| card.1).take(DECK_SIZE.saturating_sub(entries.len())));
}

/// What a repair changes, in order of time.
fn edits(ledger: &Ledger, team: Team, plays: &[&Row], cards: &[Name]) -> Vec<Edit> {
    let (at, mut edits) = (behind_king(team), Vec::new());
    for (index, play) in plays.iter().enumerate() {
        let inserted = ledger.moves.iter().filter_map(|&(step, tick)| match step {
            Move::Insert(card, before) if before == index => {
                Some(Edit::Insert { before_line: play.line, tick, card: cards[usize::from(card)], at })
            }
            _ => None,
        });
        edits.extend(inserted);
        if !ledger.moves.iter().any(|&(step, _)| step == Move::Keep(index)) {
            edits.push(Edit::Remove { line: play.line, tick: play.tick, card: play.card });
        }
    }
    edits
}

/// The rows with the edits made.
fn commands(team: Team, rows: &[&Row], edits: &[Edit], notes: &mut Vec<String>) -> Vec<Command> {
    let mut listed = Vec::new();
    for row in rows {
        listed.extend(edits.iter().filter_map(|edit| match *edit {
            Edit::Insert { before_line, tick, card, at } if before_line == row.line => {
                Some((tick, Action::Play { card, at }))
            }
            _ => None,
        }));
        if !edits.iter().any(|edit| matches!(*edit, Edit::Remove { line, .. } if line == row.line)) {
            let card = row.card;
            listed.push((row.tick, row.at.map_or(Action::Ability { card }, |at| Action::Play { card, at })));
        }
    }
    spaced(team, listed, notes)
}

/// A side's commands in order, with no two on one tick.
pub(crate) fn spaced(team: Team, mut listed: Vec<(u32, Action)>, notes: &mut Vec<String>) -> Vec<Command> {
    listed.sort_by_key(|&(tick, _)| tick);
    let mut free = 0;
    let spaced = listed.into_iter().map(|(logged, action)| {
        let (tick, card) = (logged.max(free), action.card());
        if tick != logged {
            notes.push(format!("{team}'s {card} moves from tick {logged} to {tick}: a side gives one command a tick."));
        }
        free = tick + 1;
        Command { tick, team, action }
    });
    spaced.collect()
}
