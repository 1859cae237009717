//! One attacker strikes one victim at point blank, in an arena with nothing else, until the victim dies.

use crowntick_battle::prelude::*;
use crowntick_battle::{FreePlay, Placement};
use crowntick_royale::{Targets, place_unit, play_free};

use crate::units::hitpoints;

/// The built-in keys by which a unit may guard itself or recover. A victim keeps these, and loses the rest.
pub(super) const GUARDS: [&str; 7] =
    ["counter", "on_birth", "on_hurt", "on_worn", "on_wounded", "undying", "when_idle"];
const BODY: [&str; 2] = ["body", "immune"];
/// The built-in keys that cannot make one strike differ from the one before, and the scripts of an attack, which can.
const STEADY: [&str; 16] = [
    "attack", "body", "card", "charge", "deploy", "hide", "immune", "leap", "lifetime", "on_death", "pierce", "play",
    "riders", "spawner", "targets", "walk",
];
const SCRIPTS: [&str; 3] = ["on_hit", "on_impact", "on_strike"];

const SPOT: Point = Point::new(8500, 11_500);
/// The gap between the two bodies, and the radius of each victim, so that its size changes nothing.
const GAP: i32 = 100;
const RADIUS: i32 = 500;
/// A cast is over once it has done nothing for this long. A unit may take longer, to wind up.
const SETTLE: u32 = 70;
const PATIENCE: u32 = 300;
/// A unit that has looked for this long will find no target.
const LOOK: u32 = 12;
/// The tiebreak would clear the field.
const LAST_TICK: u32 = 5900;

const STILL: Condition = Condition::new(name!("still"), &[Flags::ROOTED, Flags::UNPUSHABLE, Flags::BODILESS]);
const UNHURT: Condition = Condition::new(name!("unhurt"), &[Flags::INVULNERABLE]);

/// A spell, or a unit that has an attack.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Weapon {
    pub name: Name,
    pub level: u8,
    pub is_cast: bool,
    /// Whether it is a unit whose strikes are known to be all alike.
    is_steady: bool,
}

impl Weapon {
    pub fn new(engine: &Engine, definition: &Definition, level: u8, is_cast: bool) -> Self {
        let text = definition.source();
        let mut keys = engine.library().mechanics().iter().map(|it| it.key()).filter(|&key| text.field(key).is_some());
        let is_bare = text.field("attack").is_some_and(|attack| SCRIPTS.iter().all(|it| attack.field(it).is_none()));
        let is_steady = !is_cast && is_bare && keys.all(|key| STEADY.contains(&key));
        Self { name: definition.name(), level, is_cast, is_steady }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Dummy {
    pub name: Name,
    pub level: u8,
    pub hitpoints: i32,
    /// Whether it has no guard, so that like blows do it like harm.
    pub is_plain: bool,
}

/// The hitpoints that a victim had lost by the end of each blow. Once it is dead it has lost them all.
#[derive(Default)]
pub(super) struct Losses(Vec<i32>);

impl Losses {
    /// The blows that take so many hitpoints. Those past the end of the trial are like its last.
    pub fn hits_to_take(&self, hitpoints: i32) -> Option<u32> {
        let beyond = || {
            let each = self.of_blow(1).filter(|&each| each > 0)?;
            Some(self.0.len() as u32 + (hitpoints - self.0.last()?).unsigned_abs().div_ceil(each.unsigned_abs()))
        };
        self.0.iter().position(|&lost| lost >= hitpoints).map(|index| index as u32 + 1).or_else(beyond)
    }

    /// Whether the last two blows did harm, and the same.
    fn repeats(&self) -> bool {
        self.of_blow(1) > Some(0) && self.of_blow(1) == self.of_blow(2)
    }

    /// What one blow took, counted back from the last, which is 1.
    fn of_blow(&self, back: usize) -> Option<i32> {
        let index = self.0.len().checked_sub(back)?;
        Some(self.0[index] - index.checked_sub(1).map_or(0, |before| self.0[before]))
    }
}

pub(super) fn losses(battle: &mut Battle, arena: &Scenario, weapon: Weapon, dummy: Dummy) -> Result<Losses, Fault> {
    // These put both into the catalogue. The spell's play never comes, and the attacker is placed anew.
    let mut scenario = arena.clone();
    scenario.units.push(Placement::new(Team::Red, dummy.name, SPOT));
    scenario.units[0].level = Some(dummy.level);
    match weapon.is_cast {
        true => scenario.free_plays.push(FreePlay::new(Scenario::MAX_TICKS, Team::Blue, weapon.name, SPOT)),
        false => scenario.units.push(Placement::new(Team::Blue, weapon.name, Point::new(500, 500))),
    }
    let might_reach = !weapon.is_cast && is_meant_for(battle.engine(), weapon.name, dummy.name) != Some(false);
    let mut attempt = |is_far| {
        battle.reset(&scenario)?;
        let losses = Trial::new(battle, weapon, dummy, is_far).run()?;
        battle.soundness().map(|()| losses)
    };
    let near = attempt(false)?;
    // A unit may have a least range.
    if near.0.is_empty() && might_reach { attempt(true) } else { Ok(near) }
}

/// Whether a unit's attack is for the victim's layer and sort.
fn is_meant_for(engine: &Engine, attacker: Name, victim: Name) -> Option<bool> {
    let (attacker, body) =
        (engine.library().definition(attacker).ok()?, engine.library().definition(victim).ok()?.get::<Body>()?);
    let is_ignored = body.kind == Kind::Troop && attacker.get::<Targets>().is_some_and(Targets::seeks_buildings);
    Some(attacker.get::<Attack>()?.layers.include(body.flies) && !is_ignored)
}

struct Trial<'a> {
    battle: &'a mut Battle,
    weapon: Weapon,
    dummy: Dummy,
    is_far: bool,
    victim: UnitId,
    /// The definition that the victim had when it was last subdued.
    subdued: Option<Name>,
    attacker: Option<UnitId>,
}

impl<'a> Trial<'a> {
    fn new(battle: &'a mut Battle, weapon: Weapon, dummy: Dummy, is_far: bool) -> Self {
        let is_it = |unit: &&Presence| unit.team == Team::Red && unit.position == SPOT;
        let victim = battle.world().resource::<Field>().iter().find(is_it).expect("the scenario places it").id;
        Self { battle, weapon, dummy, is_far, victim, subdued: None, attacker: None }
    }

    fn run(mut self) -> Result<Losses, Fault> {
        let (mut losses, mut left) = (Losses::default(), hitpoints(self.battle, self.victim));
        let (mut quiet, mut blind, mut left_at_arming) = (SETTLE, 0, None);
        while quiet < PATIENCE && blind < LOOK && self.battle.tick() < LAST_TICK {
            if self.attacker.is_none() && quiet >= SETTLE {
                if left_at_arming.replace(left) == Some(left) || self.dummy.is_plain && losses.repeats() {
                    return Ok(losses);
                }
                self.arm()?;
                losses.0.extend(self.weapon.is_cast.then_some(0));
                quiet = 0;
            }
            self.tidy();
            if !self.battle.step() {
                break;
            }
            if self.has_struck() {
                if self.weapon.is_steady && self.dummy.is_plain && losses.0.len() >= 3 && losses.repeats() {
                    return Ok(losses);
                }
                losses.0.push(0);
            }
            blind += u32::from(losses.0.is_empty() && self.is_blind());
            let now = hitpoints(self.battle, self.victim);
            (quiet, left) = (if now == left { quiet + 1 } else { 0 }, now);
            if let Some(lost) = losses.0.last_mut() {
                *lost = (self.dummy.hitpoints - now).max(0);
            }
            if now == 0 {
                return Ok(losses);
            }
        }
        // The last blow may have been cut short. If the hits had stopped, there would be no end to them.
        losses.0.truncate(if quiet < PATIENCE { losses.0.len().saturating_sub(1) } else { 0 });
        Ok(losses)
    }

    /// Leaves the victim only its body and its guards: at the start, and again if it becomes another unit.
    fn subdue(&mut self) {
        let name = self.battle.world().unit(self.victim).and_then(|unit| Some(unit.get::<Unit>()?.name));
        let Some(name) = name.filter(|&name| self.subdued.replace(name) != Some(name)) else { return };
        let engine = self.battle.engine().clone();
        let (mut unit, text) =
            (self.battle.alter().unit_mut(self.victim), engine.library().definition(name).map(|it| it.source()));
        let (Some(unit), Ok(text)) = (&mut unit, text) else { return };
        let is_kept = |it: &MechanicInfo| !it.is_builtin() || GUARDS.iter().chain(&BODY).any(|key| it.key() == *key);
        let own = engine.library().mechanics().iter().filter(|mechanic| text.field(mechanic.key()).is_some());
        own.filter(|mechanic| !is_kept(mechanic)).for_each(|mechanic| mechanic.strip(unit));
        unit.get_mut::<Body>().expect("it is a unit").radius = Length(RADIUS);
        // Whatever hides it, such as stealth, ends.
        let mut conditions = unit.get_mut::<Conditions>().expect("it is a unit");
        *conditions = Conditions::default();
        conditions.grant(STILL);
    }

    /// Casts the spell, or places the unit: at the start, and again each time that it has spent itself.
    fn arm(&mut self) -> Result<(), Fault> {
        let (Weapon { name, level, is_cast, .. }, tick) = (self.weapon, self.battle.tick());
        if is_cast {
            return play_free(self.battle.alter(), tick, Team::Blue, name, level, SPOT);
        }
        let definition = self.battle.engine().library().definition(name)?;
        let range = definition.get::<Attack>().map_or(0, |attack| attack.range.0);
        let gap = if self.is_far { range - GAP } else { GAP.min(range) };
        let distance = (RADIUS + gap + definition.get::<Body>().map_or(0, |body| body.radius.0)).clamp(0, 20_000);
        let world = self.battle.alter();
        let attacker = place_unit(world, Team::Blue, name, level, SPOT + Point::new(0, distance))?;
        if let Some(mut conditions) = world.unit_mut(attacker).and_then(|unit| unit.into_mut::<Conditions>()) {
            [STILL, UNHURT].into_iter().for_each(|condition| conditions.grant(condition));
        }
        self.attacker = Some(attacker);
        Ok(())
    }

    /// Removes the towers and whatever has been spawned, and keeps the attacker from wearing out.
    fn tidy(&mut self) {
        self.subdue();
        let world = self.battle.alter();
        let is_other = |id: &UnitId| *id != self.victim && Some(*id) != self.attacker;
        while let Some(other) = world.resource::<Field>().iter().map(|unit| unit.id).find(is_other) {
            world.remove_unit(other);
        }
        if let Some(mut health) = self.attacker.and_then(|id| world.unit_mut(id)?.into_mut::<Health>()) {
            health.hp = health.max_hp;
        }
    }

    /// Whether the unit has no target, though nothing holds it.
    fn is_blind(&self) -> bool {
        let parts =
            self.attacker.and_then(|id| self.battle.world().unit(id)?.get_components::<(&Target, &Conditions)>().ok());
        parts.is_some_and(|(target, conditions)| target.unit.is_none() && !conditions.any(Flags::HELD))
    }

    /// Whether the unit struck on the last tick. One that is gone has spent itself in a strike.
    fn has_struck(&mut self) -> bool {
        let Some(attacker) = self.attacker else { return false };
        let swing = self.battle.world().unit(attacker).and_then(|unit| unit.get::<Swing>());
        self.attacker = swing.and(self.attacker);
        swing.is_none_or(|swing| swing.struck)
    }
}
