//! A trace's frames. A column that an older trace lacks becomes a field that is unknown.

use crowntick_core::frame::{AbilityView, CardView, HandView, ShotView, UnitView};
use crowntick_royale::HAND_SIZE;

use super::super::cards::{Cards, Clues, TOWER};
use super::super::cell::Item;
use super::super::reel::{NEVER_TOLD, Origin, Reel, held};
use super::header::Header;
use crate::prelude::*;

const KINDS: [Kind; 4] = [Kind::Troop, Kind::Building, Kind::Tower, Kind::Tower];
const KING: usize = 2;
/// The most buffs on a unit, and the most evolutions and buttons of a side.
const MAX_ROWS: usize = 64;
/// The bits of `status_flags`.
const EVOLVED: u32 = 8;
const HERO: u32 = 16;
const GROUNDED: u32 = 512;
const FLAG_TAGS: [(u32, Name); 5] = [
    (1, name!("underground")),
    (2, name!("invisible")),
    (4, name!("hidden")),
    (32, name!("clone")),
    (64, name!("casting")),
];
const TIMER_TAGS: [(&str, Name); 3] =
    [("deploy_ticks", name!("deploying")), ("stun_ticks", name!("stun")), ("knockback_ticks", name!("pushed"))];
/// A word in the name of a buff in the game's tables, and our name for such a buff.
const BUFF_TAGS: [(&str, Name); 7] = [
    ("Freeze", name!("stun")),
    ("Slow", name!("slow")),
    ("Rage", name!("rage")),
    ("Poison", name!("poison")),
    ("Curse", name!("curse")),
    ("Heal", name!("healing")),
    ("Clone", name!("clone")),
];
/// Each field of our units that a trace may lack, and its column.
const OPTIONAL: [(Name, &str); 8] = [
    (name!("shield"), "shield"),
    (name!("facing"), "facing"),
    (name!("tags"), "buffs"),
    (name!("target"), "target_uid"),
    (name!("charge"), "charge"),
    (name!("footprint"), "footprint"),
    (name!("route"), ""),
    (name!("hits"), ""),
];
/// The values of a spell's `motion` that are not an area that acts.
const FLIGHT: u8 = 0;
const AIRBORNE: u8 = 1;
const FUSE: u8 = 5;

pub fn add(header: &mut Header, reel: &mut Reel, row: Item) -> Result<(), String> {
    let Header { cards, listed, unit_types, columns, per_tile, script, .. } = header;
    let (row, per_tile, mut frame) = (row.under(&columns.frame), *per_tile, Frame::default());
    frame.tick = row.get("tick").tick()?;
    crowntick_royale::show_clock(cards.engine.library(), &mut frame);
    let lacking = OPTIONAL.iter().filter(|(_, column)| !columns.entity.iter().any(|known| known == column));
    frame.unknown = NEVER_TOLD.into_iter().chain(lacking.map(|&(field, _)| field)).collect();

    if !row.get("entities").is_known() {
        return Err("`entities` is missing".into());
    }
    for entity in row.get("entities").list()?.map(|entity| entity.under(&columns.entity)) {
        let called = entity.get("unit_type").count::<usize>()?.and_then(|index| unit_types.get(index).copied());
        let (unit, origin) = unit(cards, entity, listed.name(entity.get("card_id"))?, called, per_tile)?;
        reel.origins.entry(unit.id).or_insert(origin);
        frame.units.push(unit);
    }
    frame.units.sort_by_key(|unit| unit.id);
    if let Some(pair) = frame.units.windows(2).find(|pair| pair[0].id == pair[1].id) {
        return Err(format!("two entities have the `uid` {}", pair[0].id.0));
    }

    for shot in row.get("projectiles").list()?.map(|shot| shot.under(&columns.projectile)) {
        let (firer, [at, aim]) = (shot.get("firer_card_id"), course(shot, per_tile)?);
        let nameless = if firer.maybe()? == Some(-1) { TOWER } else { name!("?") };
        frame.shots.push(ShotView::bare(shot.get("team").team()?, listed.name(firer)?.unwrap_or(nameless), at, aim));
    }
    for spell in row.get("spells").list()?.map(|spell| spell.under(&columns.spell)) {
        let (team, card) = (spell.get("team").team()?, listed.name(spell.get("card_id"))?.unwrap_or(name!("?")));
        let (motion, [at, aim]) = (spell.get("motion").number()?, course(spell, per_tile)?);
        let mut area = cards.area(team, card, at);
        area.pending = matches!(motion, FLIGHT | AIRBORNE | FUSE);
        match motion == FLIGHT && (at != aim || area.radius == 0) {
            true => frame.shots.push(ShotView::bare(team, card, at, aim)),
            false => frame.areas.push(area),
        }
    }
    let lists = [(name!("shots"), "projectiles"), (name!("areas"), "spells")];
    frame.unknown.extend(lists.iter().filter(|(_, column)| !row.get(column).is_known()).map(|&(field, _)| field));

    for (team, lineup) in Team::BOTH.into_iter().zip(&mut script.sides) {
        let of_side = |column| row.get(column).at(team.index());
        let mut evolutions = Vec::new();
        for evolution in of_side("evo").up_to(MAX_ROWS)? {
            let Some(card) = listed.name(evolution.at(0))? else { continue };
            let (plays, is_due) = (evolution.at(1).number::<u8>()?, evolution.at(2).number::<u8>()? > 0);
            evolutions.push((card, plays, evolution.at(3).maybe::<u8>()?, cards.form(card, true).filter(|_| is_due)));
        }
        let mut hand = HandView::default();
        for button in of_side("abilities").up_to(MAX_ROWS)? {
            let Some(card) = listed.name(button.at(3))? else { continue };
            if reel.frames.is_empty() {
                lineup.forms.extend(cards.form(card, false));
            }
            if frame.units.iter().any(|unit| unit.team == team && reel.origins[&unit.id].card == Some(card)) {
                let (cost, is_ready) = (button.at(2).number::<u8>()?, button.at(0).number::<u8>()? > 0);
                hand.abilities.push(AbilityView::new(card, cost.into(), is_ready));
            }
        }
        // A trace that starts from a snapshot has no set-up to tell these.
        if reel.frames.is_empty() {
            lineup.forms.extend(evolutions.iter().filter_map(|&(card, ..)| cards.form(card, true)));
            lineup.cycled = evolutions.iter().map(|&(card, plays, ..)| (card, plays)).collect();
        }
        let in_form = |mut card: CardView| {
            card.form = cards.form(card.name, false).filter(|hero| lineup.forms.contains(hero));
            if let Some(&(_, plays, needed, due)) = evolutions.iter().find(|evolution| evolution.0 == card.name) {
                (card.evolution, card.form) = (needed.map(|needed| (plays, needed)), due);
            }
            card
        };
        hand.slots =
            of_side("hands").list()?.map(|id| Ok(listed.get(id)?.map(in_form))).collect::<Result<_, String>>()?;
        hand.slots.resize(hand.slots.len().max(HAND_SIZE), None);
        hand.next = listed.get(of_side("next_cards"))?.map(in_form);
        let parts =
            [("slots", "hands"), ("next", "next_cards"), ("abilities", "abilities"), ("elixir", "elixir_milli")];
        hand.unknown = parts.iter().filter(|(_, column)| !of_side(column).is_known()).map(|it| it.0.into()).collect();
        frame.elixir[team.index()] = of_side("elixir_milli").maybe::<u16>()?.unwrap_or(0).into();
        frame.crowns[team.index()] = of_side("crowns").number::<u8>()?.into();
        frame.hands[team.index()] = hand;
    }

    reel.admit(&frame)?;
    match reel.frames.last().map(|last| last.tick) {
        Some(last) if last > frame.tick => return Err(format!("tick {} follows tick {last}", frame.tick)),
        // A step of no ticks records its tick again.
        Some(last) if last == frame.tick => _ = reel.frames.pop(),
        _ => {}
    }
    reel.frames.push(frame);
    Ok(())
}

/// Where a shot or a spell is, and where it is going.
fn course(row: Item, per_tile: i64) -> Result<[Point; 2], String> {
    Ok([row.point(["x", "y"], per_tile)?, row.point(["aim_x", "aim_y"], per_tile)?])
}

fn unit(
    cards: &mut Cards,
    row: Item,
    card: Option<Name>,
    called: Option<Name>,
    per_tile: i64,
) -> Result<(UnitView, Origin), String> {
    let (sort, flags) = (row.get("kind").number::<usize>()?, row.get("status_flags").count::<u32>()?.unwrap_or(0));
    let kind = *KINDS.get(sort).ok_or_else(|| format!("`kind` is out of range, at {sort}"))?;
    let (id, at) = (UnitId(row.get("uid").number()?), row.point(["x", "y"], per_tile)?);
    let mut unit = UnitView::bare(id, row.get("team").team()?, kind, TOWER, at);
    (unit.hp, unit.max_hp) = (row.get("hp").number()?, row.get("max_hp").number()?);
    let card = (kind != Kind::Tower).then_some(card.or(called).unwrap_or(name!("?")));
    let form = card.filter(|_| flags & (EVOLVED | HERO) != 0).and_then(|card| cards.form(card, flags & EVOLVED != 0));
    let level = row.get("level").count()?.filter(|&level| level > 0);
    let (level, _) = cards.identify(&mut unit, &Clues { card, is_king: sort == KING, form, called, level });

    if row.get("radius").is_known() {
        unit.radius = row.get("radius").length(per_tile)?;
        unit.flies = row.get("flying").maybe::<u8>()?.map_or(unit.flies, |flies| flies > 0) && flags & GROUNDED == 0;
        unit.unknown.clear();
    }
    unit.shield = row.get("shield").count()?.unwrap_or(0);
    unit.facing = row.get("facing").pair(1000)?.unwrap_or_default();
    unit.target = row.get("target_uid").count()?.map(UnitId);
    unit.charge = row.get("charge").count::<i32>()?.unwrap_or(0) / 10;
    if row.get("footprint").is_known() {
        unit.footprint = row.get("footprint").at(2).length(per_tile)? - row.get("footprint").at(0).length(per_tile)?;
    }
    for (column, tag) in TIMER_TAGS {
        unit.tags.extend(row.get(column).count::<i64>()?.filter(|&ticks| ticks > 0).map(|_| tag));
    }
    unit.tags.extend(FLAG_TAGS.iter().filter(|(bit, _)| flags & bit != 0).map(|&(_, tag)| tag));
    for buff in row.get("buffs").up_to(MAX_ROWS)? {
        // RoyaleSim joins the names of buffs that do the same.
        let name = buff.at(0).text().and_then(|names| names.split('|').next()).unwrap_or("?");
        let known = BUFF_TAGS.iter().find(|(word, _)| name.contains(word)).map(|&(_, tag)| tag);
        let tag = known.unwrap_or_else(|| Name::new(&crowntick_files::printable(&format!("{name:.60}"))));
        if !unit.tags.contains(&tag) {
            unit.tags.push(tag);
        }
    }
    Ok((unit, Origin { card, level }))
}

/// Fills in the next cards of a trace that lacks them: each is the one that comes into the hand next.
pub fn find_next_cards(frames: &mut [Frame]) {
    for team in Team::BOTH {
        let mut coming = None;
        for index in (1..frames.len()).rev() {
            let is_new = |card: &&CardView| held(&frames[index - 1], team).all(|name| name != card.name);
            let drawn: Vec<_> = frames[index].hands[team.index()].slots.iter().flatten().filter(is_new).collect();
            // Of two that came between frames, either may have been first.
            coming = if let [&card] = drawn[..] { Some(card) } else { coming.filter(|_| drawn.is_empty()) };
            let hand = &mut frames[index - 1].hands[team.index()];
            if coming.is_some() && !hand.knows("next") {
                hand.next = coming;
                hand.unknown.retain(|field| *field != "next");
            }
        }
    }
}

/// Ends the last frame, if the match was played to its end.
pub fn end(frames: &mut [Frame], result: Item) -> Result<(), String> {
    let (winner, last_tick) = (result.get("winner").count::<usize>()?, result.get("final_tick").maybe::<u32>()?);
    if let Some((last, winner)) =
        frames.last_mut().filter(|last| last_tick.is_none_or(|it| it == last.tick)).zip(winner)
    {
        (last.over, last.winner) = (true, Team::BOTH.get(winner).copied());
    }
    Ok(())
}
