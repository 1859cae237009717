//! Effects that choose between scripts.

use crowntick_mechanics::kit::*;

use super::presence;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("choices")
        .about("Chooses a script by its target's conditions, distance or size.")
        .effect::<While>("While")
        .effect::<Once>("Once")
        .effect::<Within>("Within")
        .effect::<BySize>("BySize")
        .sustains(|world, _, it| {
            let mut marks = Context::of(world).catalogue.definitions().flat_map(Definition::effects::<Once>);
            marks.any(|once| once.name == it.name && once.ms.is_none())
        });
}

/// Runs one script if the target has a condition or buff, and another if not. Nothing happens if it is gone.
#[derive(Deserialize)]
struct While {
    /// The name of the condition or buff.
    name: Name,
    /// What happens if it has.
    #[serde(default)]
    then: Script,
    /// What happens if it has not.
    #[serde(default)]
    otherwise: Script,
}

impl Effect for While {
    fn run(&self, cue: &Cue, world: &mut World) {
        if let Some(conditions) = cue.target.and_then(|id| world.unit(id)?.get::<Conditions>()) {
            if conditions.has(Condition::new(self.name, &[])) { self.then } else { self.otherwise }.run(cue, world);
        }
    }
}

/// Marks the target and runs a script, unless it bears that mark already.
#[derive(Deserialize)]
struct Once {
    /// The mark, which shows among the unit's tags.
    name: Name,
    /// How long it stays. Without one, it stays for good.
    #[serde(default)]
    ms: Option<Millis>,
    /// What happens the first time.
    then: Script,
    /// What happens the other times.
    #[serde(default)]
    otherwise: Script,
}

impl Effect for Once {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some((id, mut unit)) = cue.target.and_then(|id| Some((id, world.unit_mut(id)?))) else { return };
        let (mark, mut conditions) =
            (Condition::new(self.name, &[]), unit.get_mut::<Conditions>().expect("every unit has conditions"));
        if conditions.has(mark) {
            return self.otherwise.run(cue, world);
        }
        conditions.grant(mark);
        if let Some(ms) = self.ms {
            world.grant_for(id, mark, ms.ticks());
        }
        self.then.run(cue, world);
    }
}

/// Runs one script if the target is near where the action came from, and another if not. Both run from there.
#[derive(Deserialize)]
struct Within {
    /// How near its edge must be.
    distance: Length,
    /// What happens if it is.
    then: Script,
    /// What happens if it is not.
    #[serde(default)]
    otherwise: Script,
}

impl Effect for Within {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(unit) = presence(world, cue.target) else { return };
        let near = unit.position.within(cue.from, self.distance.0 + unit.radius);
        if near { self.then } else { self.otherwise }.run(&cue.moved_to(cue.from), world);
    }
}

/// Runs the script of the last size that the target reaches.
#[derive(Deserialize)]
struct BySize {
    /// The level at which the target's hitpoints are taken, whatever its own.
    level: u8,
    /// The least hitpoints of each size, rising, and what happens for it.
    sizes: Vec<(Hitpoints, Script)>,
}

impl Effect for BySize {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(body) = cue.target.and_then(|id| world.unit(id)?.get::<Body>()) else { return };
        let size = body.hitpoints.at(world.resource::<Levels>().on(body.hitpoints_ladder, self.level));
        if let Some((_, then)) = self.sizes.iter().rfind(|(least, _)| size >= least.0) {
            then.run(cue, world);
        }
    }
}
