//! Checks a scenario's edits, and makes them.

use crowntick_royale::{check_inside, elixir_cap, place_unit, rebuild_tower, set_tower, standing_towers};

use super::setup::{check_range, placed};
use super::{Edit, EditKind, Site};
use crate::deck::check_level;
use crate::prelude::*;

impl Scenario {
    /// Refuses the edits that no battle could make. What depends on the battle's course is judged when it is due.
    pub(super) fn check_edits(&self, engine: &Engine) -> Result<(), Fault> {
        for (index, edit) in self.edits.iter().enumerate() {
            let at = |field: &str, fault| self.origin.locate(&["edits", &index.to_string(), field], fault);
            check_range(edit.tick, self.start..=Self::MAX_TICKS, " ticks").map_err(|fault| at("tick", fault))?;
            let checked = match edit.change {
                EditKind::Place { at, level, .. } => {
                    check_inside(at).and(level.map_or(Ok(()), |level| check_level(engine, level)))
                }
                EditKind::Move { to, .. } => check_inside(to),
                EditKind::Elixir { to } => check_range(to.0, 0..=elixir_cap(engine.library()), " elixir"),
                EditKind::Bot { name } => engine.bot_maker(name).map(drop),
                EditKind::Remove { .. } | EditKind::Hitpoints { .. } | EditKind::Tower { .. } => Ok(()),
            };
            checked.map_err(|fault| at("change", fault))?;
        }
        Ok(())
    }

    /// Makes an edit that has been checked, or leaves the battle as it is. Seating a bot is the director's work.
    pub(crate) fn make(&self, engine: &Engine, world: &mut World, edit: &Edit) -> Result<(), Refusal> {
        let team = edit.team;
        match edit.change {
            EditKind::Place { card, at, hitpoints, level } => {
                let card = placed(engine, card).map_err(|_| Edit::NOT_PLACED)?;
                let level = level.unwrap_or_else(|| self.side(team).level_of(engine, card));
                let unit = place_unit(world, team, card, level, at).map_err(|_| Edit::NOT_PLACED)?;
                hitpoints.map_or(Ok(()), |hitpoints| set_hitpoints(world, team, unit, hitpoints))?;
            }
            EditKind::Move { unit, to } => {
                let game = world.resource::<ActiveGame>().0;
                let mut unit = movable(world, team, unit)?;
                unit.get_mut::<Position>().expect("every unit has a position").0 = to;
                game.forget_route(&mut unit);
            }
            EditKind::Remove { unit } => {
                movable(world, team, unit)?;
                world.remove_unit(unit);
            }
            EditKind::Hitpoints { unit, to } => set_hitpoints(world, team, unit, to)?,
            EditKind::Tower { site, to } => self.edit_tower(engine, world, team, site, to)?,
            EditKind::Elixir { to } => {
                let player = &mut world.resource_mut::<Players>().into_inner()[team];
                player.add_elixir(1000 * to.0 - player.elixir());
            }
            EditKind::Bot { .. } => {}
        }
        Ok(())
    }

    fn edit_tower(&self, engine: &Engine, world: &mut World, team: Team, site: Site, to: i32) -> Result<(), Refusal> {
        let site = site as usize;
        if standing_towers(world, team)[site].is_none() {
            if to == 0 {
                return Ok(());
            }
            let lineup = self.lineup(engine, team).map_err(|_| Edit::NOT_PLACED)?;
            rebuild_tower(world, team, site, lineup.tower_troop, lineup.tower_level);
            // A tower that cannot have those hitpoints falls again.
            return set_tower(world, team, site, to).map_err(|_| {
                _ = set_tower(world, team, site, 0);
                Edit::OUT_OF_RANGE
            });
        }
        set_tower(world, team, site, to).map_err(|_| Edit::OUT_OF_RANGE)
    }
}

/// One of a side's troops or buildings.
fn movable(world: &mut World, team: Team, unit: UnitId) -> Result<bevy_ecs::world::EntityWorldMut<'_>, Refusal> {
    let fits = |unit: &bevy_ecs::world::EntityWorldMut| {
        unit.get::<Team>() == Some(&team) && unit.get::<Body>().is_some_and(|body| body.kind != Kind::Tower)
    };
    world.unit_mut(unit).filter(fits).ok_or(Edit::NO_UNIT)
}

fn set_hitpoints(world: &mut World, team: Team, unit: UnitId, hitpoints: i32) -> Result<(), Refusal> {
    let mut unit = movable(world, team, unit)?;
    let mut health = unit.get_mut::<Health>().expect("every unit has health");
    (1..=health.max_hp).contains(&hitpoints).then(|| health.hp = hitpoints).ok_or(Edit::OUT_OF_RANGE)
}
