//! The actions of a policy: their numbers, and which of them are legal.

use crowntick_core::frame::HandView;
use crowntick_core::kit::*;
use crowntick_royale::{Card, Form, HAND_SIZE, Players, TileMask, TileMemo, hand_view, ready_to_play, refusal};

/// The arena's width in tiles.
pub const COLUMNS: usize = TileMask::COLUMNS;
/// The arena's length in tiles.
pub const ROWS: usize = TileMask::ROWS;
/// The tiles of the arena.
pub const TILES: usize = COLUMNS * ROWS;
/// The abilities that have an action.
pub const BUTTONS: usize = 2;
/// The action that does nothing.
pub const WAIT: usize = 0;
/// The action that plays the first slot on the first tile.
pub const FIRST_PLAY: usize = 1;
/// The action that presses the first button.
pub const FIRST_PRESS: usize = FIRST_PLAY + HAND_SIZE * TILES;
/// Every action's number is below this.
pub const COUNT: usize = FIRST_PRESS + BUTTONS;

/// The eight bits of each byte, lowest first.
static BITS: [[i8; 8]; 256] = {
    let (mut bits, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        bits[index / 8][index % 8] = ((index / 8) >> (index % 8)) as i8 & 1;
        index += 1;
    }
    bits
};

pub(crate) fn centre(tile: usize) -> Point {
    TileMask::centre(tile % COLUMNS, tile / COLUMNS)
}

/// The action of a number, or none for waiting. A slot or a button that is empty is refused.
pub fn action_of(world: &World, team: Team, number: usize) -> Result<Option<Action>, Refusal> {
    Ok(match number {
        WAIT => None,
        FIRST_PLAY..FIRST_PRESS => {
            let (slot, tile) = ((number - FIRST_PLAY) / TILES, (number - FIRST_PLAY) % TILES);
            let card = world.resource::<Players>()[team].hand()[slot].ok_or(refusal::NOT_IN_HAND)?.name;
            Some(Action::Play { card, at: Context::of(world).seats.own_view(team).point(centre(tile)) })
        }
        _ => {
            let buttons = hand_view(world, team).abilities;
            Some(Action::Ability { card: buttons.get(number - FIRST_PRESS).ok_or(refusal::NO_SUCH_UNIT)?.card })
        }
    })
}

/// The legal number that comes nearest to an action, whose point need not be the centre of a tile.
pub fn number_of(world: &World, team: Team, action: Action, mask: &[i8]) -> usize {
    let named = Context::of(world).catalogue.get(action.card());
    let card = named.and_then(|it| it.get::<Card>()?.form).map_or(action.card(), Form::base);
    let number = if let Action::Play { at, .. } = action {
        let (at, hand) = (Context::of(world).seats.own_view(team).point(at), world.resource::<Players>()[team].hand());
        let slot = hand.iter().position(|held| held.is_some_and(|held| held.name == card));
        slot.map(|slot| FIRST_PLAY + slot * TILES).and_then(|first| {
            // Of equally near tiles the last, which is the one that holds a point on its low edges.
            let legal = (0..TILES).rev().filter(|tile| mask[first + tile] == 1);
            legal.min_by_key(|&tile| (centre(tile) - at).length_squared()).map(|tile| first + tile)
        })
    } else {
        let button = hand_view(world, team).abilities.iter().position(|button| button.card == card);
        button.map(|button| FIRST_PRESS + button)
    };
    number.filter(|&number| mask.get(number) == Some(&1)).unwrap_or(WAIT)
}

/// Marks the legal plays and presses in a mask of zeros.
pub(crate) fn mark_legal(mask: &mut [i8], memo: &mut TileMemo, world: &World, team: Team, hand: &HandView) {
    let player = &world.resource::<Players>()[team];
    let is_turned = Context::of(world).seats.own_view(team).is_turned();
    for (card, plays) in hand.slots.iter().zip(mask[FIRST_PLAY..].chunks_exact_mut(TILES)) {
        let ready =
            card.filter(|card| player.can_pay(card.cost)).and_then(|card| ready_to_play(world, team, card.name));
        let Some(definition) = ready else { continue };
        let rows = memo.tiles(world, team, definition).rows();
        for (row, tiles) in plays.chunks_exact_mut(COLUMNS).enumerate() {
            let bits = if is_turned { rows[ROWS - 1 - row].reverse_bits() >> (32 - COLUMNS) } else { rows[row] };
            let [low, middle, high, _] = bits.to_le_bytes().map(|byte| &BITS[usize::from(byte)]);
            tiles[..8].copy_from_slice(low);
            tiles[8..16].copy_from_slice(middle);
            tiles[16..].copy_from_slice(&high[..COLUMNS - 16]);
        }
    }
    for (button, press) in hand.abilities.iter().zip(&mut mask[FIRST_PRESS..]) {
        let game = world.resource::<ActiveGame>().0;
        *press = (button.ready && game.check(world, team, Action::Ability { card: button.card }).is_ok()).into();
    }
}
