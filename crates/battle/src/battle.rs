//! A headless battle.

use crowntick_core::frame::Board;
use crowntick_core::state::{self, State};
use crowntick_core::{Probe, Turn};
use crowntick_royale::TileMask;

use crate::Refused;
use crate::director::{self, Director, Setup, Stage};
use crate::prelude::*;

/// One battle in a world of its own. It is `Send`, and runs on whichever thread steps it.
///
/// ```
/// # use crowntick_battle as crowntick;
/// use crowntick::prelude::*;
///
/// let mut scenario = Scenario::new(Side::new("hog-cycle".parse()?), Side::new("giant-princes".parse()?));
/// scenario.shuffle = false;
/// let mut battle = Battle::new(&Engine::new(), &scenario)?;
/// battle.run_to(100);
/// battle.play(Team::Blue, "Hog Rider", (3500, 14500)).expect("it is in the hand, and Blue can pay");
///
/// // A fork plays on by itself, and leaves this battle where it was.
/// let mut future = battle.fork();
/// future.run_to(300);
/// assert!(future.frame().units.iter().any(|unit| unit.team == Team::Red && unit.hp < unit.max_hp));
/// assert_eq!(battle.tick(), 100);
/// # Ok::<(), Fault>(())
/// ```
pub struct Battle {
    world: World,
    stage: Stage,
}

impl Battle {
    /// Sets up frame 0 of a scenario or a raid.
    pub fn new(engine: &Engine, setup: impl Into<Setup>) -> Result<Self, Fault> {
        let mut battle = Self::blank(engine);
        battle.reset(setup)?;
        Ok(battle)
    }

    /// A world with no battle yet, for [`reset`](Self::reset) or [`fork_into`](Self::fork_into) to fill.
    #[doc(hidden)]
    pub fn blank(engine: &Engine) -> Self {
        Self { world: BattlePlugin::new(engine).world(), stage: Stage::default() }
    }

    /// Starts another battle in the same world, which is much faster than a new one and gives the same hashes.
    pub fn reset(&mut self, setup: impl Into<Setup>) -> Result<(), Fault> {
        // Bevy notes every despawn until this is called, and no app calls it here.
        self.world.clear_trackers();
        director::start(&mut self.world, setup)
    }

    /// Gives the scenario's and the bots' commands, and runs one tick. Returns false, and does nothing, once it is finished.
    pub fn step(&mut self) -> bool {
        self.stage.step(&mut self.world, crowntick_core::tick)
    }

    /// As [`step`](Self::step), with a probe after each mechanic. The hashes are the same.
    pub fn step_probed<P: Probe>(&mut self, probe: P) -> P {
        let mut probe = Some(probe);
        self.stage
            .step(&mut self.world, |world| probe = probe.take().map(|probe| crowntick_core::tick_probed(world, probe)));
        probe.expect("the tick hands the probe back")
    }

    /// Steps until frame `tick`, or until it is finished.
    pub fn run_to(&mut self, tick: u32) {
        while self.tick() < tick && self.step() {}
    }

    /// Steps until it is finished.
    pub fn finish(&mut self) {
        while self.step() {}
    }

    /// Whether it has ended, or has reached the scenario's last tick.
    pub fn is_finished(&self) -> bool {
        self.stage.is_finished(&self.world)
    }

    /// Plays a card now. It is paid for at once, and acts in the next step.
    pub fn play(&mut self, team: Team, card: impl Into<Name>, at: impl Into<Point>) -> Result<(), Refusal> {
        self.act(team, Action::Play { card: card.into(), at: at.into() })
    }

    /// Gives any action now.
    pub fn act(&mut self, team: Team, action: Action) -> Result<(), Refusal> {
        director::act(&mut self.world, team, action)
    }

    /// Frees a seat for a person: its bot is dismissed, and its listed commands that are not yet given are dropped.
    pub fn vacate(&mut self, team: Team) {
        self.world.resource_mut::<Director>().vacate(team);
    }

    /// What a bot would do for a side now. Nothing is played.
    pub fn consult(&self, team: Team, bot: &mut dyn Bot) -> Option<Action> {
        bot.act(&mut self.seat(team))
    }

    /// The battle as a side's bot sees it.
    #[doc(hidden)]
    pub fn seat(&self, team: Team) -> Seat<'_> {
        Seat::new(&self.world, self.engine(), team, self.world.resource::<Director>().seed())
    }

    /// Whether an action would be accepted now.
    pub fn check(&self, team: Team, action: Action) -> Result<(), Refusal> {
        self.world.resource::<ActiveGame>().0.check(&self.world, team, action)
    }

    /// The tiles that a card may go on now, whatever the time, the hand and the elixir.
    ///
    /// # Panics
    /// In a raid, where [`check`](Self::check) judges a point.
    pub fn legal_tiles(&self, team: Team, card: impl Into<Name>) -> TileMask {
        TileMask::of(&self.world, team, card.into())
    }

    /// Each point that a card can land on now, once. A tap on a legal tile may be moved, and these are not.
    #[doc(hidden)]
    pub fn landings(&self, team: Team, card: Name) -> Vec<Point> {
        let landing = |tap| crowntick_royale::landing(&self.world, team, card, tap).ok();
        let mut points: Vec<_> = self.legal_tiles(team, card).points().filter_map(landing).collect();
        points.sort_by_key(|point| (point.y, point.x));
        points.dedup();
        points.retain(|&point| landing(point) == Some(point));
        points
    }

    /// The ticks finished.
    pub fn tick(&self) -> u32 {
        self.stage.clock.peek(&self.world).tick
    }

    /// The crowns, and who has won.
    pub fn outcome(&self) -> Outcome {
        *self.stage.outcome.peek(&self.world)
    }

    /// A side's chance of winning from here, in thousandths, as the `learned` bot judges it. A raid has none.
    ///
    /// The two sides' chances add up to 1,000, and a draw counts as half a win. Only a match that is over has 0 or 1,000.
    pub fn winning_chance(&self, team: Team) -> Option<u32> {
        self.setup().scenario().map(|_| match self.outcome() {
            Outcome { over: true, winner, .. } => winner.map_or(500, |winner| if winner == team { 1000 } else { 0 }),
            _ => crowntick_bots::learned::winning_chance(&self.world, self.engine().library(), team),
        })
    }

    /// What stopped it, if a mod ran away. The fault names the card, and the battle is over with no winner.
    pub fn fault(&self) -> Option<Fault> {
        crowntick_core::Budget::fault(&self.world)
    }

    /// The [`fault`](Self::fault), as an error.
    #[doc(hidden)]
    pub fn soundness(&self) -> Result<(), Fault> {
        self.fault().map_or(Ok(()), Err)
    }

    /// A side's elixir and cards.
    ///
    /// # Panics
    /// In a raid, where the frame lists the army.
    pub fn player(&self, team: Team) -> &Player {
        &self.world.resource::<Players>()[team]
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[BattleEvent] {
        self.stage.events.peek(&self.world)
    }

    /// The commands that have been accepted, whoever gave them.
    pub fn commands(&self) -> &[Command] {
        &self.world.resource::<Director>().accepted
    }

    /// The scenario's and the bots' commands that have been refused.
    pub fn refused(&self) -> &[Refused] {
        &self.world.resource::<Director>().refused
    }

    /// The battle as plain data, without its hash.
    pub fn frame(&self) -> Frame {
        Frame::of(&self.world)
    }

    /// The terrain.
    pub fn board(&self) -> Board {
        self.world.resource::<ActiveGame>().0.board(&self.world)
    }

    /// A hash of the whole state.
    pub fn hash(&self) -> u64 {
        state::hash(&self.world)
    }

    /// The whole state, by declared names.
    pub fn state(&self) -> State {
        State::of(&self.world)
    }

    /// The turns of its tick, in order. Only the mechanics that its cards can reach have any.
    pub fn schedule(&self) -> &[Turn] {
        crowntick_core::turns(&self.world)
    }

    /// What it started from, in either game.
    pub fn setup(&self) -> &Setup {
        &self.world.resource::<Director>().setup
    }

    /// The scenario that a match started from.
    ///
    /// # Panics
    /// In a raid. [`setup`](Self::setup) serves both games.
    pub fn scenario(&self) -> &Scenario {
        self.setup().scenario().expect("only a match has a scenario")
    }

    /// The engine that it runs on.
    pub fn engine(&self) -> &Engine {
        self.world.resource()
    }

    /// Its world, to query.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// A copy that plays on by itself. To fork many times, keep one and use [`fork_into`](Self::fork_into).
    pub fn fork(&self) -> Self {
        let mut copy = Self::blank(self.engine());
        self.fork_into(&mut copy);
        copy
    }

    /// Overwrites another battle of the same plugins with this one, with no serialisation. Its bots start afresh.
    pub fn fork_into(&self, other: &mut Self) {
        other.world.clear_trackers();
        state::fork(&self.world, &mut other.world).expect("the schedule was built before");
        other.world.insert_resource(self.engine().clone());
        other.world.insert_resource(self.world.resource::<Director>().fork());
    }
}
