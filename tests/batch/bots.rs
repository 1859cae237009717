//! What `scripted` and `search` do in set positions, and how they fare.

use crowntick::batch::{Runner, Study};
use crowntick::prelude::*;
use crowntick::{EngineBuilder, Placement};

use super::support::entrant;

const BOTS: [&str; 2] = ["scripted", "search"];
const QUEUE: [&str; 4] = ["Golem", "Wizard", "Prince", "Rage"];

/// A bot as Blue, with a hand and some units, against nobody.
fn position(
    engine: EngineBuilder,
    bot: &str,
    hand: [&str; 4],
    elixir: i32,
    units: &[(Team, &str, (i32, i32))],
) -> Battle {
    let mut blue = Side::new(Deck::new(hand.into_iter().chain(QUEUE))).with_bot(bot);
    blue.elixir = Some(Count(elixir));
    let mut scenario = Scenario::new(blue, Side::new("hog-cycle".parse().unwrap()));
    scenario.shuffle = false;
    scenario.units = units.iter().map(|&(team, card, at)| Placement::new(team, card, at)).collect();
    Battle::new(&engine.set("match.plays_open=0").build().unwrap(), &scenario).unwrap()
}

#[track_caller]
fn first_play(battle: &mut Battle, within: u32) -> (Name, Point) {
    while battle.commands().is_empty() && battle.tick() < within && battle.step() {}
    match battle.commands().first().map(|command| command.action) {
        Some(Action::Play { card, at }) => (card, at),
        other => panic!("expected a play, and got {other:?}"),
    }
}

#[test]
fn they_answer_a_flyer_with_a_card_that_can_hit_it() {
    for bot in BOTS {
        let hand = ["Knight", "Valkyrie", "Musketeer", "Cannon"];
        let mut battle = position(Engine::builder(), bot, hand, 6, &[(Team::Red, "Baby Dragon", (14500, 14000))]);
        let (card, at) = first_play(&mut battle, 60);
        assert!(card == "Musketeer" && at.x > 7000, "{bot}: {card} at {at}");
    }
}

#[test]
fn they_stop_most_of_a_hog_riders_damage() {
    let damage = |bot| {
        let hand = ["Giant", "Cannon", "Mini P.E.K.K.A", "Zap"];
        let mut battle = position(Engine::builder(), bot, hand, 4, &[(Team::Red, "Hog Rider", (3500, 19500))]);
        battle.run_to(260);
        let towers =
            battle.frame().units.into_iter().filter(|unit| unit.team == Team::Blue && unit.kind == Kind::Tower);
        towers.map(|tower| tower.max_hp - tower.hp).sum::<i32>()
    };
    for bot in BOTS {
        assert!(damage(bot) * 3 < damage("idle"), "{bot}: {}", damage(bot));
    }
}

#[test]
fn they_save_elixir_until_it_would_be_lost() {
    for bot in BOTS {
        let mut battle = position(Engine::builder(), bot, ["Knight", "Hog Rider", "Zap", "Cannon"], 5, &[]);
        battle.run_to(220);
        assert_eq!(battle.commands(), [], "{bot}");
        let (card, at) = first_play(&mut battle, 281);
        assert!(card == "Hog Rider" && at.y == 14500, "{bot}: {card} at {at}");
    }
}

#[test]
fn they_send_a_shooter_behind_their_tank() {
    for bot in BOTS {
        let hand = ["Knight", "Musketeer", "Zap", "Cannon"];
        let mut battle = position(Engine::builder(), bot, hand, 7, &[(Team::Blue, "Giant", (14500, 13500))]);
        assert_eq!(first_play(&mut battle, 1), (Name::new("Musketeer"), Point::new(14500, 10500)), "{bot}");
    }
}

#[derive(Deserialize)]
#[serde(crate = "crowntick::serde")]
struct Smite;

impl Effect for Smite {
    fn run(&self, cue: &Cue, world: &mut World) {
        for victim in Filter::default().select(cue, 2000, world) {
            world.resource_mut::<Hits>().hit(cue, victim.id, 800);
        }
    }
}

#[test]
fn they_aim_a_spell_at_walkers_even_if_its_effect_is_a_mods() {
    let plugin = |app: &mut App| _ = app.mechanic("smite").effect::<Smite>("Smite");
    let card = r#"(cards: {"Comet": (card: (cost: 4, kind: Spell), play: [Throw(speed: 300, then: [Smite])])})"#;
    for (bot, spell) in BOTS.into_iter().flat_map(|bot| [(bot, "Fireball"), (bot, "Comet")]) {
        let archers = [(3000, 24000), (4000, 23500), (3500, 23000), (2500, 23000)].map(|at| (Team::Red, "Archers", at));
        let engine = Engine::builder().plugin(plugin).mod_text("comet", card);
        let mut battle = position(engine, bot, ["P.E.K.K.A", spell, "Giant", "Inferno Tower"], 3, &archers);
        assert_eq!(first_play(&mut battle, 61).0, spell, "{bot}");
        battle.run_to(battle.tick() + 65);
        assert!(battle.frame().units.iter().all(|unit| unit.name != "Archer"), "{bot} with {spell}");
    }
}

#[test]
fn they_finish_a_tower_with_a_spell() {
    for bot in BOTS {
        let engine = Engine::builder().set("Princess Tower.body.hitpoints=60");
        let mut battle = position(engine, bot, ["Knight", "Fireball", "Giant", "Cannon"], 4, &[]);
        battle.run_to(60);
        assert_eq!(battle.outcome().score, [1, 0], "{bot}");
    }
}

#[test]
fn they_press_an_ability_in_a_fight_and_not_before() {
    let card = r#"(cards: {"Bruiser": (extends: "Knight", card: (id: 1),
        ability: (cost: 1, then: [Around(radius: 4000, then: [Damage(amount: 2000)])]))})"#;
    for bot in BOTS {
        let units = [(Team::Blue, "Bruiser", (3500, 13500)), (Team::Red, "Mini P.E.K.K.A", (3500, 23500))];
        let mut battle = position(
            Engine::builder().mod_text("bruiser", card),
            bot,
            ["Bruiser", "Giant", "Poison", "Freeze"],
            1,
            &units,
        );
        battle.run_to(90);
        let [Command { tick, action: Action::Ability { .. }, .. }] = battle.commands() else {
            panic!("{bot}: {:?}", battle.commands())
        };
        assert!(*tick >= 30, "{bot}");
    }
}

#[test]
fn scripted_beats_random_and_is_never_refused() {
    let decks = Vec::from_iter(Deck::builtin());
    let study = Study::mirror(&Engine::new(), &decks, ["scripted", "random"], 16, 0).unwrap();
    let summary = study.run(&Runner::new()).unwrap();
    assert!(summary.total().score.wins[0] >= 13, "{summary}");
    assert_eq!((summary.panics(), &summary.to_json()["refusals"]), (0, &0.into()));
}

#[test]
fn scripted_finds_a_use_for_every_sort_of_card() {
    let deck = "Mirror, Hog Rider, Archer Queen, Goblin Barrel, Elixir Collector, Knight, The Log, Minions";
    let study = Study::batch(&Engine::new(), [entrant(deck, "scripted"), entrant(deck, "scripted")], 2, 0).unwrap();
    let summary = study.run(&Runner::new()).unwrap();
    let idle =
        summary.total().cards[0].iter().filter(|card| deck.contains(card.card.as_str()) && card.plays.value() == 0.0);
    assert_eq!((summary.total().score.games(), Vec::from_iter(idle.map(|card| card.card))), (2, Vec::new()));
}
