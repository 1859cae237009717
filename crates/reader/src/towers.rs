//! Compares the towers' hitpoints that were read with those of the simulated log.

use crowntick_battle::prelude::*;
use crowntick_screen::TOWERS;

use crate::timeline::Sample;

/// The ticks between two comparisons.
const EVERY: u32 = 600;
/// A comparison takes the middle reading of the frames within so many ticks before it.
const SPAN: u32 = 30;
const LEVELS: std::ops::RangeInclusive<u8> = 1..=16;

/// The towers at one time: Blue's left, right and king, and then Red's, with left as the screen has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TowerCheck {
    /// The time.
    pub tick: u32,
    /// The hitpoints on the screen, where it showed them.
    pub read: [Option<u32>; 6],
    /// The hitpoints in the simulation, which stay as they are once it has ended.
    pub simulated: [u32; 6],
}

fn hitpoints(battle: &Battle) -> [u32; 6] {
    let mut all = [0; TOWERS.len()];
    for tower in battle.frame().units.iter().filter(|unit| unit.kind == Kind::Tower) {
        let place = [0, 2, 1][(tower.x / 6000).clamp(0, 2) as usize];
        all[3 * tower.team.index() + place] = tower.hp.max(0) as u32;
    }
    all
}

/// The level at which each side's princess towers are whole with the most hitpoints that were often read for one.
pub(crate) fn levels(engine: &Engine, samples: &[Sample]) -> [Option<u8>; 2] {
    let whole = |level: u8| {
        let mut scenario = Scenario::between_bots();
        scenario.blue.level = level;
        Battle::new(engine, &scenario).ok().map(|battle| (level, hitpoints(&battle)[0]))
    };
    let wholes: Vec<_> = LEVELS.filter_map(whole).collect();
    [0, 3].map(|left| {
        let mut read: Vec<_> = samples.iter().flat_map(|it| &it.reading.towers[left..left + 2]).flatten().collect();
        read.sort_unstable();
        let most = read.chunk_by(|a, b| a == b).rfind(|same| same.len() >= samples.len().min(3))?[0];
        wholes.iter().find(|whole| whole.1 == *most).map(|whole| whole.0)
    })
}

/// Plays a battle through the times of the samples, which `tick` gives.
pub(crate) fn check(battle: &mut Battle, samples: &[Sample], tick: impl Fn(usize) -> u32) -> Vec<TowerCheck> {
    let last = samples.len() - 1;
    let is_due = |&sample: &usize| sample == last || tick(sample) / EVERY < tick(sample + 1) / EVERY;
    let compare = |sample: usize| {
        battle.run_to(tick(sample));
        let read = std::array::from_fn(|tower| {
            let near = (0..=sample).rev().take_while(|&it| tick(it) + SPAN >= tick(sample));
            let mut read: Vec<_> = near.filter_map(|it| samples[it].reading.towers[tower]).collect();
            read.sort_unstable();
            read.get(read.len() / 2).copied()
        });
        TowerCheck { tick: tick(sample), read, simulated: hitpoints(battle) }
    };
    (0..=last).filter(is_due).map(compare).collect()
}
