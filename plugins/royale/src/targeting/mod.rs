//! Targeting: every unit keeps, drops or picks its target, on start-of-tick positions and hitpoints.

mod decision;
mod scan;
mod sightings;
mod taunt;

use crowntick_mechanics::kit::*;
use smallvec::SmallVec;

use decision::Hunter;
use scan::Scanner;
pub(crate) use sightings::Sightings;

use crate::ROYALE;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("targets")
        .about("Keeps each unit's target while it is near, and otherwise picks the nearest enemy in sight.")
        .always_in(ROYALE)
        .rules::<TargetRules>()
        .card_data::<Targets>()
        .beside("attack")
        .state::<Pursuit>("pursuit")
        .cache::<Sightings>()
        .on_become(stand_down)
        .systems(Phase::Target, || pick_targets)
        .also_in_catch_up()
        .draws(|world, frame| {
            frame.units_with::<Targets>(world).for_each(|(view, targets)| view.sight = targets.sight.0)
        });
    taunt::plugin(app);
}

#[derive(Resource, Clone, Deserialize)]
struct TargetRules {
    /// How much further crown towers are seen.
    tower_sight: Length,
    /// How far past its range any unit keeps its target.
    keep: Length,
    /// How far past its range a shooter in its swing keeps its target.
    shooter_keep: Length,
    /// A troop is far when it is within this of the end of sight, along the arena.
    far_margin: Length,
    /// A unit is doomed only if every shot at it lands within this many ticks.
    doom_ticks: Count,
    /// How long a unit stands after its target dies.
    pause_after_kill: Millis,
    /// Whether a unit keeps a target that goes into hiding.
    #[serde(default)]
    keeps_hidden: bool,
}

/// What a unit looks for.
#[derive(Component, Clone, Deserialize)]
#[component(storage = "SparseSet")]
#[require(Pursuit)]
pub struct Targets {
    /// How far it sees, edge to edge.
    sight: Length,
    /// Whether it goes for troops, buildings or both.
    #[serde(default)]
    only: Option<Sort>,
    /// Whether it goes for the king alone.
    #[serde(default)]
    king_only: bool,
    /// It turns to a unit with this buff only if there is no other.
    #[serde(default)]
    shuns: Option<Name>,
    /// Enemies nearer than this cannot be targets.
    #[serde(default)]
    min_range: Length,
    /// Narrows its sideways view of buildings that were played.
    #[serde(default)]
    side_clip: Length,
    /// Whether it turns to the next target with no pause after a kill.
    #[serde(default)]
    no_pause: bool,
    /// Whether it lets go of a target that is out of reach between two hits.
    #[serde(default)]
    lets_go: bool,
    /// Whether its progress is lost to every change of target and every stun.
    #[serde(default)]
    focused: bool,
    /// Whether it walks until its centre, and not its edge, is in range.
    #[serde(default)]
    pub(crate) closes_in: bool,
}

impl Targets {
    /// Whether it goes for buildings alone.
    pub fn seeks_buildings(&self) -> bool {
        matches!(self.only, Some(Sort::Buildings))
    }

    /// Whether a unit is of the sort that it goes for.
    #[inline]
    pub fn admits(&self, other: &Presence) -> bool {
        let is_king = || other.kind == Kind::Tower && other.position.x == crate::arena::MIDDLE.x;
        self.only.is_none_or(|only| only.includes(other)) && (!self.king_only || is_king())
    }
}

/// What a unit remembers from one Target phase to the next.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
struct Pursuit {
    last_y: Option<i32>,
    was_held: bool,
    /// Whether it was walking, and ended the phase with no target.
    was_roaming: bool,
    target_was_far: bool,
    target_was_doomed: bool,
    target_was_at: Point,
    has_struck_target: bool,
    /// Troops that it gave up chasing, and that have been far ever since.
    given_up: SmallVec<[UnitId; 2]>,
}

/// A unit that no longer looks for targets drops its fight, since nothing else would end it.
fn stand_down(world: &mut World, entity: Entity) {
    let mut unit = world.entity_mut(entity);
    if !unit.contains::<Targets>() && unit.get::<Swing>().is_some_and(Swing::engaged) {
        unit.insert((Target::default(), Swing::default()));
    }
}

type Arms = (&'static Targets, &'static Attack, &'static mut Target, &'static mut Swing, &'static mut Pursuit);

fn pick_targets(
    rules: Cached<TargetRules>,
    field: Cached<Field>,
    shots: Cached<Shots>,
    mut sightings: CachedMut<Sightings>,
    mut hunters: Roster<Arms>,
    others: Roster<(Option<&'static Buffs>, Option<&'static Gait>)>,
) {
    let memories = hunters.iter().map(|arms| arms.map(|(.., swing, pursuit)| (pursuit.last_y, swing.attacking)));
    sightings.renew(&field, &shots, &rules, memories);
    let has_buff = |index, name| others.get(index).and_then(|(buffs, _)| buffs).is_some_and(|buffs| buffs.has(name));
    for (index, me) in field.acting() {
        let Some((targets, attack, target, swing, pursuit)) = hunters.get_mut(index) else { continue };
        if targets.closes_in {
            let is_walking = others.get(index).and_then(|(_, gait)| gait).is_some_and(|gait| gait.walking);
            target.shortfall = if is_walking { me.radius } else { 0 };
        }
        let scanner = Scanner {
            has_buff: &has_buff,
            rules: &rules,
            field: &field,
            sightings: &sightings,
            index,
            me,
            targets,
            attack,
        };
        Hunter { scanner, target, swing, pursuit }.decide();
    }
}
