//! Asking `counter` about the frame in hand, and its answers.

use bevy_egui::egui::{Align2, FontId, ProgressBar, Rect, RichText, Sense, Ui, vec2};
use crowntick_answers::{CounterAnswer, Defence, Goal};
use crowntick_core::notation::{exact_clock, tile};
use crowntick_core::prelude::Team;
use crowntick_scene::Theme;

use crate::desk::View;
use crate::workshop::Workshop;
use crate::{icons, look};

const GOALS: [(Goal, &str, &str); 4] = [
    (Goal::Damage, "Least damage", "The least tower damage, and then the least elixir"),
    (Goal::Elixir, "Cheapest", "The least elixir that stops nine tenths of the damage"),
    (Goal::Alive, "Most left", "The most hitpoints left for a counter-push"),
    (Goal::King, "Wake king", "Waking the king, with no tower lost"),
];

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let (theme, bottom) = (view.desk.theme.clone(), view.desk.bottom);
    let Some(workshop) = view.desk.sandbox() else { return };
    let asked = question(ui, workshop, bottom);
    ui.add_space(4.0);
    let (mut is_followed, mut wanted_frame) = (false, None);
    if let Some(job) = &workshop.search_job {
        let text = format!("Trying {}'s cards, tiles and moments", job.team);
        ui.add(ProgressBar::new(job.done()).fill(look::DARK_GOLD).corner_radius(5).text(text));
        if look::chip(ui, false, "Cancel").clicked() {
            workshop.forget_answer();
        }
    } else if let Some(answer) = &workshop.answer {
        summary(ui, answer);
        for (index, defence) in answer.answers.iter().enumerate().filter(|(_, it)| !it.plays.is_empty()) {
            if row(ui, &theme, index, defence, index == workshop.chosen) {
                (workshop.chosen, wanted_frame) = (index, Some(answer.since));
            }
        }
        let chosen = &answer.answers[workshop.chosen];
        chosen.slack.iter().zip(&chosen.plays).for_each(|(slack, play)| {
            look::hint(ui, format!("{} holds as well on {slack}.", play.card));
        });
        is_followed = look::chip(ui, true, "Play it out").on_hover_text("List these plays, and let time run").clicked();
    } else {
        look::hint(
            ui,
            "Finds the best play from a side's hand against what is on the field, and marks it on the board.",
        );
    }
    match (asked, wanted_frame) {
        (Some(team), _) => view.ask(team),
        (None, Some(frame)) => view.pause_at(frame),
        (None, None) if is_followed => view.follow_answer(),
        (None, None) => {}
    }
}

/// Gives the side for which an answer is asked.
fn question(ui: &mut Ui, workshop: &mut Workshop, bottom: Team) -> Option<Team> {
    ui.horizontal_wrapped(|ui| {
        for (goal, name, about) in GOALS {
            if look::chip(ui, workshop.goal == goal, name).on_hover_text(about).clicked() {
                workshop.goal = goal;
            }
        }
    });
    let buttons = ui.horizontal(|ui| {
        let ask = |team| look::chip(ui, false, format!("Answer for {team}")).clicked().then_some(team);
        let asked = [bottom, bottom.enemy()].map(ask).into_iter().flatten().next();
        let mut has_two = workshop.cards == 2;
        ui.checkbox(&mut has_two, "Up to two cards");
        workshop.cards = 1 + u8::from(has_two);
        asked
    });
    buttons.inner
}

fn summary(ui: &mut Ui, answer: &CounterAnswer) {
    let (team, lost) = (answer.team.to_string(), answer.unanswered.to_string());
    let verdict = match answer.answers.iter().any(|defence| !defence.plays.is_empty()) {
        true => ".",
        false if answer.unanswered <= answer.allow => ", so no card is needed.",
        false => ", and no play was found that helps.",
    };
    let start = format!("Unanswered from {}, ", exact_clock(answer.since));
    let (side, loss) = ((team.as_str(), look::team(answer.team)), (lost.as_str(), look::OLD));
    look::line(
        ui,
        look::body(),
        &[(&start, look::TEXT), side, ("'s towers lose ", look::TEXT), loss, (verdict, look::TEXT)],
    );
}

/// One defence. Returns whether it was clicked.
fn row(ui: &mut Ui, theme: &std::sync::Arc<Theme>, index: usize, defence: &Defence, is_chosen: bool) -> bool {
    let size = vec2(ui.available_width(), 4.0 + 30.0 * defence.plays.len() as f32);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    look::Buttons::note(ui, &format!("Answer {}", index + 1), rect);
    let quiet = if response.hovered() { look::LIT } else { look::RAISED };
    let (painter, colour) = (ui.painter(), if is_chosen { look::GOLD } else { look::TEXT });
    painter.rect_filled(rect, 6.0, if is_chosen { look::DARK_GOLD } else { quiet });
    painter.text(rect.left_center() + vec2(13.0, 0.0), Align2::CENTER_CENTER, index + 1, look::bold(14.0), colour);
    for (place, play) in defence.plays.iter().enumerate() {
        let corner = rect.min + vec2(26.0, 4.0 + 30.0 * place as f32);
        icons::paint(ui, theme, play.card, Rect::from_min_size(corner, vec2(26.0, 26.0)));
        painter.text(corner + vec2(33.0, -2.0), Align2::LEFT_TOP, play.card, look::bold(13.0), colour);
        let place = format!("on {} at {}", tile(play.at), exact_clock(play.tick));
        painter.text(corner + vec2(33.0, 14.0), Align2::LEFT_TOP, place, FontId::proportional(11.0), look::DIM);
    }
    let (loss, colour) = match defence.tower_damage {
        0 => ("no damage".to_owned(), look::NEW),
        damage => (format!("loses {damage}"), look::OLD),
    };
    painter.text(rect.right_center() - vec2(32.0, 0.0), Align2::RIGHT_CENTER, loss, look::bold(13.0), colour);
    look::cost(ui, rect.right_center() - vec2(16.0, 0.0), defence.cost);
    response.on_hover_text(RichText::new("Show it on the board")).clicked()
}
