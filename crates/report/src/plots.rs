//! The page's plots, as SVG.

use std::collections::BTreeMap;

use crowntick_core::notation::clock;
use crowntick_files::printable;
use crowntick_pictures::Colour;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Estimate;

const INK: RGBColor = RGBColor(86, 96, 119);
const GRID: RGBColor = RGBColor(232, 236, 244);
const ACCENT: RGBColor = RGBColor(47, 111, 224);

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

fn svg(size: (u32, u32), draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
    draw(&area).and_then(|()| area.present()).expect("writing to a string cannot fail");
    drop(area);
    text
}

fn lettering() -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK)
}

fn minute_label(minutes: f64) -> String {
    clock((minutes * 1200.0).round() as u32)
}

/// How many games ended at each time. The keys count bars of `bar_ticks`.
pub fn lengths(bars: &BTreeMap<u32, u64>, bar_ticks: u32) -> String {
    let (last, most) = (bars.keys().max().map_or(0, |&bar| bar), bars.values().max().map_or(1, |&games| games));
    let minutes = |bar: f64| bar * f64::from(bar_ticks) / 1200.0;
    svg((1080, 220), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(10)
            .margin_right(24)
            .x_label_area_size(26)
            .y_label_area_size(64)
            .build_cartesian_2d(0.0..minutes(f64::from(last + 1)), 0..most + most / 10 + 1)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .label_style(lettering())
            .x_label_formatter(&|minutes| minute_label(*minutes))
            .y_labels(5)
            .y_desc("Games")
            .draw()?;
        let bar = |(&bar, &games): (&u32, &u64)| {
            let [left, right] = [0.06, 0.94].map(|edge| minutes(f64::from(bar) + edge));
            Rectangle::new([(left, 0), (right, games)], ACCENT.mix(0.8).filled())
        };
        chart.draw_series(bars.iter().map(bar)).map(drop)
    })
}

/// Estimates with their intervals. Values that are all numbers lie to scale, and any others side by side.
pub fn curve([across, up]: &[String; 2], points: &[(String, Estimate)]) -> String {
    let numbers: Option<Vec<f64>> = points.iter().map(|(value, _)| Some(value.parse::<i32>().ok()?.into())).collect();
    let xs = numbers.clone().unwrap_or_else(|| (0..points.len()).map(|index| index as f64).collect());
    let mut dots: Vec<_> = xs.iter().copied().zip(points.iter().map(|(_, estimate)| *estimate)).collect();
    dots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let label = |x: &f64| match points.get(x.round() as usize) {
        _ if (x - x.round()).abs() > 1e-6 => String::new(),
        _ if numbers.is_some() => format!("{x:.0}"),
        point => point
            .filter(|_| *x > -0.5)
            .map(|(value, _)| printable(value).chars().take(16).collect())
            .unwrap_or_default(),
    };
    svg((520, 320), |area| {
        let mut chart =
            ChartBuilder::on(area).margin(10).x_label_area_size(46).y_label_area_size(70).build_cartesian_2d(
                padded(xs.iter().copied()),
                padded(dots.iter().flat_map(|(_, it)| [it.low, it.high])),
            )?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .label_style(lettering())
            .x_labels(8)
            .y_labels(7)
            .x_label_formatter(&label)
            .y_label_formatter(&|y| format!("{}", (y * 10.0).round() / 10.0 + 0.0))
            .x_desc(printable(across))
            .y_desc(up)
            .draw()?;
        if numbers.is_some() {
            chart.draw_series(LineSeries::new(dots.iter().map(|(x, it)| (*x, it.value)), ACCENT.stroke_width(2)))?;
        }
        let whisker =
            |&(x, it): &(f64, Estimate)| ErrorBar::new_vertical(x, it.low, it.value, it.high, ACCENT.filled(), 9);
        chart.draw_series(dots.iter().map(whisker)).map(drop)
    })
}

/// A chance in percent at each tick, shaded by who is ahead, with a label at some of those ticks.
pub fn chance(label: &str, points: &[(u32, f64)], marks: &[(u32, String)], [ours, theirs]: [Colour; 2]) -> String {
    let minutes = |tick: u32| f64::from(tick) / 1200.0;
    let line = || points.iter().map(|&(tick, chance)| (minutes(tick), chance));
    let span = line().next().map_or(0.0, |first| first.0)..line().next_back().map_or(1.0, |last| last.0 + 0.01);
    svg((1080, 300), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .margin_right(24)
            .x_label_area_size(46)
            .y_label_area_size(64)
            .build_cartesian_2d(span, 0.0..100.0)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .label_style(lettering())
            .x_label_formatter(&|minutes| minute_label(*minutes))
            .y_label_formatter(&|chance| format!("{chance:.0}%"))
            .x_desc("Time since the start")
            .y_desc(label)
            .draw()?;
        for (Colour([red, green, blue, _]), half) in [(ours, f64::max as fn(_, _) -> _), (theirs, f64::min)] {
            let ahead = line().map(|(time, chance)| (time, half(chance, 50.0)));
            chart.draw_series(AreaSeries::new(ahead, 50.0, RGBColor(red, green, blue).mix(0.35)))?;
        }
        chart.draw_series(LineSeries::new(line(), INK.stroke_width(2)))?;
        let mark = |(tick, text): &(u32, String)| {
            let at = line().find(|point| point.0 >= minutes(*tick)).or(line().next_back())?;
            let style = lettering().color(&WHITE).pos(Pos::new(HPos::Center, VPos::Center));
            Some(
                EmptyElement::at(at)
                    + Circle::new((0, 0), 11, INK.filled())
                    + Text::new(printable(text), (0, 1), style),
            )
        };
        chart.draw_series(marks.iter().filter_map(mark)).map(drop)
    })
}

/// The span of some figures, with a margin.
fn padded(figures: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
    let (low, high) = figures.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let margin = ((high - low) * 0.08).max(0.4);
    low - margin..high + margin
}
