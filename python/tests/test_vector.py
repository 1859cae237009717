import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from helpers import PLAIN, any_legal, differing, play, row_of, scenario

import crowntick
from crowntick import Battle, RoyaleVectorEnv

# The Giant takes the king just before time is up, unless Red is the opponent, and so casts its listed Zap.
SHORT = scenario(
    """ticks: 180, units: [(team: Blue, card: "Giant", at: (9000, 24000))],
    plays: [(tick: 100, team: Red, card: "Zap", at: (9000, 24000))]""",
    red='bot: "random", hand: ["Zap"], towers: (king: 500)',
)


def assert_same(ours, theirs):
    """Compares two infos on the rows that have them."""
    assert ours.keys() == theirs.keys()
    for key in (key for key in ours if not key.startswith("_")):
        assert np.array_equal(ours[f"_{key}"], theirs[f"_{key}"]), key
        marked = np.flatnonzero(ours[f"_{key}"])
        if isinstance(ours[key], dict):
            assert_same(ours[key], theirs[key])
        elif key == "final_obs":
            assert not any(differing(ours[key][row], theirs[key][row]) for row in marked)
        else:
            assert all(np.array_equal(ours[key][row], theirs[key][row]) for row in marked), key


@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_it_follows_its_autoreset_mode_as_gymnasiums_own_does(mode):
    options = {"scenario": SHORT, "seat": "random", "reward": {"win": 1, "tower_damage": 1}}
    ours = gymnasium.make_vec("crowntick/Royale-v0", num_envs=5, threads=2, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec("crowntick/Royale-v0", 5, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(ours, RoyaleVectorEnv) and ours.metadata["autoreset_mode"] is mode
    seen, chance, endings = ours.reset(seed=11)[0], np.random.default_rng(0), np.zeros(2)
    assert not differing(seen, theirs.reset(seed=11)[0])
    for _ in range(60):
        actions = np.array([any_legal(mask, chance) for mask in seen["action_mask"]])
        (seen, *results, info), (expected, *expected_results, expected_info) = ours.step(actions), theirs.step(actions)
        assert not differing(seen, expected) and seen in ours.observation_space
        assert np.array_equal(results, expected_results)
        assert_same(info, expected_info)
        endings += np.sum(results[1:], axis=1)
        if mode is AutoresetMode.DISABLED and (ended := results[1] | results[2]).any():
            with pytest.raises(RuntimeError, match="has ended"):
                ours.step(actions)
            seen = ours.reset(options={"reset_mask": ended})[0]
            assert not differing(seen, theirs.reset(options={"reset_mask": ended})[0])
    assert endings.all()


def test_self_play_gives_each_battle_two_rows():
    env = RoyaleVectorEnv(4, threads=2, opponent="self", seat="alternate", deck=PLAIN, opponent_deck="x-bow")
    (seen, info), chance = env.reset(seed=3), np.random.default_rng(0)
    assert (info["seat"].tolist(), info["seed"].tolist()) == ([0, 1, 1, 0], [3, 3, 4, 4])
    battle = Battle("x-bow", PLAIN, seed=4)
    while not battle.finished:
        actions = [any_legal(mask, chance) for mask in seen["action_mask"]]
        for row, team in [(2, "Red"), (3, "Blue")]:
            assert not differing(row_of(seen, row), battle.observe(team))
            battle.act(team, actions[row])
        battle.step(10)
        seen, rewards, terminated, _, _ = env.step(actions)
    assert terminated[2:].all() and rewards[2:].tolist() == ([1, -1] if battle.winner == "Red" else [-1, 1])
    info = env.step([0] * 4)[4]
    assert (info["seat"][2:].tolist(), info["seed"][2], info["tick"][2]) == ([0, 1], 4 + 2**32, 0)


def test_an_opponent_that_is_a_function_gets_batches():
    env = RoyaleVectorEnv(2, opponent=lambda batch: [0, play(1, 3, 10)][: len(batch["hand"])], scenario=scenario())
    env.reset(seed=0)
    assert env.step([0, 0])[0]["unit_kinds"][:, 6].tolist() == [0, crowntick.kind_id("Knight")]
    assert len(env.battle(1).frame()["units"]) == 7


def test_a_bots_actions_are_legal_and_play_as_well_as_it_does():
    env = RoyaleVectorEnv(6, threads=2, opponent="random", seat="alternate")
    seen, returns = env.reset(seed=0)[0], []
    while len(returns) < 6:
        actions = env.bot_actions("scripted")
        assert seen["action_mask"][range(6), actions].all()
        seen, rewards, terminated, _, _ = env.step(actions)
        returns += rewards[terminated].tolist()
    assert sum(returns) >= 4


def test_an_action_out_of_range_steps_no_battle():
    env = RoyaleVectorEnv(2)
    env.reset(seed=0)
    with pytest.raises(ValueError, match="action 2307 is out of range"):
        env.step([0, 2307])
    assert env.step([0, 0])[4]["tick"].tolist() == [10, 10]
