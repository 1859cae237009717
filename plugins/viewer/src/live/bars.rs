//! The bars above and below a run: what is watched, and how fresh it is.

use std::time::Duration;

use bevy_egui::egui::{Align, Color32, FontId, Label, Layout, RichText, Sense, Ui, vec2};
use crowntick_core::prelude::World;
use crowntick_probe::{Control, Feed, Link, span};
use crowntick_scene::Overlay;

use super::Screen;
use crate::look;
use crate::panels::{header, transport};

/// A run that has sent nothing new for this long is quiet.
const QUIET: Duration = Duration::from_secs(2);

/// The state of the stream in a word, with its colour.
pub(super) fn condition(feed: &Feed) -> (&'static str, Color32) {
    let mut ages = feed.pictures.back().map(|it| it.age).into_iter().chain(feed.curves.iter().map(|(_, age)| *age));
    match feed.link {
        Link::Waiting => ("Waiting", look::DIM),
        Link::Open if ages.any(|age| age.get() < QUIET) => ("Live", look::NEW),
        Link::Open => ("Quiet", look::GOLD),
        Link::Ended => ("Ended", look::DIM),
        Link::Lost => ("Lost", look::ALARM),
        Link::Refused(_) => ("Refused", look::ALARM),
    }
}

pub(super) fn header(ui: &mut Ui, screen: &mut Screen, world: &mut World) {
    let buttons = |ui: &mut Ui| {
        let flip = header::button(ui, false, "Flip", Control::Flip);
        ui.add_space(14.0);
        // A picture does not tell where a card may go.
        flip.or(header::overlays(ui, screen.options.overlays, |overlay| overlay != Overlay::NoDeploy))
    };
    if let Some(control) = header::bar(ui, &screen.feed.title, buttons) {
        screen.obey(control, world);
    }
}

pub(super) fn status(ui: &mut Ui, screen: &mut Screen, world: &mut World) {
    ui.horizontal(|ui| {
        ui.set_height(34.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        if let Some(control) = transport::buttons(ui, screen.paused.is_none()) {
            screen.obey(control, world);
        }
        ui.add_space(14.0);
        let (word, colour) = condition(&screen.feed);
        let (lamp, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
        ui.painter().circle_filled(lamp.center(), 5.0, colour);
        ui.label(RichText::new(word).font(look::bold(15.0)).color(colour));
        ui.add_space(6.0);
        ui.label(RichText::new(&screen.options.address).font(look::code()).color(look::DIM));
        ui.add_space(14.0);
        if let Some(age) = screen.pictures().next().map(|picture| picture.age.get()) {
            let colour = if age < QUIET { look::TEXT } else { look::GOLD };
            ui.label(RichText::new(format!("The picture is {} old", span(age))).color(colour));
        }
        if let Some(paused) = &screen.paused {
            let place = format!(" Paused at {} of the last {}", paused.index + 1, paused.pictures.len());
            ui.label(RichText::new(place).color(look::DIM));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| counts(ui, &screen.feed));
    });
}

fn counts(ui: &mut Ui, feed: &Feed) {
    let count = |text: String, colour| RichText::new(text).font(FontId::monospace(12.0)).color(colour);
    ui.label(count(format!("{} dropped", feed.dropped), if feed.dropped > 0 { look::ALARM } else { look::DIM }));
    ui.add_space(14.0);
    ui.label(count(format!("{} picture{}", feed.received, if feed.received == 1 { "" } else { "s" }), look::DIM));
    ui.add_space(14.0);
    let trouble = match (&feed.link, &feed.complaint) {
        (Link::Refused(reason), _) => reason.clone(),
        (_, Some(complaint)) => format!("Last dropped: {complaint}"),
        _ => return,
    };
    ui.add(Label::new(RichText::new(trouble).size(12.0).color(look::OLD)).truncate());
}
