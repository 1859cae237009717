//! Abilities: the button that a unit gives its side, and the cast that follows a press.

use crowntick_mechanics::prelude::*;

use crate::{Players, refusal};

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("ability")
        .about("Gives the unit's side a button. A press makes the unit cast, and then runs a script on it.")
        .card_data::<Ability>()
        .things_in_play::<Casts>("casts")
        .on_birth(add_button)
        .on_death(remove_button)
        .systems(Phase::Spawn, || cast)
        .after("plays")
        .before("births");
}

const CASTING: Condition = Condition::new(name!("casting"), &[Flags::IDLE]);

/// What a unit does when its button is pressed.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ability {
    /// The elixir that a press takes.
    pub cost: Count,
    /// How many times it can be pressed in the unit's life.
    #[serde(default = "Count::one")]
    pub charges: Count,
    /// The least time between two presses.
    #[serde(default)]
    pub cooldown: Millis,
    /// The time from the unit's arrival until the first press.
    #[serde(default)]
    pub ready_after: Millis,
    /// How long the unit stands idle to cast.
    #[serde(default)]
    pub cast: Millis,
    /// The time from the start of the cast to the script.
    #[serde(default)]
    pub delay: Millis,
    /// Runs on the unit.
    pub then: Script,
}

/// The button of one unit's ability.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Button {
    /// The card by which it is pressed.
    pub card: Name,
    /// The unit that casts.
    pub unit: UnitId,
    /// The presses left.
    pub charges: i32,
    /// The first tick on which it can be pressed.
    pub ready_at: u32,
    ability: Ability,
}

impl Button {
    /// The elixir that a press takes.
    pub fn cost(&self) -> i32 {
        self.ability.cost.0
    }

    /// Whether it can be pressed on a tick, elixir aside.
    pub fn check(&self, tick: u32) -> Result<(), Refusal> {
        match self.charges {
            ..=0 => Err(refusal::ABILITY_SPENT),
            _ if tick < self.ready_at => Err(refusal::ABILITY_NOT_READY),
            _ => Ok(()),
        }
    }
}

/// The presses whose script has yet to run.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Casts(Vec<Cast>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Cast {
    unit: UnitId,
    ability: Ability,
    /// The tick of the script, once the cast has begun.
    fires: Option<u32>,
}

fn add_button(world: &mut World, entity: Entity, birth: &Birth) {
    let (&unit, Some(&ability)) = world.entity(entity).components::<(&UnitId, Option<&Ability>)>() else { return };
    let ready_at = world.resource::<Clock>().tick + ability.ready_after.ticks();
    let button = Button { card: birth.source.card, unit, charges: ability.charges.0, ready_at, ability };
    world.resource_mut::<Players>()[birth.source.team].buttons.push(button);
}

fn remove_button(world: &mut World, entity: Entity) {
    let (&unit, &team) = world.entity(entity).components::<(&UnitId, &Team)>();
    world.resource_mut::<Players>()[team].buttons.retain(|button| button.unit != unit);
}

/// Uses a charge of a unit's button, which has been paid for.
pub(crate) fn press(world: &mut World, team: Team, unit: UnitId) {
    let tick = world.resource::<Clock>().tick;
    let player = &mut world.resource_mut::<Players>().into_inner()[team];
    let Some(button) = player.buttons.iter_mut().find(|button| button.unit == unit) else { return };
    button.charges -= 1;
    button.ready_at = tick + button.ability.cooldown.ticks() + 1;
    let cast = Cast { unit, ability: button.ability, fires: None };
    world.resource_mut::<Casts>().0.push(cast);
}

fn cast(world: &mut World) {
    if world.resource::<Casts>().0.is_empty() {
        return;
    }
    let tick = world.resource::<Clock>().tick;
    let mut casts = std::mem::take(&mut world.resource_mut::<Casts>().0);
    casts.retain_mut(|Cast { unit, ability, fires }| {
        let Some(conditions) = world.unit(*unit).and_then(|unit| unit.get::<Conditions>()) else { return false };
        if fires.is_none() && !conditions.any(Flags::DEPLOYING | Flags::HELD) {
            *fires = Some(tick + ability.delay.ticks());
            if ability.cast.0 > 0 {
                world.grant_for(*unit, CASTING, ability.cast.ticks());
            }
        }
        if let Some(cue) = world.unit(*unit).filter(|_| *fires == Some(tick)).map(Cue::of) {
            Field::invalidate(world);
            ability.then.run(&cue, world);
        }
        *fires != Some(tick)
    });
    world.resource_mut::<Casts>().0 = casts;
}
