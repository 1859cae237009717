//! The actions of the environments: their numbers, and which of them are legal.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crowntick::frame::HandView;
use crowntick::prelude::*;
use crowntick::{Card, Form, TileMask, refusal};
use crowntick_royale::{HAND_SIZE, hand_view};

pub const COLUMNS: usize = TileMask::COLUMNS;
pub const ROWS: usize = TileMask::ROWS;
pub const TILES: usize = COLUMNS * ROWS;
pub const BUTTONS: usize = 2;
pub const WAIT: usize = 0;
const FIRST_PLAY: usize = 1;
const FIRST_PRESS: usize = FIRST_PLAY + HAND_SIZE * TILES;
pub const COUNT: usize = FIRST_PRESS + BUTTONS;

/// How many layouts a [`Grounds`] keeps before it forgets them all.
const REMEMBERED: usize = 256;

pub type Mask = [i8; COUNT];

pub fn own_view(battle: &Battle, team: Team) -> View {
    battle.world().resource::<Seats>().own_view(team)
}

pub fn centre(tile: usize) -> Point {
    TileMask::centre(tile % COLUMNS, tile / COLUMNS)
}

/// As [`Battle::check`], which does not know that a scenario may stop before the match ends.
pub fn check(battle: &Battle, team: Team, action: Action) -> Result<(), Refusal> {
    if battle.is_finished() { Err(refusal::GAME_OVER) } else { battle.check(team, action) }
}

/// Gives the action of a number.
pub fn give(battle: &mut Battle, team: Team, number: usize) -> Result<(), Refusal> {
    let action = match number {
        WAIT => return Ok(()),
        _ if battle.is_finished() => return Err(refusal::GAME_OVER),
        FIRST_PLAY..FIRST_PRESS => {
            let (slot, tile) = ((number - FIRST_PLAY) / TILES, (number - FIRST_PLAY) % TILES);
            let card = battle.player(team).hand()[slot].ok_or(refusal::NOT_IN_HAND)?.name;
            Action::Play { card, at: own_view(battle, team).point(centre(tile)) }
        }
        _ => {
            let buttons = hand_view(battle.world(), team).abilities;
            Action::Ability { card: buttons.get(number - FIRST_PRESS).ok_or(refusal::NO_SUCH_UNIT)?.card }
        }
    };
    battle.act(team, action)
}

/// The legal number that comes nearest to an action, whose point need not be the centre of a tile.
pub fn number_of(battle: &Battle, team: Team, action: Action, mask: &Mask) -> usize {
    let named = battle.world().resource::<Catalogue>().get(action.card());
    let card = named.and_then(|it| it.get::<Card>()?.form).map_or(action.card(), Form::base);
    let number = if let Action::Play { at, .. } = action {
        let at = own_view(battle, team).point(at);
        let slot = battle.player(team).hand().iter().position(|held| held.is_some_and(|held| held.name == card));
        slot.map(|slot| FIRST_PLAY + slot * TILES).and_then(|first| {
            // Of equally near tiles the last, which is the one that holds a point on its low edges.
            let legal = (0..TILES).rev().filter(|tile| mask[first + tile] == 1);
            legal.min_by_key(|&tile| (centre(tile) - at).length_squared()).map(|tile| first + tile)
        })
    } else {
        let button = hand_view(battle.world(), team).abilities.iter().position(|button| button.card == card);
        button.map(|button| FIRST_PRESS + button)
    };
    number.filter(|&number| mask.get(number) == Some(&1)).unwrap_or(WAIT)
}

/// The legal tiles of cards, in their side's frame. Judging every tile costs more than a step, and the answer changes
/// only with the buildings, so it is kept.
#[derive(Default)]
pub struct Grounds(HashMap<(u64, usize, Name), Box<[i8; TILES]>>);

impl Grounds {
    pub fn fill(&mut self, mask: &mut Mask, battle: &Battle, team: Team, hand: &HandView) {
        mask.fill(0);
        mask[WAIT] = 1;
        let (player, view, mut layout) = (battle.player(team), own_view(battle, team), None);
        for (card, plays) in hand.slots.iter().zip(mask[FIRST_PLAY..].chunks_exact_mut(TILES)) {
            let Some(card) = card.filter(|card| player.can_pay(card.cost)) else { continue };
            if self.0.len() >= REMEMBERED {
                self.0.clear();
            }
            let layout = *layout.get_or_insert_with(|| buildings(battle.world()));
            let tiles = self.0.entry((layout, team.index(), card.form.unwrap_or(card.name))).or_insert_with(|| {
                let legal = battle.legal_tiles(team, card.name);
                let turned = |tile| if view.is_turned() { TILES - 1 - tile } else { tile };
                Box::new(std::array::from_fn(|tile| {
                    legal.allows(turned(tile) % COLUMNS, turned(tile) / COLUMNS).into()
                }))
            });
            // Whatever else may forbid the card forbids it on every tile.
            let play = |tile| Action::Play { card: card.name, at: view.point(centre(tile)) };
            if tiles.iter().position(|&legal| legal == 1).is_some_and(|tile| check(battle, team, play(tile)).is_ok()) {
                plays.copy_from_slice(&tiles[..]);
            }
        }
        for (button, press) in hand.abilities.iter().zip(&mut mask[FIRST_PRESS..]) {
            *press = check(battle, team, Action::Ability { card: button.card }).is_ok().into();
        }
    }
}

/// A hash of all that placement reads of the field.
fn buildings(world: &World) -> u64 {
    let mut hasher = DefaultHasher::new();
    for unit in world.resource::<Field>().iter() {
        let (body, Position(at)) = world.entity(unit.entity).components::<(&Body, &Position)>();
        if body.kind != Kind::Troop {
            [at.x, at.y, body.radius.0, body.kind as i32, unit.team.index() as i32].hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// Built-in bots that are asked what they would do.
#[derive(Default)]
pub struct Advisers(HashMap<(Name, usize), Box<dyn Bot>>);

impl Advisers {
    pub fn ask(&mut self, battle: &Battle, team: Team, bot: Name, mask: &Mask) -> Result<usize, Fault> {
        use std::collections::hash_map::Entry;
        let bot = match self.0.entry((bot, team.index())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(battle.engine().bot(bot)?),
        };
        Ok(battle.consult(team, &mut **bot).map_or(WAIT, |action| number_of(battle, team, action, mask)))
    }
}
