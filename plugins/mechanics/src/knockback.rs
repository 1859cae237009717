//! Knockback: a push starts a slide that slows to a stop.

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("knockback")
        .about("Starts a slide for each push in Resolve, and drives it in Path. A sliding unit does not attack.")
        .needs("gait")
        .rules::<KnockbackRules>()
        .resource::<Slides>("slides")
        .effect::<Push>("Push")
        .effect::<Scatter>("Scatter")
        .systems(Phase::Path, || slide)
        .after("gait")
        .after("leap")
        .systems(Phase::Resolve, || start_slides)
        .after("damage");
}

const PUSHED: Condition = Condition::new(name!("pushed"), &[Flags::PUSHED, Flags::DISARMED, Flags::ROOTED]);
const SCATTERING: Condition = Condition::new(name!("scattering"), &[Flags::IDLE]);

#[derive(Resource, Clone, Deserialize)]
struct KnockbackRules {
    /// The speed that a slide loses on each tick.
    friction: Length,
}

/// Pushes the target away from the point. Buildings and units that are sliding already stay.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Push {
    /// How far.
    distance: Length,
    /// Whether it moves units that resist pushes too.
    #[serde(default)]
    irresistible: bool,
}

impl Push {
    /// An ordinary push.
    pub fn by(distance: Length) -> Self {
        Self { distance, irresistible: false }
    }
}

impl Effect for Push {
    fn run(&self, cue: &Cue, world: &mut World) {
        if let Some(unit) = cue.target {
            world.resource_mut::<Slides>().pushes.push((unit, cue.at, *self));
        }
    }
}

/// Sends a newborn outward from the centre of its group, at an even speed. It does nothing else until it is there.
#[derive(Deserialize)]
struct Scatter {
    /// Millitiles a tick. It takes its first step at once.
    speed: Length,
}

impl Effect for Scatter {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some((id, mut unit)) = cue.target.and_then(|id| Some((id, world.unit_mut(id)?))) else { return };
        let (line, speed) = (cue.at - cue.from, self.speed.0.max(1));
        let first_step = line.scaled(Facing::LENGTH).ratio(speed.min(line.length()), Facing::LENGTH);
        unit.insert(Position(cue.from + first_step));
        let rest = line - first_step;
        let ticks = rest.x.unsigned_abs().max(rest.y.unsigned_abs()).div_ceil(speed as u32);
        world.grant_for(id, SCATTERING, ticks + 1);
        world.resource_mut::<Slides>().scatters.push((id, cue.at, speed));
    }
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Slides {
    /// Each push of this tick: its victim and its origin.
    pushes: Vec<(UnitId, Point, Push)>,
    /// Each unit with its aim and speed.
    slides: Vec<(UnitId, Point, i32)>,
    scatters: Vec<(UnitId, Point, i32)>,
}

fn start_slides(
    rules: Res<KnockbackRules>,
    field: Res<Field>,
    slides: ResMut<Slides>,
    mut units: Query<(&Body, &Position, &mut Conditions, Option<&mut Swing>), With<Gait>>,
) {
    let (Slides { pushes, slides, .. }, friction) = (slides.into_inner(), rules.friction.0.max(1));
    for (id, origin, push) in pushes.drain(..) {
        let Some(unit) = field.get(id).filter(|unit| unit.is_troop()) else { continue };
        let Ok((body, position, mut conditions, swing)) = units.get_mut(unit.entity) else { continue };
        if conditions.any(Flags::PUSHED | Flags::UNPUSHABLE) || (body.resists_push && !push.irresistible) {
            continue;
        }
        let away = if position.0 == origin {
            let elders = field.iter().filter(|other| other.team == unit.team && other.id < id).count() as i32;
            unit.team.turn(Point::new(1 - elders % 2 * 2, 0))
        } else {
            position.0 - origin
        };
        let ticks = (0..).find(|ticks| friction * ticks * (ticks + 1) / 2 >= push.distance.0).unwrap_or(0);
        slides.push((id, position.0 + away.scaled(push.distance.0), friction * ticks));
        conditions.grant(PUSHED);
        if let Some(mut swing) = swing {
            swing.stop();
        }
    }
}

fn slide(
    rules: Res<KnockbackRules>,
    field: Res<Field>,
    slides: ResMut<Slides>,
    mut units: Query<(&mut Gait, &mut Conditions)>,
) {
    let Slides { slides, scatters, .. } = slides.into_inner();
    let entity = |id| field.get(id).map_or(Entity::PLACEHOLDER, |unit| unit.entity);
    scatters.retain(|&(id, aim, speed)| {
        let Ok((mut gait, conditions)) = units.get_mut(entity(id)) else { return false };
        if conditions.has(SCATTERING) {
            gait.drive = Some(Drive { contact: true, ..Drive::toward(aim, speed) });
        }
        conditions.has(SCATTERING)
    });
    slides.retain_mut(|(id, aim, speed)| {
        let Ok((mut gait, mut conditions)) = units.get_mut(entity(*id)) else { return false };
        let moving = *speed > 0;
        // The last tick takes a small step back, as the client's does.
        *speed -= rules.friction.0.max(1);
        gait.drive =
            Some(Drive { aim: *aim, speed: *speed, willing: false, contact: moving, ashore: moving, replans: !moving });
        conditions.set(PUSHED, moving);
        moving
    });
}
