//! Tests of village raids. Hitpoints and damage are in tenths.

mod campaign;
mod command_line;
mod figures;
mod files;
mod hits;
mod landings;
mod movement;
mod score;
mod stored;
mod targets;

use crowntick::frame::UnitView;
use crowntick::prelude::*;
use crowntick::raid::{Army, Landing, Raid, Score, Squad, Village};

/// A raid to set up on the whole field. A building is placed by its south-west tile.
#[derive(Clone)]
struct Yard {
    tiles: Vec<Vec<char>>,
    landings: Vec<Landing>,
    settings: Vec<String>,
}

impl Yard {
    /// A field with nothing but a Town Hall, far off in the north-east.
    fn new() -> Self {
        Self::bare().with('T', 42, 42)
    }

    fn bare() -> Self {
        Self { tiles: vec![vec!['.'; 48]; 48], landings: Vec::new(), settings: Vec::new() }
    }

    fn with(mut self, symbol: char, x: usize, y: usize) -> Self {
        let side = match symbol {
            '#' => 1,
            'H' => 2,
            'T' | 'K' => 4,
            _ => 3,
        };
        (y..y + side).for_each(|y| self.tiles[47 - y][x..x + side].fill(symbol));
        self
    }

    /// A wall that runs north.
    fn wall(self, x: usize, ys: std::ops::RangeInclusive<usize>) -> Self {
        ys.fold(self, |yard, y| yard.with('#', x, y))
    }

    fn land(mut self, tick: u32, troop: &str, at: (i32, i32)) -> Self {
        self.landings.push(Landing::new(tick, troop, at));
        self
    }

    fn set(mut self, assignment: &str) -> Self {
        self.settings.push(assignment.to_owned());
        self
    }

    /// Its army is just what lands.
    fn raid(&self) -> Raid {
        let village = Village::new(self.tiles.iter().map(String::from_iter));
        let mut raid = Raid::new(village, Army::new(self.landings.iter().map(|landing| Squad::new(1, landing.troop))));
        raid.landings.clone_from(&self.landings);
        raid
    }

    fn start(&self) -> Battle {
        let engine = self.settings.iter().fold(Engine::builder(), |builder, assignment| builder.set(assignment));
        Battle::new(&engine.game(crowntick::raid::RAID).build().unwrap(), &self.raid()).unwrap()
    }

    /// Plays up to `ticks` ticks, in which no landing may be refused.
    #[track_caller]
    fn watch(&self, ticks: u32) -> Film {
        let mut battle = self.start();
        let mut frames = vec![battle.frame()];
        while battle.tick() < ticks && battle.step() {
            frames.push(battle.frame());
        }
        assert_eq!(battle.refused(), []);
        Film(frames)
    }
}

/// Every frame of a raid, from 0.
struct Film(Vec<Frame>);

impl Film {
    /// The units of a name in each frame.
    fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a UnitView> {
        self.0.iter().flat_map(|frame| &frame.units).filter(move |unit| unit.name == name)
    }

    /// The oldest unit of a name in a frame.
    #[track_caller]
    fn unit(&self, frame: usize, name: &str) -> &UnitView {
        self.0[frame].units.iter().find(|unit| unit.name == name).expect("the unit is in the frame")
    }

    /// What that unit is after.
    #[track_caller]
    fn target(&self, frame: usize, name: &str) -> &UnitView {
        self.0[frame].unit(self.unit(frame, name).target.expect("it has a target")).expect("its target stands")
    }

    fn events(&self) -> impl Iterator<Item = (usize, &BattleEvent)> {
        self.0.iter().skip(1).enumerate().flat_map(|(tick, frame)| frame.events.iter().map(move |event| (tick, event)))
    }

    /// The tick and damage of each hit by one kind of unit on another.
    fn hits(&self, by: &str, on: &str) -> Vec<(usize, i32)> {
        let victims: std::collections::BTreeSet<_> = self.all(on).map(|unit| unit.id).collect();
        let hit = |(tick, event): (usize, &BattleEvent)| match *event {
            BattleEvent::Hit { source, victim, amount, .. } if source.card == by && victims.contains(&victim) => {
                Some((tick, amount))
            }
            _ => None,
        };
        self.events().filter_map(hit).collect()
    }

    fn deaths(&self, of: &str) -> Vec<usize> {
        let deaths = self.events().filter(|(_, event)| matches!(event, BattleEvent::Died { name, .. } if *name == of));
        deaths.map(|(tick, _)| tick).collect()
    }
}

fn score(battle: &Battle) -> Score {
    *battle.world().resource()
}
