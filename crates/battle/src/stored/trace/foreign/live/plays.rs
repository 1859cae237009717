//! Finds a capture's plays: a card leaves a hand or elixir falls, and then its units or its spell appear.

use crowntick_core::frame::UnitView;
use crowntick_royale::CardKind;

use super::super::cards::Cards;
use super::super::reel::{Reel, held, only_in};
use super::super::script::{Lineup, Script};
use crate::FreePlay;
use crate::prelude::*;

/// By how many frames the hand, the elixir and the field may be out of step.
const SLACK: usize = 2;
/// Within how many frames of a play something of its card appears.
const PATIENCE: usize = 30;
/// About what a side gains in a tick, in thousandths of elixir.
const INCOME: i32 = 36;
const TILE: i32 = 1000;
/// The most plays whose tiles are found by trial. No match has so many.
const MAX_TRIALS: usize = 500;

/// The first that a frame shows of a card that may have been played.
#[derive(Clone, Copy)]
struct Sighting {
    frame: usize,
    card: Name,
    /// Where the card went, if that can be told.
    at: Option<Point>,
    /// The middle of its troops, if it has brought several.
    middle: Option<Point>,
}

/// Gives the frames their plays as events, and makes a script of those before the first that is not wholly known.
pub fn find(cards: &Cards, reel: &mut Reel, sides: [Lineup; 2]) -> Script {
    let (mut script, mut gaps) = (Script { sides, ..Script::default() }, Vec::new());
    for team in Team::BOTH {
        let mut seen: Vec<_> = (1..reel.frames.len()).flat_map(|index| sightings(cards, reel, team, index)).collect();
        let mut last_card = None;
        for index in 1..reel.frames.len() {
            let (tick, near) = (reel.frames[index].tick - 1, index.saturating_sub(SLACK).max(1)..=index + SLACK);
            let (spent, paid) = (spent(reel, team, index), paid(reel, team, index));
            let hand_is_known = held(&reel.frames[index - 1], team).next().is_some();
            if hand_is_known
                && paid.is_some()
                && near.into_iter().all(|index| self::spent(reel, team, index).is_empty())
            {
                gaps.push((tick, format!("{team} spends elixir on no card")));
            } else if !hand_is_known && !reel.frames[index].hands[team.index()].knows("elixir") {
                gaps.push((tick, format!("neither {team}'s hand nor its elixir is told")));
            }
            let hidden = paid.filter(|_| !hand_is_known).map(Err);
            for play in spent.into_iter().map(Ok).chain(hidden) {
                let (card, sighting) =
                    match_up(cards, &script.sides[team.index()].deck, &mut seen, index, play, last_card);
                let refines = script.commands.len() < MAX_TRIALS;
                let at = sighting.and_then(|it| refines.then(|| by_trial(cards, team, it)).flatten().or(it.at));
                let event = match (card, at) {
                    (Some(card), Some(at)) => {
                        script.commands.push(Command { tick, team, action: Action::Play { card, at } });
                        Some(BattleEvent::Played { team, card, at })
                    }
                    (Some(card), None) => {
                        gaps.push((tick, format!("{team} plays {card} at a place that is not shown")));
                        Some(BattleEvent::PlayedUnseen { team, card })
                    }
                    (None, _) => {
                        gaps.push((tick, format!("{team} spends elixir on something that is not shown")));
                        None
                    }
                };
                reel.frames[index].events.extend(event);
                last_card = card.filter(|&card| !cards.is_mirror(card)).or(last_card);
            }
        }
    }
    script
        .notes
        .push("A capture holds no commands, so its plays and their tiles are worked out from its frames.".into());
    if let Some((tick, cause)) = gaps.into_iter().min_by_key(|gap| gap.0) {
        script.known_until = Some(tick);
        script.notes.push(format!("They are known up to tick {tick}, where {cause}."));
    }
    script
}

/// The cards that leave a side's hand in a frame, and do not just flicker.
fn spent(reel: &Reel, team: Team, index: usize) -> Vec<Name> {
    let later = || reel.frames.iter().skip(index).take(SLACK + 1);
    if later().next().is_none_or(|frame| held(frame, team).next().is_none()) {
        return Vec::new();
    }
    held(&reel.frames[index - 1], team)
        .filter(|&card| later().all(|frame| held(frame, team).all(|it| it != card)))
        .collect()
}

/// The whole elixir that a side pays in a frame, if any.
fn paid(reel: &Reel, team: Team, index: usize) -> Option<i32> {
    let [before, after] = [index - 1, index].map(|index| &reel.frames[index]);
    let is_told = [before, after].iter().all(|frame| frame.hands[team.index()].knows("elixir"));
    let fall = before.elixir[team.index()] - after.elixir[team.index()];
    (is_told && fall >= 500).then(|| (fall + INCOME * (after.tick - before.tick).min(10) as i32 + 500) / 1000)
}

/// The card of a play and its place, from the card itself or from its cost. The sighting that tells them is used up.
fn match_up(
    cards: &Cards,
    deck: &[Name],
    seen: &mut [Sighting],
    frame: usize,
    play: Result<Name, i32>,
    last_card: Option<Name>,
) -> (Option<Name>, Option<Sighting>) {
    let cost = |card: Name| cards.face(card).map(|face| face.cost.0);
    let played_by = |shown: Name| match play {
        Ok(card) => (cards.brings(card, shown) || cards.is_mirror(card) && Some(shown) == last_card).then_some(card),
        Err(paid) if cost(shown) == Some(paid) && deck.is_empty() => Some(cards.played_for(shown)),
        Err(paid) if cost(shown) == Some(paid) => deck.iter().copied().find(|&card| cards.brings(card, shown)),
        Err(paid) => cards.mirror.filter(|_| Some(shown) == last_card && cost(shown) == Some(paid - 1)),
    };
    let from = seen.partition_point(|it| it.frame + SLACK < frame);
    let mut near = seen[from..].iter_mut().take_while(|it| it.frame <= frame + PATIENCE);
    let Some((card, sighting)) = near.find_map(|it| Some((played_by(it.card)?, it))) else { return (play.ok(), None) };
    let found = *sighting;
    sighting.card = name!("");
    (Some(card), Some(found))
}

/// The cards of a side that show in a frame and not in the one before it.
fn sightings(cards: &Cards, reel: &Reel, team: Team, index: usize) -> Vec<Sighting> {
    let [before, after] = [index - 1, index].map(|index| &reel.frames[index]);
    let spells = |frame: &Frame| -> Vec<(Name, Point)> {
        let shots = frame.shots.iter().map(|it| (it.team, it.card, it.aim));
        let all = shots.chain(frame.areas.iter().map(|it| (it.team, it.card, it.at)));
        all.filter(|it| it.0 == team && cards.is_spell(it.1)).map(|it| (it.1, it.2)).collect()
    };
    let (mut found, earlier): (Vec<Sighting>, Vec<_>) = (Vec::new(), spells(before));
    let is_new = |found: &[Sighting], card: Name| found.iter().all(|it| it.card != card);
    for (card, at) in spells(after) {
        if earlier.iter().all(|it| it.0 != card) && is_new(&found, card) {
            found.push(Sighting { frame: index, card, at: Some(at), middle: None });
        }
    }
    let card_of = |unit: &UnitView| reel.origins[&unit.id].card;
    let born: Vec<_> = only_in(&after.units, &before.units).filter(|unit| unit.team == team).collect();
    for card in born.iter().filter_map(|unit| card_of(unit)) {
        if is_new(&found, card) {
            let units: Vec<_> = born.iter().copied().filter(|unit| card_of(unit) == Some(card)).collect();
            let is_old = before.units.iter().any(|unit| unit.team == team && card_of(unit) == Some(card));
            // What a unit on the field spawns or leaves does not deploy, as a played card does.
            if !is_old || units.iter().any(|unit| !unit.tags.is_empty()) {
                let middle = (units.len() > 1).then(|| middle_of(units.iter().copied()));
                found.push(Sighting { frame: index, card, at: place(cards, card, &units), middle });
            }
        }
    }
    found
}

/// The point at which a card was played, from its new units.
fn place(cards: &Cards, card: Name, units: &[&UnitView]) -> Option<Point> {
    if let Some(digger) = units.iter().find(|unit| unit.tags.contains(&name!("underground"))) {
        return digger.route.last().copied().map(centre);
    }
    let middle = middle_of(units.iter().copied());
    match cards.face(card)?.kind {
        CardKind::Spell => None,
        CardKind::Building => Some(middle),
        _ => Some(centre(middle)),
    }
}

/// A formation may be lopsided, so this plays it in our engine, and moves the tile by as much as its middle is off.
fn by_trial(cards: &Cards, team: Team, Sighting { card, at, middle, .. }: Sighting) -> Option<Point> {
    let (at, middle, mut scenario) = (at?, middle?, Scenario::between_bots());
    (scenario.season, scenario.free_plays) = (Some(cards.engine.season()), vec![FreePlay::new(0, team, card, at)]);
    let mut battle = Battle::new(&cards.engine, &scenario).ok()?;
    battle.step();
    let units = battle.frame().units;
    let troops: Vec<_> = units.iter().filter(|unit| unit.kind == Kind::Troop).collect();
    (troops.len() > 1).then(|| centre(at + middle - middle_of(troops.into_iter())))
}

fn middle_of<'a>(units: impl ExactSizeIterator<Item = &'a UnitView>) -> Point {
    let count = units.len() as i32;
    units.fold(Point::ZERO, |sum, unit| sum + unit.position()).ratio(1, count)
}

/// The centre of a point's tile.
fn centre(at: Point) -> Point {
    Point::new(at.x / TILE * TILE + TILE / 2, at.y / TILE * TILE + TILE / 2)
}
