//! Areas, shots, and the traces that plays, blows and deaths leave for a moment.

use crowntick_core::frame::{AreaView, Frame, ShotView};
use crowntick_core::prelude::{BattleEvent, Delivery, Kind, Name, Point, Team};

use super::{Brush, Tokens, units};
use crate::stage::tiles;
use crate::{Colour, Rect, Shape, Spot};

/// How many ticks each trace takes to fade.
const BLAST: f32 = 8.0;
const BLOW: f32 = 3.0;
const DEATH: f32 = 7.0;
/// Nothing flies further than this in a tick, in tiles.
const LONGEST_STEP: f32 = 2.5;

pub(super) fn on_the_ground(brush: &mut Brush) {
    let recent: Vec<_> = brush.moment.recent().collect();
    for pair in recent.windows(2) {
        let [(before, _), (after, age)] = *pair else { continue };
        let has_ended =
            |area: &&AreaView| !after.areas.iter().any(|it| it.card == area.card && it.at.within(area.at, area.radius));
        for area in
            before.areas.iter().filter(|area| age < BLAST && !area.pending && !is_rolling(area)).filter(has_ended)
        {
            brush.faded(1.0 - age / BLAST, |brush| lasting(brush, area));
        }
    }
    for (frame, age) in recent.into_iter().filter(|&(_, age)| age < BLAST) {
        for event in &frame.events {
            if let BattleEvent::Burst { team, card, at, radius } = *event {
                brush.faded(1.0 - age / BLAST, |brush| circle(brush, team, card, at, radius, 0.55));
            }
        }
    }
    for area in brush.moment.frame.areas.iter().filter(|area| !is_rolling(area)) {
        let at = brush.stage.spot(area.at);
        if area.pending {
            brush.disc(at, tiles(area.radius), brush.theme.look(area.card).tint.faded(0.14));
            brush.dashed_ring(at, tiles(area.radius), brush.inks.team(area.team), 0.1);
        } else {
            lasting(brush, area);
        }
        brush.faded(0.6, |brush| brush.emblem(brush.theme.look(area.card), at, tiles(area.radius).min(1.8)));
    }
}

fn is_rolling(area: &AreaView) -> bool {
    area.half_sides != Point::ZERO
}

fn lasting(brush: &mut Brush, area: &AreaView) {
    circle(brush, area.team, area.card, area.at, area.radius, 0.3);
}

/// The outer edge of the rim is at the true radius.
fn circle(brush: &mut Brush, team: Team, card: Name, at: Point, radius: i32, opacity: f32) {
    let (at, radius, tint) = (brush.stage.spot(at), tiles(radius), brush.theme.look(card).tint);
    brush.disc(at, radius, tint.faded(opacity));
    brush.ring(at, (radius - 0.2).max(0.0), tint.lighter(0.3).faded(0.7), 0.2);
    brush.ring(at, (radius - 0.05).max(0.0), brush.inks.team(team), 0.1);
}

pub(super) fn in_the_air(brush: &mut Brush, tokens: &Tokens) {
    let moment = brush.moment;
    moment.frame.areas.iter().filter(|area| is_rolling(area)).for_each(|area| roller(brush, area));
    for (frame, age) in moment.recent() {
        frame.events.iter().for_each(|event| trace(brush, tokens, event, age));
    }
    // Sorted along the board's width, so that a shot looks only at those that are near enough to be it.
    let mut before: Vec<_> = departure(brush).into_iter().flat_map(|frame| &frame.shots).collect();
    before.sort_unstable_by_key(|shot| (shot.card.key(), shot.at.x));
    for flying in &moment.frame.shots {
        let place = |side: i32| {
            let bound = (flying.card.key(), flying.at.x.saturating_add(side * (LONGEST_STEP * 1000.0) as i32));
            before.partition_point(|shot| (shot.card.key(), shot.at.x) < bound)
        };
        shot(brush, flying, &before[place(-1)..place(1)]);
    }
}

/// Shots and areas have no ids, so one is taken to have come from the nearest of its sort in the frame before.
fn eased(brush: &Brush, now: Point, of_its_sort: impl Iterator<Item = Point>) -> Spot {
    let (nearest, now) = (of_its_sort.min_by_key(|&at| (at - now).length_squared()), brush.stage.spot(now));
    let before = nearest.map(|at| brush.stage.spot(at)).filter(|&spot| (spot - now).length() < LONGEST_STEP);
    before.map_or(now, |spot| spot.toward(now, brush.moment.progress))
}

/// The frame that things are on their way from, if they are.
fn departure<'a>(brush: &Brush<'a>) -> Option<&'a Frame> {
    brush.moment.previous().filter(|_| brush.moment.progress < 1.0)
}

fn roller(brush: &mut Brush, area: &AreaView) {
    let before = departure(brush).into_iter().flat_map(|frame| &frame.areas);
    let at = eased(brush, area.at, before.filter(|it| it.card == area.card).map(|it| it.at));
    let rect =
        Rect::around(at, 2.0 * tiles(area.half_sides.x), 2.0 * tiles(area.half_sides.y)).grown(tiles(area.radius));
    let tint = brush.theme.look(area.card).tint;
    brush.faded(if area.pending { 0.5 } else { 1.0 }, |brush| {
        brush.slab(rect.shifted(0.05, 0.2), 0.35, Colour::BLACK.faded(0.22));
        brush.slab(rect.grown(0.05), 0.35, brush.inks.ink);
        brush.slab(rect, 0.3, tint.darker(0.25));
        brush.slab(Rect::between(rect.at(0.02, 0.08), rect.at(0.98, 0.6)), 0.25, tint);
        for across in [0.2, 0.8] {
            brush.slab(Rect::around(rect.at(across, 0.5), 0.28, rect.size().y), 0.04, brush.inks.team(area.team));
        }
    });
}

fn shot(brush: &mut Brush, shot: &ShotView, before: &[&ShotView]) {
    let (look, aim) = (brush.theme.look(shot.card), brush.stage.spot(shot.aim));
    let left = |it: &ShotView| (it.aim - it.at).length_squared();
    let kin = before.iter().filter(|it| it.team == shot.team && left(it) > left(shot));
    let at = eased(brush, shot.at, kin.map(|it| it.at));
    let (heading, team, is_thrown) = ((aim - at).unit(), brush.inks.team(shot.team), brush.theme.is_thrown(shot.card));
    let (radius, tail) = if is_thrown { (0.5, 2.2) } else { (0.15, 0.85) };
    let side = heading.across() * radius;
    brush.add(Shape::polygon([at + side, at - side, at - heading * tail]).fill(look.tint.lighter(0.5).faded(0.65)));
    if is_thrown {
        brush.dashed_ring(aim, 0.5, team, 0.1);
        units::medallion(brush, look, shot.team, at, 0.62);
    } else {
        brush.disc(at, radius + 0.04, team.darker(0.35));
        brush.disc(at, radius - 0.03, look.tint.lighter(0.25));
    }
}

fn trace(brush: &mut Brush, tokens: &Tokens, event: &BattleEvent, age: f32) {
    let token = |id| tokens.find(id);
    match *event {
        BattleEvent::Played { team, at, .. } if age < BLAST => {
            let colour = brush.inks.team(team).lighter(0.5).faded(1.0 - age / BLAST);
            brush.ring(brush.stage.spot(at), 0.7 + age * 0.12, colour, 0.1);
        }
        BattleEvent::Pressed { unit, .. } if age < BLAST => {
            if let Some(token) = token(unit) {
                brush.add(token.outline(0.2 + age * 0.12).stroke(brush.inks.gold.faded(1.0 - age / BLAST), 0.16));
            }
        }
        BattleEvent::Died { team, kind, at, .. } if age < DEATH => {
            let size = if kind == Kind::Tower { 3.0 } else { 1.0 };
            let (at, share) = (brush.stage.spot(at), age / DEATH);
            for puff in 0..6 {
                let centre = at + Spot::on_dial(puff as f32 / 6.0 + 0.04) * (size * (0.25 + 0.5 * share));
                brush.disc(
                    centre,
                    size * 0.2 * (1.0 - share),
                    brush.inks.team(team).lighter(0.35 + 0.5 * (puff % 2) as f32),
                );
            }
        }
        BattleEvent::Hit { source, delivery: Delivery::Melee, victim, .. } if age < BLOW => {
            if let Some((from, to)) = source.unit.and_then(token).zip(token(victim)) {
                let (along, colour) = ((to.centre - from.centre).unit(), from.look.tint.lighter(0.4));
                let ends = [from.centre + along * (from.half * 0.8), to.centre - along * (to.half * 0.6)];
                brush.add(Shape::line(ends).stroke(colour.faded(1.0 - age / BLOW), 0.16));
            }
        }
        BattleEvent::Healed { unit, .. } if age < DEATH => {
            if let Some(token) = token(unit) {
                let at = token.bounds().at(0.85, 0.2).shifted(0.0, -0.06 * age);
                brush.faded(2.0 - 2.0 * age / DEATH, |brush| brush.label("+", at, 0.7, brush.inks.heal));
            }
        }
        _ => {}
    }
}
