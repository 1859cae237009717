//! Plays both sides of a soak: any card on any point, and any ability at any moment.

use crowntick::prelude::*;

use super::Dice;
use super::twin::{CORNER, turned};

/// The mean ticks between two thoughts of playing a card.
const PATIENCE: u32 = 12;
const TRIES: usize = 8;

pub struct Player {
    dice: Dice,
    /// The mean ticks that an ability waits for its press.
    restraint: u32,
    /// Whether Red often copies Blue's command on the same tick, which is where ties come from.
    apes: bool,
}

impl Player {
    pub fn new(battle: &Battle, mut dice: Dice) -> Self {
        let apes = battle.scenario().blue.deck.cards() == battle.scenario().red.deck.cards();
        Self { restraint: *dice.pick(&[10, 60, 150]), apes, dice }
    }

    pub fn decide(&mut self, battle: &Battle) -> [Option<(Team, Action)>; 2] {
        let blue = self.think(battle, Team::Blue);
        let red = match self.apes && !self.dice.one_in(16) {
            true => blue.map(turned).filter(|&action| battle.check(Team::Red, action).is_ok()),
            false => self.think(battle, Team::Red),
        };
        [blue.map(|action| (Team::Blue, action)), red.map(|action| (Team::Red, action))]
    }

    fn think(&mut self, battle: &Battle, team: Team) -> Option<Action> {
        let is_legal = |action: &Action| battle.check(team, *action).is_ok();
        if self.dice.one_in(self.restraint) {
            let ready: Vec<_> = battle.player(team).pressable(battle.tick()).collect();
            return (!ready.is_empty()).then(|| Action::Ability { card: *self.dice.pick(&ready) }).filter(is_legal);
        }
        let player = self.dice.one_in(PATIENCE).then(|| battle.player(team))?;
        // It often saves up, or dear cards would never be played.
        let card = self.dice.pick(player.hand()).filter(|card| player.can_pay(card.cost))?;
        let is_keen = player.can_pay(9) || self.dice.one_in(4);
        (0..TRIES).filter(|_| is_keen).map(|_| Action::Play { card: card.name, at: self.spot(battle) }).find(is_legal)
    }

    /// A point anywhere, by the river or near a unit: exact, or on a corner or centre of the tiles.
    fn spot(&mut self, battle: &Battle) -> Point {
        let dice = &mut self.dice;
        let (middle, reach) = match dice.below(4) {
            0 => (CORNER.ratio(1, 2), CORNER.ratio(1, 2)),
            1 => (CORNER.ratio(1, 2), Point::new(9000, 3000)),
            _ => (dice.pick(battle.world().resource::<Field>()).position, Point::new(2500, 2500)),
        };
        let at =
            middle - reach + Point::new(dice.below(2 * reach.x as u32) as i32, dice.below(2 * reach.y as u32) as i32);
        let grid = *dice.pick(&[1, 500]);
        at.ratio(1, grid).ratio(grid, 1)
    }
}
