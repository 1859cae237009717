//! Finds what a held card would bring by playing it in a copy of the battle, so that no rule is stated twice.

use crowntick_battle::prelude::*;
use crowntick_battle::{FreePlay, Placement};
use crowntick_core::frame::{AreaView, UnitView};
use crowntick_core::state;
use crowntick_royale::{Pace, landing, place_unit, play_free, standing_towers};
use crowntick_scene::{Ground, Preview};

use crate::Item;

/// The ticks that a spell may take to cross the arena and roll to its end.
const LONGEST: u32 = 240;
/// An area further than this from the card's point, in millitiles, is not the card's own.
const NEAR: i32 = 1500;

/// The worlds in which cards are tried.
pub struct Trials {
    engine: Engine,
    scratch: World,
    /// An arena with the buildings of the battle, which can also reach a card that the battle cannot.
    arena: Option<(Scenario, Battle)>,
}

impl Trials {
    /// Trials with an engine's mechanics and cards.
    pub fn new(engine: &Engine) -> Self {
        Self { engine: engine.clone(), scratch: BattlePlugin::new(engine).world(), arena: None }
    }

    /// What a card of a side's hand would do for a tap, whatever the time and the elixir. It serves a raid too.
    pub fn of_hand(&mut self, world: &World, team: Team, card: Name, tap: Point) -> Preview {
        let mut preview = Preview::new(team, card, tap);
        let scratch = copy(world, &mut self.scratch);
        let held = Frame::without_units(scratch).hands[team.index()]
            .slots
            .iter()
            .flatten()
            .find(|it| it.name == card)
            .copied();
        preview.card = held.and_then(|held| held.form).unwrap_or(card);
        if let Some((mut players, held)) = scratch.get_resource_mut::<Players>().zip(held) {
            let lacking = 1000 * held.cost - players[team].elixir();
            players[team].add_elixir(lacking.max(0));
            let opening = Pace::of(self.engine.library()).map_or(0, |pace| pace.plays().start);
            let mut clock = scratch.resource_mut::<Clock>();
            clock.tick = clock.tick.max(opening);
        }
        match scratch.resource::<ActiveGame>().0.accept(scratch, team, Action::Play { card, at: tap }) {
            Ok(()) => watch(scratch, &mut preview),
            Err(refusal) => (preview.objection, preview.is_refused) = (Some(refusal.meaning()), true),
        }
        preview
    }

    /// What the sandbox would do for a tap. A card lands where a match would put it, and where a match would refuse it,
    /// on the tap. A unit stands on the tap.
    pub fn of_shelf(&mut self, world: &World, team: Team, item: Item, level: u8, tap: Point) -> Result<Preview, Fault> {
        let mut preview = Preview::new(team, item.name, tap);
        if item.is_card() {
            match landing(self.arena(world, item)?, team, item.name, tap) {
                Ok(at) => preview.at = at,
                Err(refusal) => preview.objection = Some(refusal.meaning()),
            }
        }
        self.bring(world, item, level, &mut preview).map(|()| preview)
    }

    /// What a free play of a card exactly on a point brings.
    pub fn of_free_play(&mut self, world: &World, team: Team, card: Name, at: Point) -> Result<Preview, Fault> {
        let mut preview = Preview::new(team, card, at);
        let level =
            self.engine.library().rules::<Levels>().and_then(|it| it.ladder(Levels::CARD)).map_or(1, <[_]>::len);
        self.bring(world, Item { name: card, cost: Some(0) }, level.min(11) as u8, &mut preview).map(|()| preview)
    }

    /// Where a side may play a card of its hand.
    pub fn ground_of_hand(world: &World, team: Team, card: Name) -> Ground {
        let game = world.resource::<ActiveGame>().0;
        Ground::survey(&game.board(world), |at| game.check_ground(world, team, card, at).is_ok())
    }

    /// Where a match would let a side play a card of the shelf.
    pub fn ground(&mut self, world: &World, team: Team, item: Item) -> Result<Ground, Fault> {
        let arena = self.arena(world, item)?;
        let board = arena.resource::<ActiveGame>().0.board(arena);
        Ok(Ground::survey(&board, |tap| !item.is_card() || landing(arena, team, item.name, tap).is_ok()))
    }

    fn bring(&mut self, world: &World, item: Item, level: u8, preview: &mut Preview) -> Result<(), Fault> {
        self.arena(world, item)?;
        let arena = self.arena.as_ref().map(|(_, battle)| battle.world()).expect("it has just been set up");
        let (scratch, &mut Preview { team, at, .. }) = (copy(arena, &mut self.scratch), &mut *preview);
        if item.is_card() {
            play_free(scratch, 0, team, item.name, level, at)?;
            watch(scratch, preview);
        } else {
            let unit = place_unit(scratch, team, item.name, level, at)?;
            preview.units.extend(Frame::of(scratch).unit(unit).cloned());
        }
        Ok(())
    }

    fn arena(&mut self, world: &World, item: Item) -> Result<&World, Fault> {
        let mut scenario = Scenario::between_bots();
        (scenario.season, scenario.idle_towers) = (Some(self.engine.season()), true);
        for team in Team::BOTH {
            let [_, left, right] = standing_towers(world, team).map(|tower| tower.is_none().then_some(0));
            let side = scenario.side_mut(team);
            (side.bot, side.towers.left, side.towers.right) = (None, left, right);
        }
        let buildings = world.resource::<Field>().iter().filter(|unit| unit.kind == Kind::Building);
        let standing = |it: &Presence| Some(Placement::new(it.team, world.get::<Unit>(it.entity)?.name, it.position));
        scenario.units = buildings.filter_map(standing).collect();
        // What is listed for a tick that never comes still brings its definitions and its mechanics.
        let (never, middle) = (Scenario::MAX_TICKS, Point::new(9000, 16000));
        if item.is_card() {
            scenario.free_plays.push(FreePlay::new(never, Team::Blue, item.name, middle));
        } else {
            let place = crowntick_battle::EditKind::Place { card: item.name, at: middle, hitpoints: None, level: None };
            scenario.edits.push(crowntick_battle::Edit::new(never, Team::Blue, place));
        }
        let battle = match self.arena.take() {
            Some((known, battle)) if known.to_ron() == scenario.to_ron() => battle,
            Some((_, mut battle)) => battle.reset(&scenario).map(|()| battle)?,
            None => Battle::new(&self.engine, &scenario)?,
        };
        Ok(self.arena.insert((scenario, battle)).1.world())
    }
}

fn copy<'a>(world: &World, scratch: &'a mut World) -> &'a mut World {
    scratch.clear_trackers();
    state::fork(world, scratch).expect("the battle has built the same schedule");
    scratch
}

/// Runs a world in which a play waits, alone on the field, until it has shown what it brings.
fn watch(world: &mut World, preview: &mut Preview) {
    state::clear_all_but(world, Kind::Tower);
    let (team, mut is_played, mut other_cards) = (preview.team, false, Vec::new());
    for _ in 0..LONGEST {
        crowntick_core::tick(world);
        let frame = Frame::of(world);
        let mut units = Vec::new();
        for event in &frame.events {
            match *event {
                BattleEvent::Played { team: side, at, .. } if side == team && !is_played => {
                    (preview.at, is_played) = (at, true);
                }
                BattleEvent::Played { card, .. } => other_cards.push(card),
                BattleEvent::Burst { team: side, at, radius, .. } if side == team && at.within(preview.at, NEAR) => {
                    preview.radius = preview.radius.max(radius);
                }
                BattleEvent::Spawned { unit, team: side, at, .. } if side == team && is_played => {
                    let card = world.unit(unit).and_then(|unit| unit.get::<Unit>()).map(|unit| unit.card);
                    let own = frame.unit(unit).filter(|_| card.is_some_and(|card| !other_cards.contains(&card)));
                    units.extend(own.map(|unit| as_it_comes(unit, at, preview.at)));
                }
                _ => {}
            }
        }
        let areas = || frame.areas.iter().filter(|area| area.team == team && !other_cards.contains(&area.card));
        areas().for_each(|area| cover(preview, area));
        if preview.units.is_empty() {
            preview.units = units;
        }
        let is_moving =
            areas().any(|area| area.half_sides != Point::ZERO) || frame.shots.iter().any(|it| it.team == team);
        let has_shown = preview.radius > 0 || preview.sweep.is_some();
        if frame.over || !preview.units.is_empty() || has_shown && !is_moving {
            break;
        }
    }
}

/// A unit where it first shows, with none of the conditions of its deploying. One that digs comes up on the card's point.
fn as_it_comes(unit: &UnitView, born: Point, landing: Point) -> UnitView {
    let (mut unit, at) = (unit.clone(), if unit.tags.contains(&name!("underground")) { landing } else { born });
    (unit.x, unit.y, unit.tags) = (at.x, at.y, Vec::new());
    unit
}

fn cover(preview: &mut Preview, area: &AreaView) {
    if area.half_sides != Point::ZERO {
        let reach = area.half_sides + Point::new(area.radius, area.radius);
        let (low, high) = (area.at - reach, area.at + reach);
        let (min, max) = preview.sweep.unwrap_or((low, high));
        let min = Point::new(min.x.min(low.x), min.y.min(low.y));
        preview.sweep = Some((min, Point::new(max.x.max(high.x), max.y.max(high.y))));
    } else if area.at.within(preview.at, NEAR) {
        preview.radius = preview.radius.max(area.radius);
    }
}
