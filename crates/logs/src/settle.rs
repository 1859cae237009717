//! Plays a repaired log, and holds each play back until the engine accepts it.

use std::collections::VecDeque;

use crowntick_battle::prelude::*;
use crowntick_royale::{legal_tap, refusal};

/// The refusals that time cures.
const PASSING: [Refusal; 4] =
    [refusal::NOT_IN_HAND, refusal::NOT_ENOUGH_ELIXIR, refusal::TOO_EARLY, refusal::DUPLICATE_TEAM];

/// Gives a play. Unless it is the side's last, it moves to open ground if it must, or the cycle would fall out of step.
fn give(battle: &mut Battle, team: Team, card: Name, at: Point, is_last: bool) -> Result<Point, Refusal> {
    match battle.play(team, card, legal_tap(battle.world(), team, card, at)) {
        Err(reason) if !is_last && !PASSING.contains(&reason) => {
            let open = battle.legal_tiles(team, card).points().min_by_key(|&tile| (tile - at).length_squared());
            open.map_or(Err(reason), |open| battle.play(team, card, open).map(|()| open))
        }
        given => given.map(|()| at),
    }
}

/// `scenario` has no commands yet, and `commands` are in order of time. Those after the battle's end stay in order.
pub(crate) fn settle(
    engine: &Engine,
    scenario: &Scenario,
    commands: &mut [Command],
    notes: &mut Vec<String>,
) -> Result<(), Fault> {
    let (mut battle, logged) = (Battle::new(engine, scenario)?, commands.to_vec());
    let is_play = |command: &Command| matches!(command.action, Action::Play { .. });
    let plays_of = |team| (0..logged.len()).filter(|&it| logged[it].team == team && is_play(&logged[it])).collect();
    let mut waiting: [VecDeque<usize>; 2] = Team::BOTH.map(plays_of);
    while waiting.iter().any(|plays| !plays.is_empty()) && !battle.is_finished() {
        let now = battle.tick();
        for press in logged.iter().filter(|it| it.tick == now && !is_play(it)) {
            _ = battle.act(press.team, press.action);
        }
        for plays in &mut waiting {
            let Some(command) = plays.front().map(|&it| &mut commands[it]).filter(|it| it.tick <= now) else {
                continue;
            };
            let Action::Play { card, at } = command.action else { continue };
            match give(&mut battle, command.team, card, at, plays.len() == 1) {
                Err(reason) if PASSING.contains(&reason) => continue,
                given => (command.tick, command.action) = (now, Action::Play { card, at: given.unwrap_or(at) }),
            }
            plays.pop_front();
        }
        battle.step();
    }
    for plays in waiting {
        let mut free = battle.tick();
        for play in plays {
            commands[play].tick = commands[play].tick.max(free);
            free = commands[play].tick + 1;
        }
    }
    for team in Team::BOTH {
        let pairs = || logged.iter().zip(&*commands).filter(|(old, _)| old.team == team);
        let waits = || pairs().filter(|(old, new)| new.tick > old.tick);
        if let Some((old, new)) = waits().max_by_key(|(old, new)| new.tick - old.tick) {
            let (count, card) = (waits().count(), old.action.card());
            notes.push(format!(
                "{team} lacks the card or the elixir for {count} of its plays, so they wait. The longest wait takes \
                 {card} from tick {} to {}.",
                old.tick, new.tick
            ));
        }
        for (old, new) in pairs().filter(|(old, new)| old.action != new.action) {
            if let Action::Play { card, at } = new.action {
                notes.push(format!("{team}'s {card} of tick {} cannot go where it is, and moves to {at}.", old.tick));
            }
        }
    }
    commands.sort_by_key(|command| command.tick);
    Ok(())
}
