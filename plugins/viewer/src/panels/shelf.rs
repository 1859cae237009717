//! The sandbox's list of every card and unit, with the side and the level to place them at.

use bevy_egui::egui::{Align2, Button, Key, Rect, RichText, ScrollArea, Sense, Slider, TextEdit, Ui, vec2};
use crowntick_core::prelude::Team;
use crowntick_sandbox::Item;

use crate::desk::View;
use crate::workshop::Workshop;
use crate::{icons, look};

const ROW: f32 = 28.0;

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let theme = view.desk.theme.clone();
    let Some(workshop) = view.desk.sandbox() else { return };
    side_and_level(ui, workshop);
    ui.add_space(4.0);
    let mut chosen = search(ui, workshop).map(|item| (item, false));
    let (found, picked) = (&workshop.found.1, workshop.picked);
    if found.is_empty() {
        look::hint(ui, format!("No {} has such a name.", if workshop.shows_cards { "card" } else { "unit" }));
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().id_salt("shelf").auto_shrink(false).show_rows(ui, ROW, found.len(), |ui, rows| {
        for &item in &found[rows] {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK | Sense::DRAG);
            look::Buttons::note(ui, item.name.as_str(), rect);
            let (painter, is_picked) = (ui.painter(), picked == Some(item));
            if is_picked || response.hovered() {
                painter.rect_filled(rect, 5.0, if is_picked { look::DARK_GOLD } else { look::RAISED });
            }
            icons::paint(ui, &theme, item.name, Rect::from_min_size(rect.min + vec2(2.0, 2.0), vec2(24.0, 24.0)));
            let (colour, font) = (if is_picked { look::GOLD } else { look::TEXT }, look::bold(13.0));
            let name = painter.with_clip_rect(rect.with_max_x(rect.right() - 24.0).intersect(ui.clip_rect()));
            name.text(rect.left_center() + vec2(33.0, 0.0), Align2::LEFT_CENTER, item.name, font, colour);
            item.cost.into_iter().for_each(|cost| look::cost(ui, rect.right_center() - vec2(13.0, 0.0), cost));
            if response.clicked() || response.drag_started() {
                chosen = Some((item, response.drag_started()));
            }
        }
    });
    match chosen {
        Some((item, false)) if picked == Some(item) && !ui.input(|input| input.key_pressed(Key::Enter)) => {
            view.let_go()
        }
        Some((item, is_dragged)) => {
            view.take_from_shelf(item);
            view.desk.is_carrying = is_dragged;
        }
        None => {}
    }
}

fn side_and_level(ui: &mut Ui, workshop: &mut Workshop) {
    look::title(ui, "Place for");
    ui.horizontal(|ui| {
        let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 26.0);
        for team in Team::BOTH {
            let (ink, fill) =
                if workshop.team == team { (look::WELL, look::team(team)) } else { (look::team(team), look::RAISED) };
            let text = RichText::new(team.to_string()).font(look::bold(14.0)).color(ink);
            let response = ui.add_sized(size, Button::new(text).fill(fill)).on_hover_text("X changes the side");
            look::Buttons::note(ui, &team.to_string(), response.rect);
            if response.clicked() {
                workshop.team = team;
            }
        }
    });
    ui.horizontal(|ui| {
        ui.label(RichText::new("Level").color(look::DIM));
        ui.spacing_mut().slider_width = ui.available_width() - 48.0;
        let slider = ui.add(Slider::new(&mut workshop.level, 1..=workshop.top_level));
        look::Buttons::note(ui, "Level", slider.rect);
    });
}

/// The box to search in. Gives the first that it has found, when Enter is pressed.
fn search(ui: &mut Ui, workshop: &mut Workshop) -> Option<Item> {
    ui.horizontal(|ui| {
        for (name, about, is_cards) in [
            ("Cards", "A card is played by the next tick, as in a match, at no cost", true),
            ("Units", "A unit stands there at once, alone and deployed", false),
        ] {
            if look::chip(ui, workshop.shows_cards == is_cards, name).on_hover_text(about).clicked() {
                workshop.shows_cards = is_cards;
            }
        }
    });
    let entry = TextEdit::singleline(&mut workshop.search).char_limit(40).margin(vec2(6.0, 4.0));
    let entry = ui.add(entry.hint_text("Search ( / )").desired_width(f32::INFINITY));
    if std::mem::take(&mut workshop.wants_search_focus) {
        workshop.search.clear();
        entry.request_focus();
    }
    let wanted = Some((workshop.search.clone(), workshop.shows_cards));
    if workshop.found.0 != wanted {
        workshop.found = (wanted, workshop.shelf.search(&workshop.search, workshop.shows_cards));
    }
    workshop.found.1.first().copied().filter(|_| entry.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
}
