//! Each side's elixir, hand and cycle.

use crowntick_core::frame::CardView;
use crowntick_mechanics::prelude::*;
use smallvec::SmallVec;

use crate::ROYALE;
use crate::judge::MatchRules;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("elixir")
        .about("Gives each side its elixir, and refills its hand.")
        .always_in(ROYALE)
        .rules::<ElixirRules>()
        .resource::<Players>("players")
        .systems(Phase::Upkeep, || replenish)
        .draws(draw);
}

/// The cards in a deck.
pub const DECK_SIZE: usize = 8;
/// The slots in a hand.
pub const HAND_SIZE: usize = 4;
/// Elixir is counted in drops, so that every period's rate is whole.
const DROPS_PER_ELIXIR: i32 = 28_000;

#[derive(Resource, Clone, Deserialize)]
pub(crate) struct ElixirRules {
    /// What each side starts with.
    pub start: Count,
    /// The most that a side holds.
    pub cap: Count,
}

/// The most elixir that a side holds under a library's rules.
pub fn elixir_cap(library: &crowntick_core::data::Library) -> i32 {
    library.rules::<ElixirRules>().map_or(0, |rules| rules.cap.0)
}

/// A card in a deck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeckCard {
    /// The name by which it is played.
    pub name: Name,
    /// Its level.
    pub level: u8,
    /// Its cost in elixir.
    pub cost: i32,
}

/// One side's elixir and cards.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    drops: i32,
    hand: [Option<DeckCard>; HAND_SIZE],
    queue: SmallVec<[DeckCard; DECK_SIZE]>,
    /// Milliseconds until an empty slot may be filled.
    refill: i32,
}

impl Player {
    /// Deals the first cards to the hand, and queues the rest.
    pub(crate) fn new(deck: &[DeckCard], elixir: i32) -> Self {
        Self {
            drops: elixir * DROPS_PER_ELIXIR,
            hand: std::array::from_fn(|slot| deck.get(slot).copied()),
            queue: deck.iter().skip(HAND_SIZE).copied().collect(),
            refill: 0,
        }
    }

    /// Elixir in thousandths.
    pub fn elixir(&self) -> i32 {
        self.drops / (DROPS_PER_ELIXIR / 1000)
    }

    /// Adds elixir in thousandths, or takes it away. What passes the cap is lost in the next Upkeep.
    pub fn add_elixir(&mut self, thousandths: i32) {
        self.drops = self.drops.saturating_add(thousandths.saturating_mul(DROPS_PER_ELIXIR / 1000)).max(0);
    }

    /// Whether it can pay a cost in whole elixir.
    pub fn can_pay(&self, cost: i32) -> bool {
        self.elixir() / 1000 >= cost
    }

    /// The hand, with `None` for a slot that waits for its card.
    pub fn hand(&self) -> &[Option<DeckCard>; HAND_SIZE] {
        &self.hand
    }

    /// The cards to come, next first.
    pub fn queue(&self) -> &[DeckCard] {
        &self.queue
    }

    pub(crate) fn in_hand(&self, name: Name) -> Option<DeckCard> {
        self.hand.iter().flatten().find(|card| card.name == name).copied()
    }

    /// Pays for a card, and sends it to the back of the queue.
    pub(crate) fn spend(&mut self, card: DeckCard) {
        self.add_elixir(-1000 * card.cost);
        self.queue.extend(self.hand.iter_mut().find_map(|slot| slot.take_if(|held| held.name == card.name)));
    }
}

/// Both sides, indexed by [`Team`].
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Players([Player; 2]);

impl std::ops::Index<Team> for Players {
    type Output = Player;
    fn index(&self, team: Team) -> &Player {
        &self.0[team.index()]
    }
}

impl std::ops::IndexMut<Team> for Players {
    fn index_mut(&mut self, team: Team) -> &mut Player {
        &mut self.0[team.index()]
    }
}

fn replenish(clock: Res<Clock>, rules: Res<ElixirRules>, timing: Res<MatchRules>, mut players: ResMut<Players>) {
    let period = timing.period_at(clock.tick);
    for player in &mut players.0 {
        player.drops = player.drops.saturating_add(period.drops.into()).min(rules.cap.0 * DROPS_PER_ELIXIR);
        player.refill = (player.refill - TICK_MS).max(0);
        if player.refill == 0
            && !player.queue.is_empty()
            && let Some(slot) = player.hand.iter_mut().find(|slot| slot.is_none())
        {
            *slot = Some(player.queue.remove(0));
            player.refill = period.refill.0;
        }
    }
}

fn draw(world: &World, frame: &mut Frame) {
    let view = |card: &DeckCard| CardView::new(card.name, card.cost);
    for (index, player) in world.resource::<Players>().0.iter().enumerate() {
        frame.elixir[index] = player.elixir();
        frame.hands[index].slots = player.hand.iter().map(|slot| slot.as_ref().map(view)).collect();
        frame.hands[index].next = player.queue.first().map(view);
    }
}
