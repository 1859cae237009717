//! Where a duel's troops and buildings stand, unless they are told.

use crowntick_battle::FreePlay;
use crowntick_battle::describe::brought;
use crowntick_battle::prelude::*;
use crowntick_royale::{CardKind, Targets};

use crate::order::Order;
use crate::units::{face, is_spell};

// These are for Blue, in the lane at low x. Red's mirror them across the river.
/// Without towers, both sides start this far from the bridge.
const EVEN: Point = Point::new(3500, 12_500);
const BRIDGE: Point = Point::new(3500, 14_500);
/// Where a defender's troops meet a push under the tower's fire, and where its building draws the push aside.
const GUARD: Point = Point::new(3500, 9500);
const CENTRE: Point = Point::new(8500, 11_500);
/// Where a pull draws a troop to the king.
pub(super) const BEFORE_KING: Point = Point::new(8500, 8500);
/// The enemy's princess tower, and the ground before it.
pub(super) const TOWER: Point = Point::new(3500, 25_500);
const BEFORE_TOWER: Point = Point::new(3500, 23_500);

/// A point of Blue's, for a side.
pub(super) fn for_team(battle: &Battle, team: Team, point: Point) -> Point {
    let length = battle.world().resource::<Seats>().size.y;
    if team == Team::Blue { point } else { Point::new(point.x, length - point.y) }
}

impl Order {
    pub(super) fn played(self, team: Team, tick: u32, at: Point) -> FreePlay {
        let mut play = FreePlay::new(tick, team, self.card, at);
        play.level = self.level;
        play
    }
}

/// Adds every card to the scenario, but for the spells that are still to be aimed. Those are returned in the order of
/// their casting: first the ones that bring units, so that the others can answer them.
pub(super) fn place_troops(
    battle: &mut Battle,
    scenario: &mut Scenario,
    sides: &[Vec<Order>; 2],
) -> Result<Vec<(Team, Order)>, Fault> {
    let orders = || Team::BOTH.into_iter().flat_map(|team| sides[team.index()].iter().map(move |&order| (team, order)));
    // A battle can tell where a card may go only if it has that card.
    let mut with_all = scenario.clone();
    with_all
        .free_plays
        .extend(orders().map(|(team, order)| order.played(team, scenario.start, order.at.unwrap_or(EVEN))));
    battle.reset(&with_all)?;
    let (battle, engine) = (&*battle, battle.engine());
    let [blue, red] = sides.each_ref().map(|side| side.iter().map(|order| keenness(battle, order.card)).max());
    let attacker = if blue > red { Team::Blue } else { Team::Red };

    let (mut spells, mut placed) = (Vec::new(), [0, 0]);
    for (team, order) in orders() {
        let is_spell = is_spell(engine, order.card);
        let is_building = face(engine, order.card).is_some_and(|face| face.kind == CardKind::Building);
        let is_raiding = !scenario.idle_towers && team == attacker && goes_to_towers(battle, order.card);
        let front = match () {
            _ if is_raiding && is_spell => TOWER,
            _ if is_raiding => BEFORE_TOWER,
            _ if is_spell => {
                spells.push((team, order));
                continue;
            }
            _ if scenario.idle_towers => EVEN,
            _ if team == attacker => BRIDGE,
            _ if is_building => CENTRE,
            _ => GUARD,
        };
        let rank = if is_raiding { 0 } else { placed[team.index()] };
        placed[team.index()] += i32::from(!is_raiding && order.at.is_none());
        // Those that follow stand behind the first, in files of two, or of one where a tower is behind.
        let depth = if front == GUARD { 1 } else { 2 };
        let usual = front + Point::new(rank / depth % 4 * 2000, -(rank % depth) * 2000);
        let at = order.at.unwrap_or_else(|| for_team(battle, team, usual));
        scenario.free_plays.push(order.played(team, order.after.unwrap_or(scenario.start), at));
    }
    spells.sort_by_key(|(team, spell)| (brought(engine, spell.card).is_empty(), *team != attacker));
    Ok(spells)
}

/// Whether a card brings units, and may put them by the enemy's tower.
fn goes_to_towers(battle: &Battle, card: Name) -> bool {
    let is_legal = crowntick_royale::landing(battle.world(), Team::Blue, card, BEFORE_TOWER).is_ok();
    is_legal && !brought(battle.engine(), card).is_empty()
}

/// How much a card is one for attack. The side with the keenest card attacks, and Red if they are level.
fn keenness(battle: &Battle, card: Name) -> u8 {
    let units = brought(battle.engine(), card);
    let seeks_buildings = units.iter().any(|(unit, _)| unit.get::<Targets>().is_some_and(Targets::seeks_buildings));
    match face(battle.engine(), card).map(|face| face.kind) {
        _ if seeks_buildings || goes_to_towers(battle, card) => 2,
        Some(CardKind::Troop) => 1,
        _ => 0,
    }
}
