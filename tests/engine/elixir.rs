//! Elixir: its rates, its cap and its price.

use super::support::*;

#[test]
fn from_empty_it_reads_17_35_and_53_thousandths() {
    let log = Fight::new().set("elixir.start=0").start().watch(3);
    assert_eq!(log.frames().iter().map(|frame| frame.elixir).collect::<Vec<_>>(), [0, 17, 35, 53].map(|it| [it; 2]));
}

#[test]
fn a_side_starts_with_six_and_stops_at_ten() {
    let mut battle = start(&Engine::new(), &unshuffled(DECKS[0], DECKS[1]));
    let elixir = [0, 223, 224, 300].map(|tick| {
        battle.run_to(tick);
        battle.player(Red).elixir()
    });
    assert_eq!(elixir, [6000, 9982, 10_000, 10_000]);
}

#[test]
fn it_doubles_at_two_minutes_and_triples_at_four() {
    let (mut bout, mut drops) = (Fight::new().set("elixir.start=0").start(), 0);
    for (until, rate) in [(2400, 500), (2401, 1000), (4800, 1000), (4801, 1505), (5000, 1505)] {
        drops += (until - bout.tick()) as i32 * rate;
        bout.run_to(until);
        assert_eq!(bout.player(Blue).elixir(), drops / 28, "frame {until}");
    }
}

#[test]
fn a_play_needs_its_whole_cost_and_removes_it_at_once() {
    let mut bout = Fight::new().set("elixir.start=2").start();
    bout.run_to(55);
    assert_eq!(bout.play(Blue, "Knight", (9500, 9500)), Err(crowntick::refusal::NOT_ENOUGH_ELIXIR));
    bout.step();
    bout.play(Blue, "Knight", (9500, 9500)).unwrap();
    assert_eq!(Team::BOTH.map(|team| bout.player(team).elixir()), [0, 3000]);
}
