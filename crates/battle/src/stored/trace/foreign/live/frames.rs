//! A capture's frames: each as its line has it, and then joined, so that units keep their ids and towers give crowns.

use std::collections::HashMap;

use crowntick_core::frame::{CardView, HandView, ShotView, UnitView};
use crowntick_royale::{DECK_SIZE, HAND_SIZE};

use super::super::cards::{Cards, Clues, TOWER};
use super::super::cell::Item;
use super::super::reel::{NEVER_TOLD, Origin, Reel};
use super::super::script::Lineup;
use crate::prelude::*;

const MILLITILES: i64 = 1000;
/// The cells of a route: how many make a row, and the side of each.
const COLUMNS: i32 = 36;
const CELL: i32 = 500;
const BUILDING_IDS: std::ops::Range<i64> = 27_000_000..28_000_000;
/// The one id of a form that is known: a hero's, and that of its card.
const HERO_IDS: [(i64, i64); 1] = [(203_000_014, 26_000_014)];
const STATE_TAGS: [(i64, Name); 2] = [(4, name!("deploying")), (6, name!("underground"))];
const UNTOLD: [Name; 5] = [name!("shield"), name!("tags"), name!("charge"), name!("footprint"), name!("hits")];
/// The client's tick is this far ahead of the match's clock.
const CLOCK_LAG: u32 = 90;
const MAX_CARD_IDS: usize = 2_000;

/// A frame as its line has it. Until it is joined, a unit's id and its target are places in the frame.
pub struct Sample {
    pub frame: Frame,
    /// For each unit, a digest of its `id` in the capture, and where it came from.
    keys: Vec<(u64, Origin)>,
    decks: [Vec<CardView>; 2],
}

pub struct Sampler {
    pub cards: Cards,
    by_id: HashMap<i64, CardView>,
}

impl Sampler {
    pub fn new(cards: Cards) -> Self {
        Self { cards, by_id: HashMap::new() }
    }

    /// The card with an official id. One that we lack is called by that id, and a tower's is negative.
    fn card(&mut self, id: Item) -> Result<Option<CardView>, String> {
        let id = Some(id.number::<i64>()?).filter(|&id| id >= 0);
        if self.by_id.len() > MAX_CARD_IDS {
            return Err(format!("there are more than the limit of {MAX_CARD_IDS} different cards"));
        }
        let look_up = |id: i64| {
            let of_hero = HERO_IDS.iter().find(|ids| ids.0 == id).map(|ids| ids.1);
            let name =
                self.cards.find(&of_hero.unwrap_or(id).to_string()).unwrap_or_else(|| Name::new(&format!("#{id}")));
            let mut card = CardView::new(name, self.cards.face(name).map_or(-1, |face| face.cost.0));
            card.form = of_hero.and(self.cards.form(name, false));
            card
        };
        Ok(id.map(|id| *self.by_id.entry(id).or_insert_with(|| look_up(id))))
    }

    pub fn read(&mut self, line: Item) -> Result<Sample, String> {
        let mut sample = Sample { frame: Frame::default(), keys: Vec::new(), decks: Default::default() };
        sample.frame.tick = line.get("tick").tick()?;
        sample.frame.unknown = [&NEVER_TOLD[..], &UNTOLD].concat();
        if !line.get("entities").is_known() {
            return Err("`entities` is missing".into());
        }
        let entities = line.get("entities").list()?;
        let ids = entities.clone().map(|entity| entity.get("id").word()).collect::<Result<Vec<_>, _>>()?;
        let places: HashMap<_, _> = ids.iter().zip((0..).map(UnitId)).collect();
        for (entity, id) in entities.zip(&ids) {
            let (mut unit, origin) = self.unit(entity)?;
            unit.target = entity.get("target").word().ok().and_then(|target| places.get(&target).copied());
            sample.keys.push((crowntick_core::state::digest(id), origin));
            sample.frame.units.push(unit);
        }
        for effect in line.get("effects").list()? {
            let (team, card) =
                (effect.get("side").team()?, self.card(effect.get("card_id"))?.map_or(TOWER, |it| it.name));
            let (at, aim) =
                (effect.point(["x", "y"], MILLITILES)?, effect.point(["projectile_x", "projectile_y"], MILLITILES)?);
            let area = self.cards.area(team, card, at);
            let has_rested = at == aim && effect.point(["x2", "y2"], MILLITILES).is_ok_and(|before| before == at);
            match has_rested && self.cards.is_spell(card) && area.radius > 0 {
                true => sample.frame.areas.push(area),
                false => sample.frame.shots.push(ShotView::bare(team, card, at, aim)),
            }
        }
        if !line.get("effects").is_known() {
            sample.frame.unknown.extend([name!("shots"), name!("areas")]);
        }
        for team in Team::BOTH {
            let mut player = line.get("players").at(usize::MAX);
            for row in line.get("players").list()? {
                player = if row.get("side").team()? == team { row } else { player };
            }
            self.side(player, team, &mut sample)?;
        }
        Ok(sample)
    }

    fn unit(&mut self, entity: Item) -> Result<(UnitView, Origin), String> {
        let (card, at) = (self.card(entity.get("card_id"))?, entity.point(["x", "y"], MILLITILES)?);
        let mut unit = UnitView::bare(UnitId(0), entity.get("side").team()?, Kind::Tower, TOWER, at);
        for (field, value) in [("hp", &mut unit.hp), ("max_hp", &mut unit.max_hp)] {
            match entity.get(field).count()? {
                Some(hitpoints) => *value = hitpoints,
                None => unit.unknown.push(field.into()),
            }
        }
        let (form, card) = (card.and_then(|card| card.form), card.map(|card| card.name));
        let clues = Clues { card, is_king: is_king(&self.cards, &unit), form, called: None, level: None };
        let (level, kind) = self.cards.identify(&mut unit, &clues);
        if card.is_some() {
            let is_building = BUILDING_IDS.contains(&entity.get("card_id").number()?);
            unit.kind = kind.unwrap_or(if is_building { Kind::Building } else { Kind::Troop });
        }
        match entity.get("movement_direction_x").is_known() {
            true => unit.facing = entity.point(["movement_direction_x", "movement_direction_y"], MILLITILES)?,
            false => unit.unknown.push(name!("facing")),
        }
        if unit.facing != Point::ZERO && unit.facing.length().abs_diff(256) > 2 {
            unit.facing = unit.facing.scaled(256);
        }
        let state = entity.get("behavior_state").maybe::<i64>()?;
        unit.tags.extend(STATE_TAGS.iter().filter(|(it, _)| Some(*it) == state).map(|&(_, tag)| tag));
        let centre = |cell: u16| {
            Point::new(i32::from(cell) % COLUMNS, i32::from(cell) / COLUMNS).ratio(CELL, 1)
                + Point::new(CELL / 2, CELL / 2)
        };
        unit.route =
            entity.get("path_nodes").list()?.rev().map(|cell| cell.number().map(centre)).collect::<Result<_, _>>()?;
        Ok((unit, Origin { card, level }))
    }

    fn side(&mut self, player: Item, team: Team, sample: &mut Sample) -> Result<(), String> {
        let deck = player.get("deck").up_to(DECK_SIZE)?.map(|id| self.card(id)).collect::<Result<Vec<_>, _>>()?;
        let card_at = |place: Item| Ok::<_, String>(place.count::<usize>()?.and_then(|place| *deck.get(place)?));
        let mut hand = HandView::default();
        hand.slots = player.get("hand").up_to(HAND_SIZE)?.map(card_at).collect::<Result<_, _>>()?;
        hand.slots.resize(HAND_SIZE, None);
        hand.next = card_at(player.get("cycle").at(0))?;
        let elixir = player.get("elixir_raw").count::<i32>()?;
        let told = [
            (name!("slots"), hand.slots.iter().all(Option::is_some)),
            (name!("next"), hand.next.is_some()),
            (name!("abilities"), false),
            (name!("elixir"), elixir.is_some()),
        ];
        hand.unknown = told.iter().filter(|(_, is_told)| !is_told).map(|&(field, _)| field).collect();
        sample.frame.elixir[team.index()] = elixir.unwrap_or(0) / 10;
        sample.frame.hands[team.index()] = hand;
        sample.decks[team.index()] = deck.into_iter().flatten().collect();
        Ok(())
    }
}

fn is_king(cards: &Cards, tower: &UnitView) -> bool {
    tower.x / (cards.board.size().x / 3) == 1
}

/// Puts one battle's frames on the reel, and gives what they tell of the decks.
pub fn join(cards: &Cards, samples: impl Iterator<Item = Sample>, is_frozen: bool, reel: &mut Reel) -> [Lineup; 2] {
    let (mut lineups, mut living) = (<[Lineup; 2]>::default(), HashMap::new());
    for Sample { mut frame, keys, decks } in samples {
        // An id that comes back, or that passes to another sort of unit, is a new unit's.
        let mut before = std::mem::take(&mut living);
        for (unit, (key, origin)) in frame.units.iter_mut().zip(keys) {
            let key = (key, unit.team, origin.card, unit.knows("max_hp").then_some(unit.name));
            unit.id = before.remove(&key).unwrap_or(UnitId(reel.origins.len() as u32 + 1));
            reel.origins.entry(unit.id).or_insert(origin);
            living.insert(key, unit.id);
        }
        let ids: Vec<_> = frame.units.iter().map(|unit| unit.id).collect();
        frame.units.iter_mut().for_each(|unit| unit.target = unit.target.map(|place| ids[place.0 as usize]));
        frame.units.sort_by_key(|unit| unit.id);
        frame.crowns = crowns(cards, &frame).or(reel.frames.last().map(|last| last.crowns)).unwrap_or_default();
        show_clock(cards, &mut frame);
        for (lineup, deck) in lineups.iter_mut().zip(decks).filter(|(_, deck)| !deck.is_empty()) {
            lineup.deck = deck.iter().map(|card| card.name).collect();
            lineup.forms = deck.iter().filter_map(|card| card.form).collect();
        }
        reel.frames.push(frame);
    }
    if let Some(last) = reel.frames.last_mut().filter(|last| is_frozen || last.crowns.contains(&3)) {
        let leads = |team: &Team| last.crowns[team.index()] > last.crowns[team.enemy().index()];
        (last.over, last.winner) = (true, Team::BOTH.into_iter().find(leads));
    }
    lineups
}

/// A crown for each of the enemy's towers that is gone, and three for its king. A frame with no tower does not tell.
fn crowns(cards: &Cards, frame: &Frame) -> Option<[i32; 2]> {
    let towers = frame.units.iter().filter(|unit| unit.kind == Kind::Tower);
    towers.clone().next()?;
    Some(Team::BOTH.map(|team| {
        let (kings, others): (Vec<_>, Vec<_>) =
            towers.clone().filter(|it| it.team != team).partition(|it| is_king(cards, it));
        if kings.is_empty() { 3 } else { 2 - others.len().min(2) as i32 }
    }))
}

fn show_clock(cards: &Cards, frame: &mut Frame) {
    let tick = frame.tick;
    frame.tick = tick.saturating_sub(CLOCK_LAG);
    crowntick_royale::show_clock(cards.engine.library(), frame);
    frame.tick = tick;
}
