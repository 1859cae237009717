//! Commands: judged and paid for between ticks, and carried out in Spawn.

use crowntick_core::frame::Board;
use crowntick_mechanics::prelude::*;

use crate::arena::{self, Arena};
use crate::card::Play;
use crate::deploying::{Deploy, Survey};
use crate::judge::MatchRules;
use crate::players::{DeckCard, Players};
use crate::{ROYALE, refusal};

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("plays")
        .about("Runs the scripts of the cards played on this tick, Blue's first.")
        .always_in(ROYALE)
        .resource::<Plays>("plays")
        .systems(Phase::Spawn, || carry_out);
}

/// Each side's accepted play, with the point that it lands on.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Plays([Option<(DeckCard, Point)>; 2]);

pub(crate) struct Royale;

impl Royale {
    fn judge(world: &World, team: Team, action: Action) -> Result<(DeckCard, Point), Refusal> {
        let (tick, rules) = (world.resource::<Clock>().tick, world.resource::<MatchRules>());
        let require = |holds: bool, refusal: Refusal| if holds { Ok(()) } else { Err(refusal) };
        require(!world.resource::<Outcome>().over && tick < rules.plays_close, refusal::GAME_OVER)?;
        require(tick >= rules.plays_open, refusal::TOO_EARLY)?;
        require(world.resource::<Plays>().0[team.index()].is_none(), refusal::DUPLICATE_TEAM)?;
        let Action::Play { card, at } = action else { return Err(refusal::NO_SUCH_UNIT) };
        let player = &world.resource::<Players>()[team];
        let card = player.in_hand(card).ok_or(refusal::NOT_IN_HAND)?;
        require(player.can_pay(card.cost), refusal::NOT_ENOUGH_ELIXIR)?;
        Ok((card, Survey::new(world, team, card.name)?.landing(at)?))
    }
}

impl Game for Royale {
    fn check(&self, world: &World, team: Team, action: Action) -> Result<(), Refusal> {
        Self::judge(world, team, action).map(drop)
    }

    fn accept(&self, world: &mut World, team: Team, action: Action) -> Result<(), Refusal> {
        let (card, at) = Self::judge(world, team, action)?;
        world.resource_mut::<Players>()[team].spend(card);
        world.resource_mut::<Plays>().0[team.index()] = Some((card, at));
        Ok(())
    }

    fn check_ground(&self, world: &World, team: Team, card: Name, at: Point) -> Result<(), Refusal> {
        Survey::new(world, team, card)?.landing(at).map(drop)
    }

    fn is_dry(&self, world: &World, at: Point) -> bool {
        !arena::is_inside(at) || !world.resource::<Arena>().is_water(at)
    }

    fn board(&self, world: &World) -> Board {
        world.resource::<Arena>().board()
    }
}

fn carry_out(world: &mut World) {
    let plays = std::mem::take(&mut world.resource_mut::<Plays>().0);
    for (team, play) in Team::BOTH.into_iter().zip(plays) {
        let Some((card, at)) = play else { continue };
        world.resource_mut::<Events>().push(BattleEvent::Played { team, card: card.name, at });
        let source = Source::card(team, card.name, world.resource::<Levels>().on(Levels::CARD, card.level));
        let cue = Cue::new(source, at).coming_from(world.resource::<Arena>().sites(team)[0].at);
        Field::invalidate(world);
        match world.resource::<Catalogue>().get(card.name).and_then(Definition::get::<Play>) {
            Some(&Play(script)) => script.run(&cue, world),
            None => Deploy::one(card.name).run(&cue, world),
        }
    }
}
