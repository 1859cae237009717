//! Opens the window for `crowntick view`, once everything that it was given has been checked.

use std::fs::File;
use std::path::PathBuf;

use crowntick_battle::debugger::Opened;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::Playable;
use crowntick_battle::{EngineBuilder, Trace};
use crowntick_files::{Draft, io_fault};
use crowntick_pictures as pictures;
use crowntick_probe::{Breakpoint, Debugger, Mode, Run};
use crowntick_scene::{Overlay, Overlays};
use crowntick_viewer::{Options, Reload, Start};

use super::super::sources;
use super::View;
use crate::Stop;

impl View {
    pub fn run(self, builder: EngineBuilder) -> Result<(), Stop> {
        if let Some(address) = &self.attach {
            return Ok(self.watch(address)?);
        }
        let (opened, ghost) = self.open(&builder)?;
        let warning = opened.warning.clone().or(ghost.as_ref().and_then(|ghost| ghost.warning.clone()));
        let mut run = sources::announce(opened, &self.data);
        let ghost = ghost.map(|ghost| sources::announce(ghost, &self.data));
        let phase = self.check(&mut run)?;
        let overlays = self.overlays()?;
        self.check_outputs()?;
        let options = Options {
            theme: pictures::theme_with(&self.theme)?,
            size: self.size,
            bottom: self.bottom.or(self.seat).unwrap_or_default(),
            overlays,
            pinned: self.pin.map(UnitId),
            replay: self.replay.clone(),
            lifetime: self.seconds,
            shot: self.shot.is_some(),
            journal: self.open_journal()?,
            reload: self.reload(&builder),
            warning,
        };
        let (plugin, mut start) = (BattlePlugin::new(&self.data.apply(builder.clone()).build()?), Start::default());
        let data = self.data.clone();
        (start.mode, start.scenario) = (self.mode(), self.scenario.clone());
        start.engine = Some(Box::new(move || data.apply(builder.clone()).build()));
        let closed = crowntick_viewer::run_from(start, plugin, options, |world| {
            let mut debugger = Debugger::new(run, ghost);
            debugger.breakpoints.clone_from(&self.breakpoints);
            debugger.seek(world, self.tick.unwrap_or(0));
            self.seat.into_iter().for_each(|team| debugger.take_seat(world, team));
            debugger.playing = self.tick.is_none();
            if let Some(turn) = phase {
                debugger
                    .enter(world, debugger.tick(), |report| Some(report.phase_of(turn.min(report.turns.len() - 1))));
            }
            debugger
        })?;
        self.replay.iter().try_for_each(|path| closed.debugger.save_replay(path))?;
        Ok(self.save_shot(closed.shot)?)
    }

    /// A seat alone is for playing. With anything that only the debugger shows, it is for debugging.
    fn mode(&self) -> Mode {
        let has_ghost = self.ghost.is_some() || !self.second.is_empty();
        let looks_inside = self.debugger || self.tick.is_some() || self.pin.is_some() || !self.breakpoints.is_empty();
        match self.seat {
            _ if self.sandbox => Mode::Sandbox,
            Some(_) if !looks_inside && !has_ghost => Mode::Play,
            _ => Mode::Debugger,
        }
    }

    pub(super) fn open_journal(&self) -> Result<Option<File>, Fault> {
        self.journal.as_ref().map(|path| File::create(path).map_err(|error| io_fault(path, error))).transpose()
    }

    pub(super) fn save_shot(&self, png: Option<Vec<u8>>) -> Result<(), Fault> {
        let Some(path) = &self.shot else { return Ok(()) };
        Draft::holding(path, png.ok_or_else(|| io_fault(path, "the window closed before it gave a picture"))?)?.commit()
    }

    /// The run and its ghost, from the files as they are now.
    fn open(&self, builder: &EngineBuilder) -> Result<(Opened, Option<Opened>), Fault> {
        let engine = self.data.engine(builder.clone())?;
        let mut live = self.scenario(&engine)?;
        self.bots.seat(&engine, &mut live)?;
        // With bots, a file's scenario has become the live one.
        let own_file = self.file.as_deref().filter(|_| self.bots.is_empty());
        let mut opened = sources::open(&engine, own_file, &live)?;
        let name = self.file.as_ref().map(|path| path.display().to_string());
        name.or(self.sandbox.then(|| "the sandbox".into())).into_iter().for_each(|name| opened.run.rename(name));
        let file = self.ghost.as_deref().or(own_file);
        let has_ghost = self.ghost.is_some() || !self.second.is_empty();
        Ok((opened, has_ghost.then(|| self.second.open(self.data.apply(builder.clone()), file, &live)).transpose()?))
    }

    /// The match that the bots of the options are to play.
    fn scenario(&self, engine: &Engine) -> Result<Scenario, Fault> {
        if let Some(path) = self.file.as_ref().filter(|_| !self.bots.is_empty()) {
            let Some(Playable::Scenario(scenario)) =
                (!Trace::is_trace(path)).then(|| Playable::load(path)).transpose()?
            else {
                return Err(io_fault(path, "--bot cannot change a raid, a replay, a snapshot or a trace"));
            };
            return Ok(*scenario);
        }
        let mut live = if self.sandbox { crowntick_sandbox::empty_arena(engine) } else { Scenario::between_bots() };
        live.seed = self.seed.unwrap_or(live.seed);
        let for_people = self.bots.get().map(|asked| asked.is_none().then_some(name!("learned")));
        [live.blue.bot_for_people, live.red.bot_for_people] = for_people;
        crate::decks::replace(engine, &mut live, [&self.blue, &self.red]).map(|()| live)
    }

    fn reload(&self, builder: &EngineBuilder) -> Reload {
        let (watched, opened, builder) = (self.clone(), self.clone(), builder.clone());
        Reload {
            files: Box::new(move || watched.files()),
            open: Box::new(move || opened.open(&builder).map(|(first, ghost)| (first.run, ghost.map(|it| it.run)))),
        }
    }

    fn files(&self) -> Vec<PathBuf> {
        let second = self.second.b_mod.iter().flat_map(|path| crowntick_battle::mods::files(path).unwrap_or_default());
        self.file.iter().chain(&self.ghost).cloned().chain(self.data.mod_files()).chain(second).collect()
    }

    /// Refuses what the run cannot do. Gives the place in its tick of a turn of the phase that was asked for.
    fn check(&self, run: &mut Run) -> Result<Option<usize>, Fault> {
        if run.is_trace() && (self.seat.is_some() || self.replay.is_some()) {
            return Err(Fault::new(
                "--seat and --replay need a battle, and a trace holds only frames: open its replay",
            ));
        }
        self.breakpoints.iter().try_for_each(|breakpoint: &Breakpoint| breakpoint.check(run))?;
        let Some(tick) = self.tick else { return Ok(None) };
        if run.reach(tick) != tick {
            let (last, first) = (run.reach(u32::MAX), *run.span().start());
            return Err(Fault::new(format!(
                "--tick {tick}: choose a frame from {first} to {last}, where the battle ends"
            )));
        }
        let Some(phase) = &self.phase else { return Ok(None) };
        let turns = run.explain(tick)?.turns;
        let mut phases: Vec<_> = turns.iter().map(|turn| turn.phase.as_str()).collect();
        phases.dedup();
        let found = turns.iter().position(|turn| turn.phase == phase.as_str());
        found.map(Some).ok_or_else(|| Fault::unknown("phase", phase, phases))
    }

    pub(super) fn overlays(&self) -> Result<Overlays, Fault> {
        let find = |name: &String| {
            let found = Overlay::ALL.into_iter().find(|overlay| Name::new(overlay.name()) == name.as_str());
            found.ok_or_else(|| Fault::unknown("overlay", name, Overlay::ALL.map(Overlay::name)))
        };
        self.overlay.iter().map(find).collect()
    }

    /// Finds out now, and not after a whole match, whether the outputs can be written.
    pub(super) fn check_outputs(&self) -> Result<(), Fault> {
        self.replay.iter().chain(&self.scenario).try_for_each(|path| Draft::new(path).map(drop))?;
        match &self.shot {
            Some(path) if !path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("png")) => {
                Err(io_fault(path, "--shot writes a PNG: end the name in .png"))
            }
            path => path.as_deref().map(Draft::new).transpose().map(drop),
        }
    }
}
