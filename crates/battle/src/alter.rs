//! Changes to a match that is under way, for a search that may not know its secrets and an episode that starts from it.

use std::sync::Arc;

use crowntick_core::state::digest;
use crowntick_royale::{DECK_SIZE, LineupCard, Tally, check_forms};

use crate::deck::{base_of, form_of};
use crate::director::{Director, Setup};
use crate::prelude::*;

#[doc(hidden)]
impl Battle {
    /// As [`reset`](Self::reset), on another engine of the same plugins.
    pub fn reset_on(&mut self, engine: &Engine, setup: impl Into<Setup>) -> Result<(), Fault> {
        self.world_mut().insert_resource(engine.clone());
        self.reset(setup)
    }

    /// Its world, to change. Its commands then no longer lead to its state, so its replay will not verify.
    pub fn alter(&mut self) -> &mut World {
        self.director().departures.is_altered = true;
        self.world_mut()
    }

    /// Whether it has been [altered](Self::alter).
    pub fn is_altered(&self) -> bool {
        self.world().resource::<Director>().departures.is_altered
    }

    /// Gives the bots other draws from now on.
    pub fn seed_bots(&mut self, seed: u64) {
        self.director().departures.bot_seed = Some(seed);
    }

    /// Gives the bots and the rules other draws from now on.
    pub fn reseed(&mut self, seed: u64) {
        self.seed_bots(seed);
        self.alter().insert_resource(Chance::new(seed));
    }

    /// Whether a side has listed commands that are not yet given.
    pub fn has_script(&self, team: Team) -> bool {
        self.world().resource::<Director>().has_script(team)
    }

    /// Hands a seat of a match to a bot or to nobody, and drops its listed commands.
    pub fn set_bot(&mut self, team: Team, bot: Option<Name>) -> Result<(), Fault> {
        let hired = bot.map(|name| self.engine().bot_maker(name)).transpose()?;
        self.director().seat(team, hired);
        list_bot(self.drop_script(team), team, bot);
        Ok(())
    }

    /// Leaves a side to a person, so that its replay names no bot for it.
    pub(crate) fn seat_a_person(&mut self, team: Team) {
        self.vacate(team);
        if self.setup().scenario().is_some() {
            list_bot(self.scenario_mut(), team, None);
            self.face_a_person(team.enemy());
        }
    }

    /// Gives a side the bot that it keeps for playing a person, unless a person has that seat too.
    fn face_a_person(&mut self, team: Team) {
        let bot = self.setup().scenario().and_then(|scenario| scenario.side(team).bot_for_people);
        if bot.is_some() && self.director().has_bot(team) {
            self.set_bot(team, bot).expect("only a built-in bot is kept for people");
        }
    }

    /// Dismisses both bots. The listed commands stay.
    pub fn dismiss_bots(&mut self) {
        for team in Team::BOTH {
            self.director().seat(team, None);
            list_bot(self.scenario_mut(), team, None);
        }
    }

    /// Lets a match run to its end, whatever its scenario's `ticks`.
    pub fn lift_time_limit(&mut self) {
        self.scenario_mut().ticks = None;
    }

    /// Deals all that the opponent cannot know of a side afresh, so that it fits what that side has shown.
    ///
    /// With no decks it keeps its eight cards. Otherwise those that it has not played come from one of the decks that
    /// hold the most of those that it has.
    pub fn redeal(&mut self, team: Team, seed: u64, decks: &[Deck]) -> Result<(), Fault> {
        let (player, mut chance) = (self.player(team), Chance::new(digest(&("redeal", seed))));
        let held = player.hand().iter().flatten().chain(player.queue());
        let entry = |name, level| LineupCard { name, level, cycled: 0 };
        let mut cards: Vec<_> = held.map(|card| entry(card.form.unwrap_or(card.name), card.level)).collect();
        if !decks.is_empty() {
            let (engine, usual) = (self.engine(), self.scenario().side(team).level);
            let level =
                |name| player.tally().plays().find(|play| play.card == base_of(engine, name)).map(|it| it.level);
            let guess = guess_deck(engine, player.tally(), decks, &mut chance)?;
            cards = guess.iter().map(|&name| entry(name, level(name).unwrap_or(usual))).collect();
            self.change_deck(team, &cards)?;
        }
        self.drop_script(team);
        crowntick_royale::redeal(self.alter(), team, &cards, chance)
    }

    /// Readies the world for other cards, which may bring other mechanics.
    fn change_deck(&mut self, team: Team, cards: &[LineupCard]) -> Result<(), Fault> {
        let mut scenario = self.scenario().clone();
        let side = scenario.side_mut(team);
        side.deck = Deck::new(cards.iter().map(|card| card.name));
        side.levels = cards.iter().map(|card| (card.name.to_string(), card.level)).collect();
        (side.hand, side.cycled) = Default::default();
        let catalogue = scenario.catalogue(self.engine())?;
        let mechanics = catalogue.mechanics().filter_map(|name| self.engine().library().mechanics().get(name));
        let kept: Vec<_> = mechanics.flat_map(|mechanic| mechanic.state_names()).collect();
        let (mut state, is_kept) = (self.state(), |name: &String| kept.iter().any(|kept| *kept == name.as_str()));
        state.resources.retain(|name, _| is_kept(name));
        state.units.values_mut().for_each(|parts| parts.retain(|name, _| is_kept(name)));
        let (players, events) = (self.world().resource::<Players>().clone(), self.events().to_vec());
        state.restore(self.alter(), &catalogue)?;
        *self.world_mut().resource_mut::<Players>() = players;
        events.into_iter().for_each(|event| self.world_mut().resource_mut::<Events>().push(event));
        *self.scenario_mut() = scenario;
        Ok(())
    }

    fn drop_script(&mut self, team: Team) -> &mut Scenario {
        self.director().drop_script(team);
        let scenario = self.scenario_mut();
        scenario.plays.retain(|play| play.team != team);
        scenario.abilities.retain(|press| press.team != team);
        scenario
    }

    fn director(&mut self) -> &mut Director {
        self.world_mut().resource_mut::<Director>().into_inner()
    }

    fn scenario_mut(&mut self) -> &mut Scenario {
        let Setup::Match(scenario) = &mut self.director().setup else { panic!("only a match has a scenario") };
        Arc::make_mut(scenario)
    }
}

/// Makes a scenario name one bot, or none, for a side's whole match.
fn list_bot(scenario: &mut Scenario, team: Team, bot: Option<Name>) {
    scenario.side_mut(team).bot = bot;
    scenario.edits.retain(|edit| edit.team != team || edit.bot().is_none());
}

/// The cards that a side has played, and others from one of the decks that fit those best.
fn guess_deck(engine: &Engine, tally: &Tally, decks: &[Deck], chance: &mut Chance) -> Result<Vec<Name>, Fault> {
    let decks = decks.iter().map(|deck| deck.resolve(engine).map_err(|(_, fault)| fault));
    let decks = decks.collect::<Result<Vec<_>, _>>()?;
    // Each card that has been played, in the form that it has shown.
    let mut seen: Vec<Name> = Vec::new();
    for play in tally.plays() {
        let is_form = play.definition != play.card && base_of(engine, play.definition) == play.card;
        match seen.iter_mut().find(|known| base_of(engine, **known) == play.card) {
            Some(known) if is_form => *known = play.definition,
            Some(_) => {}
            None => seen.push(if is_form { play.definition } else { play.card }),
        }
    }
    // An evolution may be in the deck of a card whose turn to evolve has not come.
    let may_be = |entry: Name, shown: Name| {
        let cycles = form_of(engine, entry).filter(|form| form.base() == shown).and_then(|form| form.cycles());
        entry == shown || cycles.is_some_and(|cycles| tally.plays_since(shown, entry) <= cycles.into())
    };
    let fit = |deck: &[Name]| seen.iter().filter(|&&shown| deck.iter().any(|&entry| may_be(entry, shown))).count();
    let best = decks.iter().map(|deck| fit(deck)).max();
    let fitting: Vec<_> = decks.iter().filter(|deck| Some(fit(deck)) == best).collect();
    let mut model = chance.pick(Team::Blue, &fitting).map(|deck| deck.to_vec()).unwrap_or_default();
    chance.shuffle(Team::Blue, &mut model);

    let mut cards = seen.clone();
    for entry in model {
        let place = seen.iter().position(|&shown| base_of(engine, shown) == base_of(engine, entry));
        let with = |entry: Name| {
            let mut cards = cards.clone();
            match place {
                Some(place) if may_be(entry, seen[place]) => cards[place] = entry,
                None if cards.len() < DECK_SIZE => cards.push(entry),
                _ => {}
            }
            Some(cards).filter(|cards| check_forms(engine.library(), cards).is_ok())
        };
        cards = with(entry).or_else(|| with(base_of(engine, entry))).unwrap_or(cards);
    }
    // Only champions that the rules leave no place for can make it short.
    for (definition, _) in engine.cards().filter(|(_, card)| card.form.is_none() && card.rarity == Default::default()) {
        if cards.len() >= DECK_SIZE {
            break;
        } else if cards.iter().all(|&card| base_of(engine, card) != definition.name()) {
            cards.push(definition.name());
        }
    }
    Ok(cards)
}
