import copy
import pickle
import signal
import threading

import numpy as np
import pytest
from helpers import PLAIN, differing, scenario

import crowntick
from crowntick import Battle, Refused


def bots(**options):
    return Battle("hog-cycle", "barrel-bait", blue_bot="scripted", red_bot="random", **options)


def ending(battle):
    battle.finish()
    return battle.tick, battle.winner, battle.crowns, battle.hash()


def test_a_play_is_paid_for_and_shows_in_the_next_frame():
    battle = Battle(scenario=scenario())
    battle.play("blue", "knight", (3500, 10500))
    assert battle.frame()["elixir"] == [3000, 6000]
    assert battle.step()
    assert battle.events()[0] == {"tick": 101, "event": "played", "team": "Blue", "card": "Knight", "at": [3500, 10500]}
    knight = battle.frame()["units"][-1]
    assert (knight["name"], knight["team"], knight["hp"]) == ("Knight", "Blue", 1766)


@pytest.mark.parametrize(
    ("card", "at", "reason"),
    [
        ("Zap", (3500, 10500), "NOT_IN_HAND"),
        ("Golem", (3500, 10500), "NOT_IN_HAND"),
        ("Giant", (3500, 10500), "NOT_ENOUGH_ELIXIR"),
        ("Knight", (3500, 20500), "OUT_OF_TERRITORY"),
        ("Knight", (-5, 10500), "OUT_OF_ARENA"),
    ],
)
def test_a_refusal_names_its_reason_and_changes_nothing(card, at, reason):
    battle = Battle(scenario=scenario(blue="elixir: 4"))
    before = battle.hash()
    assert battle.check("Blue", card, at) == reason
    with pytest.raises(Refused, match=reason) as refusal:
        battle.play("Blue", card, at)
    assert (pickle.loads(pickle.dumps(refusal.value)).reason, battle.hash()) == (reason, before)


def test_an_ability_is_pressed_by_its_card():
    deck = ["Archer Queen", *PLAIN[1:]]
    battle = Battle(scenario=scenario(decks=(deck, PLAIN), blue="elixir: 10"))
    assert battle.check("Blue", "Archer Queen") == "NO_SUCH_UNIT"
    battle.play("Blue", "Archer Queen", (3500, 10500))
    battle.step(30)
    battle.press("Blue", "Archer Queen")
    battle.step(5)
    assert "cloak" in battle.frame()["units"][-1]["tags"]


def test_legal_tiles_are_in_the_arenas_frame():
    battle = Battle(PLAIN, PLAIN)
    assert battle.legal_tiles("Red", "Fireball").all()
    assert np.flatnonzero(battle.legal_tiles("Red", "Knight").any(axis=1)).tolist() == list(range(17, 32))


def test_a_reset_battle_is_a_new_one():
    battle = bots(seed=1)
    first = ending(battle)
    battle.reset(seed=2)
    assert ending(battle) == ending(bots(seed=2)) != first


def test_every_kind_of_copy_plays_on_alike(tmp_path):
    battle = bots(seed=3, overrides=["Hog Rider.body.hitpoints=900"])
    battle.step(700)
    battle.save(tmp_path / "middle.json")
    reused = Battle()
    battle.fork_into(reused)
    copies = [battle.fork(), reused, copy.deepcopy(battle), pickle.loads(pickle.dumps(battle))]
    copies.append(Battle.load(tmp_path / "middle.json"))
    expected = ending(battle)
    assert [other.tick for other in copies] == [700] * 5
    assert [ending(other) for other in copies] == [expected] * 5


def test_a_replay_plays_to_the_same_end(tmp_path):
    battle = bots(seed=4)
    expected = ending(battle)
    battle.save_replay(tmp_path / "match.ron")
    assert ending(Battle.load(tmp_path / "match.ron")) == expected


def test_a_mod_changes_the_cards_and_the_battle(tmp_path):
    (mod := tmp_path / "cheap.ron").write_text('(patch: {"Giant": (card: (cost: 1))})')
    giant = next(card for card in crowntick.cards(mods=mod) if card["name"] == "Giant")
    assert (giant["cost"], giant["id"], giant["kind"]) == (1, 26000003, "Troop")
    assert Battle(scenario=scenario(), mods=[mod]).observe("Blue")["costs"][0] == pytest.approx(0.1)


def test_the_arena_and_the_decks_are_data():
    arena = crowntick.arena()
    assert (arena["size"], len(arena["rows"]), len(arena["towers"])) == ([18000, 32000], 64, 6)
    assert "Hog Rider" in crowntick.decks()["hog-cycle"]
    assert {"idle", "random", "scripted", "search"} <= set(crowntick.bots())


def test_a_picture_shows_what_was_played():
    battle = Battle(scenario=scenario())
    empty = battle.picture(scale=8)
    battle.play("Blue", "Giant", (3500, 3500))
    battle.step(30)
    board = slice(0, 18 * 8)
    changed = np.argwhere((battle.picture(scale=8) != empty)[:, board].any(axis=2))
    assert changed[:, 0].min() > len(empty) * 3 / 4
    assert battle.png(scale=4).startswith(b"\x89PNG")


def test_demonstrations_of_an_environments_episode_are_what_it_saw_and_did(tmp_path):
    env = crowntick.RoyaleEnv(seat="red", deck="queen-hogs", replays=tmp_path, reward={"tower_damage": 1})
    seen, actions, rewards, ended = [env.reset(seed=5)[0]], [], [], False
    while not ended:
        actions.append(env.bot_action("scripted"))
        observation, reward, ended, _, info = env.step(actions[-1])
        seen.append(observation)
        rewards.append(reward)
    _, red = crowntick.demonstrations(*tmp_path.iterdir())
    assert red["actions"].tolist() == actions and max(actions) == 2305
    assert not differing(red["observations"], {key: np.stack([it[key] for it in seen[:-1]]) for key in seen[0]})
    assert red["reward_terms"]["tower_damage"].tolist() == rewards
    assert red["outcome"] == info["reward_terms"]["win"] != 0


def test_plays_between_steps_and_off_centre_become_legal_actions():
    # The Giant is paid for only a moment before it is played, and the Knight follows within one step of 200 ticks.
    plays = '(tick: 157, team: Red, card: "Giant", at: (2100, 20900)), (tick: 327, team: Red, card: "Knight", at: (9000, 18000))'  # noqa: E501
    battle = Battle(scenario=scenario(f"ticks: 500, plays: [{plays}]", red="elixir: 4"))
    battle.finish()
    assert battle.refused() == []
    blue, red = battle.demonstrations(ticks_per_step=300)
    assert (blue["ticks"].tolist(), blue["actions"].tolist()) == ([100, 400], [0, 0])
    assert red["ticks"].tolist() == [157, 327, 400]
    assert red["actions"].tolist() == [1 + 18 * 11 + 15, 1 + 576 + 18 * 14 + 9, 0]
    assert red["observations"]["action_mask"][range(3), red["actions"]].all()


def test_a_link_and_short_names_give_the_cards_by_their_names():
    ids = [26000021, 26000014, 27000000, 26000038, 26000030, 26000010, 28000000, 28000011]
    link = "https://link.clashroyale.com/deck/en?deck=" + "%3B".join(map(str, ids))
    battle = Battle(link, "hog, musky, cannon, ice golem, ice spirit, skellies, fb, log")
    battle.step(20)
    assert [side["deck"] for side in battle.demonstrations()] == [crowntick.decks()["hog-cycle"]] * 2
    assert (battle.legal_tiles("Blue", "log") == battle.legal_tiles("Blue", "The Log")).all()


@pytest.fixture
def ctrl_c_is_heard():
    # A shell starts its background jobs with SIGINT ignored, and Python leaves it so.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_a_long_call_and_leaves_the_battle_whole(ctrl_c_is_heard):
    units = ",".join(
        f'(team: {team}, card: "Golem", at: ({1000 + 16 * index}, {y + index % 7 * 500}))'
        for team, y in [("Blue", 9000), ("Red", 19000)]
        for index in range(1000)
    )
    battle = Battle(scenario=scenario(f"units: [{units}]"), overrides=["King Tower.body.hitpoints=1000000"])
    # The timer can only fire if the GIL is released.
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        battle.finish()
    assert battle.tick > 100 and battle.step()
