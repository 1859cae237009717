//! The scenario in which our engine plays what another program recorded.

use std::collections::BTreeMap;

use crowntick_royale::{DECK_SIZE, HAND_SIZE, Rarity, check_forms};

use super::cards::Cards;
use super::reel::{Reel, held};
use crate::deck::{base_of, check_level, find_tower_troop};
use crate::prelude::*;
use crate::{Placement, TowerHitpoints};

/// Lifts the ladder's limits on evolutions and heroes, which RoyaleGym does not keep.
const ANY_FORMS: [&str; 3] = ["forms.evolutions=8", "forms.heroes=8", "forms.total=8"];
/// The first tick on which a card can be played, and the thousandths of elixir that each side has gained by then.
const OPENING: (u32, u32) = (90, 1607);

/// The match of another program's recording, for our engine to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedMatch {
    /// Its start and its commands.
    pub scenario: Scenario,
    /// Where the scenario rests on a guess, or cannot follow the recording.
    pub notes: Vec<String>,
    /// What it needs to be [`set`](crate::EngineBuilder::set).
    pub settings: &'static [&'static str],
    /// Whether it starts with more elixir than the recording, since a scenario holds only whole elixir.
    #[doc(hidden)]
    pub rounds_elixir: bool,
}

impl RecordedMatch {
    /// The text of a scenario file, under the notes as a comment.
    pub fn to_ron(&self) -> String {
        let needs: String = self.settings.iter().map(|setting| format!(" --set {setting}")).collect();
        let needs =
            (!needs.is_empty()).then(|| format!("Its decks have more forms than the ladder allows, so give{needs}."));
        let notes: String = self.notes.iter().chain(&needs).map(|note| format!("// {note}\n")).collect();
        format!("// The plays of another program's recording.\n{notes}{}", self.scenario.to_ron())
    }

    /// The notes, as one message.
    #[doc(hidden)]
    pub fn warning(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join(" "))
    }
}

/// What a recording tells of a side, beyond its frames.
#[derive(Default)]
pub struct Lineup {
    /// Its cards, or those that are known.
    pub deck: Vec<Name>,
    /// The evolutions and heroes among them.
    pub forms: Vec<Name>,
    pub levels: Vec<(Name, u8)>,
    /// The plays made toward each evolution before the first frame.
    pub cycled: Vec<(Name, u8)>,
    pub delay: u32,
}

/// What a recording tells of its match, beyond its frames.
#[derive(Default)]
pub struct Script {
    pub sides: [Lineup; 2],
    pub commands: Vec<Command>,
    pub season: Option<Name>,
    /// The tick from which the commands are not all known.
    pub known_until: Option<u32>,
    pub notes: Vec<String>,
}

impl Script {
    /// The match that starts at the first frame with both sides' towers.
    pub fn into_match(mut self, cards: &Cards, reel: &Reel) -> Result<RecordedMatch, String> {
        let has_tower = |frame: &Frame, team| frame.units.iter().any(|it| (it.team, it.kind) == (team, Kind::Tower));
        let start = reel.frames.iter().position(|frame| Team::BOTH.iter().all(|&team| has_tower(frame, team)));
        let frames = &reel.frames[start.ok_or("no frame has towers of both sides, so there is no match to play")?..];
        let (first, last) = (&frames[0], self.known_until.unwrap_or(frames[frames.len() - 1].tick).max(frames[0].tick));
        self.commands.retain(|command| (first.tick..last).contains(&command.tick));
        self.commands.sort_by_key(|command| command.tick);
        let [blue, red] = Team::BOTH.map(|team| self.side(cards, reel, frames, team));
        let mut scenario = Scenario::new(blue?, red?);
        (scenario.shuffle, scenario.move_taps, scenario.season, scenario.ticks) =
            (false, true, self.season, Some(last));
        self.commands.iter().for_each(|&command| scenario.add(command));

        let mut standing: Vec<_> = first.units.iter().filter(|unit| unit.kind != Kind::Tower).collect();
        standing.sort_by_key(|unit| unit.team);
        scenario.units = Vec::from_iter(standing.iter().map(|unit| {
            let mut placed = Placement::new(unit.team, unit.name, unit.position());
            placed.level = reel.origins[&unit.id].level.filter(|&level| check_level(&cards.engine, level).is_ok());
            placed.hitpoints = Some(unit.hp).filter(|hp| (1..unit.max_hp).contains(hp));
            placed
        }));
        // Before plays open, an empty arena differs from that of tick 0 only in its elixir.
        scenario.start = if standing.is_empty() && first.tick <= OPENING.0 { 0 } else { first.tick };
        let gained = ((first.tick - scenario.start) * OPENING.1 / OPENING.0) as i32;
        let mut rounds_elixir = false;
        for (team, side) in Team::BOTH.into_iter().zip([&mut scenario.blue, &mut scenario.red]) {
            if first.hands[team.index()].knows("elixir") {
                let held = first.elixir[team.index()].min(10_000);
                let whole = (held - gained + 990).div_euclid(1000).max(0);
                side.elixir = Some(Count(whole));
                rounds_elixir |= (whole * 1000 + gained).min(10_000) - held > 10;
            }
        }
        if rounds_elixir {
            self.notes.push("A scenario starts with whole elixir, so the first frame's is rounded up.".into());
        }
        let fits = |side: &Side| check_forms(cards.engine.library(), side.deck.cards()).is_ok();
        let settings = if fits(&scenario.blue) && fits(&scenario.red) { &[][..] } else { &ANY_FORMS };
        Ok(RecordedMatch { scenario, notes: self.notes, settings, rounds_elixir })
    }

    fn side(&self, cards: &Cards, reel: &Reel, frames: &[Frame], team: Team) -> Result<Side, String> {
        let (engine, lineup, deal) = (&cards.engine, &self.sides[team.index()], self.deal(cards, frames, team)?);
        let in_form =
            |&card: &Name| lineup.forms.iter().copied().find(|&form| base_of(engine, form) == card).unwrap_or(card);
        let mut side = Side::new(Deck::new(deal.iter().map(in_form)));
        (side.hand, side.delay) = (deal[..HAND_SIZE].to_vec(), lineup.delay);
        let cycled = lineup.cycled.iter().filter(|(card, plays)| *plays > 0 && deal.contains(card));
        side.cycled = cycled.map(|(card, plays)| (card.to_string(), *plays)).collect();

        // A card's first unit tells its level, since a Mirror or a promotion comes later.
        let units = frames.iter().flat_map(|frame| &frame.units).filter(|unit| unit.team == team);
        let seen = units.map(|unit| reel.origins[&unit.id]).filter_map(|origin| origin.card.zip(origin.level));
        let mut levels = BTreeMap::new();
        for (card, level) in lineup.levels.iter().copied().chain(seen).filter(|(card, _)| deal.contains(card)) {
            levels.entry(card.as_str()).or_insert(level);
        }
        levels.retain(|_, level| check_level(engine, *level).is_ok());
        let count = |level: &&u8| levels.values().filter(|it| it == level).count();
        side.level = levels.values().max_by_key(count).copied().unwrap_or(side.level);
        side.levels =
            levels.iter().filter(|it| *it.1 != side.level).map(|(&card, &level)| (card.into(), level)).collect();

        let towers: Vec<_> = frames[0].units.iter().filter(|it| (it.team, it.kind) == (team, Kind::Tower)).collect();
        let tower_level = towers.iter().find_map(|tower| reel.origins[&tower.id].level);
        side.tower_level = tower_level.filter(|&level| level != side.level);
        side.tower_troop = towers.iter().find_map(|tower| find_tower_troop(engine, tower.name).ok().flatten());
        let third = cards.board.size().x / 3;
        let [left, king, right] = [0, 1, 2].map(|place| match towers.iter().find(|tower| tower.x / third == place) {
            Some(tower) => Some(tower.hp).filter(|&hp| tower.knows("hp") && hp < tower.max_hp),
            None => Some(0),
        });
        side.towers = TowerHitpoints { king, left, right };
        Ok(side)
    }

    /// A side's cards in the order in which they come to light, which is that of a deal that fits its plays.
    fn deal(&self, cards: &Cards, frames: &[Frame], team: Team) -> Result<Vec<Name>, String> {
        let mut commands = self.commands.iter().filter(|command| command.team == team).peekable();
        let (mut order, mut is_followed) = (Vec::new(), true);
        let mut add = |card: Name| {
            if !order.contains(&card) && order.len() <= DECK_SIZE {
                order.push(card);
            }
        };
        for frame in frames {
            // A hand that is shown only at the end says nothing of the deal.
            is_followed &= held(frame, team).next().is_some();
            let next = frame.hands[team.index()].next.map(|card| card.name);
            held(frame, team).chain(next).filter(|_| is_followed).for_each(&mut add);
            while let Some(command) = commands.next_if(|command| command.tick <= frame.tick) {
                add(command.action.card());
            }
        }
        self.sides[team.index()].deck.iter().copied().for_each(add);
        if let Some(stranger) = order.iter().find(|&&card| cards.face(card).is_none()) {
            return Err(format!("{team}'s card `{stranger}` is not one of ours, so the match cannot be played"));
        } else if order.len() > DECK_SIZE {
            return Err(format!("{team} has more than {DECK_SIZE} cards, so the match cannot be played"));
        }
        // A card that never comes to light changes nothing, so any will do.
        let plain = cards.engine.cards().filter(|(_, card)| card.form.is_none() && card.rarity == Rarity::Common);
        let spare = plain.map(|(definition, _)| definition.name()).filter(|card| !order.contains(card));
        let deal: Vec<_> = order.iter().copied().chain(spare).take(DECK_SIZE).collect();
        if deal.len() == DECK_SIZE { Ok(deal) } else { Err(format!("{team}'s deck is not known")) }
    }
}
