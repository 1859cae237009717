//! How the person has arranged the window. None of it touches the battle.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use bevy::prelude::Mut;
use crowntick_core::prelude::*;
use crowntick_probe::{Debugger, Timings};
use crowntick_scene::{Ground, Overlays, Panel, Stage, Theme};

use crate::Options;
use crate::canvas::Canvas;
use crate::lens::Framing;

/// The tabs of the side panel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Events,
    Changes,
    Queues,
    Compare,
}

impl Tab {
    pub const ALL: [(Self, &str); 4] =
        [(Self::Events, "Events"), (Self::Changes, "Changes"), (Self::Queues, "Queues"), (Self::Compare, "Compare")];
}

/// A card that has been picked, and waits for a click on the board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Held {
    pub team: Team,
    pub slot: usize,
    pub card: Name,
}

/// A message that fades.
pub(crate) struct Notice {
    pub text: String,
    pub since: Instant,
}

#[derive(Resource)]
pub(crate) struct Desk {
    pub theme: Arc<Theme>,
    pub stage: Stage,
    pub bottom: Team,
    pub overlays: Overlays,
    pub framing: Framing,
    pub pinned: Option<UnitId>,
    pub hovered: Option<UnitId>,
    pub held: Option<Held>,
    pub tab: Tab,
    pub shows_help: bool,
    pub shows_hits: bool,
    pub shows_all_mechanics: bool,
    /// Whether the changes and the events keep to the pinned unit.
    pub keeps_to_pinned: bool,
    pub breakpoint_text: String,
    pub is_typing: bool,
    pub notice: Option<Notice>,
    /// What is wrong with the files as they were last saved.
    pub fault: Option<String>,
    pub replay: Option<PathBuf>,
    pub canvas: Canvas,
    pub ground: Option<Ground>,
    /// The side, the cards and the buildings that the legal ground was surveyed for.
    pub surveyed: (Team, Vec<Name>, Vec<UnitId>),
    pub timings: Option<Timings>,
}

impl Desk {
    pub fn new(debugger: &Debugger, options: &Options) -> Self {
        Self {
            stage: Stage::new(options.theme.clone(), debugger.run().board(), options.bottom, Panel::Beside),
            theme: options.theme.clone(),
            bottom: options.bottom,
            overlays: options.overlays,
            framing: Framing::WHOLE,
            pinned: options.pinned,
            hovered: None,
            held: None,
            tab: match (debugger.inside(), debugger.ghost()) {
                (Some(_), _) => Tab::Changes,
                (None, Some(_)) => Tab::Compare,
                (None, None) => Tab::Events,
            },
            shows_help: false,
            shows_hits: false,
            shows_all_mechanics: false,
            keeps_to_pinned: false,
            breakpoint_text: String::new(),
            is_typing: false,
            notice: options.warning.clone().map(|text| Notice { text, since: Instant::now() }),
            fault: None,
            replay: options.replay.clone(),
            canvas: Canvas::default(),
            ground: None,
            surveyed: Default::default(),
            timings: None,
        }
    }

    /// Drops whatever was worked out for another board, seat or data.
    pub fn restage(&mut self, debugger: &Debugger) {
        self.stage = Stage::new(self.theme.clone(), debugger.run().board(), self.bottom, Panel::Beside);
        (self.ground, self.surveyed, self.timings) = Default::default();
        self.canvas.wipe();
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), since: Instant::now() });
    }

    /// The unit that the lists keep to, if they do.
    pub fn filter(&self) -> Option<UnitId> {
        self.pinned.filter(|_| self.keeps_to_pinned)
    }
}

/// Everything that a panel or a control works on.
pub(crate) struct View<'a> {
    pub world: &'a mut World,
    pub debugger: &'a mut Debugger,
    pub desk: &'a mut Desk,
}

impl View<'_> {
    pub fn with(world: &mut World, work: impl FnOnce(&mut View)) {
        world.resource_scope(|world, mut debugger: Mut<Debugger>| {
            world.resource_scope(|world, mut desk: Mut<Desk>| {
                work(&mut View { world, debugger: &mut debugger, desk: &mut desk });
            });
        });
    }
}
