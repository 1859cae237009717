//! The heat map of a sweep over tiles: as a picture of the arena, and as text.

use std::fmt;

use crowntick_battle::mods::Changes;
use crowntick_battle::prelude::*;
use crowntick_core::notation::{decimal, exact_clock};
use crowntick_pictures::{Align, Colour, Moment, Panel, Rect, Shape, Spot, Stage};
use crowntick_report::{Poster, ink};
use crowntick_royale::TileMask;

use crate::Summary;
use crate::settings::{Question, TileSweep};

/// From the worst to the best. Lightness rises all the way, so that it reads without colour vision.
const RAMP: [[u8; 3]; 5] = [[46, 16, 84], [124, 34, 116], [205, 66, 84], [248, 146, 38], [250, 244, 130]];
/// The steps of the scale under the arena, and the room that it takes, in tiles.
const KEY_STEPS: u8 = 48;
const KEY_HEIGHT: f32 = 3.0;

pub(crate) struct Heat<'a> {
    sweep: &'a TileSweep,
    /// Each tile with its place from the worst, at 0, to the best, at 1. The best come first.
    tiles: Vec<(Point, f64)>,
    /// The figures of the worst tile and of the best.
    ends: [f64; 2],
    side: &'a str,
    changes: &'a Changes,
}

impl Summary {
    pub(crate) fn heat(&self) -> Option<Heat<'_>> {
        let Question::Tiles(sweep) = &self.settings.question else { return None };
        let ranking = self.ranking(sweep.measure);
        let figure = |&tile: &usize| self.parts[tile].measured(sweep.measure);
        let ends @ [worst, best] = [figure(ranking.last()?), figure(ranking.first()?)];
        let place = |tile| if best == worst { 1.0 } else { (figure(tile) - worst) / (best - worst) };
        let tiles = ranking.iter().map(|tile| (sweep.tiles[*tile], place(tile))).collect();
        Some(Heat { sweep, tiles, ends, side: &self.settings.entrants[0].name, changes: &self.settings.changes })
    }

    /// For a sweep over tiles: the arena as a PNG, with each tile coloured by its result.
    pub fn heat_map(&self) -> Result<Vec<u8>, Fault> {
        let heat =
            self.heat().ok_or_else(|| Fault::new("there is no heat map: it takes the games of a sweep over tiles"))?;
        Ok(heat.poster().shoot()?.to_png())
    }
}

fn colour(place: f64) -> Colour {
    let along = place.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let low = (along as usize).min(RAMP.len() - 2);
    let channel = |it: usize| {
        let [from, to] = [RAMP[low][it], RAMP[low + 1][it]].map(f64::from);
        (from + (to - from) * (along - low as f64)) as u8
    };
    Colour::rgb(channel(0), channel(1), channel(2))
}

impl Heat<'_> {
    pub fn poster(&self) -> Poster {
        let TileSweep { card, measure, board, frame, .. } = self.sweep;
        let stage = Stage::new(crowntick_pictures::theme(), board, Team::Blue, Panel::None);
        let mut scene = stage.scene(&Moment::new(frame));
        let square = |&(at, place): &(Point, f64)| {
            Shape::rect(Rect::around(stage.spot(at), 0.94, 0.94), 0.08).fill(colour(place))
        };
        scene.shapes.splice(0..0, self.tiles.iter().map(square));
        stage.mark_axes(&mut scene);
        scene.shapes.extend(self.scale(&stage));

        let mods =
            if self.changes.is_empty() { String::new() } else { format!(". Modded: {:.64}", self.changes.options()) };
        let title = format!("Where should {}'s {card} go at {}?", self.side, exact_clock(frame.tick));
        let mut poster = Poster::new(stage, scene).captioned(title, format!("{}{mods}", measure.label()));
        (poster.view.max.y, poster.pixels) = (poster.view.max.y + KEY_HEIGHT, 1100.0);
        poster
    }

    /// What the axes count, and the colours from the worst figure to the best.
    fn scale(&self, stage: &Stage) -> Vec<Shape> {
        let (field, top) = (stage.field(), stage.size().y);
        let step = field.size().x / f32::from(KEY_STEPS);
        let shades = (0..KEY_STEPS).map(|index| {
            let corner = Spot::new(field.min.x + step * f32::from(index), top + 1.0);
            Shape::rect(Rect::sized(corner, step * 1.1, 0.7), 0.0)
                .fill(colour(f64::from(index) / f64::from(KEY_STEPS - 1)))
        });
        let [worst, best] = self.ends;
        let labels = [
            ("x across and y up, in tiles".to_owned(), field.centre().x, 0.3, Align::Centre, "muted"),
            (format!("worst {worst:.0}"), field.min.x, 2.3, Align::Left, "text"),
            (format!("{:.0}", (worst + best) / 2.0), field.centre().x, 2.3, Align::Centre, "text"),
            (format!("best {best:.0}"), field.max.x, 2.3, Align::Right, "text"),
        ];
        let labels = labels.map(|(text, x, y, align, colour)| {
            Shape::text(text, Spot::new(x, top + y), 0.56, align).fill(ink(stage.theme(), colour))
        });
        shades.chain(labels).collect()
    }
}

/// The rows that have a tile, with Blue at the bottom. A building with an even side stands on the corners of tiles.
impl fmt::Display for Heat<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (columns, mut rows) = (0..TileMask::COLUMNS as i32, Vec::from_iter(self.tiles.iter().map(|(at, _)| at.y)));
        rows.sort_by_key(|y| -y);
        rows.dedup();
        for y in rows {
            let digit = |column| match self.tiles.iter().find(|(at, _)| (at.x / 1000, at.y) == (column, y)) {
                Some((_, place)) => format!("{:3}", (9.0 * place.abs()).round()),
                None => "  .".to_owned(),
            };
            writeln!(formatter, "y {:>4}{}", decimal(y), String::from_iter(columns.clone().map(digit)))?;
        }
        writeln!(formatter, "x from{}", String::from_iter(columns.map(|column| format!("{column:3}"))))?;
        writeln!(formatter, "0 is the worst, at {:.0}, and 9 the best, at {:.0}.", self.ends[0], self.ends[1])
    }
}
