//! Commands: judged and paid for between ticks, and carried out in Spawn.

use crowntick_core::data::Fault;
use crowntick_core::frame::Board;
use crowntick_core::state::digest;
use crowntick_mechanics::kit::*;

use crate::arena::{self, Arena};
use crate::card::Play;
use crate::deploying::{Deploy, Survey, Unbounded};
use crate::forms::base_name;
use crate::judge::MatchRules;
use crate::offer::placed_as;
use crate::players::{Offer, Player, Players};
use crate::tally::Shown;
use crate::{ROYALE, abilities, refusal};

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("plays")
        .about("Lets delayed commands through in Upkeep. In Spawn it runs the cards played on this tick, Blue's first.")
        .always_in(ROYALE)
        .resource::<Plays>("plays")
        .systems(Phase::Upkeep, || release_delayed)
        .only_if(|plays: &Plays| !plays.delayed.is_empty())
        .systems(Phase::Spawn, || carry_out)
        .only_if(|plays: &Plays| plays.paid.iter().any(Option::is_some) || !plays.free.is_empty());
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Plays {
    /// What each side has paid for on this tick.
    paid: [Option<Order>; 2],
    /// The commands of sides with a delay, oldest first. Each has the tick on which it arrives, and its cost.
    delayed: Vec<(Command, i32)>,
    /// The plays that come from no hand, each with its tick.
    #[serde(default)]
    free: Vec<(u32, Team, Offer, Point)>,
}

/// A command that has passed every check.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Order {
    Play { card: Name, offer: Offer, at: Point },
    Press { unit: UnitId, cost: i32 },
}

impl Order {
    fn cost(self) -> i32 {
        match self {
            Self::Play { offer: Offer { cost, .. }, .. } | Self::Press { cost, .. } => cost,
        }
    }
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

/// The card that a name stands for in a command, which may name a form.
fn commanded(world: &World, name: Name) -> Name {
    Context::of(world).catalogue.get(name).map_or(name, base_name)
}

/// Blanks what the other side cannot see of `team`: its elixir, its cards, and its commands that have yet to show.
pub fn conceal(world: &mut World, team: Team) {
    world.resource_mut::<Players>()[team] = Player::default();
    withdraw(world, team);
}

/// Drops a side's commands that have yet to show. Returns whether one was a play whose card has left the hand.
pub(crate) fn withdraw(world: &mut World, team: Team) -> bool {
    let mut plays = world.resource_mut::<Plays>();
    plays.delayed.retain(|(command, _)| command.team != team);
    matches!(plays.paid[team.index()].take(), Some(Order::Play { .. }))
}

/// A side's delayed commands, oldest first. Each has the tick on which it arrives, and its cost.
pub fn pending(world: &World, team: Team) -> impl Iterator<Item = (Command, i32)> {
    world.resource::<Plays>().delayed.iter().copied().filter(move |(command, _)| command.team == team)
}

/// The definition that a card would bring, if a play of it on legal ground would be accepted now.
pub fn ready_to_play(world: &World, team: Team, card: Name) -> Option<Name> {
    let reserved = Royale::reserved(world, team, Action::Play { card, at: Point::ZERO }).ok()?;
    Royale::offer(world, team, card, reserved).ok().map(|(_, offer)| offer.definition)
}

/// Where a card lands for a tap, whatever the time, the hand and the elixir.
pub fn landing(world: &World, team: Team, card: Name, at: Point) -> Result<Point, Refusal> {
    Survey::new(world, team, placed_as(world, team, card))?.landing(at)
}

/// Has a card of the catalogue played on a tick and exactly on a point, whatever the hand, the elixir and the ground.
pub fn play_free(world: &mut World, tick: u32, team: Team, card: Name, level: u8, at: Point) -> Result<(), Fault> {
    let offer = Offer::free(card, level, world.resource())?;
    arena::check_inside(at).map(|()| world.resource_mut::<Plays>().free.push((tick, team, offer, at)))
}

pub(crate) struct Royale;

impl Royale {
    /// Judges a new command, which must also fit with the side's others.
    fn judge(world: &World, team: Team, action: Action) -> Result<Order, Refusal> {
        Self::order(world, team, action, Self::reserved(world, team, action)?)
    }

    /// The elixir that a side has promised to other commands, if they and the time allow this one.
    fn reserved(world: &World, team: Team, action: Action) -> Result<i32, Refusal> {
        let (tick, rules) = (Context::of(world).clock.tick, world.resource::<MatchRules>());
        require(!world.resource::<Outcome>().over && tick < rules.plays_close, refusal::GAME_OVER)?;
        require(tick >= rules.plays_open, refusal::TOO_EARLY)?;
        let plays = world.resource::<Plays>();
        require(plays.paid[team.index()].is_none(), refusal::DUPLICATE_TEAM)?;
        let mut reserved = 0;
        for (waiting, cost) in plays.delayed.iter().filter(|(waiting, _)| waiting.team == team) {
            let arrival = tick.saturating_add(world.resource::<Players>()[team].delay);
            require(waiting.tick != arrival, refusal::DUPLICATE_TEAM)?;
            let same_sort = std::mem::discriminant(&waiting.action) == std::mem::discriminant(&action);
            let same_card = commanded(world, waiting.action.card()) == commanded(world, action.card());
            require(!(same_sort && same_card), refusal::CARD_PENDING)?;
            reserved += cost;
        }
        Ok(reserved)
    }

    /// A card of the hand under its own name, and what it brings, if the side can pay for it.
    fn offer(world: &World, team: Team, card: Name, reserved: i32) -> Result<(Name, Offer), Refusal> {
        let player = &world.resource::<Players>()[team];
        let held = player.in_hand(card).ok_or(refusal::NOT_IN_HAND)?;
        let offer = Offer::of(&held, player, world.resource())?;
        require(player.can_pay(offer.cost + reserved), refusal::NOT_ENOUGH_ELIXIR).map(|()| (held.name, offer))
    }

    /// What an action comes to, for a side that has promised `reserved` elixir to other commands.
    fn order(world: &World, team: Team, action: Action, reserved: i32) -> Result<Order, Refusal> {
        let card = commanded(world, action.card());
        if let Action::Play { at, .. } = action {
            let (card, offer) = Self::offer(world, team, card, reserved)?;
            Ok(Order::Play { card, offer, at: Survey::new(world, team, offer.definition)?.landing(at)? })
        } else {
            let player = &world.resource::<Players>()[team];
            let button = player.button(card).filter(|it| world.unit(it.unit).is_some()).ok_or(refusal::NO_SUCH_UNIT)?;
            button.check(Context::of(world).clock.tick)?;
            require(player.can_pay(button.cost() + reserved), refusal::NOT_ENOUGH_ELIXIR)?;
            Ok(Order::Press { unit: button.unit, cost: button.cost() })
        }
    }

    fn pay(world: &mut World, team: Team, order: Order) {
        let catalogue = Context::of(world).catalogue.clone();
        let player = &mut world.resource_mut::<Players>().into_inner()[team];
        player.add_elixir(-1000 * order.cost());
        player.tally.owe(order.cost());
        if let Order::Play { card, offer, .. } = order {
            player.cycle(card);
            offer.remember(card, player, &catalogue);
        }
        world.resource_mut::<Plays>().paid[team.index()] = Some(order);
    }
}

impl Game for Royale {
    fn check(&self, world: &World, team: Team, action: Action) -> Result<(), Refusal> {
        Self::judge(world, team, action).map(drop)
    }

    fn accept(&self, world: &mut World, team: Team, action: Action) -> Result<(), Refusal> {
        let order = Self::judge(world, team, action)?;
        match world.resource::<Players>()[team].delay {
            0 => Self::pay(world, team, order),
            delay => {
                let tick = Context::of(world).clock.tick.saturating_add(delay);
                world.resource_mut::<Plays>().delayed.push((Command { tick, team, action }, order.cost()));
            }
        }
        Ok(())
    }

    fn check_ground(&self, world: &World, team: Team, card: Name, at: Point) -> Result<(), Refusal> {
        landing(world, team, card, at).map(drop)
    }

    fn is_dry(&self, world: &World, at: Point) -> bool {
        !arena::is_inside(at) || !world.resource::<Arena>().is_water(at)
    }

    fn is_dry_for(&self, world: &World, team: Team, at: Point) -> bool {
        // The arena looks the same from both ends, but a cell holds only its low edges.
        self.is_dry(world, Context::of(world).seats.view(team).point(at))
    }

    fn ashore(&self, world: &World, team: Team, at: Point) -> Point {
        crate::ashore(world, team, at)
    }

    fn forget_route(&self, unit: &mut bevy_ecs::world::EntityWorldMut) {
        unit.get_mut::<crate::Path>().iter_mut().for_each(|path| path.clear());
    }

    fn board(&self, world: &World) -> Board {
        world.resource::<Arena>().board()
    }
}

/// A command is judged again as it arrives, and is dropped if it no longer passes.
fn release_delayed(world: &mut World) {
    let tick = Context::of(world).clock.tick;
    while let Some(due) = world.resource::<Plays>().delayed.iter().position(|(command, _)| command.tick <= tick) {
        let (Command { team, action, .. }, _) = world.resource_mut::<Plays>().delayed.remove(due);
        let open = require(tick < world.resource::<MatchRules>().plays_close, refusal::GAME_OVER);
        match open.and_then(|()| Royale::order(world, team, action, 0)) {
            Ok(order) => Royale::pay(world, team, order),
            Err(refusal) => {
                let event = BattleEvent::Dropped { team, card: action.card(), reason: Name::new(refusal.code()) };
                world.resource_mut::<Events>().push(event);
            }
        }
    }
}

fn carry_out(world: &mut World) {
    let (orders, mut teams) = (std::mem::take(&mut world.resource_mut::<Plays>().paid), Team::BOTH);
    if Context::of(world).seats.are_exact() {
        teams.sort_by_key(|&team| precedence(world, team, orders[team.index()]));
    }
    for team in teams {
        orders[team.index()].into_iter().for_each(|order| show(world, team, order));
        match orders[team.index()] {
            Some(Order::Play { card, offer, at }) => play(world, team, card, offer, at),
            Some(Order::Press { unit, .. }) => abilities::press(world, team, unit),
            None => {}
        }
    }
    let now = Context::of(world).clock.tick;
    let due: Vec<_> = world.resource_mut::<Plays>().free.extract_if(.., |&mut (tick, ..)| tick <= now).collect();
    for (_, team, offer, at) in due {
        world.insert_resource(Unbounded);
        play(world, team, offer.credit, offer, at);
        world.remove_resource::<Unbounded>();
    }
}

/// Enters a command in its side's tally.
fn show(world: &mut World, team: Team, order: Order) {
    let (tick, cost) = (Context::of(world).clock.tick + 1, order.cost());
    let shown = match order {
        Order::Play { card, offer: Offer { definition, level, .. }, at } => {
            Shown { tick, card, definition, level, cost, at: Some(at) }
        }
        Order::Press { unit, .. } => {
            let Some(&caster) = world.unit(unit).and_then(|unit| unit.get::<Unit>()) else { return };
            Shown { tick, card: caster.card, definition: caster.name, level: caster.level.number, cost, at: None }
        }
    };
    world.resource_mut::<Players>()[team].tally.show(shown);
}

/// Orders two commands of one tick alike from either seat. The order of their units' ids shows once units change sides.
fn precedence(world: &World, team: Team, order: Option<Order>) -> u64 {
    let view = Context::of(world).seats.view(team);
    let as_seen = order.map(|order| match order {
        Order::Play { card, offer, at } => Order::Play { card, offer, at: view.point(at) },
        press => press,
    });
    // If the commands are each other's mirror, anything else that tells the sides apart will do.
    let own = Context::of(world).field.iter().filter(|unit| unit.team == team);
    let army = own.map(|unit| digest(&(view.point(unit.position), unit.hp))).fold(0, u64::wrapping_add);
    digest(&(as_seen, world.resource::<Players>()[team].elixir(), army))
}

fn play(world: &mut World, team: Team, card: Name, offer: Offer, at: Point) {
    world.resource_mut::<Events>().push(BattleEvent::Played { team, card, at });
    let source = Source::card(team, offer.credit, world.resource::<Levels>().on(Levels::CARD, offer.level));
    let cue = Cue::new(source, at).coming_from(world.resource::<Arena>().sites(team)[0].at);
    match Context::of(world).catalogue.get(offer.definition).and_then(Definition::get::<Play>) {
        Some(&Play(script)) => script.run(&cue, world),
        None => Deploy::one(offer.definition).run(&cue, world),
    }
}
