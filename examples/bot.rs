//! A bot: it saves up, then sends all that it has over the left bridge.

use crowntick::prelude::*;

struct Rusher;

impl Bot for Rusher {
    fn act(&mut self, seat: &mut Seat) -> Option<Action> {
        // Elixir is in thousandths.
        if seat.player().elixir() < 7000 {
            return None;
        }
        let at = Point::new(3500, if seat.team() == Team::Blue { 14500 } else { 17500 });
        let mut plays = seat.player().hand().iter().flatten().map(|card| Action::Play { card: card.name, at });
        plays.find(|&play| seat.check(play).is_ok())
    }
}

fn main() -> Result<(), Fault> {
    // With `Cli::from(builder).run()`, every command could name this bot.
    let builder = Engine::builder().bot("rusher", || Rusher);
    let deck: Deck = "giant-princes".parse()?;
    let scenario = Scenario::new(Side::new(deck.clone()).with_bot("rusher"), Side::new(deck).with_bot("idle"));
    let mut battle = Battle::new(&builder.build()?, &scenario)?;
    battle.finish();

    println!(
        "The rusher won {:?} with {} plays, in {} ticks.",
        battle.outcome().score,
        battle.commands().len(),
        battle.tick()
    );
    assert_eq!((battle.outcome().winner, battle.outcome().score), (Some(Team::Blue), [3, 0]));
    assert!(battle.refused().is_empty());
    Ok(())
}
