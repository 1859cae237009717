//! Gliding: a unit is carried at an even speed, and does nothing else. `Scatter` spreads a group of newborns that way.

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("scatter")
        .about("Carries units apart at an even speed. They do nothing else meanwhile.")
        .needs("gait")
        .things_in_play::<Glides>("glides")
        .effect::<Scatter>("Scatter")
        .systems(Phase::Path, || carry)
        .only_if(|glides: &Glides| !glides.0.is_empty())
        .after("gait")
        .before("knockback");
}

const GLIDING: Condition = Condition::new(name!("gliding"), &[Flags::IDLE]);

/// Sends a newborn out from the centre of its group to its place in it.
#[derive(Deserialize)]
struct Scatter {
    /// Millitiles a tick. It takes its first step at once.
    speed: Length,
    /// The longest that it takes.
    #[serde(default)]
    ms: Option<Millis>,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Glides(Vec<(UnitId, Drive)>);

/// Drives a unit on each of the next ticks.
pub(crate) fn glide(world: &mut World, unit: UnitId, drive: Drive, ticks: u32) {
    world.grant_for(unit, GLIDING, ticks + 1);
    world.resource_mut::<Glides>().0.push((unit, drive));
}

impl Effect for Scatter {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some((id, mut unit)) = cue.target.and_then(|id| Some((id, world.unit_mut(id)?))) else { return };
        let speed = self.speed.0.max(1);
        let start = cue.from.stepped_toward(cue.at, speed);
        unit.insert(Position(start));
        let plans_from =
            Some(cue.from).filter(|_| !unit.get::<Conditions>().is_some_and(|own| own.any(Flags::DEPLOYING)));
        let ticks = (cue.at.x - start.x).unsigned_abs().max((cue.at.y - start.y).unsigned_abs()).div_ceil(speed as u32);
        let ticks = self.ms.map_or(ticks, |most| most.ticks().min(ticks));
        glide(world, id, Drive { contact: true, plans_from, ..Drive::toward(cue.at, speed) }, ticks);
    }
}

fn carry(field: Res<Field>, mut glides: ResMut<Glides>, mut units: Query<(&mut Gait, &Conditions)>) {
    glides.0.retain(|&(id, drive)| {
        let gliding = field.get(id).and_then(|unit| units.get_mut(unit.entity).ok()).filter(|unit| unit.1.has(GLIDING));
        gliding.map(|(mut gait, _)| gait.drive = Some(drive)).is_some()
    });
}
