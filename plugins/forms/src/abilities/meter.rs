//! A meter on a unit, which time, strikes and deaths fill, and the effects that read it.

use crowntick_mechanics::kit::*;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("meter")
        .about("Fills a unit's meter with time, with its strikes and with the deaths of troops, for scripts to read.")
        .card_data::<Meter>()
        .state::<Filled>("filled")
        .effect::<Stages>("Stages")
        .effect::<Spend>("Spend")
        .systems(Phase::Attack, || fill)
        .only_with::<Meter>()
        .after("attack")
        .systems(Phase::Judge, || count_deaths)
        .only_with::<Meter>();
}

#[derive(Component, Clone, Deserialize)]
#[require(Filled)]
struct Meter {
    /// The most that it holds.
    most: u16,
    /// What it gains on each tick, once the unit has deployed.
    #[serde(default)]
    per_tick: u16,
    /// What it gains with each of the unit's strikes.
    #[serde(default)]
    per_strike: u16,
    /// What it gains when any troop dies, other than those that the unit has brought.
    #[serde(default)]
    per_death: u16,
    /// If given, it empties when the unit is stunned, or has walked for this long.
    #[serde(default)]
    empties_after: Option<Millis>,
    /// Runs on the unit on each tick.
    #[serde(default)]
    on_tick: Script,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Filled {
    amount: u16,
    /// Ticks walked since it last attacked.
    walked: u32,
    /// Whether spending has begun.
    sealed: bool,
}

impl Filled {
    fn gain(&mut self, amount: u16, meter: &Meter) {
        if !self.sealed {
            self.amount = self.amount.saturating_add(amount).min(meter.most);
        }
    }
}

fn fill(
    mut units: Query<(&UnitId, &Meter, &mut Filled, &Conditions, Option<&Swing>, Option<&Gait>)>,
    mut effects: Effects,
) {
    for (&id, meter, mut filled, conditions, swing, gait) in &mut units {
        if !conditions.any(Flags::DEPLOYING) {
            filled.gain(meter.per_tick, meter);
        }
        if swing.is_some_and(|swing| swing.struck) {
            filled.gain(meter.per_strike, meter);
        }
        let walked = filled.walked.saturating_add(gait.is_some_and(|gait| gait.walking).into());
        filled.walked = if swing.is_some_and(|swing| swing.attacking) { 0 } else { walked };
        if meter.empties_after.is_some_and(|grace| conditions.any(Flags::HELD) || filled.walked > grace.ticks()) {
            filled.amount = 0;
        }
        effects.run_on_self(meter.on_tick, id);
    }
}

fn count_deaths(events: Cached<Events>, catalogue: Cached<Catalogue>, mut units: Query<(&Unit, &Meter, &mut Filled)>) {
    for (unit, meter, mut filled) in units.iter_mut().filter(|(_, meter, _)| meter.per_death > 0) {
        let is_own = |name| catalogue.get(unit.name).is_some_and(|own| own.mentions().any(|brought| brought == name));
        for event in events.iter() {
            if matches!(*event, BattleEvent::Died { kind: Kind::Troop, name, .. } if !is_own(name)) {
                filled.gain(meter.per_death, meter);
            }
        }
    }
}

/// Runs the last of these scripts whose mark the meter of the unit that acts has reached.
#[derive(Deserialize)]
struct Stages {
    /// Each mark with its script, in rising order.
    from: Vec<(u16, Script)>,
}

impl Effect for Stages {
    fn run(&self, cue: &Cue, world: &mut World) {
        let amount = cue.source.unit.and_then(|id| world.unit(id)?.get::<Filled>()).map_or(0, |filled| filled.amount);
        if let Some((_, script)) = self.from.iter().rfind(|&&(mark, _)| amount >= mark) {
            script.run(cue, world);
        }
    }
}

/// Takes one from the meter of the unit that acts, and if there was one, runs a script. The meter fills no more.
#[derive(Deserialize)]
struct Spend {
    /// What it pays for.
    then: Script,
}

impl Effect for Spend {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(mut unit) = cue.source.unit.and_then(|id| world.unit_mut(id)) else { return };
        let Some(mut filled) = unit.get_mut::<Filled>() else { return };
        filled.sealed = true;
        if let Some(left) = filled.amount.checked_sub(1) {
            filled.amount = left;
            self.then.run(cue, world);
        }
    }
}
