//! All that a visitor has set up. A link and the browser's storage hold it, so this is a stored format.

use crowntick_answers::{Duel, Goal};
use crowntick_battle::FreePlay;
use crowntick_battle::deck::{check_level, find_entry};
use crowntick_battle::prelude::*;
use crowntick_royale::{Card, DECK_SIZE, Form};
use tsify::Tsify;

/// The most cards on a side of a fight, and in a push.
pub const MAX_CARDS: usize = 12;
pub const MAX_GAMES: u32 = 2000;
const MAX_MOVES: usize = 2000;

#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Work {
    pub season: Name,
    pub task: Task,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Task {
    Duel { fight: Fight },
    Chart { pick: Levelled, others: u8 },
    Counter { push: Push, cards: u8, goal: Goal, shown: Option<u8> },
    Play { pairing: Pairing, sitting: Option<Sitting> },
    Watch { file: String, tick: u32, sitting: Option<Sitting> },
    Mod { text: String, fight: Fight },
    Compare { pairing: Pairing, games: u32 },
}

impl Work {
    /// Refuses what the page's own controls could not have made.
    pub fn check(&self) -> Result<(), Fault> {
        self.check_size()?;
        let engine = crate::BUILTIN.for_season(self.season.as_str())?;
        let check = |&Levelled { card, level }: &Levelled| find_entry(&engine, card).and(check_level(&engine, level));
        match &self.task {
            Task::Duel { fight } => fight.blue.iter().chain(&fight.red).try_for_each(check),
            Task::Counter { push, .. } => {
                let mut cards = push.attackers.iter().map(|it| it.card).chain(push.hand);
                cards.try_for_each(|card| check(&Levelled { card, level: push.level }))
            }
            // The chart has units too.
            Task::Chart { pick, others } => engine.library().definition(pick.card).and(check_level(&engine, *others)),
            // A mod or a deck may be shared with its fault, to ask for help.
            _ => Ok(()),
        }
    }

    fn check_size(&self) -> Result<(), Fault> {
        let (count, most, what) = match &self.task {
            Task::Duel { fight } | Task::Mod { fight, .. } => {
                (fight.blue.len().max(fight.red.len()), MAX_CARDS, "cards on a side")
            }
            Task::Counter { push, .. } => (push.attackers.len(), MAX_CARDS, "cards in a push"),
            Task::Play { sitting, .. } | Task::Watch { sitting, .. } => {
                (sitting.as_ref().map_or(0, |it| it.moves.len()), MAX_MOVES, "plays")
            }
            Task::Compare { games, .. } => (*games as usize, MAX_GAMES as usize, "games"),
            Task::Chart { .. } => return Ok(()),
        };
        let cause = || Fault::new(format!("{count} {what} are over the limit of {most}"));
        (count <= most).then_some(()).ok_or_else(cause)
    }
}

/// A card at a level.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Levelled {
    pub card: Name,
    pub level: u8,
}

impl std::fmt::Display for Levelled {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}@{}", self.card, self.level)
    }
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    blue: Vec<Levelled>,
    red: Vec<Levelled>,
    towers: bool,
}

impl Fight {
    /// The towers have the level of the first card.
    pub fn duel(&self) -> Duel {
        let mut duel = Duel::default();
        duel.level = self.blue.iter().chain(&self.red).next().map_or(duel.level, |first| first.level);
        let written = |pick: &Levelled| if pick.level == duel.level { pick.card.to_string() } else { pick.to_string() };
        [duel.blue, duel.red] = [&self.blue, &self.red].map(|side| Vec::from_iter(side.iter().map(written)).join(","));
        duel.towers = self.towers;
        duel
    }
}

/// Red's attack, and what Blue has to meet it.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Push {
    attackers: Vec<Attacker>,
    hand: [Name; 4],
    elixir: u8,
    level: u8,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Attacker {
    card: Name,
    at: [i32; 2],
}

impl Push {
    pub fn scenario(&self, engine: &Engine) -> Result<Scenario, Fault> {
        let mut scenario = crowntick_sandbox::empty_arena(engine);
        let (start, Scenario { blue, red, .. }) = (scenario.start, &mut scenario);
        let form = |card: Name| engine.library().definition(card).ok()?.get::<Card>()?.form;
        let bases: Vec<_> = self.hand.iter().map(|&card| form(card).map_or(card, Form::base)).collect();
        let fillers = blue.deck.cards().iter().filter(|card| !bases.contains(card));
        blue.deck = Deck::new(self.hand.iter().chain(fillers).copied().take(DECK_SIZE));
        // An evolution that is picked is meant to be ready.
        let due = |(&card, base): (&Name, &Name)| Some((base.to_string(), form(card)?.cycles()?));
        blue.cycled = self.hand.iter().zip(&bases).filter_map(due).collect();
        (blue.hand, blue.elixir) = (bases, Some(Count(self.elixir.into())));
        (blue.level, red.level) = (self.level, self.level);
        let play = |it: &Attacker| FreePlay::new(start, Team::Red, it.card, Point::new(it.at[0], it.at[1]));
        (scenario.free_plays, scenario.season) = (self.attackers.iter().map(play).collect(), Some(engine.season()));
        Ok(scenario)
    }
}

/// Two decks as a person typed or pasted them, and a bot.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    pub decks: [String; 2],
    pub bot: Name,
    pub seed: u32,
}

impl Pairing {
    pub fn decks(&self, engine: &Engine) -> Result<[Deck; 2], Fault> {
        let [first, second] = self.decks.each_ref().map(|text| crate::cards::deck(engine, text));
        Ok([first?, second?])
    }
}

/// A person in a seat. It lists both sides' commands, so the match so far stays as it was when a bot is retrained.
#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Sitting {
    pub team: Team,
    /// Who has the other side from `tick` on. With nobody, it keeps to the plays that it made in the file.
    pub rival: Option<Name>,
    pub tick: u32,
    pub moves: Vec<Move>,
}

/// A play, or with no point the press of an ability.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub tick: u32,
    pub team: Team,
    pub card: Name,
    pub at: Option<[i32; 2]>,
}

impl From<&Command> for Move {
    fn from(&Command { tick, team, action }: &Command) -> Self {
        let at = if let Action::Play { at, .. } = action { Some([at.x, at.y]) } else { None };
        Self { tick, team, card: action.card(), at }
    }
}

impl From<&Move> for Command {
    fn from(&Move { tick, team, card, at }: &Move) -> Self {
        let action = at.map_or(Action::Ability { card }, |[x, y]| Action::Play { card, at: Point::new(x, y) });
        Self { tick, team, action }
    }
}
