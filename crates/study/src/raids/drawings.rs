//! Pictures of a village with a sweep's stars or a troop's routes over it.

use std::sync::Arc;

use crowntick_battle::prelude::*;
use crowntick_battle::raid::{Army, Raid, Village};
use crowntick_pictures::{Align, Moment, Panel, Picture, Rect, Shape, Spot, Stage, Theme};
use crowntick_report::{Poster, ink};

use super::{Attempt, FirstRoute};

/// A star with its point up.
pub(super) fn star(centre: Spot, radius: f32) -> Shape {
    Shape::polygon((0..10u8).map(|corner| {
        let (angle, reach) = (f32::from(corner) * std::f32::consts::TAU / 10.0, [1.0, 0.48][usize::from(corner % 2)]);
        centre + Spot::new(angle.sin(), -angle.cos()) * (radius * reach)
    }))
}

/// A whole village before any landing, to draw over. It shows the village's rim, and `margin` tiles beyond.
fn plan(engine: &Engine, theme: &Arc<Theme>, village: &Village, margin: f32) -> Result<Poster, Fault> {
    let battle = Battle::new(engine, &Raid::new(village.clone(), "small".parse::<Army>()?))?;
    let stage = Stage::new(theme.clone(), &battle.board(), Team::Blue, Panel::None);
    let (low, high) = village.bounds(engine)?;
    let (view, scene) = (stage.rect(low, high).grown(margin), stage.scene(&Moment::new(&battle.frame())));
    Ok(Poster { view, ..Poster::new(stage, scene) })
}

/// The village, with the stars and destruction of each attempt on its landing point.
pub fn draw_sweep(
    engine: &Engine,
    theme: &Arc<Theme>,
    village: &Village,
    army: &Army,
    attempts: &[Attempt],
) -> Result<Picture, Fault> {
    let mut plan = plan(engine, theme, village, 2.6)?;
    let around = 2.0 * (plan.view.size().x + plan.view.size().y) - 20.0;
    // Many badges shrink, so that none hides another.
    let size = (around / attempts.len() as f32 / 4.4).min(1.0);
    for attempt in attempts {
        let Some(at) = attempt.at.map(|at| plan.stage.spot(at)) else { continue };
        let edge = ink(theme, ["red", "fire", "sky", "heal"][attempt.score.stars.clamp(0, 3) as usize]);
        let badge = Shape::rect(Rect::around(at, 3.7 * size, 2.7 * size), 0.6 * size).fill(theme.background());
        plan.scene
            .shapes
            .push(badge.stroke(if attempt.refused.is_some() { ink(theme, "muted") } else { edge }, 0.3 * size));
        for (place, offset) in (0..).zip([-1.1, 0.0, 1.1]) {
            let colour = if place < attempt.score.stars { ink(theme, "gold") } else { ink(theme, "muted").faded(0.35) };
            plan.scene.shapes.push(star(at + Spot::new(offset, -0.5) * size, 0.56 * size).fill(colour));
        }
        let text = attempt.refused.map_or(format!("{}%", attempt.score.destruction), |_| "closed".to_owned());
        let label = Shape::text(text, at + Spot::new(0.0, 0.65) * size, 0.95 * size, Align::Centre);
        plan.scene.shapes.push(label.fill(ink(theme, "text")));
    }
    plan.captioned(format!("{}: stars by landing point", village.name), army.to_string()).shoot()
}

/// The village, with each route and a cross on each wall that one would break.
pub fn draw_routes(
    engine: &Engine,
    theme: &Arc<Theme>,
    village: &Village,
    troop: Name,
    routes: &[FirstRoute],
) -> Result<Picture, Fault> {
    let mut plan = plan(engine, theme, village, 1.2)?;
    let (Poster { stage, scene, .. }, dark) = (&mut plan, ink(theme, "ink"));
    let spots = |route: &FirstRoute| {
        let points = [route.from].into_iter().chain(route.tiles.iter().copied()).chain([route.to]);
        points.map(|point| stage.spot(point)).collect::<Vec<_>>()
    };
    let colour = |route: &FirstRoute| ink(theme, if route.walls.is_empty() { "white" } else { "gold" });
    scene.shapes.extend(routes.iter().map(|route| Shape::line(spots(route)).stroke(dark.faded(0.55), 0.24)));
    for route in routes {
        scene.shapes.push(Shape::line(spots(route)).stroke(colour(route), 0.12));
        scene.shapes.push(Shape::circle(stage.spot(route.from), 0.28).fill(colour(route)).stroke(dark, 0.14));
    }
    for wall in routes.iter().flat_map(|route| &route.walls).map(|&wall| stage.spot(wall)) {
        scene.shapes.push(Shape::rect(Rect::around(wall, 0.9, 0.9), 0.2).fill(ink(theme, "red")).stroke(dark, 0.14));
        for arm in [Spot::new(0.22, 0.22), Spot::new(0.22, -0.22)] {
            scene.shapes.push(Shape::line([wall - arm, wall + arm]).stroke(ink(theme, "white"), 0.13));
        }
    }
    let crossing = routes.iter().filter(|route| !route.walls.is_empty()).count();
    let note = match crossing {
        0 => format!("None of the {} breaks a wall", routes.len()),
        _ => format!("{crossing} of {}, in gold, break the walls that are crossed out", routes.len()),
    };
    plan.captioned(format!("{}: first routes of the {troop}", village.name), note).shoot()
}
