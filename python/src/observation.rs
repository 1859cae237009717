//! What a player sees, as arrays in its own frame. Any change of meaning here needs a new [`VERSION`].

use crowntick::frame::{AreaView, CardView};
use crowntick::prelude::*;
use crowntick_royale::{HAND_SIZE, elixir_income, is_overtime, standing_towers};
use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::actions::{self, BUTTONS, COLUMNS, Grounds, ROWS, TILES};
use crate::kinds;

pub const VERSION: u32 = 1;

#[rustfmt::skip]
pub const CHANNELS: [&str; 12] = [
    "own_ground", "own_air", "own_buildings", "own_hitpoints", "own_spells",
    "enemy_ground", "enemy_air", "enemy_buildings", "enemy_hitpoints", "enemy_spells",
    "water", "road",
];
const GROUND: usize = 0;
const AIR: usize = 1;
const BUILDINGS: usize = 2;
const HITPOINTS: usize = 3;
const SPELLS: usize = 4;
const CHANNELS_OF_A_SIDE: usize = 5;
const WATER: usize = 10;
const ROAD: usize = 11;

#[rustfmt::skip]
pub const FEATURES: [&str; 16] = [
    "present", "enemy", "x", "y", "health", "hitpoints", "shield", "flies",
    "building", "tower", "deploying", "stunned", "untargetable", "attacking", "facing_x", "facing_y",
];
const UNITS: usize = 64;
const TILE: i32 = 1000;
const HIGHEST_KIND: u64 = kinds::COUNT - 1;

macro_rules! observation {
    ($($key:ident: $element:ty, [$($side:expr),*], $low:literal ..= $high:expr;)*) => {
        #[derive(Clone)]
        pub struct Observation {
            $(pub $key: [$element; 1 $(* $side)*],)*
        }

        impl Default for Observation {
            fn default() -> Self {
                Self { $($key: [Default::default(); 1 $(* $side)*],)* }
            }
        }

        /// A dict of arrays, whose leading dimensions are `batch`.
        pub fn stack<'py>(py: Python<'py>, rows: &[&Observation], batch: &[usize]) -> PyResult<Bound<'py, PyDict>> {
            let dict = PyDict::new(py);
            $(
                let values = rows.iter().map(|row| &row.$key[..]).collect::<Vec<_>>().concat();
                let shape = [batch, &[$($side),*]].concat();
                let array = ArrayD::from_shape_vec(shape, values).expect("the batch is as long as the rows");
                dict.set_item(pyo3::intern!(py, stringify!($key)), array.into_pyarray(py))?;
            )*
            Ok(dict)
        }

        /// The shape, dtype and bounds of each array of an observation.
        #[pyfunction]
        pub fn layout(py: Python) -> PyResult<Bound<PyDict>> {
            let dict = PyDict::new(py);
            $(dict.set_item(stringify!($key), (($($side,)*), <$element>::get_dtype(py), $low, $high))?;)*
            Ok(dict)
        }
    };
}

observation! {
    abilities: i16, [BUTTONS], 0..=HIGHEST_KIND;
    action_mask: i8, [actions::COUNT], 0..=1;
    board: u8, [CHANNELS.len(), ROWS, COLUMNS], 0..=255;
    buttons: f32, [BUTTONS, 2], 0..=1;
    clock: f32, [4], 0..=1;
    costs: f32, [HAND_SIZE + 1], 0..=1;
    elixir: f32, [1], 0..=1;
    hand: i16, [HAND_SIZE], 0..=HIGHEST_KIND;
    next_card: i16, [1], 0..=HIGHEST_KIND;
    towers: f32, [2, 4], 0..=1;
    unit_kinds: i16, [UNITS], 0..=HIGHEST_KIND;
    units: f32, [UNITS, FEATURES.len()], -1..=1;
}

fn share(part: i32, whole: i32) -> f32 {
    (part as f32 / whole as f32).clamp(0.0, 1.0)
}

fn tile_of(point: Point) -> usize {
    let [column, row] = [(point.x, COLUMNS), (point.y, ROWS)].map(|(at, tiles)| (at / TILE).clamp(0, tiles as i32 - 1));
    row as usize * COLUMNS + column as usize
}

/// A side's towers as `viewer` has them: the king, then the princesses by column.
pub fn towers(world: &World, team: Team, viewer: View) -> [Option<EntityRef<'_>>; 3] {
    let [king, low, high] = standing_towers(world, team).map(|id| world.unit(id?));
    if viewer.is_turned() { [king, high, low] } else { [king, low, high] }
}

/// Makes the observations of battles under one set of rules.
#[derive(Default)]
pub struct Observer {
    grounds: Grounds,
    /// The last two planes, which are the same for both seats.
    terrain: Vec<u8>,
}

impl Observer {
    pub fn observe(&mut self, battle: &Battle, team: Team, seen: &mut Observation) {
        let (world, view) = (battle.world(), actions::own_view(battle, team));
        // The frame shows both hands, so nothing of it may be read by the enemy's index.
        let frame = Frame::without_units(world);
        if self.terrain.is_empty() {
            self.terrain = terrain(battle);
        }
        seen.board[..WATER * TILES].fill(0);
        seen.board[WATER * TILES..].copy_from_slice(&self.terrain);
        seen.see_units(world, team, view);
        for shot in &frame.shots {
            seen.add(shot.team != team, SPELLS, tile_of(view.point(shot.at)), 1);
        }
        frame.areas.iter().for_each(|area| seen.see_area(area, team, view));
        seen.see_cards(&frame, team);
        let (income, parts) = elixir_income(world);
        seen.clock = [
            share(frame.tick as i32, 6000),
            share(frame.ticks_left as i32, 3600),
            share(income * (1000 / TICK_MS), 2 * parts),
            is_overtime(world).into(),
        ];
        self.grounds.fill(&mut seen.action_mask, battle, team, &frame.hands[team.index()]);
    }

    pub fn observation(&mut self, battle: &Battle, team: Team) -> Observation {
        let mut seen = Observation::default();
        self.observe(battle, team, &mut seen);
        seen
    }
}

fn terrain(battle: &Battle) -> Vec<u8> {
    let (board, mut planes) = (battle.board(), vec![0; 2 * TILES]);
    for (y, row) in (0..).step_by(board.cell as usize).zip(&board.rows) {
        for (x, cell) in (0..).step_by(board.cell as usize).zip(row.chars()) {
            let channel = match cell {
                '~' => WATER,
                '=' => ROAD,
                _ => continue,
            };
            planes[(channel - WATER) * TILES + tile_of(Point::new(x, y))] = 1;
        }
    }
    planes
}

impl Observation {
    fn add(&mut self, enemy: bool, channel: usize, tile: usize, amount: i32) {
        let cell = &mut self.board[(usize::from(enemy) * CHANNELS_OF_A_SIDE + channel) * TILES + tile];
        *cell = cell.saturating_add(amount.clamp(0, 255) as u8);
    }

    fn see_cards(&mut self, frame: &Frame, team: Team) {
        let hand = &frame.hands[team.index()];
        let kind = |card: Option<CardView>| card.map_or(0, |card| kinds::id(card.form.unwrap_or(card.name)));
        let cost = |card: Option<CardView>| card.map_or(0.0, |card| share(card.cost, 10));
        self.hand = std::array::from_fn(|slot| kind(hand.slots[slot]));
        self.next_card = [kind(hand.next)];
        self.costs = std::array::from_fn(|slot| cost(hand.slots.get(slot).copied().unwrap_or(hand.next)));
        self.elixir = [share(frame.elixir[team.index()], 10_000)];
        for index in 0..BUTTONS {
            let button = hand.abilities.get(index);
            self.abilities[index] = button.map_or(0, |button| kinds::id(button.card));
            let figures = button.map_or([0.0; 2], |button| [share(button.cost, 10), button.ready.into()]);
            self.buttons[2 * index..][..2].copy_from_slice(&figures);
        }
    }

    fn see_area(&mut self, area: &AreaView, team: Team, view: View) {
        let (at, reach) = (view.point(area.at), area.half_sides + Point::new(area.radius, area.radius));
        let (low, high) = (tile_of(at - reach), tile_of(at + reach));
        for row in low / COLUMNS..=high / COLUMNS {
            for tile in (low % COLUMNS..=high % COLUMNS).map(|column| row * COLUMNS + column) {
                if at.box_gap(area.half_sides, actions::centre(tile)).within(Point::ZERO, area.radius) {
                    self.add(area.team != team, SPELLS, tile, 1);
                }
            }
        }
    }

    fn see_units(&mut self, world: &World, team: Team, view: View) {
        let field = world.resource::<Field>();
        let enemies = field.iter().filter(|unit| unit.team != team).count();
        (self.units, self.unit_kinds) = ([0.0; _], [0; _]);
        let mut row = 0;
        for (side, last_row) in [(team, UNITS - enemies.min(UNITS / 2)), (team.enemy(), UNITS)] {
            let (enemy, towers) = (side != team, towers(world, side, view));
            let figures = &mut self.towers[4 * usize::from(enemy)..][..4];
            for (figure, tower) in figures.iter_mut().zip(towers) {
                *figure = tower.and_then(|it| it.get::<Health>()).map_or(0.0, |it| share(it.hp, it.max_hp));
            }
            let asleep = Condition::new(name!("asleep"), &[]);
            figures[3] = towers[0].is_some_and(|king| !king.components::<&Conditions>().has(asleep)).into();

            let is_listed = |unit: &Presence| towers.iter().flatten().any(|tower| tower.id() == unit.entity);
            let others = field.iter().filter(|unit| unit.team == side && !is_listed(unit));
            for unit in towers.into_iter().flatten().chain(others.map(|unit| world.entity(unit.entity))) {
                self.see_unit(unit, enemy, view, Some(row).filter(|&row| row < last_row));
                row = last_row.min(row + 1);
            }
        }
    }

    fn see_unit(&mut self, unit: EntityRef, enemy: bool, view: View, row: Option<usize>) {
        let (identity, body, position, facing, health, conditions) =
            unit.components::<(&Unit, &Body, &Position, &Facing, &Health, &Conditions)>();
        let (at, facing) = (view.point(position.0), view.vector(facing.0));
        let flies = body.flies && !conditions.any(Flags::GROUNDED);
        let layer = match body.kind {
            Kind::Troop if flies => AIR,
            Kind::Troop => GROUND,
            _ => BUILDINGS,
        };
        self.add(enemy, layer, tile_of(at), 1);
        self.add(enemy, HITPOINTS, tile_of(at), health.hp.saturating_add(health.shield).saturating_add(31) / 32);
        let Some(row) = row else { return };
        let heading = |part: i32| (part as f32 / Facing::LENGTH as f32).clamp(-1.0, 1.0);
        self.unit_kinds[row] = kinds::id(identity.name);
        self.units[row * FEATURES.len()..][..FEATURES.len()].copy_from_slice(&[
            1.0,
            enemy.into(),
            share(at.x, COLUMNS as i32 * TILE),
            share(at.y, ROWS as i32 * TILE),
            share(health.hp, health.max_hp),
            share(health.hp, 8000),
            share(health.shield, 2000),
            flies.into(),
            (body.kind == Kind::Building).into(),
            (body.kind == Kind::Tower).into(),
            conditions.any(Flags::DEPLOYING).into(),
            conditions.any(Flags::HELD).into(),
            conditions.any(Flags::UNTARGETABLE).into(),
            unit.get::<Swing>().is_some_and(|swing| swing.attacking).into(),
            heading(facing.x),
            heading(facing.y),
        ]);
    }
}
