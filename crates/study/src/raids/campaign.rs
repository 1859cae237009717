//! Each army against each village, and the chart of it.

use std::sync::Arc;

use crowntick_battle::prelude::*;
use crowntick_battle::raid::{Army, Raid, Village};
use crowntick_pictures::{Align, Camera, Picture, Rect, Shape, Spot, Stage, Theme};
use crowntick_report::ink;

use super::drawings::star;
use super::{Attempt, sweep};
use crate::Runner;

const COLOURS: [&str; 6] = ["goblin", "fire", "spark", "pink", "violet", "bone"];

/// How some armies fare against some villages, from all round each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    /// The villages' names.
    pub villages: Vec<String>,
    /// The armies' names.
    pub armies: Vec<String>,
    /// For each village, each army's raids.
    pub sweeps: Vec<Vec<Sweep>>,
}

/// One army's raids on one village. Its figures leave out the points that were closed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep(pub Vec<Attempt>);

impl Sweep {
    #[doc(hidden)]
    pub fn new(attempts: Vec<Attempt>) -> Self {
        Self(attempts)
    }

    /// The raids that were played.
    pub fn played(&self) -> impl Iterator<Item = &Attempt> {
        self.0.iter().filter(|attempt| attempt.refused.is_none())
    }

    /// The mean of the stars.
    pub fn mean_stars(&self) -> f64 {
        self.mean(|attempt| attempt.score.stars)
    }

    /// The mean of the destruction, in percent.
    pub fn mean_destruction(&self) -> f64 {
        self.mean(|attempt| attempt.score.destruction)
    }

    /// The fewest and the most stars.
    pub fn span(&self) -> (i32, i32) {
        let stars = || self.played().map(|attempt| attempt.score.stars);
        (stars().min().unwrap_or(0), stars().max().unwrap_or(0))
    }

    fn mean(&self, figure: fn(&Attempt) -> i32) -> f64 {
        self.played().map(|attempt| f64::from(figure(attempt))).fold(0.0, |sum, it| sum + it)
            / self.played().count().max(1) as f64
    }
}

impl Campaign {
    /// Lands each army on `points` points of each village's rim.
    pub fn play(
        engine: &Engine,
        runner: &Runner,
        villages: &[Village],
        armies: &[Army],
        points: u32,
    ) -> Result<Self, Fault> {
        let rims = villages.iter().map(|village| village.rim(engine, points)).collect::<Result<Vec<_>, _>>()?;
        let (points, per_village) = (points as usize, points as usize * armies.len());
        let mut attempts = sweep(engine, runner, villages.len() * per_village, |number| {
            let (village, army) = (number / per_village, number % per_village / points);
            Raid::new(villages[village].clone(), armies[army].clone()).landing_at(rims[village][number % points])
        })?
        .into_iter();
        let mut row = || armies.iter().map(|_| Sweep(attempts.by_ref().take(points).collect())).collect();
        Ok(Self {
            villages: villages.iter().map(|village| village.name.clone()).collect(),
            armies: armies.iter().map(Army::title).collect(),
            sweeps: villages.iter().map(|_| row()).collect(),
        })
    }

    /// A line of mean stars for each army, with a bar from its worst landing to its best.
    pub fn chart(&self, theme: &Arc<Theme>) -> Result<Picture, Fault> {
        let stage = Stage::blank(theme.clone(), Spot::new(60.0, 30.0));
        let (mut scene, plot) = (stage.bare(), Rect::sized(Spot::new(6.0, 7.0), 52.0, 17.5));
        let (shapes, column) = (&mut scene.shapes, plot.size().x / self.villages.len().max(1) as f32);
        let spot = |village: usize, stars: f32| {
            plot.min + Spot::new(column * (village as f32 + 0.5), plot.size().y * (1.0 - stars / 3.0))
        };
        let label = |text: &str, at, size: f32, room: f32, align, colour| {
            Shape::text(text, at, size.min(room / theme.text_width(text, 1.0).max(0.1)), align).fill(ink(theme, colour))
        };
        shapes.push(label("Stars over the campaign", Spot::new(2.0, 2.2), 1.7, 56.0, Align::Left, "text"));
        let note = "The mean over all landing points, with a bar from the worst to the best";
        shapes.push(label(note, Spot::new(2.0, 4.3), 0.95, 56.0, Align::Left, "muted"));
        for stars in 0..=3u8 {
            let left = Spot::new(plot.min.x, spot(0, stars.into()).y);
            shapes
                .push(Shape::line([left, Spot::new(plot.max.x, left.y)]).stroke(ink(theme, "muted").faded(0.3), 0.06));
            shapes.extend((0..3).map(|place| {
                let colour = if place < stars { ink(theme, "gold") } else { ink(theme, "muted").faded(0.3) };
                star(left + Spot::new(1.1 * f32::from(place) - 3.4, 0.0), 0.55).fill(colour)
            }));
        }
        for (village, name) in self.villages.iter().enumerate() {
            let (first, rest) = name.split_once(' ').unwrap_or((name, ""));
            for (text, depth, colour) in
                [(&*(village + 1).to_string(), 1.6, "text"), (first, 2.9, "muted"), (rest, 3.9, "muted")]
            {
                shapes.push(label(
                    text,
                    spot(village, 0.0) + Spot::new(0.0, depth),
                    0.8,
                    column * 0.95,
                    Align::Centre,
                    colour,
                ));
            }
        }
        let (count, room) = (self.armies.len() as f32, (30.0 / self.armies.len() as f32).min(6.5));
        for ((army, name), colour) in self.armies.iter().enumerate().zip(COLOURS.into_iter().cycle()) {
            // Side by side, so that armies with equal stars all show.
            let aside = Spot::new((army as f32 - (count - 1.0) / 2.0) * (column * 0.6 / count).min(0.7), 0.0);
            let sweeps = || self.sweeps.iter().map(|row| &row[army]).enumerate();
            let means = || sweeps().map(|(village, sweep)| spot(village, sweep.mean_stars() as f32) + aside);
            let paint = ink(theme, colour);
            shapes.extend(sweeps().map(|(village, sweep)| {
                let (worst, best) = sweep.span();
                Shape::line([worst, best].map(|stars| spot(village, stars as f32) + aside))
                    .stroke(paint.faded(0.25), 0.4)
            }));
            shapes.push(Shape::line(means()).stroke(paint, 0.2));
            shapes.extend(means().map(|at| Shape::circle(at, 0.34).fill(paint).stroke(theme.background(), 0.2)));
            let key = Spot::new(59.0 - (count - army as f32) * room, 2.2);
            shapes.push(Shape::circle(key, 0.4).fill(paint));
            shapes.push(label(name, key + Spot::new(0.8, 0.0), 1.1, room - 1.6, Align::Left, "text"));
        }
        Ok(Camera::new(&stage, 20.0)?.shoot(&scene))
    }
}
