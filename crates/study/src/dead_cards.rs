//! Finds the cards that a bot hardly plays. A win rate says little of a deck that has one.

use crowntick_battle::prelude::*;

use crate::settings::Question;
use crate::{Summary, Tally};

/// A card is dead below this share of the plays of its deck's average card.
const LEAST_SHARE: f64 = 0.25;
/// With fewer plays in all, a card may only have been slow to come round.
const ENOUGH_PLAYS: f64 = 40.0;
/// How many a report names. Its JSON has them all.
const LISTED: usize = 10;

#[derive(Serialize)]
pub(crate) struct DeadCard<'a> {
    deck: &'a str,
    bot: Name,
    card: Name,
    /// In an average game.
    plays: f64,
    /// The same for the deck's average card.
    usual_plays: f64,
}

impl Summary {
    /// The least played first.
    pub(crate) fn dead_cards(&self) -> Vec<DeadCard<'_>> {
        let hands = |entrant: usize| match self.settings.question {
            Question::Tournament => (&self.parts[entrant], 0),
            Question::Mirror => (&self.parts[entrant / 2], entrant % 2),
            _ => (&self.total, entrant),
        };
        let mut dead = Vec::new();
        for (index, entrant) in self.settings.entrants.iter().enumerate() {
            let (Some(bot), (Tally { cards, score, .. }, side)) = (entrant.bot, hands(index)) else { continue };
            // A tally lists the deck's cards first, and then the towers.
            let held = || cards[side].iter().take(entrant.deck.cards().len());
            let all_plays: f64 = held().map(|it| it.plays.value()).sum();
            let usual_plays = all_plays / held().count() as f64;
            if all_plays * score.games() as f64 >= ENOUGH_PLAYS {
                let rare = held().map(|it| (it.card, it.plays.value())).filter(|it| it.1 < LEAST_SHARE * usual_plays);
                dead.extend(rare.map(|(card, plays)| DeadCard { deck: &entrant.name, bot, card, plays, usual_plays }));
            }
        }
        dead.sort_by(|a, b| (a.plays / a.usual_plays).total_cmp(&(b.plays / b.usual_plays)));
        dead
    }

    pub(crate) fn dead_card_warnings(&self) -> Vec<String> {
        let dead = self.dead_cards();
        let warning = |DeadCard { deck, bot, card, plays, usual_plays }: &DeadCard| {
            format!(
                "Warning: {bot} hardly plays {card} in {deck} ({plays:.1} times a game, where the average card has \
                 {usual_plays:.1}), so the win rate says little of that deck."
            )
        };
        let rest =
            (dead.len() > LISTED).then(|| format!("--json lists all {} cards that are hardly played.", dead.len()));
        dead.iter().take(LISTED).map(warning).chain(rest).collect()
    }
}
