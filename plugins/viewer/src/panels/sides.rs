//! The sandbox's settings of each side: who plays it, its elixir, its towers and its deck.

use bevy_egui::egui::{Align, ComboBox, DragValue, Key, Layout, RichText, Slider, TextEdit, Ui, vec2};
use crowntick_battle::Site;
use crowntick_battle::prelude::*;
use crowntick_sandbox::Change;

use crate::desk::View;
use crate::look;

const AT_THE_START: &str = "This can change only in the first frame. Home goes there.";

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let Some(workshop) = view.desk.sandbox() else { return };
    let (mut are_idle, is_start) = {
        let settings = workshop.sandbox.settings();
        (settings.idle_towers, settings.start == view.debugger.tick())
    };
    let mut changes = Vec::new();
    for team in [view.desk.bottom.enemy(), view.desk.bottom] {
        ui.push_id(team, |ui| {
            changes.extend(player(ui, view, team));
            changes.extend(elixir(ui, view, team));
            changes.extend(towers(ui, view, team));
            let at_the_start =
                ui.add_enabled_ui(is_start, |ui| sort_of_towers(ui, view, team).or(deck(ui, view, team)));
            at_the_start.response.on_disabled_hover_text(AT_THE_START);
            changes.extend(at_the_start.inner);
        });
        ui.add_space(6.0);
    }
    let idle = bevy_egui::egui::Checkbox::new(&mut are_idle, "The towers hold their fire and take no harm");
    if ui.add_enabled(is_start, idle).on_disabled_hover_text(AT_THE_START).changed() {
        changes.push(Change::IdleTowers(are_idle));
    }
    changes.into_iter().for_each(|change| _ = view.change(change));
}

/// A heading, and beside it its widgets.
fn row<T>(ui: &mut Ui, heading: &str, widgets: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(48.0, 20.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(48.0);
            ui.label(RichText::new(heading).color(look::DIM));
        });
        widgets(ui)
    });
    row.inner
}

/// A list to choose from, which gives a choice that is not the current one.
fn choice<T: Copy>(ui: &mut Ui, id: &str, current: &str, options: impl IntoIterator<Item = (String, T)>) -> Option<T> {
    let list = ComboBox::from_id_salt(id).selected_text(current).show_ui(ui, |ui| {
        options.into_iter().fold(None, |chosen, (name, value)| {
            let response = ui.selectable_label(name == current, &name);
            look::Buttons::note(ui, &name, response.rect);
            chosen.or((response.clicked() && name != current).then_some(value))
        })
    });
    look::Buttons::note(ui, id, list.response.rect);
    list.inner.flatten()
}

fn player(ui: &mut Ui, view: &mut View, team: Team) -> Option<Change> {
    let (bot, tick) = (view.bots()[team.index()], view.debugger.tick());
    let is_seated = view.debugger.is_seated(team);
    let sandbox = &view.desk.sandbox()?.sandbox;
    let has_list = sandbox.settings().plays.iter().any(|play| play.team == team && play.tick >= tick);
    let current = match bot {
        Some(bot) => bot.as_str(),
        None if is_seated => "you",
        None if has_list => "its listed plays",
        None => "nobody",
    };
    let bots = sandbox.engine().bot_names().filter(|&bot| bot != "idle").map(|bot| (bot.to_string(), Some(bot)));
    let options = [("nobody".to_owned(), None)].into_iter().chain(bots);
    let heading = ui.horizontal(|ui| {
        ui.label(RichText::new(team.to_string()).font(look::bold(16.0)).color(look::team(team)));
        ui.label(RichText::new("is played from here by").color(look::DIM));
        choice(ui, &format!("{team} player"), current, options)
    });
    heading.inner.map(|bot| Change::Bot(team, bot))
}

fn elixir(ui: &mut Ui, view: &mut View, team: Team) -> Option<Change> {
    let held = view.debugger.frame().elixir[team.index()] / 1000;
    let cap = view.desk.sandbox()?.sandbox.elixir_cap();
    let set = row(ui, "Elixir", |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 50.0;
        look::number(ui, &format!("{team} elixir"), held, |ui, held| {
            ui.add(Slider::new(held, 0..=cap).update_while_editing(false))
        })
    });
    set.map(|elixir| Change::Elixir(team, elixir))
}

fn towers(ui: &mut Ui, view: &mut View, team: Team) -> Option<Change> {
    let towers = crowntick_sandbox::towers(view.world, team);
    // As they stand on the screen.
    let mut sites = [(Site::Left, "left"), (Site::King, "king"), (Site::Right, "right")];
    if view.desk.bottom == Team::Red {
        (sites[0].0, sites[2].0) = (Site::Right, Site::Left);
    }
    row(ui, "Towers", |ui| {
        sites.into_iter().fold(None, |change, (site, name)| {
            let ((hitpoints, whole), least) = (towers[site as usize], i32::from(site == Site::King));
            ui.label(RichText::new(name).size(12.0).color(look::DIM));
            let set = look::number(ui, &format!("{team} {name}"), hitpoints, |ui, hitpoints| {
                let value = DragValue::new(hitpoints).range(least..=whole).speed(20).update_while_editing(false);
                ui.add_sized(vec2(54.0, 20.0), value)
                    .on_hover_text("Drag or type its hitpoints. A princess falls at 0.")
            });
            change.or(set.map(|hitpoints| Change::Tower(team, site, hitpoints)))
        })
    })
}

fn sort_of_towers(ui: &mut Ui, view: &mut View, team: Team) -> Option<Change> {
    let workshop = view.desk.sandbox()?;
    let (side, top) = (workshop.sandbox.settings().side(team), i32::from(workshop.top_level));
    let troops = workshop.sandbox.engine().tower_troops().map(|troop| (troop.to_string(), troop));
    row(ui, "", |ui| {
        ui.label(RichText::new("level").size(12.0).color(look::DIM));
        let level =
            look::number(ui, &format!("{team} level"), side.tower_level.unwrap_or(side.level).into(), |ui, it| {
                ui.add(DragValue::new(it).range(1..=top).speed(0.1).update_while_editing(false))
            });
        let troop =
            choice(ui, &format!("{team} troop"), side.tower_troop.map_or("Tower Princess", Name::as_str), troops);
        level.map(|level| Change::TowerLevel(team, level as u8)).or(troop.map(|troop| Change::TowerTroop(team, troop)))
    })
}

fn deck(ui: &mut Ui, view: &mut View, team: Team) -> Option<Change> {
    let workshop = view.desk.sandbox()?;
    let (text, current) = (&mut workshop.decks[team.index()], workshop.sandbox.settings().side(team).deck.to_string());
    let entry = row(ui, "Deck", |ui| {
        let entry = TextEdit::singleline(text).char_limit(600).desired_width(f32::INFINITY);
        ui.add(entry).on_hover_text("Eight cards joined by commas, a built-in deck such as hog-cycle, or a link")
    });
    look::Buttons::note(ui, &format!("{team} deck"), entry.rect);
    let is_entered = entry.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let typed = is_entered.then(|| text.parse::<Deck>());
    if !entry.has_focus() {
        *text = current;
    }
    typed?.map_err(|fault| view.desk.tell(fault)).ok().map(|deck| Change::Deck(team, deck))
}
