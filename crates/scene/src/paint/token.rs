//! Where and how large each unit is drawn.

use std::ops::Deref;

use crowntick_core::frame::UnitView;
use crowntick_core::prelude::{Kind, UnitId};

use crate::stage::tiles;
use crate::theme::{Look, Sign};
use crate::{Colour, Moment, Rect, Shape, Spot, Stage};

/// How far above its shadow a flyer is drawn, in tiles.
const ALTITUDE: f32 = 0.5;

/// A unit as it is drawn: a disc for a troop, and a square for the rest.
pub(crate) struct Token<'a> {
    pub unit: &'a UnitView,
    pub look: Look<'a>,
    pub signs: Vec<Sign<Colour>>,
    /// Its true position.
    pub foot: Spot,
    pub centre: Spot,
    /// Its radius, or half its side.
    pub half: f32,
}

/// The frame's units, from the back to the front.
pub(crate) struct Tokens<'a> {
    all: Vec<Token<'a>>,
    /// Each one's id and place in that order, sorted by id.
    places: Vec<(UnitId, usize)>,
}

impl<'a> Tokens<'a> {
    pub fn of(stage: &'a Stage, moment: &Moment<'a>) -> Self {
        let previous = moment.previous().filter(|_| moment.progress < 1.0).map_or(&[][..], |frame| &frame.units);
        let mut previous: Vec<_> = previous.iter().map(|unit| (unit.id.0, unit.position())).collect();
        previous.sort_unstable_by_key(|(id, _)| *id);
        let token = |unit: &'a UnitView| {
            let now = stage.spot(unit.position());
            let place = previous.binary_search_by_key(&unit.id.0, |(id, _)| *id).ok();
            let before = place.map(|place| stage.spot(previous[place].1));
            Token::new(stage, unit, before.map_or(now, |before| before.toward(now, moment.progress.max(0.0))))
        };
        let mut all: Vec<_> = moment.frame.units.iter().map(token).collect();
        all.sort_by_cached_key(|token| (token.is_round(), token.is_aloft(), (token.foot.y * 4096.0) as i32));
        let mut places: Vec<_> = all.iter().enumerate().map(|(place, token)| (token.unit.id, place)).collect();
        places.sort_unstable_by_key(|(id, _)| id.0);
        Self { all, places }
    }

    pub fn find(&self, id: UnitId) -> Option<&Token<'a>> {
        let index = self.places.binary_search_by_key(&id.0, |(id, _)| id.0).ok()?;
        Some(&self.all[self.places[index].1])
    }
}

impl<'a> Deref for Tokens<'a> {
    type Target = [Token<'a>];
    fn deref(&self) -> &[Token<'a>] {
        &self.all
    }
}

impl<'a> Token<'a> {
    pub fn new(stage: &'a Stage, unit: &'a UnitView, foot: Spot) -> Self {
        let (theme, radius) = (stage.theme(), tiles(unit.radius));
        let half = match unit.kind {
            // A Skeleton and a Knight have one collision radius, so size also tells how much a troop can take.
            Kind::Troop => radius.max(0.45) * (0.84 + 0.38 * (unit.max_hp as f32 / 2000.0).clamp(0.0, 1.0).sqrt()),
            _ if unit.footprint > 0 && stage.is_village => (tiles(unit.footprint) / 2.0 - 0.12).max(0.3),
            Kind::Building => (radius * 1.1).max(0.85),
            Kind::Tower => radius.max(0.8) + 0.2,
        };
        let mut signs = Vec::new();
        for sign in unit.tags.iter().map(|&tag| theme.sign(tag)) {
            if !signs.contains(&sign) {
                signs.push(sign);
            }
        }
        let aloft = unit.flies || signs.contains(&Sign::Lifted);
        let centre = foot.shifted(0.0, if aloft { -ALTITUDE } else { 0.0 });
        Self { unit, look: theme.look(unit.name), signs, foot, centre, half }
    }

    pub fn is_round(&self) -> bool {
        self.unit.kind == Kind::Troop
    }

    pub fn is_aloft(&self) -> bool {
        self.centre != self.foot
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.centre, 2.0 * self.half, 2.0 * self.half)
    }

    pub fn covers(&self, spot: Spot) -> bool {
        if self.is_round() { (spot - self.centre).length() <= self.half } else { self.bounds().contains(spot) }
    }

    /// Its silhouette, wider by a margin.
    pub fn outline(&self, margin: f32) -> Shape {
        match self.is_round() {
            true => Shape::circle(self.centre, self.half + margin),
            false => Shape::rect(self.bounds().grown(margin), 0.25 + margin),
        }
    }
}
