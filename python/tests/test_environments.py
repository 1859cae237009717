import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import PLAIN, any_legal, differing, play, scenario
from pettingzoo.test import parallel_api_test, parallel_seed_test

import crowntick
from crowntick import Battle, RoyaleEnv, kind_id


def test_gymnasiums_checks_pass_without_a_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("crowntick/Royale-v0").unwrapped)


def test_pettingzoos_checks_pass():
    parallel_api_test(crowntick.parallel_env(), num_cycles=1000)
    parallel_seed_test(crowntick.parallel_env)


def test_an_episode_is_the_battle_of_its_seed():
    env = gymnasium.make("crowntick/Royale-v0", deck="x-bow", opponent_deck=PLAIN, opponent="scripted", seat="red")
    battle = Battle(PLAIN, "x-bow", blue_bot="scripted", seed=7)
    env.reset(seed=99)
    (seen, _), chance, ended = env.reset(seed=7), np.random.default_rng(0), False
    while not ended:
        assert not differing(seen, battle.observe("Red"))
        assert np.array_equal(env.unwrapped.action_masks(), seen["action_mask"])
        battle.act("Red", action := any_legal(seen["action_mask"], chance))
        battle.step(10)
        seen, reward, ended, truncated, info = env.step(action)
        assert not truncated and (ended or reward == 0)
    assert env.unwrapped.battle().hash() == battle.hash()
    assert (battle.winner, reward, info["crowns"]) == ("Blue", -1, list(battle.crowns[::-1]))
    with pytest.raises(RuntimeError, match="has ended"):
        env.step(0)


def test_a_forbidden_action_waits_and_says_so():
    waiting, refused = RoyaleEnv(scenario=scenario()), RoyaleEnv(scenario=scenario())
    assert [env.reset(seed=0)[1]["refused"] for env in (waiting, refused)] == [False, False]
    assert (waiting.step(0)[4]["refused"], refused.step(play(1, 3, 25))[4]["refused"]) == (False, True)
    assert waiting.battle().hash() == refused.battle().hash()


def test_the_reward_is_the_weighted_sum_of_its_terms():
    weights = {"win": 10, "crowns": 3, "tower_damage": 0.5, "king_activation": -2, "wasted_elixir": -0.25}
    deck = ["Fireball", "Zap", *PLAIN[:4], *PLAIN[5:7]]
    text = scenario(decks=(deck, PLAIN), blue="elixir: 6", red="elixir: 10, towers: (left: 200)", start=3500)
    env = crowntick.parallel_env(scenario=text, reward=weights, ticks_per_step=56)
    env.reset(seed=0)
    expected = [
        (0, {"tower_damage": 0.159}, {"tower_damage": -0.159, "wasted_elixir": 2}),
        (
            1,
            {"win": 1, "crowns": 1, "tower_damage": 0.041, "king_activation": -1},
            {"win": -1, "crowns": -1, "tower_damage": -0.041, "king_activation": 1, "wasted_elixir": 44 / 28},
        ),
    ]
    for slot, *terms in expected:
        _, rewards, _, _, infos = env.step({"blue": play(slot, 3, 25)})
        for agent, wanted in zip(("blue", "red"), terms, strict=True):
            assert infos[agent]["reward_terms"] == pytest.approx(dict.fromkeys(weights, 0) | wanted, abs=1e-3)
            assert rewards[agent] == pytest.approx(sum(weights[term] * it for term, it in wanted.items()), abs=1e-3)
    assert env.agents == []


def test_a_given_policy_plays_the_other_seat_from_its_own_end():
    class Policy:
        episodes = 0

        def reset(self):
            self.episodes += 1

        def __call__(self, observation):
            assert observation["hand"][0] == kind_id("Zap")
            return play(2, 2, 10)

    env = RoyaleEnv(opponent=(policy := Policy()), scenario=scenario(decks=(PLAIN, PLAIN[::-1])))
    env.reset(seed=0)
    seen = env.step(0)[0]
    assert policy.episodes == 1 and seen["unit_kinds"][6:9].tolist() == [kind_id("Archer")] * 2 + [0]
    assert seen["units"][6:8, 2:4].mean(axis=0).tolist() == pytest.approx([15.5 / 18, 21.5 / 32], abs=0.01)


def test_a_scenario_keeps_the_opponents_commands_and_drops_the_agents():
    plays = [
        f'(tick: 100, team: {team}, card: "Knight", at: (3500, {y}))' for team, y in [("Blue", 9500), ("Red", 22500)]
    ]
    env = RoyaleEnv(scenario=scenario(f"ticks: 115, plays: [{','.join(plays)}]", blue='bot: "scripted", elixir: 10'))
    env.reset(seed=0)
    assert env.step(0)[2:4] == (False, False)
    _, _, terminated, truncated, info = env.step(0)
    assert (terminated, truncated, info["tick"]) == (False, True, 115)
    assert [unit["team"] for unit in env.battle().frame()["units"][6:]] == ["Red"]


def test_a_delayed_play_lands_later():
    env = RoyaleEnv(scenario=scenario(), delay=21)
    env.reset(seed=0)
    counts = [np.count_nonzero(env.step(action)[0]["unit_kinds"]) for action in (play(1, 3, 10), 0, 0)]
    assert counts == [6, 6, 7]


def test_decks_seats_and_opponents_are_drawn_by_the_seed():
    env = RoyaleEnv(deck_pool=["x-bow", PLAIN], opponent=["idle", "random"], seat="random")

    def draw(seed):
        info = env.reset(seed=seed)[1]
        sides = env.battle().demonstrations()
        return info["seat"], info["opponent"], *(side["deck"][0] for side in sides)

    draws = [draw(seed) for seed in range(80)]
    assert len(set(draws)) == 16 and draws[3] == draw(3)


def test_rendering_gives_the_picture_from_the_agents_end():
    env = gymnasium.make("crowntick/Royale-v0", render_mode="rgb_array", seat="red")
    env.reset(seed=0)
    assert np.array_equal(env.render(), env.unwrapped.battle().picture("Red"))


def test_a_pickled_environment_keeps_its_options():
    env = pickle.loads(pickle.dumps(RoyaleEnv(ticks_per_step=7)))
    env.reset()
    assert env.step(0)[4]["tick"] == 7
