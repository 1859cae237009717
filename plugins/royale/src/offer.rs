//! What a card in the hand brings and costs now: itself, its form, a copy of the last play, or one of its variants.

use crowntick_core::data::{Fault, Library};
use crowntick_mechanics::prelude::*;

use crate::card::Play;
use crate::forms::base_name;
use crate::players::{DeckCard, Offer, Player, Players};
use crate::{Card, Form, refusal};

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("mirror")
        .about(
            "Plays the side's last card again, for that card's cost plus its own. An evolution comes as its base card.",
        )
        .definition_data::<Mirror>()
        .beside("card");
    app.mechanic("variants")
        .about("Plays the first of these cards that the side can pay for, at that card's cost.")
        .definition_data::<Variants>()
        .beside("card");
}

#[derive(Deserialize)]
struct Mirror {
    /// How many levels above its own the copy is.
    levels: u8,
}

#[derive(Deserialize)]
struct Variants(Vec<Name>);

impl Offer {
    pub fn of(card: &DeckCard, player: &Player, catalogue: &Catalogue) -> Result<Self, Refusal> {
        let definition = catalogue.get(card.next_form().unwrap_or(card.name)).ok_or(refusal::NOT_IN_HAND)?;
        if let Some(mirror) = definition.get::<Mirror>() {
            let last = player.last_play.ok_or(refusal::NOTHING_TO_MIRROR)?;
            return Ok(Self { level: card.level.saturating_add(mirror.levels), cost: card.cost, ..last });
        }
        let offer = |(definition, cost)| Self { definition, credit: card.name, level: card.level, cost };
        let affordable = variants(definition, catalogue).find(|&(_, cost)| player.can_pay(cost));
        let variant = affordable.or_else(|| variants(definition, catalogue).min_by_key(|&(_, cost)| cost));
        Ok(offer(variant.unwrap_or((definition.name(), card.cost))))
    }

    /// A play of a card or a form that is in no hand. Of several variants it brings the first.
    pub fn free(card: Name, level: u8, catalogue: &Catalogue) -> Result<Self, Fault> {
        let playable = catalogue.get(card).filter(|it| is_playable(it, catalogue) && it.get::<Mirror>().is_none());
        let cause = || Fault::new(format!("`{card}` brings nothing by itself: name the card that it would bring"));
        let card = playable.ok_or_else(cause)?;
        let definition = variants(card, catalogue).next().map_or(card.name(), |(variant, _)| variant);
        Ok(Self { definition, credit: base_name(card), level, cost: 0 })
    }

    /// Makes this play of `card` the one that the side's mirrors copy, unless it is a copy itself.
    pub fn remember(self, card: Name, player: &mut Player, catalogue: &Catalogue) {
        let mirror = |name| catalogue.get(name).filter(|definition| definition.get::<Mirror>().is_some());
        if mirror(card).is_some() {
            return;
        }
        let form = catalogue.get(self.definition).and_then(|played| played.get::<Card>()?.form);
        let definition = form.filter(|form| form.cycles().is_some()).map_or(self.definition, Form::base);
        player.last_play = Some(Self { definition, ..self });
        for held in player.cards_mut() {
            if let Some(mirror) = mirror(held.name) {
                held.cost = least_cost(mirror, catalogue) + self.cost;
            }
        }
    }
}

/// Each variant of a card, with its cost.
fn variants<'a>(card: &'a Definition, catalogue: &'a Catalogue) -> impl Iterator<Item = (Name, i32)> + 'a {
    let names = card.get::<Variants>().into_iter().flat_map(|variants| &variants.0);
    names.filter_map(|&name| Some((name, catalogue.get(name)?.get::<Card>()?.cost.0)))
}

/// The cost of a card's cheapest variant, or its own.
pub(crate) fn least_cost(card: &Definition, catalogue: &Catalogue) -> i32 {
    let cheapest = variants(card, catalogue).map(|(_, cost)| cost).min();
    cheapest.or_else(|| Some(card.get::<Card>()?.cost.0)).unwrap_or(0)
}

/// Whether playing a card does anything, whichever variant it is.
pub(crate) fn is_playable(card: &Definition, catalogue: &Catalogue) -> bool {
    let acts =
        |it: &Definition| it.get::<Card>().is_some() && (it.get::<Play>().is_some() || it.get::<Body>().is_some());
    match card.get::<Variants>() {
        Some(Variants(names)) => !names.is_empty() && names.iter().all(|&name| catalogue.get(name).is_some_and(acts)),
        None => acts(card) || card.get::<Mirror>().is_some(),
    }
}

/// A card, and the other cards that a battle with it needs: its base card and its variants.
pub fn cards_behind(library: &Library, card: Name) -> impl Iterator<Item = Name> + '_ {
    let definition = library.definition(card).ok();
    let variants = definition.and_then(|it| it.get::<Variants>()).into_iter().flat_map(|variants| &variants.0);
    let base = definition.map(|it| base_name(it)).filter(|&base| base != card);
    [card].into_iter().chain(base).chain(variants.copied())
}

/// The definition whose placement a card of the hand follows now: a mirror's copy, a variant or a form.
pub(crate) fn placed_as(world: &World, team: Team, card: Name) -> Name {
    let player = &world.resource::<Players>()[team];
    let offer = player.in_hand(card).and_then(|card| Offer::of(&card, player, world.resource()).ok());
    offer.map_or(card, |offer| offer.definition)
}
