//! The crown towers: the crowns that they give, and the king's sleep.

use crowntick_core::data::Fault;
use crowntick_mechanics::kit::*;

use crate::ROYALE;
use crate::arena::Arena;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("towers")
        .about("Gives crowns for fallen towers, and wakes a king that is hurt or loses a princess.")
        .always_in(ROYALE)
        .rules::<TowerRules>()
        .resource::<Towers>("towers")
        .sustains(|world, unit, it| {
            it == IDLE || it == ASLEEP && !world.resource::<Towers>().disturbed[unit.components::<&Team>().index()]
        })
        .systems(Phase::Judge, || watch_towers)
        .only_if(|events: &Events| !events.is_empty());
}

const ASLEEP: Condition = Condition::new(name!("asleep"), &[Flags::IDLE]);
const IDLE: Condition = Condition::new(name!("idle"), &[Flags::IDLE, Flags::INVULNERABLE]);
const ALL_CROWNS: i32 = 3;

#[derive(Resource, Clone, Deserialize)]
struct TowerRules {
    /// From a king's disturbance to its first pick of a target.
    king_wakes_after: Millis,
}

/// The towers that stand.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Towers {
    /// For each team, in the order of [`Arena::sites`].
    standing: [[Option<UnitId>; 3]; 2],
    disturbed: [bool; 2],
}

impl Towers {
    pub fn of(&self, team: Team) -> [Option<UnitId>; 3] {
        self.standing[team.index()]
    }

    pub fn king(&self, team: Team) -> Option<UnitId> {
        self.of(team)[0]
    }

    pub fn princess(&self, team: Team, low_x: bool) -> Option<UnitId> {
        self.of(team)[if low_x { 1 } else { 2 }]
    }
}

/// A side's towers that stand: the king, the low-x princess and the high-x princess.
pub fn standing_towers(world: &World, team: Team) -> [Option<UnitId>; 3] {
    world.resource::<Towers>().of(team)
}

pub(crate) fn raise_towers(world: &mut World, team: Team, troop: Option<Name>, level: Level) {
    for site in if Context::of(world).seats.view(team).is_turned() { [0, 2, 1] } else { [0, 1, 2] } {
        raise_tower(world, team, site, troop, level);
    }
    if let Some(mut king) = world.resource::<Towers>().king(team).and_then(|id| world.unit_mut(id)) {
        king.get_mut::<Conditions>().expect("every unit has conditions").grant(ASLEEP);
    }
}

fn raise_tower(world: &mut World, team: Team, index: usize, troop: Option<Name>, level: Level) {
    let site = world.resource::<Arena>().sites(team)[index];
    let unit = troop.filter(|_| index > 0).unwrap_or(site.unit.0);
    let mut birth = Birth::new(unit, Source::card(team, unit, level), site.at);
    birth.deploy = Some(Millis(0));
    world.resource_mut::<Towers>().standing[team.index()][index] = world.spawn_unit(&birth);
}

/// Puts a fallen princess tower back, whole, and takes back its crown. The king stays awake.
pub fn rebuild_tower(world: &mut World, team: Team, site: usize, troop: Option<Name>, level: u8) {
    if site > 0 && standing_towers(world, team).get(site) == Some(&None) {
        raise_tower(world, team, site, troop, world.resource::<Levels>().on(Levels::CARD, level));
        world.resource_mut::<Outcome>().score[team.enemy().index()] -= 1;
    }
}

/// Makes every standing tower hold its fire and take no harm. Troops still walk to them.
pub fn idle_towers(world: &mut World) {
    for tower in Team::BOTH.map(|team| standing_towers(world, team)).into_iter().flatten().flatten() {
        let mut tower = world.unit_mut(tower).expect("a standing tower is on the field");
        tower.get_mut::<Conditions>().expect("every unit has conditions").grant(IDLE);
    }
}

/// Gives a tower its hitpoints between ticks. The sites are the king, the low-x princess and the high-x princess.
///
/// A princess with none has fallen, and has given its crown. A king that is hurt, or has lost a princess, is awake.
pub fn set_tower(world: &mut World, team: Team, site: usize, hitpoints: i32) -> Result<(), Fault> {
    let standing = world.resource::<Towers>().of(team).get(site).copied().flatten();
    let id = standing.ok_or_else(|| Fault::new("there is no such tower"))?;
    let mut tower = world.unit_mut(id).expect("a standing tower is on the field");
    let mut health = tower.get_mut::<Health>().expect("every unit has health");
    let (is_king, whole) = (site == 0, health.max_hp);
    if !(i32::from(is_king)..=whole).contains(&hitpoints) {
        return Err(Fault::new(format!("{hitpoints} is out of range: {} to {whole} hitpoints", i32::from(is_king))));
    }
    health.hp = hitpoints;
    if hitpoints == 0 {
        world.remove_unit(id);
        world.resource_mut::<Towers>().standing[team.index()][site] = None;
        world.resource_mut::<Outcome>().score[team.enemy().index()] += 1;
    }
    if hitpoints == 0 || (is_king && hitpoints < whole) {
        world.resource_mut::<Towers>().disturbed[team.index()] = true;
        if let Some(mut king) = world.resource::<Towers>().king(team).and_then(|id| world.unit_mut(id)) {
            king.get_mut::<Conditions>().expect("every unit has conditions").revoke(ASLEEP);
        }
    }
    Ok(())
}

fn watch_towers(
    clock: Cached<Clock>,
    rules: Cached<TowerRules>,
    mut towers: CachedMut<Towers>,
    mut events: CachedMut<Events>,
    mut outcome: CachedMut<Outcome>,
    mut expiries: CachedMut<Expiries>,
) {
    for index in 0..events.len() {
        let disturbed = match events[index] {
            BattleEvent::Hit { victim, victim_kind: Kind::Tower, .. } => {
                Team::BOTH.into_iter().find(|&team| towers.king(team) == Some(victim))
            }
            BattleEvent::Died { unit, team, kind: Kind::Tower, .. } => {
                let Some(site) = towers.of(team).iter().position(|&standing| standing == Some(unit)) else { continue };
                towers.standing[team.index()][site] = None;
                let crowns = &mut outcome.score[team.enemy().index()];
                *crowns = if towers.king(team).is_some() { *crowns + 1 } else { ALL_CROWNS };
                Some(team)
            }
            _ => None,
        };
        if let Some(team) = disturbed.filter(|team| !towers.disturbed[team.index()])
            && let Some(unit) = towers.king(team)
        {
            towers.disturbed[team.index()] = true;
            expiries.revoke_at(clock.tick + rules.king_wakes_after.ticks(), unit, ASLEEP);
            events.push(BattleEvent::KingActivated { unit, team });
        }
    }
}
