//! What our cards add to a recording: the names of its units, and the sizes of what it gives only as a point.

use std::collections::HashMap;

use crowntick_core::data::Outline;
use crowntick_core::frame::{AreaView, Board, UnitView};
use crowntick_royale::{Card, CardKind};

use crate::deck::{check_level, find_entry};
use crate::describe::family;
use crate::prelude::*;

/// The card of a tower's shot, since no recording tells which tower shot.
pub const TOWER: Name = name!("Crown Tower");
const USUAL_LEVEL: u8 = 11;

/// A unit that a card can bring.
#[derive(Clone)]
struct Candidate {
    name: Name,
    /// The form of the card that brings it, if the card itself does not.
    form: Option<Name>,
    body: Body,
    /// Its hitpoints at each level, from 1.
    hitpoints: Vec<i32>,
}

/// What a recording says of a unit's identity.
pub struct Clues {
    /// The card that brought it. A tower has none.
    pub card: Option<Name>,
    pub is_king: bool,
    pub form: Option<Name>,
    /// Its name in the recording.
    pub called: Option<Name>,
    pub level: Option<u8>,
}

pub struct Cards {
    pub engine: Engine,
    pub board: Board,
    /// The card that plays the last one again.
    pub mirror: Option<Name>,
    with_variants: Vec<Name>,
    /// Each form, by its card and by whether it is an evolution.
    forms: HashMap<(Name, bool), Name>,
    king: Vec<Candidate>,
    princesses: Vec<Candidate>,
    brought: HashMap<Name, Vec<Candidate>>,
    shapes: HashMap<Name, (i32, Point)>,
}

impl Cards {
    pub fn new(engine: &Engine, season: Option<Name>) -> Result<Self, String> {
        let mut scenario = Scenario::between_bots();
        scenario.season = season.or(Some(engine.season()));
        let arena = Battle::new(engine, &scenario).map_err(|fault| fault.to_string())?;
        let (engine, towers) = (arena.engine().clone(), arena.frame().units);
        let bodies = |names: Vec<Name>| names.into_iter().filter_map(|name| candidate(&engine, name, None)).collect();
        let king = bodies(towers.iter().take(1).map(|it| it.name).collect());
        let princesses = bodies(towers.last().map(|it| it.name).into_iter().chain(engine.tower_troops()).collect());
        let forms = engine.cards().filter_map(|(definition, card)| Some((card.form?, definition.name())));
        let forms = forms.map(|(form, name)| ((form.base(), form.cycles().is_some()), name)).collect();
        let with = |key| engine.cards().filter(move |(it, _)| it.source().field(key).is_some()).map(|it| it.0.name());
        let (mirror, with_variants) = (with("mirror").next(), with("variants").collect());
        Ok(Self {
            board: arena.board(),
            mirror,
            with_variants,
            forms,
            king,
            princesses,
            brought: HashMap::new(),
            shapes: HashMap::new(),
            engine,
        })
    }

    /// Our name for a card's name in the game's tables, or for its id.
    pub fn find(&self, entry: &str) -> Option<Name> {
        find_entry(&self.engine, Name::new(entry)).ok()
    }

    pub fn face(&self, card: Name) -> Option<&Card> {
        self.engine.library().definition(card).ok()?.get()
    }

    /// Whether playing one card can put another on the field, as itself or as one of its variants.
    pub fn brings(&self, played: Name, shown: Name) -> bool {
        played == shown || crowntick_royale::cards_behind(self.engine.library(), played).any(|card| card == shown)
    }

    /// The card that is played for a variant, and any other card itself.
    pub fn played_for(&self, shown: Name) -> Name {
        self.with_variants.iter().copied().find(|&card| self.brings(card, shown)).unwrap_or(shown)
    }

    pub fn is_mirror(&self, card: Name) -> bool {
        self.mirror == Some(card)
    }

    pub fn is_spell(&self, card: Name) -> bool {
        self.face(card).is_some_and(|face| face.kind == CardKind::Spell)
    }

    /// A card's evolution, or else its hero, if it has that form.
    pub fn form(&self, card: Name, is_evolution: bool) -> Option<Name> {
        self.forms.get(&(card, is_evolution)).copied()
    }

    /// Names a unit, and gives it our size for it. Recordings name only the card behind a unit, so its hitpoints tell a
    /// Golemite from a Golem. Gives its level, and its body if the hitpoints fit one.
    pub fn identify(&mut self, unit: &mut UnitView, clues: &Clues) -> (Option<u8>, Option<Kind>) {
        if let Some(card) = clues.card.filter(|card| !self.brought.contains_key(card)) {
            self.brought.insert(card, self.candidates(card));
        }
        let towers = if clues.is_king { &self.king } else { &self.princesses };
        let candidates = clues.card.map_or(towers, |card| &self.brought[&card]);
        let level_of = |it: &Candidate| {
            let fitting = (1..).zip(&it.hitpoints).filter(|&(_, &hitpoints)| hitpoints == unit.max_hp);
            let levels = fitting.map(|(level, _)| level).filter(|&level| clues.level.is_none_or(|it| it == level));
            levels.min_by_key(|level: &u8| level.abs_diff(USUAL_LEVEL))
        };
        let doubt = |it: &&Candidate| {
            let distance = level_of(it).map_or(u8::MAX, |level| level.abs_diff(USUAL_LEVEL));
            (distance, it.form != clues.form, Some(it.name) != clues.called)
        };
        let Some(found) = candidates.iter().min_by_key(doubt) else {
            unit.name = clues.called.or(clues.card).unwrap_or(TOWER);
            unit.unknown.extend([name!("radius"), name!("flies")]);
            return (clues.level, None);
        };
        let level = level_of(found);
        (unit.name, unit.radius, unit.flies) = (found.name, found.body.radius.0, found.body.flies);
        (clues.level.or(level), level.map(|_| found.body.kind))
    }

    fn candidates(&self, card: Name) -> Vec<Candidate> {
        let forms = [true, false].into_iter().filter_map(|is_evolution| self.form(card, is_evolution));
        let units = [None].into_iter().chain(forms.map(Some)).flat_map(|form| {
            let behind = crowntick_royale::cards_behind(self.engine.library(), form.unwrap_or(card));
            let members = behind.flat_map(|card| family(&self.engine, card).unwrap_or_default());
            members.filter_map(move |it| candidate(&self.engine, it.name(), form))
        });
        units.collect()
    }

    /// The area of a card, as large as our data has it: a box if it rolls, and otherwise a circle.
    pub fn area(&mut self, team: Team, card: Name, at: Point) -> AreaView {
        let engine = &self.engine;
        let shape = self.shapes.entry(card).or_insert_with(|| {
            let outline = engine.library().definition(card).map(|it| it.outline());
            outline.ok().and_then(|outline| shape_in(&outline)).unwrap_or_default()
        });
        let mut area = AreaView::bare(team, card, at);
        (area.radius, area.half_sides) = *shape;
        area
    }
}

fn candidate(engine: &Engine, name: Name, form: Option<Name>) -> Option<Candidate> {
    let (body, ladders) = (engine.library().definition(name).ok()?.get::<Body>()?, engine.library().rules::<Levels>()?);
    // A Mirror's copy is one level past the top.
    let levels = (1..u8::MAX).take_while(|&level| level == 1 || check_level(engine, level - 1).is_ok());
    let hitpoints = levels.map(|level| body.hitpoints.at(ladders.on(body.hitpoints_ladder, level))).collect();
    Some(Candidate { name, form, body: body.clone(), hitpoints })
}

/// The radius or the half sides of the first effect that has any.
fn shape_in(value: &Outline) -> Option<(i32, Point)> {
    let figure = |key| if let Some(&Outline::Figure(_, figure)) = value.field(key) { Some(figure) } else { None };
    let rolls = figure("half_width").zip(figure("half_depth")).map(|(x, y)| (0, Point::new(x, y)));
    let own = rolls.or(figure("radius").map(|radius| (radius, Point::ZERO))).filter(|_| value.label().is_some());
    own.or_else(|| match value {
        Outline::Script(items) | Outline::List(items) => items.iter().find_map(shape_in),
        _ => value.fields().iter().find_map(|(_, field)| shape_in(field)),
    })
}
