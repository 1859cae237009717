//! How the person has arranged the window. None of it touches the battle.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use bevy::prelude::Mut;
use crowntick_battle::Engine;
use crowntick_core::prelude::*;
use crowntick_probe::{Debugger, Mode, Timings};
use crowntick_sandbox::{Item, Trials};
use crowntick_scene::{Control, Ground, Overlays, Panel, Preview, Rect, Spot, Stage, Theme};
use serde_json::Value;

use crate::lens::{Framing, Lens};
use crate::workshop::Workshop;
use crate::{Options, Start};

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

/// A card of a hand that has been picked, and waits for a click on the board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Held {
    pub team: Team,
    pub slot: usize,
    pub card: Name,
}

/// What a preview is of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Load {
    Hand(Team, Name),
    /// With its level.
    Shelf(Team, Item, u8),
    /// A free play that is being dragged.
    Waiting(Team, Name),
    Unit(UnitId),
}

/// A message that fades.
pub(crate) struct Notice {
    pub text: String,
    pub since: Instant,
}

/// A value that is worked out again only when what it depends on has changed.
pub(crate) struct Kept<K, V>(Option<(K, V)>);

impl<K, V> Default for Kept<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Kept<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(old, _)| *old != key);
        &self.0.get_or_insert_with(|| (key, make())).1
    }

    pub fn last(&self) -> Option<&V> {
        self.0.as_ref().map(|(_, value)| value)
    }
}

/// What has been worked out from the battle. A `u64` in a key is the debugger's revision.
#[derive(Default)]
pub(crate) struct Notes {
    pub hash: Kept<u64, String>,
    /// The key's last part is the ids and places of the buildings.
    pub ground: Kept<(Vec<Load>, Vec<(UnitId, Point)>), Option<Ground>>,
    pub preview: Kept<Option<(Load, Point, Vec<(UnitId, Point)>)>, Option<Preview>>,
    pub waiting: Kept<(u64, bool), Vec<Preview>>,
    pub bots: Kept<u64, [Option<Name>; 2]>,
    pub facts: Kept<(u64, UnitId), Vec<(&'static str, String)>>,
    pub components: Kept<(u64, UnitId), Vec<(String, Value)>>,
    pub timings: Option<Timings>,
}

#[derive(Resource)]
pub(crate) struct Desk {
    pub theme: Arc<Theme>,
    pub stage: Stage,
    pub mode: Mode,
    pub bottom: Team,
    pub overlays: Overlays,
    /// Whether the left and the right panel are folded away.
    pub folded: [bool; 2],
    pub framing: Framing,
    /// Where the board lay in the last frame, what could be pressed on it, and where the pointer was.
    pub lens: Option<Lens>,
    pub controls: Vec<(Rect, Control)>,
    pub pointer: Option<Spot>,
    /// The point of the board that the pointer stands for: the centre of its tile, or in the sandbox with Shift its own.
    pub tap: Option<Point>,
    pub pinned: Option<UnitId>,
    pub hovered: Option<UnitId>,
    pub held: Option<Held>,
    /// Whether what is held is being dragged from its place, and goes down when the button comes up.
    pub is_carrying: bool,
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
    pub scenario: Option<PathBuf>,
    pub engine: Engine,
    pub trials: Trials,
    /// The sandbox, once it has been opened.
    pub workshop: Option<Workshop>,
    pub notes: Notes,
}

impl Desk {
    pub fn new(debugger: &Debugger, options: &Options, start: &Start, engine: Engine) -> Self {
        Self {
            stage: Stage::new(options.theme.clone(), debugger.run().board(), options.bottom, Panel::Beside),
            theme: options.theme.clone(),
            mode: Mode::Debugger,
            bottom: options.bottom,
            overlays: options.overlays,
            folded: [false; 2],
            framing: Framing::WHOLE,
            lens: None,
            controls: Vec::new(),
            pointer: None,
            tap: None,
            pinned: options.pinned,
            hovered: None,
            held: None,
            is_carrying: false,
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
            scenario: start.scenario.clone(),
            trials: Trials::new(&engine),
            engine,
            workshop: None,
            notes: Notes::default(),
        }
    }

    /// Drops whatever was worked out for another board, seat, mode or data.
    pub fn restage(&mut self, debugger: &Debugger) {
        let panel = if self.mode == Mode::Play { Panel::Player } else { Panel::Beside };
        self.stage = Stage::new(self.theme.clone(), debugger.run().board(), self.bottom, panel);
        (self.notes, self.lens) = Default::default();
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), since: Instant::now() });
    }

    /// The unit that the lists keep to, if they do.
    pub fn filter(&self) -> Option<UnitId> {
        self.pinned.filter(|_| self.keeps_to_pinned)
    }

    /// The sandbox, while the window is in it.
    pub fn sandbox(&mut self) -> Option<&mut Workshop> {
        self.workshop.as_mut().filter(|_| self.mode == Mode::Sandbox)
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

    /// The bot that has each side in the frame in hand.
    pub fn bots(&mut self) -> [Option<Name>; 2] {
        let (debugger, Desk { notes, workshop, .. }) = (&*self.debugger, &mut *self.desk);
        let scenario = debugger.run().source::<crowntick_battle::Battle>().and_then(|it| it.setup().scenario());
        let bot = |team| match workshop {
            Some(workshop) => workshop.sandbox.bot(debugger, team),
            None => scenario?.side(team).bot,
        };
        *notes.bots.get(debugger.revision(), || Team::BOTH.map(bot))
    }
}
