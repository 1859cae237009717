//! What stands around a battle in its world: the scenario's commands, the bots, and the log of what they did.

mod setup;

use std::sync::Arc;

pub use setup::Setup;

use crowntick_bots::BotMaker;
use crowntick_core::kit::Handle;

use crate::prelude::*;
use crate::{Edit, Takeover};

/// A listed command that could not happen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Refused {
    /// The command's tick.
    pub tick: u32,
    /// Its side.
    pub team: Team,
    /// Its card.
    pub card: Name,
    /// Why.
    pub reason: Refusal,
}

impl std::fmt::Display for Refused {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "tick {}: {}'s {} was refused: {}", self.tick, self.team, self.card, self.reason)
    }
}

/// None of this is battle state, so none of it is hashed.
#[derive(Resource)]
pub(crate) struct Director {
    pub setup: Setup,
    script: Arc<[Command]>,
    /// How much of the script has been given.
    given: usize,
    /// The edits that are not yet made, the next one last.
    edits: Vec<Edit>,
    bots: [Option<Hired>; 2],
    pub accepted: Vec<Command>,
    pub refused: Vec<Refused>,
    pub departures: Departures,
}

/// A bot, and what makes another like it for a fork.
struct Hired {
    bot: Box<dyn Bot>,
    make: BotMaker,
}

impl Hired {
    fn new(make: BotMaker) -> Self {
        Self { bot: make(), make }
    }
}

/// How a battle has left the course that its set-up gives it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Departures {
    /// Seeds the bots, in place of the set-up's seed.
    pub bot_seed: Option<u64>,
    /// Whether its state has been changed by something other than a command.
    pub is_altered: bool,
}

impl Director {
    /// A director for a battle that stands at `tick`.
    pub fn new(engine: &Engine, setup: Setup, tick: u32) -> Result<Self, Fault> {
        let setup = setup.spelt_out(engine);
        let script = setup.commands(engine)?;
        let mut edits = setup.edits();
        let mut bots = hire(engine, &setup)?;
        for made in edits.drain(..edits.partition_point(|edit| edit.tick <= tick)) {
            hand_over(engine, &mut bots, &made)?;
        }
        edits.reverse();
        Ok(Self {
            edits,
            given: script.partition_point(|command| command.tick < tick),
            script: script.into(),
            bots,
            setup,
            accepted: Vec::new(),
            refused: Vec::new(),
            departures: Departures::default(),
        })
    }

    /// What seeds its bots.
    pub fn seed(&self) -> u64 {
        self.departures.bot_seed.or(self.takeover().map(|it| it.seed)).unwrap_or_else(|| self.setup.seed())
    }

    fn takeover(&self) -> Option<Takeover> {
        self.setup.scenario()?.takeover
    }

    /// Hands a seat to a bot, or to nobody, for good.
    pub fn seat(&mut self, team: Team, bot: Option<BotMaker>) {
        self.bots[team.index()] = bot.map(Hired::new);
        self.edits.retain(|edit| edit.team != team || edit.bot().is_none());
    }

    pub fn has_bot(&self, team: Team) -> bool {
        self.bots[team.index()].is_some()
    }

    /// Whether a side has listed commands that are not yet given.
    pub fn has_script(&self, team: Team) -> bool {
        self.script[self.given..].iter().any(|command| command.team == team)
    }

    fn stops_at(&self, tick: u32, outcome: &Outcome) -> bool {
        outcome.over || tick >= self.setup.ticks().unwrap_or(Scenario::MAX_TICKS)
    }

    /// The next listed command, if it is for this tick or an earlier one.
    fn due(&self, through: u32) -> Option<Command> {
        self.script.get(self.given).copied().filter(|next| next.tick <= through)
    }

    /// Dismisses a side's bot, and drops its listed commands that are not yet given.
    pub fn vacate(&mut self, team: Team) {
        self.seat(team, None);
        self.drop_script(team);
    }

    /// Drops a side's listed commands that are not yet given.
    pub fn drop_script(&mut self, team: Team) {
        self.script = self.script[self.given..].iter().filter(|command| command.team != team).copied().collect();
        self.given = 0;
    }

    /// A copy with new bots, since a bot's memory cannot be copied.
    pub fn fork(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            script: self.script.clone(),
            given: self.given,
            edits: self.edits.clone(),
            bots: self.bots.each_ref().map(|seat| seat.as_ref().map(|hired| Hired::new(hired.make.clone()))),
            accepted: self.accepted.clone(),
            refused: self.refused.clone(),
            departures: self.departures,
        }
    }
}

fn hire(engine: &Engine, setup: &Setup) -> Result<[Option<Hired>; 2], Fault> {
    let Some(scenario) = setup.scenario() else { return Ok([None, None]) };
    let bot = |team| {
        let bot = scenario.side(team).bot.map(|name| engine.bot_maker(name).map(Hired::new)).transpose();
        bot.map_err(|fault| scenario.locate_in_side(team, &["bot"], fault))
    };
    Ok([bot(Team::Blue)?, bot(Team::Red)?])
}

fn hand_over(engine: &Engine, bots: &mut [Option<Hired>; 2], edit: &Edit) -> Result<(), Fault> {
    edit.bot().map_or(Ok(()), |bot| engine.bot_maker(bot).map(|make| bots[edit.team.index()] = Some(Hired::new(make))))
}

/// Makes the edits of the frame in hand. If the battle has ended, it refuses all that are left.
#[cold]
fn make_edits(world: &mut World) {
    let (tick, is_over) = (world.resource::<Clock>().tick, world.resource::<Outcome>().over);
    let (engine, setup) = (world.resource::<Engine>().clone(), world.resource::<Director>().setup.clone());
    let Some(scenario) = setup.scenario() else { return };
    while let Some(edit) = world.resource_mut::<Director>().edits.pop_if(|next| is_over || next.tick <= tick) {
        let made = if is_over { Err(Edit::TOO_LATE) } else { scenario.make(&engine, world, &edit) };
        Field::fresh(world);
        let director = world.resource_mut::<Director>().into_inner();
        let made = made.and_then(|()| hand_over(&engine, &mut director.bots, &edit).map_err(|_| Edit::NO_BOT));
        let refused = |reason| Refused { tick: edit.tick, team: edit.team, card: edit.title(), reason };
        director.refused.extend(made.err().map(refused));
    }
}

pub(crate) fn start(world: &mut World, setup: impl Into<Setup>) -> Result<(), Fault> {
    let setup = setup.into();
    let engine = world.get_resource::<Engine>().ok_or_else(|| Fault::new("this world has no `BattlePlugin`"))?;
    let engine = setup.scenario().map_or_else(|| engine.for_game(setup.game()), |it| engine.for_scenario(it))?;
    setup.set_up(&engine, world)?;
    Field::fresh(world);
    let mut director = Director::new(&engine, setup, world.resource::<Clock>().tick)?;
    // Unlike a snapshot's state, a first frame does not hold its own edits yet.
    director.edits = director.setup.edits().into_iter().rev().collect();
    let has_edits = !director.edits.is_empty();
    world.insert_resource(director);
    world.insert_resource(engine);
    if has_edits {
        make_edits(world);
    }
    Ok(())
}

/// Judges an action against the current frame, and logs it if it is accepted.
pub(crate) fn act(world: &mut World, team: Team, action: Action) -> Result<(), Refusal> {
    let game = world.resource::<ActiveGame>().0;
    game.accept(world, team, action)?;
    let tick = world.resource::<Clock>().tick;
    world.resource_mut::<Director>().accepted.push(Command { tick, team, action });
    Ok(())
}

/// Where the resources are that every step of one world reads.
#[derive(Default)]
pub(crate) struct Stage {
    director: Handle<Director>,
    pub clock: Handle<Clock>,
    pub outcome: Handle<Outcome>,
    pub events: Handle<Events>,
}

impl Stage {
    /// Gives this tick's commands, and runs it with `run_tick`. Returns false, and does nothing, if the battle is finished.
    #[inline]
    pub fn step(&mut self, world: &mut World, run_tick: impl FnOnce(&mut World)) -> bool {
        let (director, tick) = (self.director.get(world), self.clock.get(world).tick);
        if director.stops_at(tick, self.outcome.get(world)) {
            return false;
        }
        let has_bots =
            director.bots.iter().any(Option::is_some) && director.takeover().is_none_or(|it| tick >= it.tick);
        let next_edit = director.edits.last().map(|edit| edit.tick);
        if director.due(tick).is_some() {
            give_script(world, tick);
        }
        if has_bots {
            ask_bots(world);
        }
        run_tick(world);
        self.events.get(world);
        let is_over = self.outcome.get(world).over;
        if is_over {
            give_script(world, u32::MAX);
        }
        if next_edit.is_some_and(|due| is_over || due <= tick + 1) {
            make_edits(world);
        }
        true
    }

    /// Whether the battle has ended, or has reached the scenario's last tick.
    pub fn is_finished(&self, world: &World) -> bool {
        self.director.peek(world).stops_at(self.clock.peek(world).tick, self.outcome.peek(world))
    }
}

fn give_script(world: &mut World, through: u32) {
    while let Some(Command { tick, team, action }) = world.resource::<Director>().due(through) {
        let moves_taps = world.resource::<Director>().setup.scenario().is_some_and(|it| it.move_taps);
        let action = match action {
            Action::Play { card, at } if moves_taps => {
                Action::Play { card, at: crowntick_royale::legal_tap(world, team, card, at) }
            }
            other => other,
        };
        let refused = act(world, team, action).err().map(|reason| Refused { tick, team, card: action.card(), reason });
        let mut director = world.resource_mut::<Director>();
        director.given += 1;
        director.refused.extend(refused);
    }
}

fn ask_bots(world: &mut World) {
    let director = world.resource_mut::<Director>().into_inner();
    let (mut bots, seed) = (std::mem::take(&mut director.bots), director.seed());
    // Both decide before either acts, so that neither sees the other's play.
    let actions = Team::BOTH.map(|team| {
        bots[team.index()]
            .as_mut()
            .and_then(|hired| hired.bot.act(&mut Seat::new(world, world.resource::<Engine>(), team, seed)))
    });
    world.resource_mut::<Director>().bots = bots;
    for (team, action) in Team::BOTH.into_iter().zip(actions) {
        if let Some(action) = action
            && let Err(reason) = act(world, team, action)
        {
            let refused = Refused { tick: world.resource::<Clock>().tick, team, card: action.card(), reason };
            world.resource_mut::<Director>().refused.push(refused);
        }
    }
}
