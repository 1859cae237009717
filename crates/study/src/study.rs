//! Studies: a question, as a numbered list of games.

use std::collections::BTreeSet;

use crowntick_battle::EngineBuilder;
use crowntick_battle::deck::find_entry;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::hex;
use crowntick_core::state::digest;

use crate::runner::catch_panic;
use crate::settings::{MODS, Question, Settings, TileSweep};
use crate::{Aspect, Ending, Entrant, GameRecord, GameResult, Measure, Runner};

/// A batch, a tournament or a sweep. Each game depends only on the study and on its own number.
///
/// ```
/// # mod crowntick { pub use crowntick_battle::prelude; pub use crowntick_study as batch; }
/// use crowntick::batch::{Entrant, Runner, Study};
/// use crowntick::prelude::*;
///
/// let hog = Entrant::new("Hog", "hog-cycle".parse()?, "scripted");
/// let giant = Entrant::new("Giant", "giant-princes".parse()?, "scripted");
/// let summary = Study::batch(&Engine::new(), [hog, giant], 2, 0)?.run(&Runner::new())?;
/// assert_eq!(summary.total().score.games(), 2);
/// # Ok::<(), Fault>(())
/// ```
#[derive(Clone)]
pub struct Study {
    #[doc(hidden)]
    pub settings: Settings,
    /// One for each value of a figure, and otherwise just one.
    pub(crate) engines: Vec<Engine>,
    pub(crate) scenario: Option<Scenario>,
}

/// What a sweep of a figure plays at each value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// Two decks, which change seats.
    Decks([Entrant; 2]),
    /// A scenario, seen from Blue's side.
    Scenario(Box<Scenario>),
}

impl Study {
    /// The most values that a figure is swept over.
    pub const MAX_VALUES: usize = 100;

    /// Deck against deck. The first is Blue in the even games, and each keeps its bot.
    pub fn batch(engine: &Engine, entrants: [Entrant; 2], games: u64, seed: u64) -> Result<Self, Fault> {
        Self::between(vec![engine.clone()], Question::Batch, entrants.into(), games, seed)
    }

    /// A scenario on many seeds, seen from Blue's side.
    pub fn repeat(engine: &Engine, scenario: &Scenario, games: u64, seed: u64) -> Result<Self, Fault> {
        Self::within(vec![engine.clone()], Question::Batch, scenario.clone(), Team::Blue, games, seed)
    }

    /// The same `games` seeds without an engine's data mods and assignments, and with them.
    pub fn paired(engine: &Engine, subject: Subject, games: u64, seed: u64) -> Result<Self, Fault> {
        if !engine.has_mods() {
            return Err(Fault::new("there is nothing to pair: give a mod or an assignment"));
        }
        let question =
            Question::Figure { name: MODS.into(), values: vec!["without".into(), "with".into()], play: None };
        let mut study = Self::about(vec![engine.without_mods()?, engine.clone()], question, subject, games, seed)?;
        study.settings.changes = study.engines[1].changes();
        Ok(study)
    }

    /// Bot against bot, both with the same deck. The decks take turns, two games at a time.
    pub fn mirror(
        engine: &Engine,
        decks: &[(String, Deck)],
        bots: [&str; 2],
        games: u64,
        seed: u64,
    ) -> Result<Self, Fault> {
        let entrants = decks.iter().flat_map(|(name, deck)| bots.map(|bot| Entrant::new(name, deck.clone(), bot)));
        Self::between(vec![engine.clone()], Question::Mirror, entrants.collect(), games, seed)
    }

    /// Every entrant against every other, for `games` games a pair.
    pub fn tournament(engine: &Engine, entrants: Vec<Entrant>, games: u64, seed: u64) -> Result<Self, Fault> {
        Self::between(vec![engine.clone()], Question::Tournament, entrants, games, seed)
    }

    /// The same `games` seeds at each value of a figure or rule, which is named as for [`EngineBuilder::set`].
    pub fn figure(
        builder: &EngineBuilder,
        name: &str,
        values: &[String],
        subject: Subject,
        games: u64,
        seed: u64,
    ) -> Result<Self, Fault> {
        check_count(values)?;
        let engines = values.iter().map(|value| builder.clone().set(&format!("{name}={value}")).build());
        let engines = engines.collect::<Result<_, _>>()?;
        let question = Question::Figure { name: name.to_owned(), values: values.to_vec(), play: None };
        let mut study = Self::about(engines, question, subject, games, seed)?;
        // Only what every value shares. The mods may need one of the values to be sound.
        if let Ok(shared) = builder.clone().build() {
            study.settings.changes = shared.changes();
        }
        Ok(study)
    }

    /// `scenario.plays[play]` with each value of an aspect, for `games` seeds, of which the scenario's is the first.
    pub fn aspect(
        engine: &Engine,
        scenario: &Scenario,
        play: usize,
        aspect: Aspect,
        values: &[String],
        games: u64,
    ) -> Result<Self, Fault> {
        check_count(values)?;
        let timed = scenario.plays.get(play).ok_or_else(|| Fault::new("the scenario has no such play"))?;
        let engine_of_match = engine.for_scenario(scenario)?;
        let spelt_out = |value: &String| match aspect {
            Aspect::Card => find_entry(&engine_of_match, Name::new(value)).map(|card| card.to_string()),
            _ => Ok(value.clone()),
        };
        let values = values.iter().map(spelt_out).collect::<Result<_, _>>()?;
        let name = format!("the {} of {}'s {}", format!("{aspect:?}").to_lowercase(), timed.team, timed.card);
        let question = Question::Figure { name, values, play: Some((play, aspect)) };
        Self::within(vec![engine.clone()], question, scenario.clone(), timed.team, games, scenario.seed)
    }

    /// `scenario.plays[play]` on each tile that it can land on at its time, for `games` seeds, of which the scenario's is the first.
    pub fn tiles(
        engine: &Engine,
        scenario: &Scenario,
        play: usize,
        measure: Measure,
        games: u64,
    ) -> Result<Self, Fault> {
        let timed = *scenario.plays.get(play).ok_or_else(|| Fault::new("the scenario has no such play"))?;
        let fault = |message: String| scenario.locate(&["plays", &play.to_string()], Fault::new(message));
        let mut battle = Battle::new(engine, scenario)?;
        let card = crowntick_battle::deck::find_card(battle.engine(), timed.card)?;
        catch_panic(|| battle.run_to(timed.tick)).map_err(|panic| fault(format!("the battle panics: {panic}")))?;
        if battle.tick() != timed.tick || battle.is_finished() {
            return Err(fault(format!("the battle is not running at tick {}", timed.tick)));
        }
        let tiles = battle.landings(timed.team, card);
        let at = *tiles.first().ok_or_else(|| fault(format!("no tile is legal for {}'s {card}", timed.team)))?;
        let refused = |refusal| fault(format!("this play is refused on every tile: {refusal}"));
        battle.check(timed.team, Action::Play { card, at }).map_err(refused)?;
        let sweep = TileSweep { play, card, measure, tiles, board: battle.board(), frame: battle.frame() };
        let question = Question::Tiles(sweep.into());
        Self::within(vec![engine.clone()], question, scenario.clone(), timed.team, games, scenario.seed)
    }

    fn about(engines: Vec<Engine>, question: Question, subject: Subject, games: u64, seed: u64) -> Result<Self, Fault> {
        match subject {
            Subject::Decks(entrants) => Self::between(engines, question, entrants.into(), games, seed),
            Subject::Scenario(scenario) => Self::within(engines, question, *scenario, Team::Blue, games, seed),
        }
    }

    fn between(
        engines: Vec<Engine>,
        question: Question,
        entrants: Vec<Entrant>,
        games: u64,
        seed: u64,
    ) -> Result<Self, Fault> {
        let (data, changes, season) = (String::new(), engines[0].changes(), later_season(&engines[0]));
        let settings = Settings { seed, games, entrants, scenario: None, seat: None, question, season, data, changes };
        Self { settings, engines, scenario: None }.checked()
    }

    fn within(
        engines: Vec<Engine>,
        question: Question,
        scenario: Scenario,
        seat: Team,
        games: u64,
        seed: u64,
    ) -> Result<Self, Fault> {
        let engines = engines.iter().map(|engine| engine.for_scenario(&scenario)).collect::<Result<Vec<_>, _>>()?;
        let entrant = |team: Team| {
            let side = scenario.side(team);
            let deck = side.tower_troop.into_iter().fold(side.deck.clone(), Deck::with_tower_troop);
            Entrant { name: team.to_string(), deck: deck.spelt_by(&engines[0]), bot: side.bot }
        };
        let (entrants, text) = (vec![entrant(seat), entrant(seat.enemy())], Some(scenario.to_ron()));
        let (data, changes, season) = (String::new(), engines[0].changes(), later_season(&engines[0]));
        let settings =
            Settings { seed, games, entrants, scenario: text, seat: Some(seat), question, season, data, changes };
        Self { settings, engines, scenario: Some(scenario) }.checked()
    }

    /// Finds every fault before the first game, and takes the digest of the data.
    pub(crate) fn checked(mut self) -> Result<Self, Fault> {
        self.settings.check()?;
        let mut data = BTreeSet::new();
        let mut note = |catalogue: Catalogue| {
            data.insert(digest(&(catalogue.to_data().to_string(), catalogue.mechanics().collect::<Vec<_>>())))
        };
        for engine in &self.engines {
            if let Some(scenario) = &self.scenario {
                note(scenario.catalogue(engine)?);
                continue;
            }
            for entrant in &mut self.settings.entrants {
                // Results name the cards, and not the ids of a link.
                entrant.deck = entrant.deck.checked(engine).map_err(|fault| fault.in_field(&entrant.name))?;
                entrant.bot.map(|bot| engine.bot(bot)).transpose()?;
                note(Scenario::new(side(entrant), side(entrant)).catalogue(engine)?);
            }
        }
        let is_figure = matches!(self.settings.question, Question::Figure { .. });
        for game in 0..if is_figure { self.settings.cells() as u64 } else { 1 } {
            let scenario = self.try_scenario(game)?;
            // A panic belongs to its game, which reports it.
            catch_panic(|| Battle::new(self.engine(game), &scenario).map(drop)).unwrap_or(Ok(()))?;
        }
        // Games of one bot file must not be joined with those of another that has taken its name.
        let bots = self.settings.entrants.iter().filter_map(|it| it.bot);
        let files = bots.filter(|&bot| self.engines[0].bot_names().all(|known| known != bot)).map(Name::as_str);
        data.extend(BTreeSet::from_iter(files).into_iter().map(|file| digest(&std::fs::read(file).ok())));
        self.settings.data = hex(digest(&Vec::from_iter(data)));
        Ok(self)
    }

    /// How many games it has. They are numbered from 0.
    pub fn games(&self) -> u64 {
        self.settings.total()
    }

    /// One game, as a scenario for [`engine`](Self::engine) of the same number.
    ///
    /// # Panics
    /// May panic if the study has no such game.
    pub fn scenario(&self, number: u64) -> Scenario {
        self.try_scenario(number).expect("each value was checked")
    }

    fn try_scenario(&self, number: u64) -> Result<Scenario, Fault> {
        let fixture = self.settings.fixture(number);
        let mut scenario = self.scenario.clone().unwrap_or_else(|| {
            let [first, second] = fixture.entrants.map(|index| side(&self.settings.entrants[index]));
            if fixture.seat == Team::Blue { Scenario::new(first, second) } else { Scenario::new(second, first) }
        });
        scenario.season = self.settings.season;
        // Before a takeover the match must stay as it is listed, so only the bots get a new seed.
        *scenario.takeover.as_mut().map_or(&mut scenario.seed, |takeover| &mut takeover.seed) = fixture.seed;
        match &self.settings.question {
            Question::Tiles(sweep) => scenario.plays[sweep.play].at = sweep.tiles[fixture.cell],
            Question::Figure { values, play: Some((play, aspect)), .. } => {
                scenario = aspect.vary(self.engine(number), &scenario, *play, &values[fixture.cell])?;
            }
            _ => {}
        }
        Ok(scenario)
    }

    /// The engine that a game runs on.
    pub fn engine(&self, number: u64) -> &Engine {
        &self.engines[self.engine_index(number)]
    }

    fn engine_index(&self, number: u64) -> usize {
        self.settings.fixture(number).cell % self.engines.len()
    }

    /// Plays some of the games, and hands each to `take` in order. An error from `take` ends the run.
    pub fn play<E: From<Fault>>(
        &self,
        runner: &Runner,
        numbers: std::ops::Range<u64>,
        mut take: impl FnMut(GameRecord) -> Result<(), E>,
    ) -> Result<(), E> {
        let job = |kept: &mut Vec<Option<Battle>>, number| self.result(kept, number);
        runner.run(numbers.start..numbers.end.min(self.games()), job, |game, result| {
            let ending = match result {
                Ok(result) => Ending::Played(result?),
                Err(panic) => Ending::Panic(panic),
            };
            take(self.record(game, ending))
        })
    }

    /// Plays every game on the calling thread, each when it is asked for. A browser has no other threads.
    #[doc(hidden)]
    pub fn one_by_one(&self) -> impl Iterator<Item = Result<GameRecord, Fault>> {
        let mut kept = Vec::new();
        (0..self.games()).map(move |game| Ok(self.record(game, Ending::Played(self.result(&mut kept, game)?))))
    }

    fn record(&self, game: u64, ending: Ending) -> GameRecord {
        GameRecord { game, seed: self.settings.fixture(game).seed, ending }
    }

    /// Plays one game, in the battle that is kept for its engine.
    fn result(&self, kept: &mut Vec<Option<Battle>>, number: u64) -> Result<GameResult, Fault> {
        kept.resize_with(self.engines.len(), || None);
        let (scenario, kept) = (self.scenario(number), &mut kept[self.engine_index(number)]);
        let battle = match kept {
            Some(battle) => battle.reset(&scenario).map(|()| battle)?,
            None => kept.insert(Battle::new(self.engine(number), &scenario)?),
        };
        let result = GameResult::of(battle);
        battle.soundness().map(|()| result)
    }
}

fn check_count(values: &[String]) -> Result<(), Fault> {
    let cause = || Fault::new(format!("a sweep takes 2 to {} values, not {}", Study::MAX_VALUES, values.len()));
    (2..=Study::MAX_VALUES).contains(&values.len()).then_some(()).ok_or_else(cause)
}

fn later_season(engine: &Engine) -> Option<Name> {
    Some(engine.season()).filter(|&season| season != crowntick_battle::season::FIRST)
}

fn side(entrant: &Entrant) -> Side {
    let mut side = Side::new(entrant.deck.clone());
    side.bot = entrant.bot;
    side
}
