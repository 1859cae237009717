//! Units: their bodies, what is happening to them, and their hitpoints.

use crowntick_core::frame::UnitView;
use crowntick_core::prelude::{BattleEvent, Kind, Team, UnitId};

use super::{Brush, Token, structures};
use crate::theme::{Look, Sign};
use crate::{Colour, Piece, Rect, Shape, Spot};

/// For how many ticks a unit flashes when it is hit.
const FLASH: f32 = 2.0;

/// Draws the walls, which join up, and gives the other buildings and the troops.
pub(super) fn pieces<'a>(brush: &mut Brush, tokens: &[Token<'a>]) -> (Vec<Piece<'a>>, Vec<Piece<'a>>) {
    let (buildings, troops) = tokens.split_at(tokens.partition_point(|token| !token.is_round()));
    let (walls, buildings): (Vec<_>, Vec<_>) = buildings.iter().partition(|token| brush.theme.is_wall(token.unit.name));
    let mut victims: Vec<UnitId> = (brush.moment.recent().filter(|&(_, age)| age < FLASH))
        .flat_map(|(frame, _)| &frame.events)
        .filter_map(|event| if let BattleEvent::Hit { victim, .. } = event { Some(*victim) } else { None })
        .collect();
    victims.sort_unstable();
    structures::walls(brush, &walls);
    let piece = |token: &Token<'a>| {
        let is_hit = victims.binary_search(&token.unit.id).is_ok();
        Piece { unit: token.unit, at: token.foot, guise: guise(token, is_hit), is_hit }
    };
    (buildings.into_iter().map(piece).collect(), troops.iter().map(piece).collect())
}

/// A hash of all that [`body`] reads.
fn guise(token: &Token, is_hit: bool) -> u64 {
    let unit = token.unit;
    let switches = [unit.team == Team::Red, unit.flies, unit.shield > 0, is_hit].map(u64::from);
    let figures = [unit.name.key(), unit.kind as u64, token.half.to_bits().into(), charge_steps(unit).into()];
    let parts = figures.into_iter().chain(switches).chain(unit.tags.iter().map(|tag| tag.key()));
    parts.fold(0, |mixed: u64, part| (mixed.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// How far a charge has built, in twentieths.
fn charge_steps(unit: &UnitView) -> u32 {
    (unit.charge.clamp(0, 100) as u32).div_ceil(5)
}

/// What lies under the troops and turns with them: each one's shadow, its nose, and the streaks of a charge.
pub(super) fn shadows(brush: &mut Brush, tokens: &[Token]) {
    let (inks, troops) = (brush.inks, || tokens.iter().filter(|token| token.is_round()));
    brush.shapes.reserve(2 * tokens.len());
    for token in troops() {
        let (drop, width, height) = if token.is_aloft() { (0.3, 1.5, 0.8) } else { (0.14, 2.1, 2.0) };
        let rect = Rect::around(token.foot.shifted(0.03, drop), token.half * width, token.half * height);
        brush.slab(rect, token.half * 2.0, Colour([0, 0, 0, 56]));
    }
    for &Token { unit, centre, half, .. } in troops() {
        let facing = brush.stage.offset(unit.facing).unit();
        if unit.charge >= 100 {
            for (lane, length) in [(-0.55, 0.5), (0.0, 0.8), (0.55, 0.5)] {
                let start = centre + facing.across() * (half * lane) - facing * (half * 0.7);
                brush.add(Shape::line([start, start - facing * (length + 0.2)]).stroke(inks.gold.lighter(0.4), 0.1));
            }
        }
        let (base, wing) = (centre + facing * (half * 0.8), facing.across() * 0.27);
        brush.add(Shape::polygon([centre + facing * (half + 0.22), base + wing, base - wing]).fill(inks.ink));
    }
}

pub(super) fn body(brush: &mut Brush, token: &Token, is_hit: bool) {
    let opacity = if token.signs.contains(&Sign::Faded) { 0.7 } else { 1.0 };
    let auras = token.signs.iter().filter_map(|sign| if let Sign::Aura(colour) = sign { Some(colour) } else { None });
    for (index, colour) in auras.enumerate() {
        brush.add(token.outline(0.12 + 0.12 * index as f32).stroke(colour.faded(0.8), 0.16));
    }
    brush.faded(
        opacity,
        |brush| if token.is_round() { troop(brush, token) } else { structures::building(brush, token) },
    );
    let mut pips = 0.0;
    for sign in &token.signs {
        match *sign {
            Sign::Coat(colour) => brush.add(token.outline(0.04).fill(colour.faded(0.42)).stroke(colour, 0.06)),
            Sign::Pip(colour) => {
                let at = token.centre + Spot::on_dial(0.37 + 0.085 * pips) * token.half;
                brush.disc(at, 0.17, brush.inks.ink);
                brush.disc(at, 0.12, colour);
                pips += 1.0;
            }
            Sign::Asleep => {
                brush.label("z", token.bounds().at(0.74, 0.33), 0.55, brush.inks.text);
                brush.label("z", token.bounds().at(0.86, 0.2), 0.72, brush.inks.text);
            }
            Sign::Silent | Sign::Faded | Sign::Lifted | Sign::Aura(_) => {}
        }
    }
    if is_hit {
        brush.add(token.outline(0.0).fill(Colour::WHITE.faded(if token.is_round() { 0.25 } else { 0.12 })));
    }
}

fn troop(brush: &mut Brush, token: &Token) {
    let (&Token { unit, centre, half, .. }, inks) = (token, brush.inks);
    if unit.flies {
        brush.emblem(brush.theme.icon("wings", inks.team(unit.team)), centre, 2.0 * half + 1.0);
    }
    if unit.shield > 0 {
        brush.disc(centre, half + 0.15, inks.ink);
        brush.disc(centre, half + 0.11, inks.steel.lighter(0.5));
    }
    medallion(brush, token.look, unit.team, centre, half);
    if unit.charge > 0 {
        brush.arc(centre, half - 0.03, charge_steps(unit) as f32 / 20.0, inks.gold, 0.07);
    }
}

/// An emblem on a disc of its team's colour.
pub(super) fn medallion(brush: &mut Brush, look: Look, team: Team, centre: Spot, radius: f32) {
    let (colour, band) = (brush.inks.team(team), 0.07 + radius * 0.07);
    if let Some(rim) = look.rim {
        let points =
            (0..16).map(|point| centre + Spot::on_dial(point as f32 / 16.0) * (radius + [0.26, 0.06][point % 2]));
        brush.add(Shape::polygon(points).fill(rim));
    }
    brush.disc(centre, radius + 0.04, brush.inks.ink);
    brush.disc(centre, radius, colour);
    brush.disc(centre, radius - band, colour.darker(0.62));
    brush.emblem(look, centre, (radius - band) * 2.2);
}

/// Bars go over every body, so that a crowd cannot hide them. A whole troop has none.
pub(super) fn gauges(brush: &mut Brush, tokens: &[Token]) {
    let is_village = brush.stage.is_village;
    for token in tokens {
        let (unit, top) = (token.unit, token.bounds().at(0.5, 0.0));
        if !unit.knows("hp") {
            brush.label("?", top.shifted(0.0, -0.26), 0.52, brush.inks.text);
        } else if unit.kind == Kind::Tower && !is_village {
            // On the side that is away from the fight.
            let at = if unit.team == brush.stage.seat() {
                token.bounds().at(0.5, 1.0).shifted(0.0, 0.26)
            } else {
                top.shifted(0.0, -0.26)
            };
            bar(brush, unit, Rect::around(at, token.half * 1.9, 0.5));
            brush.label(unit.hp.to_string(), at, 0.52, brush.inks.text);
        } else if unit.hp < unit.max_hp {
            bar(brush, unit, Rect::around(top.shifted(0.0, -0.13), (token.half * 1.7).min(2.0), 0.13));
        }
    }
}

fn bar(brush: &mut Brush, unit: &UnitView, rect: Rect) {
    let (corner, whole) = (rect.size().y * 0.35, (unit.max_hp as f32).max(1.0));
    brush.slab(rect.grown(0.045), corner + 0.045, brush.inks.ink);
    let light = if rect.size().y < 0.3 { 0.3 } else { 0.0 };
    brush.slab(rect.left_part(unit.hp as f32 / whole), corner, brush.inks.team(unit.team).lighter(light));
    if unit.shield > 0 {
        let strip = Rect::sized(rect.min.shifted(0.0, -0.13), rect.size().x, 0.09);
        brush.slab(strip.left_part(unit.shield as f32 / whole), 0.04, brush.inks.steel.lighter(0.5));
    }
}
