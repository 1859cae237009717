//! The window on a run in another process. It has no battle of its own, only a feed of pictures and numbers.

mod bars;
mod plot;

use std::collections::VecDeque;
use std::fs::File;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::prelude::{In, IntoScheduleConfigs, IntoSystem, Mut, PreUpdate};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, CentralPanel, Frame, Panel, Pos2, Sense, Ui, Vec2};
use crowntick_core::data::Fault;
use crowntick_core::frame::Board;
use crowntick_core::prelude::{Resource, Team, World};
use crowntick_probe::{Control, Feed, Link, Sighting};
use crowntick_scene::{Moment, Overlays, Stage, Theme};
use serde_json::{Map, Value, json};

use crate::lens::{Framing, Lens};
use crate::{board, closing, controls, journal, keyboard, look, panels, performance};

/// How the window on a run opens and closes.
pub struct Watch {
    /// What has come from the run, which another thread keeps up to date.
    pub feed: Arc<Mutex<Feed>>,
    /// Where it comes from.
    pub address: String,
    /// The board's colours and shapes.
    pub theme: Arc<Theme>,
    /// The window's size in pixels.
    pub size: (u32, u32),
    /// The side at the bottom.
    pub bottom: Team,
    /// The overlays that are on.
    pub overlays: Overlays,
    /// Closes the window after this long.
    pub lifetime: Option<Duration>,
    /// Whether to keep the last picture.
    pub shot: bool,
    /// Gets a line of JSON whenever what is shown changes.
    pub journal: Option<File>,
}

/// Opens the window on a run, and returns when it closes, with its last picture as a PNG if that was asked for.
pub fn watch(mut options: Watch) -> Result<Option<Vec<u8>>, Fault> {
    let mut app = crate::open_window(options.size)?;
    let obey = |In(controls): In<Vec<Control>>, world: &mut World| {
        Screen::with(world, |screen, world| controls.into_iter().for_each(|control| screen.obey(control, world)));
    };
    let show = |world: &mut World| Screen::with(world, Screen::show);
    app.add_systems(PreUpdate, (keyboard::read.pipe(obey), show).chain().after(bevy::input::InputSystems));
    app.add_systems(EguiPrimaryContextPass, draw);
    if let Some(file) = options.journal.take() {
        journal::keep(&mut app, file, |world| world.resource::<Screen>().describe());
    }
    let closed = closing::arrange(&mut app, options.lifetime, options.shot);
    let (feed, paused, stage, sight) = Default::default();
    app.insert_resource(Screen { options, feed, paused, stage, framing: Framing::WHOLE, sight }).run();
    closing::collect(&closed).map(|(shot, _)| shot)
}

#[derive(Resource)]
struct Screen {
    options: Watch,
    /// A copy, so that the stream need not wait while the window paints.
    feed: Feed,
    paused: Option<Paused>,
    stage: Option<(Board, Stage)>,
    framing: Framing,
    /// Where the board lay in the last frame, and where the pointer was.
    sight: Option<(Lens, Option<Pos2>)>,
}

/// The pictures that had come when a person paused, and the one in hand.
struct Paused {
    pictures: VecDeque<Arc<Sighting>>,
    index: usize,
}

fn draw(world: &mut World) {
    Screen::with(world, |screen, world| {
        let Some(ui) = &mut panels::whole_window(world, &screen.options.theme) else { return };
        Panel::top("header").frame(look::padded(12, 7)).show(ui, |ui| bars::header(ui, screen, world));
        Panel::bottom("status").frame(look::padded(12, 7)).show(ui, |ui| bars::status(ui, screen, world));
        // No journal reads them here.
        look::Buttons::take(ui.ctx());
        // A run with no pictures, or with no numbers, leaves the whole window to the other.
        let (room, has_curves) = (ui.available_size(), !screen.feed.curves.is_empty());
        let board = screen.stage.as_ref().map(|(_, stage)| room.y * stage.size().x / stage.size().y + 16.0);
        if let Some(width) = board.filter(|_| has_curves) {
            let side = Panel::left("board").frame(Frame::NONE).resizable(false).exact_size(width.min(room.x * 0.6));
            side.show(ui, |ui| screen.board(ui));
        }
        if has_curves {
            CentralPanel::default().frame(look::padded(12, 12)).show(ui, |ui| plot::grid(ui, &screen.feed.curves));
        } else {
            CentralPanel::no_frame().show(ui, |ui| screen.board(ui));
        }
    });
}

impl Screen {
    fn with(world: &mut World, work: impl FnOnce(&mut Self, &mut World)) {
        world.resource_scope(|world, mut screen: Mut<Self>| work(&mut screen, world));
    }

    fn refresh(&mut self) {
        self.feed.clone_from(&self.options.feed.lock().unwrap_or_else(PoisonError::into_inner));
        if self.paused.is_none() && self.stage.as_ref().map(|(board, _)| board) != self.feed.board.as_ref() {
            self.restage(self.feed.board.clone());
        }
    }

    fn restage(&mut self, board: Option<Board>) {
        let Watch { theme, bottom, .. } = &self.options;
        let stage = board.as_ref().map(|it| Stage::new(theme.clone(), it, *bottom, crowntick_scene::Panel::Beside));
        self.stage = board.zip(stage);
    }

    /// The picture in hand, and then those before it.
    fn pictures(&self) -> impl Iterator<Item = &Arc<Sighting>> {
        match &self.paused {
            Some(Paused { pictures, index }) => pictures.range(..=index).rev(),
            None => self.feed.pictures.iter().rev(),
        }
    }

    /// Pauses, and goes through the pictures that are kept.
    fn leaf(&mut self, by: isize) {
        let Some(newest) = self.feed.pictures.len().checked_sub(1).or(self.paused.as_ref().map(|_| 0)) else { return };
        let paused = self.paused.get_or_insert_with(|| Paused { pictures: self.feed.pictures.clone(), index: newest });
        paused.index = paused.index.saturating_add_signed(by).min(paused.pictures.len() - 1);
    }

    fn obey(&mut self, control: Control, world: &mut World) {
        match control {
            Control::PlayOrPause if self.paused.is_none() => self.leaf(0),
            Control::PlayOrPause | Control::Edge { forward: true } => self.paused = None,
            Control::Edge { forward: false } => self.leaf(isize::MIN),
            Control::Tick { forward } => self.leaf(if forward { 1 } else { -1 }),
            Control::Second { forward } => self.leaf(if forward { 30 } else { -30 }),
            Control::Overlay(name) => self.options.overlays.toggle(controls::overlay(name)),
            Control::Flip => {
                (self.options.bottom, self.framing.pan) = (self.options.bottom.enemy(), Vec2::ZERO);
                self.restage(self.stage.as_ref().map(|(board, _)| board.clone()));
            }
            Control::Release => self.framing = Framing::WHOLE,
            Control::Performance => performance::toggle(world),
            // The rest need a battle in this process.
            _ => {}
        }
    }

    fn board(&mut self, ui: &mut Ui) {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::DRAG);
        let Some((_, stage)) = self.stage.as_ref().filter(|_| self.pictures().next().is_some()) else {
            ui.painter().rect_filled(area, 0.0, look::WELL);
            let (text, font) = (self.excuse(), look::bold(17.0));
            let lines = ui.painter().layout(text, font, look::DIM, area.width() - 48.0);
            let place = Align2::CENTER_CENTER.anchor_size(area.center(), lines.size()).min;
            return ui.painter().galley(place, lines, look::DIM);
        };
        self.sight = Some((self.framing.follow(ui, &response, stage, true), response.hover_pos()));
    }

    /// Takes in what has come, and puts the picture in hand on the board.
    fn show(&mut self, world: &mut World) {
        self.refresh();
        let recent: Vec<_> = self.pictures().take(Moment::MEMORY).cloned().collect();
        let (Some((_, stage)), Some(picture), Some((lens, pointer))) = (&self.stage, recent.first(), self.sight) else {
            return;
        };
        let mut moment = Moment::new(&picture.frame);
        // A tick that does not fall belongs to an earlier battle.
        let same_battle = recent.windows(2).take_while(|pair| pair[1].frame.tick < pair[0].frame.tick);
        moment.earlier = same_battle.map(|pair| &pair[1].frame).collect();
        moment.earlier.reverse();
        moment.overlays = self.options.overlays;
        moment.selected = pointer.and_then(|place| stage.unit_at(&picture.frame, lens.spot(place)));
        moment.zoom = self.framing.zoom();
        lens.aim(world, stage);
        board::show(world, stage, &moment, lens.pixels());
    }

    /// Why there is no picture.
    fn excuse(&self) -> String {
        let address = &self.options.address;
        match &self.feed.link {
            Link::Waiting if self.feed.dropped > 0 => format!("What answers at {address} is not a Crowntick run"),
            Link::Waiting => format!("Waiting for a run to publish at {address}"),
            Link::Refused(reason) => format!("Cannot show {address}: {reason}"),
            _ => "The run has shown no battle".to_owned(),
        }
    }

    fn describe(&self) -> Value {
        let picture = self.pictures().next();
        let numbers = self.feed.curves.iter().map(|(curve, _)| (curve.name.clone(), json!(curve.value)));
        json!({
            "status": bars::condition(&self.feed).0,
            "title": self.feed.title,
            "playing": self.paused.is_none(),
            "tick": picture.map(|picture| picture.frame.tick),
            "age": picture.map(|picture| picture.age.get().as_secs()),
            "numbers": Map::from_iter(numbers),
            "dropped": self.feed.dropped,
        })
    }
}
