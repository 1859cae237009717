//! The cards that can be recognised, and those that can only be guessed.

use crate::likeness::{Face, Gallery, Glimpse};
use crate::picture::Rgba;

/// The likeness from which a slot plainly shows a portrait. Wrong portraits seldom reach it.
const PLAIN: f32 = 0.62;
/// A lesser likeness will do if no other card's is near it, as under the sweep that greys a card.
const FAINT: f32 = 0.52;
const LEAD: f32 = 0.09;
/// A hero has the face of its card, so that card is in the likest tenth of all.
const KIN: usize = 10;

/// The cards that a hand may hold.
#[derive(Clone, Default)]
pub struct Portraits {
    /// The name of each face in the gallery, and of the card that it is a form of.
    names: Vec<(String, String)>,
    gallery: Gallery,
    /// Each hero's name, its card's, and its cost.
    heroes: Vec<(String, String, u8)>,
    /// Each side's cards, where they are known, in the same way.
    decks: [Vec<(String, String, u8)>; 2],
}

/// How like each card a slot is, the likest first, each in its likest form.
pub(crate) struct Ranking<'a> {
    portraits: &'a Portraits,
    cards: Vec<(&'a (String, String), f32)>,
}

impl Portraits {
    /// Adds a drawing of `name`, which is `card` or a form of it. A name may have several.
    pub fn add(&mut self, name: &str, card: &str, portrait: &Rgba) {
        self.names.push((name.to_owned(), card.to_owned()));
        self.gallery.add(&Face::of_portrait(portrait));
    }

    /// Says that a card has a hero, which may then be guessed though it has no portrait.
    pub fn add_hero(&mut self, name: &str, card: &str, cost: u8) {
        self.heroes.push((name.to_owned(), card.to_owned(), cost));
    }

    /// Says that a side holds `name`, which is `card` or a form of it.
    pub fn add_to_deck(&mut self, side: usize, name: &str, card: &str, cost: u8) {
        self.decks[side].push((name.to_owned(), card.to_owned(), cost));
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|known| known.0 == name)
    }

    pub(crate) fn ranked(&self, glimpse: &Glimpse) -> Ranking<'_> {
        let mut faces: Vec<_> = self.names.iter().zip(self.gallery.likeness(glimpse)).collect();
        faces.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut seen = std::collections::HashSet::new();
        faces.retain(|(names, _)| seen.insert(&names.1));
        Ranking { portraits: self, cards: faces }
    }
}

impl<'a> Ranking<'a> {
    pub fn plain(&self) -> Option<&'a str> {
        self.cards.first().filter(|best| best.1 >= PLAIN).map(|best| best.0.0.as_str())
    }

    pub fn recognised(&self) -> Option<&'a str> {
        match self.cards[..] {
            [(names, best), (_, second), ..] if best >= FAINT && best >= second + LEAD => Some(&names.0),
            _ => self.plain(),
        }
    }

    /// The card of this cost that has no portrait: the side's own if its deck is known, or else a hero.
    pub fn guess(&self, side: usize, cost: u8, glows: bool, is_grey: bool) -> Option<&'a str> {
        let Portraits { heroes, decks, .. } = self.portraits;
        let rank = |card: &str| self.cards.iter().position(|it| it.0.1 == card).unwrap_or(usize::MAX);
        let fits = |it: &&(String, String, u8)| it.2 == cost && !self.portraits.has(&it.0);
        if let [only] = decks[side].iter().filter(fits).collect::<Vec<_>>()[..] {
            return Some(&only.0);
        }
        let is_held = |card: &str| decks[side].is_empty() || decks[side].iter().any(|it| it.1 == card);
        // Other greyed cards have pale frames too, so the glow alone does not make one a hero.
        let is_kin = |card: &str| !is_grey || rank(card) < self.cards.len() / KIN;
        let possible = heroes.iter().filter(fits).filter(|it| glows && is_held(&it.1) && is_kin(&it.1));
        possible.min_by_key(|it| rank(&it.1)).map(|it| it.0.as_str())
    }
}
