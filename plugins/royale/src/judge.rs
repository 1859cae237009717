//! The match's clock: its periods, its end and the tiebreak.

use crowntick_mechanics::kit::*;

use crate::ROYALE;
use crate::towers::Towers;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("match")
        .about("Keeps the periods, drains the towers in a tiebreak, and ends the match.")
        .always_in(ROYALE)
        .rules::<MatchRules>()
        .systems(Phase::Upkeep, || break_tie)
        .systems(Phase::Judge, || judge)
        .draws(draw);
}

/// Every time here is a tick.
#[derive(Resource, Clone, Deserialize)]
pub(crate) struct MatchRules {
    /// The first tick on which a card can be played.
    pub plays_open: u32,
    /// The periods in order. The first starts the match.
    periods: Periods,
    /// From this tick on, a lead in crowns wins.
    overtime: u32,
    /// The first tick on which no card can be played.
    pub plays_close: u32,
    /// How a level match is decided.
    tiebreak: Tiebreak,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<Period>")]
struct Periods(Vec<Period>);

impl TryFrom<Vec<Period>> for Periods {
    type Error = &'static str;
    fn try_from(periods: Vec<Period>) -> Result<Self, Self::Error> {
        let in_order =
            periods.first().is_some_and(|first| first.from == 0) && periods.is_sorted_by_key(|period| period.from);
        if in_order { Ok(Self(periods)) } else { Err("the periods must start at tick 0, and be in order") }
    }
}

#[derive(Clone, Deserialize)]
pub(crate) struct Period {
    name: Name,
    from: u32,
    /// Elixir a tick, at 28,000 drops to one elixir.
    pub drops: u16,
    /// The least time between two cards drawn.
    pub refill: Millis,
}

#[derive(Clone, Deserialize)]
struct Tiebreak {
    /// Everything but the crown towers vanishes.
    sweep: u32,
    /// The towers start to lose hitpoints.
    drain: u32,
    /// If the two weakest towers are equal, the match is drawn.
    draw: u32,
    /// What every tower loses on a tick, by the least hitpoints that the weakest must have. The first that fits counts.
    losses: Vec<(Hitpoints, Hitpoints)>,
}

impl MatchRules {
    #[inline]
    pub fn period_at(&self, tick: u32) -> &Period {
        self.periods.0.iter().rfind(|period| period.from <= tick).expect("the first period starts at 0")
    }
}

/// Whether regular time has run out.
pub fn is_overtime(world: &World) -> bool {
    Context::of(world).clock.tick > world.resource::<MatchRules>().overtime
}

fn break_tie(world: &mut World, mut handles: Local<(Handle<Clock>, Handle<MatchRules>)>) {
    let (tick, rules) = (handles.0.get(world).tick, &handles.1.get(world).tiebreak);
    if tick == rules.sweep {
        crowntick_core::state::clear_all_but(world, Kind::Tower);
    } else if tick >= rules.drain {
        let (first_drain, drawn, losses) = (tick == rules.drain, tick >= rules.draw, rules.losses.clone());
        let towers: Vec<_> = Field::fresh(world).iter().filter(|unit| unit.kind == Kind::Tower).copied().collect();
        let [blue, red] =
            Team::BOTH.map(|team| towers.iter().filter(|it| it.team == team).map(|it| it.hp).min().unwrap_or(0));
        if blue != red || first_drain {
            let loss = losses.iter().find(|(least, _)| blue.min(red) >= least.0).map_or(1, |(_, loss)| loss.0.max(1));
            towers.iter().for_each(|tower| world.resource_mut::<Hits>().drain(tower.id, loss));
        } else if drawn {
            world.resource_mut::<Outcome>().end(None);
        }
    }
}

fn judge(clock: Cached<Clock>, rules: Cached<MatchRules>, towers: Cached<Towers>, mut outcome: CachedMut<Outcome>) {
    let leader = outcome.leader();
    if Team::BOTH.iter().any(|&team| towers.king(team).is_none())
        || (leader.is_some() && clock.tick + 1 >= rules.overtime)
    {
        outcome.end(leader);
    }
}

fn draw(world: &World, frame: &mut Frame) {
    show_clock_by(world.resource(), frame);
}

/// Gives a frame the time left and the period that its tick has under a library's rules.
pub fn show_clock(library: &crowntick_core::data::Library, frame: &mut Frame) {
    library.rules().into_iter().for_each(|rules| show_clock_by(rules, frame));
}

fn show_clock_by(rules: &MatchRules, frame: &mut Frame) {
    let end = if frame.tick <= rules.overtime && rules.overtime > 0 { rules.overtime } else { rules.plays_close };
    frame.ticks_left = end.saturating_sub(frame.tick);
    frame.period =
        Some(if frame.tick > rules.plays_close { name!("tiebreak") } else { rules.period_at(frame.tick).name });
}
