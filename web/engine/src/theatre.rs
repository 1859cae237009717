//! The battle on the board: moving through it, playing in it, and drawing the frame in hand.

use crowntick_battle::prelude::*;
use crowntick_battle::stored::hex;
use crowntick_probe::{Debugger, Run, play_due};
use crowntick_sandbox::{Item, Trials};
use crowntick_scene::{Ground, Moment, Overlay, Panel, Preview, Spot, Stage};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::film::{Film, Footage, Reel, can_be_joined};
use crate::hud::{Cue, Hud, cues};
use crate::questions::Hint;
use crate::shapes::{Area, Drawing};
use crate::step::Step;
use crate::work::{Move, Sitting};
use crate::{BUILTIN, Reply};

#[wasm_bindgen]
pub struct Theatre {
    debugger: Debugger,
    world: World,
    stage: Stage,
    trials: Trials,
    note: Option<String>,
    sitting: Option<Sitting>,
    /// The cards of a push, which show in its first frame.
    waiting: Vec<Preview>,
    /// Where the held card may go and what it would bring, kept while nothing that they depend on changes.
    aim: Option<(Aim, Ground, Option<Preview>)>,
}

/// A held card, its tile, and the buildings that could be in its way.
type Aim = (Name, Option<Point>, Vec<UnitId>);

/// What stays the same from frame to frame.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Programme {
    size: [f32; 2],
    field: Area,
    terrain: Drawing,
    first: u32,
    has_phases: bool,
    is_match: bool,
    note: Option<String>,
}

/// How a frame is to be drawn.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    progress: f32,
    zoom: f32,
    has_overlays: bool,
    selected: Option<u32>,
    held: Option<Name>,
    pointer: Option<[f32; 2]>,
    hints: Vec<Hint>,
}

#[derive(Serialize, Tsify)]
pub struct Shot {
    drawing: Drawing,
    hud: Hud,
    step: Option<Step>,
}

#[derive(Serialize, Tsify)]
pub struct Cues(Vec<Cue>);

/// A replay, and the hash of its last frame.
#[derive(Serialize, Tsify)]
pub struct Saved {
    replay: String,
    hash: String,
}

#[wasm_bindgen]
impl Theatre {
    #[wasm_bindgen(constructor)]
    pub fn new(film: Ts<Film>, bytes: Vec<u8>) -> Result<Self, JsError> {
        let film = film.to_rust()?;
        let Reel { run, note } = film.play(&bytes.into())?;
        let engine = run.source::<Battle>().map_or(&*BUILTIN, Battle::engine).clone();
        let bottom = film.sitting.as_ref().map_or(Team::Blue, |it| it.team);
        let stage = Stage::new(crowntick_pictures::theme(), run.board(), bottom, Panel::None);
        let mut app = App::empty();
        BattlePlugin::new(&engine).build(&mut app);
        let (mut debugger, mut world) = (Debugger::paused(run, film.ghost()), std::mem::take(app.world_mut()));
        debugger.seek(&mut world, film.sitting.as_ref().map(|it| it.tick).or(film.tick).unwrap_or(0));
        if let Some(Sitting { team, tick, moves, .. }) = &film.sitting {
            debugger.take_seat(&mut world, *team);
            // A play that was made in a pause still waits for its tick.
            for waiting in moves.iter().filter(|it| (it.tick, it.team) == (*tick, *team)) {
                _ = debugger.act(&mut world, *team, Command::from(waiting).action);
            }
        }
        let (mut trials, mut waiting) = (Trials::new(&engine), Vec::new());
        if let (Footage::Push { .. }, Some(battle)) = (&film.source, debugger.run().source::<Battle>()) {
            for play in &battle.scenario().free_plays {
                waiting.push(trials.of_free_play(&world, play.team, play.card, play.at)?);
            }
        }
        Ok(Self { debugger, world, stage, trials, note, sitting: film.sitting, waiting, aim: None })
    }

    pub fn programme(&self) -> Reply<Programme> {
        let (run, size) = (self.debugger.run(), self.stage.size());
        let programme = Programme {
            size: [size.x, size.y],
            field: self.stage.field().into(),
            terrain: Drawing::of(&self.stage.bare().terrain),
            first: *run.span().start(),
            has_phases: !run.is_trace(),
            is_match: can_be_joined(run),
            note: self.note.clone(),
        };
        Ok(programme.into_ts()?)
    }

    pub fn cues(&self) -> Reply<Cues> {
        Ok(Cues(cues(&self.debugger)).into_ts()?)
    }

    /// Lets some ticks pass, or fewer at the end.
    pub fn advance(&mut self, ticks: u32) {
        self.debugger.set_playing(&mut self.world, true);
        for _ in 0..ticks {
            self.debugger.prepare(&mut self.world);
            play_due(&mut self.world);
            self.debugger.observe(&mut self.world);
        }
    }

    /// Goes to a frame that has been played, by way of those whose blasts still show in it.
    pub fn seek(&mut self, tick: u32) {
        let span = self.debugger.run().span();
        let tick = tick.clamp(*span.start(), *span.end());
        self.debugger.seek(&mut self.world, tick.saturating_sub(Moment::MEMORY as u32));
        self.advance(tick - self.debugger.tick());
    }

    #[wasm_bindgen(js_name = stepPhase)]
    pub fn step_phase(&mut self, forward: bool) {
        self.debugger.step_phase(&mut self.world, forward);
    }

    #[wasm_bindgen(js_name = enterPhase)]
    pub fn enter_phase(&mut self, phase: &str) {
        let tick = self.debugger.tick();
        self.debugger.enter(&mut self.world, tick, |report| {
            report.turns.iter().position(|turn| turn.phase == phase).map(|turn| report.phase_of(turn))
        });
    }

    pub fn shoot(&mut self, look: Ts<Look>) -> Reply<Shot> {
        let look = look.to_rust()?;
        self.take_aim(&look);
        let debugger = &self.debugger;
        let marked = debugger.changed_units();
        let advice: Vec<_> = look.hints.into_iter().map(|hint| hint.0).collect();
        let overlays = [Overlay::Ranges, Overlay::Targets, Overlay::Routes].into_iter().filter(|_| look.has_overlays);

        let mut moment = Moment::new(debugger.frame());
        (moment.earlier, moment.progress, moment.zoom) = (debugger.earlier().collect(), look.progress, look.zoom);
        (moment.overlays, moment.marked) = (overlays.collect(), &marked);
        (moment.selected, moment.ghost, moment.advice) = (look.selected.map(UnitId), debugger.ghost_frame(), &advice);
        if let Some((_, ground, preview)) = &self.aim {
            (moment.ground, moment.preview) = (Some(ground), preview.as_ref());
        }
        if debugger.tick() == *debugger.run().span().start() {
            moment.waiting = &self.waiting;
        }
        let hud = Hud::of(debugger, &self.world, moment.selected);
        Ok(Shot { drawing: Drawing::of(&self.stage.scene(&moment).shapes), hud, step: Step::of(debugger) }.into_ts()?)
    }

    #[wasm_bindgen(js_name = unitAt)]
    pub fn unit_at(&self, x: f32, y: f32) -> Option<u32> {
        self.stage.unit_at(self.debugger.frame(), Spot::new(x, y)).map(|unit| unit.0)
    }

    /// Where Red's card lands for a tap, as two coordinates. A push may stand where no match would let it be played.
    pub fn landing(&mut self, card: &str, x: f32, y: f32) -> Result<Vec<i32>, JsError> {
        let tap = self.tile([x, y]).ok_or_else(|| JsError::new("that is outside the arena"))?;
        let at = self.of_shelf(Name::new(card), tap)?.at;
        Ok(vec![at.x, at.y])
    }

    /// Plays a card of the person's hand.
    pub fn play(&mut self, card: &str, x: f32, y: f32) -> Result<(), JsError> {
        let at = self.tile([x, y]).ok_or_else(|| JsError::new("that is outside the arena"))?;
        self.act(Action::Play { card: Name::new(card), at })
    }

    pub fn press(&mut self, card: &str) -> Result<(), JsError> {
        self.act(Action::Ability { card: Name::new(card) })
    }

    /// The sitting as it stands, for a link.
    pub fn sitting(&self) -> Reply<Sitting> {
        let (battle, sitting) = (self.battle()?, self.seat()?);
        let moves = battle.commands().iter().map(Move::from).collect();
        Ok(Sitting { tick: battle.tick(), moves, ..*sitting }.into_ts()?)
    }

    /// A sitting that begins at the frame in hand.
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&self, is_blue: bool, rival: Option<String>) -> Reply<Sitting> {
        let (tick, team) = (self.debugger.tick(), if is_blue { Team::Blue } else { Team::Red });
        let moves = self.battle()?.commands().iter().filter(|it| it.tick < tick).map(Move::from).collect();
        Ok(Sitting { team, rival: rival.as_deref().map(Name::new), tick, moves }.into_ts()?)
    }

    /// The replay of all that has been played.
    pub fn save(&self) -> Reply<Saved> {
        let battle = self.battle()?.with_waiting_played();
        Ok(Saved { replay: battle.replay().to_ron(), hash: hex(battle.hash()) }.into_ts()?)
    }
}

impl Theatre {
    fn battle(&self) -> Result<&Battle, Fault> {
        Run::source(self.debugger.run()).ok_or_else(|| Fault::new("a trace holds frames, and no commands"))
    }

    fn seat(&self) -> Result<&Sitting, Fault> {
        self.sitting.as_ref().ok_or_else(|| Fault::new("nobody has a seat in this battle"))
    }

    fn act(&mut self, action: Action) -> Result<(), JsError> {
        let team = self.seat()?.team;
        // A side has one command a tick, and two taps can come between two pictures.
        if self.debugger.waiting().iter().any(|it| it.team == team) {
            self.advance(1);
        }
        self.debugger.act(&mut self.world, team, action).map_err(|refusal| JsError::new(refusal.meaning()))
    }

    /// The centre of the tile at a spot of the scene.
    fn tile(&self, [x, y]: [f32; 2]) -> Option<Point> {
        self.stage.tile_at(Spot::new(x, y))
    }

    fn of_shelf(&mut self, card: Name, tap: Point) -> Result<Preview, Fault> {
        let (battle, item) = (self.battle()?, Item::card(self.battle()?.engine(), card)?);
        let level = battle.scenario().red.level;
        self.trials.of_shelf(&self.world, Team::Red, item, level, tap)
    }

    fn take_aim(&mut self, look: &Look) {
        let Some(card) = look.held else { return self.aim = None };
        let buildings = self.debugger.frame().units.iter().filter(|unit| unit.kind != Kind::Troop);
        let aim = (card, look.pointer.and_then(|spot| self.tile(spot)), buildings.map(|unit| unit.id).collect());
        if self.aim.as_ref().is_some_and(|(kept, ..)| *kept == aim) {
            return;
        }
        let (ground, preview) = match self.sitting.as_ref().map(|it| it.team) {
            Some(team) => (
                Trials::ground_of_hand(&self.world, team, card),
                aim.1.map(|tap| self.trials.of_hand(&self.world, team, card, tap)),
            ),
            None => (
                Ground::survey(self.debugger.run().board(), |_| true),
                aim.1.and_then(|tap| self.of_shelf(card, tap).ok()),
            ),
        };
        self.aim = Some((aim, ground, preview));
    }
}
