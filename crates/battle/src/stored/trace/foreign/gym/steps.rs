//! A trace's steps: the commands that were accepted, and the frames in which they show.

use crowntick_royale::HAND_SIZE;

use super::super::cell::Item;
use super::super::reel::{Reel, held};
use super::super::script::Script;
use super::header::Header;
use crate::prelude::*;

const ACCEPTED: i64 = 0;
/// The longest delay of a command that a scenario can have, in ticks.
const MAX_DELAY: u32 = 200;
const MAX_COMMANDS: usize = 10_000;

/// An accepted command, and where its card landed if that is told.
type Given = (Command, Option<Point>);

/// The header's match with the steps' commands, which also become events in the frames.
pub fn read(header: &mut Header, reel: &mut Reel, steps: Item) -> Result<Script, String> {
    let (mut script, mut given) = (std::mem::take(&mut header.script), Vec::new());
    for (index, step) in steps.list()?.enumerate() {
        let step = step.under(&header.columns.step);
        gather(header, reel, step, &mut given).map_err(|cause| format!("`steps[{index}]`: {cause}"))?;
    }
    for (team, lineup) in Team::BOTH.into_iter().zip(&mut script.sides) {
        let waits = given.iter().filter(|(command, _)| command.team == team).filter_map(|it| wait(reel, it.0));
        lineup.delay = waits.min().unwrap_or(0);
    }
    let skips = reel.frames.windows(2).any(|pair| pair[0].tick + 1 != pair[1].tick);
    if skips && script.sides.iter().any(|lineup| lineup.delay > 0) {
        script
            .notes
            .push("Its commands are delayed, and its frames are too far apart to tell exactly how long.".into());
    }
    for &(Command { tick, team, action }, landed) in &given {
        let delay = script.sides[team.index()].delay;
        let index = reel.after(tick + delay);
        let Some(frame) = reel.frames.get(index).filter(|_| index > 0) else { continue };
        let event = match action {
            // A delayed play that is dropped leaves its card in the hand.
            Action::Play { card, .. } if delay > 0 && held(frame, team).any(|it| it == card) => None,
            Action::Play { card, at } => Some(BattleEvent::Played { team, card, at: landed.unwrap_or(at) }),
            press => {
                let mut units = reel.frames[index - 1].units.iter();
                let unit = units.rfind(|it| it.team == team && reel.origins[&it.id].card == Some(press.card()));
                unit.map(|unit| BattleEvent::Pressed { team, card: press.card(), unit: unit.id })
            }
        };
        reel.frames[index].events.extend(event);
    }
    script.commands = given.into_iter().map(|(command, _)| command).collect();
    Ok(script)
}

fn gather(header: &Header, reel: &Reel, step: Item, given: &mut Vec<Given>) -> Result<(), String> {
    let tick = step.get("tick").tick()?;
    let last = reel.frames.last().map_or(0, |last| last.tick);
    let Some(frame) = reel.after(tick).checked_sub(1).filter(|_| tick < last).map(|index| &reel.frames[index]) else {
        return Ok(());
    };
    for (index, command) in step.get("commands").list()?.enumerate() {
        if step.get("statuses").at(index).number::<i64>()? != ACCEPTED {
            continue;
        } else if given.len() == MAX_COMMANDS {
            return Err(format!("there are more than the limit of {MAX_COMMANDS} accepted commands"));
        }
        let (team, slot) = (command.get("team").team()?, command.get("hand_slot").number::<usize>()?);
        // An older trace has only the slot.
        let hand = &frame.hands[team.index()];
        let in_hand = hand.slots.get(slot).copied().flatten().map(|card| card.name);
        let on_button = hand.abilities.first().filter(|_| slot >= HAND_SIZE && hand.abilities.len() == 1);
        let card = header.listed.name(step.get("card_ids").at(index))?.or(in_hand).or(on_button.map(|it| it.card));
        let card = card.ok_or_else(|| format!("a command was accepted for slot {slot}, which holds no card"))?;
        let action = match slot < HAND_SIZE {
            true => Action::Play { card, at: command.point(["x", "y"], header.per_tile)? },
            false => Action::Ability { card },
        };
        given.push((Command { tick, team, action }, step.get("landed").at(index).pair(header.per_tile)?));
    }
    Ok(())
}

/// For how many ticks a play's card is seen to stay in the hand. The header does not tell the delay of commands.
fn wait(reel: &Reel, Command { tick, team, action }: Command) -> Option<u32> {
    let Action::Play { card, .. } = action else { return None };
    let later = &reel.frames[reel.after(tick)..reel.after(tick + MAX_DELAY + 1)];
    let gone = later.iter().position(|frame| held(frame, team).all(|it| it != card))?;
    Some(later[..gone].last().map_or(0, |frame| frame.tick - tick))
}
