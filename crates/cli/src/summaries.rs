//! How the result of a match or a raid is printed.

use std::io::{self, Write};

use crowntick_battle::prelude::*;
use crowntick_battle::raid::{Raid, Score};
use crowntick_battle::stored::hex;
use crowntick_core::notation::clock;
use serde_json::{Value, json};

/// A battle's JSON, with its season and with what mods have changed.
pub(crate) fn with_data(mut line: Value, engine: &Engine) -> Value {
    line["season"] = json!(engine.season());
    if !engine.changes().is_empty() {
        line["changes"] = json!(engine.changes());
    }
    line
}

pub(crate) fn match_json(battle: &Battle) -> Value {
    let Outcome { winner, score, over, .. } = battle.outcome();
    let (ticks, hash) = (battle.tick(), hex(battle.hash()));
    let line = json!({"ticks": ticks, "winner": winner, "crowns": score, "over": over, "hash": hash, "refused": battle.refused()});
    with_data(line, battle.engine())
}

/// `story` is the lines that tell what happened.
pub(crate) fn print_match(battle: &Battle, story: &str, out: &mut dyn Write) -> io::Result<()> {
    let (frame, [blue, red]) = (battle.frame(), battle.outcome().score);
    for team in Team::BOTH {
        let side = battle.scenario().side(team);
        let towers = frame.units.iter().filter(|unit| unit.team == team && unit.kind == Kind::Tower);
        let towers: Vec<_> = towers.map(|tower| format!("{}/{}", tower.hp, tower.max_hp)).collect();
        let plays = battle.commands().iter().filter(|command| command.team == team).count();
        let plays =
            plays + battle.scenario().free_plays.iter().filter(|it| it.team == team && it.tick < frame.tick).count();
        writeln!(out, "{team:4}  {side}")?;
        let player = side.bot.map_or("listed commands".to_owned(), |bot| format!("{bot} bot"));
        writeln!(out, "      {player}, {plays} played; towers {}", towers.join("  "))?;
    }
    writeln!(out, "{}\n{}", crowntick_battle::season::note(battle.engine().season()), battle.engine().changes())?;
    write!(out, "{story}")?;
    let verdict = match (frame.over, frame.winner) {
        (_, Some(winner)) => format!("{winner} wins {}-{}", blue.max(red), blue.min(red)),
        (true, None) => format!("Drawn {blue}-{red}"),
        (false, None) => format!("Stopped with Blue {blue}, Red {red}"),
    };
    writeln!(out, "{:4}  {verdict}  ({} ticks, hash {})", clock(frame.tick), frame.tick, hex(battle.hash()))
}

/// Stars as a row of three.
pub(crate) fn stars(count: i32) -> String {
    (0..3).map(|star| if star < count { '★' } else { '☆' }).collect()
}

pub(crate) fn raid_json(battle: &Battle) -> Value {
    let &Score { destruction, stars, gold, elixir, .. } = battle.world().resource();
    json!({
        "ticks": battle.tick(), "destruction": destruction, "stars": stars, "gold": gold, "elixir": elixir,
        "over": battle.outcome().over, "hash": hex(battle.hash()), "refused": battle.refused(),
    })
}

/// `story` is the lines that tell what happened.
pub(crate) fn print_raid(battle: &Battle, raid: &Raid, story: &str, out: &mut dyn Write) -> io::Result<()> {
    let (last, score) = (battle.frame(), battle.world().resource::<Score>());
    let left = last.units.iter().filter(|unit| unit.team == Team::Blue).count();
    let place = raid.at.map(|at| format!(" at {at}")).unwrap_or_default();
    writeln!(out, "Village  {}", raid.village.name.replace(char::is_control, " "))?;
    writeln!(out, "Army     {}", raid.army)?;
    writeln!(out, "         {} landed{place}, {left} left standing", battle.commands().len())?;
    write!(out, "{}\n{story}", battle.engine().changes())?;
    writeln!(
        out,
        "{:4}  {} with {} star{}, {}% destroyed, {} gold and {} elixir  ({} ticks, hash {})",
        clock(last.tick),
        if last.over { "Ends" } else { "Stopped" },
        score.stars,
        if score.stars == 1 { "" } else { "s" },
        score.destruction,
        score.gold,
        score.elixir,
        last.tick,
        hex(battle.hash())
    )
}
