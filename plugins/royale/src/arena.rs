//! The arena: its cells, and where the towers stand.

use std::sync::Arc;

use crowntick_core::frame::Board;
use crowntick_mechanics::prelude::*;

use crate::ROYALE;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("arena").about("Holds the terrain and the towers' places.").always_in(ROYALE).rules::<Arena>();
}

/// The side of a tile, on which cards are placed.
pub(crate) const TILE: i32 = 1000;
/// The side of a cell, over which routes run.
pub(crate) const CELL: i32 = 500;
pub(crate) const COLUMNS: i32 = 36;
pub(crate) const ROWS: i32 = 64;
pub(crate) const SIZE: Point = Point::new(COLUMNS * CELL, ROWS * CELL);
pub(crate) const MIDDLE: Point = Point::new(SIZE.x / 2, SIZE.y / 2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Terrain {
    Land,
    Road,
    Water,
    /// Land on which nothing may be placed.
    Strip,
    /// The road under a king, on which nothing may be placed.
    KingBlock,
}

const SYMBOLS: [(char, Terrain); 5] = [
    ('.', Terrain::Land),
    ('=', Terrain::Road),
    ('~', Terrain::Water),
    ('x', Terrain::Strip),
    ('#', Terrain::KingBlock),
];

/// A cell, by column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cell(pub u8, pub u8);

impl Cell {
    /// The cell that a point lies in, or the nearest one.
    #[inline]
    pub fn at(point: Point) -> Self {
        Self((point.x / CELL).clamp(0, COLUMNS - 1) as u8, (point.y / CELL).clamp(0, ROWS - 1) as u8)
    }

    #[inline]
    pub fn centre(self) -> Point {
        Point::new(i32::from(self.0) * CELL + CELL / 2, i32::from(self.1) * CELL + CELL / 2)
    }
}

pub(crate) fn is_inside(point: Point) -> bool {
    (0..SIZE.x).contains(&point.x) && (0..SIZE.y).contains(&point.y)
}

#[derive(Resource, Clone, Deserialize)]
pub(crate) struct Arena {
    /// Blue's low-x quarter, from the back row to the river. The rest mirrors it.
    quarter: Arc<Cells>,
    /// Blue's king. Red's towers mirror Blue's.
    pub king: TowerSite,
    /// Blue's low-x princess.
    pub princess: TowerSite,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct TowerSite {
    pub unit: UnitName,
    pub at: Point,
    /// Half the sides of the rectangle in which the enemy may place no troop while it stands.
    pub denies: Point,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Cells {
    terrain: Vec<Terrain>,
    /// A bit for each column.
    water: [u64; ROWS as usize],
}

impl TryFrom<Vec<String>> for Cells {
    type Error = String;

    fn try_from(quarter: Vec<String>) -> Result<Self, String> {
        let (width, height) = (COLUMNS as usize / 2, ROWS as usize / 2);
        if quarter.len() != height || quarter.iter().any(|row| row.chars().count() != width) {
            return Err(format!("a quarter has {height} rows of {width} cells"));
        }
        let mut cells = Self { terrain: Vec::new(), water: [0; ROWS as usize] };
        for (row, text) in quarter.iter().chain(quarter.iter().rev()).enumerate() {
            for (column, symbol) in text.chars().chain(text.chars().rev()).enumerate() {
                let known = SYMBOLS.iter().find(|known| known.0 == symbol);
                let terrain = known.ok_or_else(|| format!("`{symbol}` in row {row} is none of `.=~x#`"))?.1;
                cells.water[row] |= u64::from(terrain == Terrain::Water) << column;
                cells.terrain.push(terrain);
            }
        }
        Ok(cells)
    }
}

impl Arena {
    /// Whether both were read from the same rules.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.quarter, &other.quarter)
    }

    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.quarter.terrain[usize::from(cell.1) * COLUMNS as usize + usize::from(cell.0)]
    }

    #[inline]
    pub fn is_water(&self, point: Point) -> bool {
        self.terrain(Cell::at(point)) == Terrain::Water
    }

    #[inline]
    pub fn water_in_row(&self, row: i32) -> u64 {
        self.quarter.water[row as usize]
    }

    /// The terrain of every cell that meets the closed box with these corners.
    pub fn terrain_within(&self, low: Point, high: Point) -> impl Iterator<Item = Terrain> {
        let (first, last) = (Cell::at(low), Cell::at(high));
        (first.1..=last.1).flat_map(move |row| (first.0..=last.0).map(move |column| self.terrain(Cell(column, row))))
    }

    /// A team's king, low-x princess and high-x princess.
    pub fn sites(&self, team: Team) -> [TowerSite; 3] {
        let twin = TowerSite { at: Point::new(SIZE.x - self.princess.at.x, self.princess.at.y), ..self.princess };
        [self.king, self.princess, twin].map(|site| match team {
            Team::Blue => site,
            Team::Red => TowerSite { at: Point::new(site.at.x, SIZE.y - site.at.y), ..site },
        })
    }

    pub fn board(&self) -> Board {
        let symbol = |terrain: &Terrain| SYMBOLS.iter().find(|known| known.1 == *terrain).map_or('.', |known| known.0);
        Board::new(
            CELL,
            self.quarter.terrain.chunks(COLUMNS as usize).map(|row| row.iter().map(symbol).collect()).collect(),
        )
    }
}

/// Refuses a point that is outside the arena.
pub fn check_inside(at: Point) -> Result<(), crowntick_core::data::Fault> {
    let cause = || crowntick_core::data::Fault::new(format!("{at} is outside the arena, which ends at {SIZE}"));
    is_inside(at).then_some(()).ok_or_else(cause)
}
