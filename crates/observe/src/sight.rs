//! What the learned bot's network is given: an observation of version 2, with no padding and no names.
//!
//! Training and play both come through here. Any change of meaning needs a new version of the bot file.

use std::array;

use crowntick_core::kit::Point;
use crowntick_royale::HAND_SIZE;

use crate::actions::{BUTTONS, COLUMNS, ROWS};
use crate::arrays::{CARD_WIDTH, SPELL_WIDTH, UNIT_WIDTH};
use crate::figure::{self, Figure};
use crate::tables::{Blast, CardState, Face, SpellRow, Traits, UnitRow, UnitState};

/// What stands for 1 in a sight.
pub const ONE: i32 = 512;
/// The figures of the whole match.
pub const STATE: usize = 28 + 2 * FEATURES;
/// The figures of a lane.
pub const LANE: usize = 8;
/// The figures of a card in the hand.
pub const CARD: usize = 6 + FEATURES;
/// The figures of a unit or a spell.
pub const THING: usize = 21 + Traits::WIDTH + Blast::WIDTH + ROW_KNOTS + COLUMN_KNOTS + SURROUNDINGS;
/// The parts of a lane: each side's things, in each half of the arena.
pub const ZONES: usize = 4;
/// The arrays that a sight is made from.
pub const KEYS: [&str; 9] =
    ["units", "unit_features", "spells", "cards", "enemy_cards", "towers", "clock", "elixir", "enemy_elixir"];

const WHOLE: i32 = figure::ONE as i32;
const FEATURES: usize = CARD_WIDTH - CardState::WIDTH;
const ROW_KNOTS: usize = 13;
const COLUMN_KNOTS: usize = 5;
const SURROUNDINGS: usize = 8;
const TILE: i32 = 1000;
/// A spell on a thing also catches what is this near.
const HUDDLE: i32 = 2500;
/// A thing will soon fight what is this near.
const SIGHT: i32 = 6000;
/// For each level, in thousandths, what turns its hitpoints and damage into those of level 11.
const TO_LEVEL_11: [i32; 17] =
    [2800, 2560, 2327, 2116, 1925, 1753, 1600, 1455, 1326, 1208, 1099, 1000, 911, 828, 755, 688, 626];

/// Square roots, which keep a Skeleton's hitpoints apart from a Bat's and from none.
static ROOTS: [i16; WHOLE as usize + 1] = {
    let (mut roots, mut index) = ([0; WHOLE as usize + 1], 0);
    while index < roots.len() {
        roots[index] = (index as i32 * (ONE * ONE / WHOLE)).isqrt() as i16;
        index += 1;
    }
    roots
};

fn root(figure: i32) -> i16 {
    ROOTS[figure.clamp(0, WHOLE) as usize]
}

fn plain(figure: i32) -> i16 {
    (figure.clamp(-WHOLE, WHOLE) * ONE / WHOLE) as i16
}

fn flag(holds: bool) -> i16 {
    ONE as i16 * i16::from(holds)
}

/// A figure that fills so many parts in turn, as a thermometer does.
fn steps<const COUNT: usize>(figure: i32) -> [i16; COUNT] {
    array::from_fn(|step| plain((figure * COUNT as i32 - step as i32 * WHOLE).max(0)))
}

/// A figure that is spread over the two nearest of so many knots.
fn knots<const COUNT: usize>(figure: i32) -> [i16; COUNT] {
    array::from_fn(|knot| plain((WHOLE - (figure * (COUNT as i32 - 1) - knot as i32 * WHOLE).abs()).max(0)))
}

fn joined<const WIDTH: usize>(parts: &[&[i16]]) -> [i16; WIDTH] {
    let mut whole = [0; WIDTH];
    let mut rest = &mut whole[..];
    for part in parts {
        rest.split_off_mut(..part.len()).expect("the parts are no wider than the whole").copy_from_slice(part);
    }
    debug_assert!(rest.is_empty());
    whole
}

/// Measures hitpoints and damage against the player's own towers, so that a match looks alike at every level.
#[derive(Clone, Copy)]
struct Scale(i32);

impl Scale {
    fn apply<const COUNT: usize>(self, figures: [&mut i32; COUNT]) {
        figures.into_iter().for_each(|figure| *figure = *figure * self.0 / 1000);
    }

    fn traits<N: Figure>(self, row: &[N]) -> Traits {
        let mut it = Traits::read(row);
        self.apply([&mut it.max_hitpoints, &mut it.max_shield, &mut it.damage, &mut it.peak_damage]);
        self.apply([&mut it.damage_rate]);
        it
    }

    fn blast<N: Figure>(self, row: &[N]) -> Blast {
        let mut it = Blast::read(row);
        self.apply([&mut it.spell_damage, &mut it.spell_tower_damage]);
        it
    }

    fn card<N: Figure>(self, row: &[N]) -> (CardState, [i16; FEATURES]) {
        let (state, row) = row.split_at(CardState::WIDTH);
        let (mut face, row) = (Face::read(row), &row[Face::WIDTH..]);
        self.apply([&mut face.total_hitpoints, &mut face.total_damage_rate]);
        let (blast, leader) = (self.blast(row), self.traits(&row[Blast::WIDTH..]));
        let features = joined(&[&face.values().map(root), &blast.values().map(root), &leader.values().map(root)]);
        (CardState::read(state), features)
    }
}

/// A unit, or a spell at the point where it acts.
#[derive(Default)]
struct Body {
    row: UnitRow,
    state: UnitState,
    traits: Traits,
    spell: SpellRow,
    blast: Blast,
}

impl Body {
    fn at(&self) -> Point {
        Point::new(self.row.x * COLUMNS as i32 * TILE / WHOLE, self.row.y * ROWS as i32 * TILE / WHOLE)
    }

    /// Its friends that a spell would catch with it, its foes in sight, and how near the next foe and towers are.
    fn surroundings(&self, units: &[Body]) -> [i16; SURROUNDINGS] {
        let (mut friends, mut foes, mut nearest) = ([0; 3], [0; 2], [[i64::MAX; 2]; 2]);
        for other in units {
            let (is_foe, is_tower) = (other.row.enemy != self.row.enemy, other.row.tower > 0);
            let (gap, Body { row, traits, .. }) = ((other.at() - self.at()).length_squared(), other);
            let least = &mut nearest[usize::from(is_foe)][usize::from(is_tower)];
            *least = gap.min(*least);
            if !is_tower && !is_foe && gap <= i64::from(HUDDLE).pow(2) {
                friends = [friends[0] + WHOLE / 16, friends[1] + row.hitpoints, friends[2] + traits.damage_rate / 2];
            } else if !is_tower && is_foe && gap <= i64::from(SIGHT).pow(2) {
                foes = [foes[0] + row.hitpoints, foes[1] + traits.damage_rate / 2];
            }
        }
        let nearness = |gap: i64| plain(WHOLE - gap.isqrt().min(2 * i64::from(SIGHT)) as i32 * WHOLE / (2 * SIGHT));
        let [[_, own_tower], [foe, foes_tower]] = nearest;
        joined(&[&friends.map(root), &foes.map(root), &[foe, foes_tower, own_tower].map(nearness)])
    }

    fn seen(&self, units: &[Body]) -> Thing {
        let Self { row, state, traits, spell, blast } = self;
        let [column, tile_row] = [(row.x, COLUMNS), (row.y, ROWS)]
            .map(|(at, tiles)| (at.max(0) as usize * tiles / WHOLE as usize).min(tiles - 1));
        let lane = usize::from(column >= COLUMNS / 2);
        let inward = if lane == 0 { row.facing_x } else { -row.facing_x };
        let figures = joined(&[
            &[row.enemy, row.flies, row.building, row.health, row.deploying, row.stunned].map(plain),
            &[row.untargetable, row.attacking, inward, row.facing_y, spell.present, spell.shot].map(plain),
            &[state.walk_rate, state.attack_rate, state.clone, state.invulnerable, state.underground].map(plain),
            &[row.hitpoints, row.shield, state.deploy_time, state.stun_time].map(root),
            &traits.values().map(root),
            &blast.values().map(root),
            &knots::<ROW_KNOTS>(row.y),
            &knots::<COLUMN_KNOTS>((2 * row.x - WHOLE).abs()),
            &self.surroundings(units),
        ]);
        let zone = ZONES * lane + 2 * usize::from(tile_row >= ROWS / 2) + usize::from(row.enemy > 0);
        Thing { figures, tile: tile_row * COLUMNS + column, zone }
    }
}

/// A troop, a building or a spell. Nothing in its figures tells left from right.
pub struct Thing {
    /// What it is, where it is, and what is round it.
    pub figures: [i16; THING],
    /// The tile that it is on.
    pub tile: usize,
    /// Its zone. Those of the low columns' lane come first.
    pub zone: usize,
}

/// One side's view of a match.
pub struct Sight {
    /// Elixir, the clock, the towers, the cards to come, and the enemy's hand as far as it is known.
    pub state: [i16; STATE],
    /// The princess towers of each lane.
    pub lanes: [[i16; LANE]; 2],
    /// The card of each slot.
    pub cards: [[i16; CARD]; HAND_SIZE],
    /// All that is on the field, but the towers.
    pub things: Vec<Thing>,
    /// For each button, the thing whose ability it is.
    pub holders: [Option<usize>; BUTTONS],
}

impl Sight {
    /// From one observation's arrays, in the order of [`KEYS`].
    pub fn of<N: Figure>(arrays: [&[N]; KEYS.len()]) -> Self {
        let [units, features, spells, cards, enemy_cards, towers, clock, elixir, enemy_elixir] = arrays;
        // The first unit is the player's king.
        let scale = Scale(TO_LEVEL_11[(UnitState::read(features).level * 16 / WHOLE).clamp(0, 16) as usize]);
        let unit = |(row, features): (&[N], &[N])| {
            let (mut row, traits) = (UnitRow::read(row), scale.traits(&features[UnitState::WIDTH..]));
            scale.apply([&mut row.hitpoints, &mut row.shield]);
            Body { row, state: UnitState::read(features), traits, ..Body::default() }
        };
        let rows = units.chunks(UnitRow::WIDTH).take_while(|row| row[0].fixed() > 0);
        let units: Vec<_> = rows.zip(features.chunks(UNIT_WIDTH)).map(unit).collect();
        let spells = spells.chunks(SPELL_WIDTH).take_while(|row| row[0].fixed() > 0).filter_map(|figures| {
            let (spell, blast) = (SpellRow::read(figures), scale.blast(&figures[SpellRow::WIDTH..]));
            let row = UnitRow { enemy: spell.enemy, x: spell.aim_x, y: spell.aim_y, ..UnitRow::default() };
            (spell.cast > 0).then(|| Body { row, spell, blast, ..Body::default() })
        });
        let others = || units.iter().filter(|unit| unit.row.tower == 0);
        let things = others().map(|unit| unit.seen(&units)).chain(spells.map(|spell| spell.seen(&units))).collect();
        let mut holders = others().enumerate().filter(|(_, it)| it.row.enemy == 0 && it.traits.has_ability > 0);

        let (elixir, enemy_elixir) = (elixir[0].fixed(), enemy_elixir[0].fixed());
        let [own, enemy] = [0, 4].map(|side| array::from_fn::<_, 4, _>(|index| towers[side + index].fixed()));
        let lane = |index: usize| {
            let each = |side: [i32; 4]| {
                let (here, there) = (side[1 + index], side[2 - index]);
                [plain(here), root(here), flag(here > 0), plain(8 * (there - here))]
            };
            joined(&[&each(own), &each(enemy)])
        };
        let mut cards = cards.chunks(CARD_WIDTH).map(|row| scale.card(row));
        let hand = array::from_fn(|_| {
            let (it, features) = cards.next().expect("a deck is larger than a hand");
            joined(&[
                &[it.cost, elixir - it.cost, it.in_hand, it.evolves, it.evolution, it.stands_in].map(plain),
                &features,
            ])
        });
        let enemy_hand = enemy_cards.chunks(CARD_WIDTH).filter(|row| CardState::read(row).in_hand > 0);
        let [tick, left, income, overtime] = array::from_fn(|index| clock[index].fixed());
        let crowns = |side: [i32; 4]| side[1..3].iter().filter(|&&health| health == 0).count() as i32;
        let weakest = |side: [i32; 4]| side[..3].iter().copied().filter(|&health| health > 0).min().unwrap_or(0);
        let state = joined(&[
            &steps::<10>(elixir),
            &steps::<5>(enemy_elixir),
            &[tick, left, income, overtime, own[0], own[3], enemy[0], enemy[3]].map(plain),
            &[root(6 * left), root(own[0]), root(enemy[0])],
            &[WHOLE * (crowns(enemy) - crowns(own)), 8 * (weakest(own) - weakest(enemy))].map(plain),
            &mean(cards.map(|card| card.1)),
            &mean(enemy_hand.map(|row| scale.card(row).1)),
        ]);
        let holders = array::from_fn(|_| holders.next().map(|holder| holder.0));
        Self { state, lanes: [0, 1].map(lane), cards: hand, things, holders }
    }
}

/// The features of a hand's worth of cards, in which one that is missing counts as zeros.
fn mean(cards: impl Iterator<Item = [i16; FEATURES]>) -> [i16; FEATURES] {
    cards.fold([0; FEATURES], |mean, card| array::from_fn(|index| mean[index] + card[index] / HAND_SIZE as i16))
}
