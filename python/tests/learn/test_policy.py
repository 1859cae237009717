"""The policy keeps to the mask, plays as it is trained, and can learn."""

import gymnasium
import numpy as np
import pytest
import torch

import crowntick
from crowntick.learn import Agent, Reinforcement, Session, load
from crowntick.learn._checkpoint import Checkpoint
from crowntick.learn._generalist import Generalist
from crowntick.learn._returns import lambda_returns
from crowntick.learn._rollout import Arena
from crowntick.learn._run import Run
from crowntick.learn._specialist import Specialist
from crowntick.learn._steps import cut, join_actions, spans, split_actions

# Blue can pay for one Fireball and nothing else, and wins only if it lands on the tower that is nearly down.
ONE_DECISION = """(
    start: 3545, ticks: 3610, shuffle: false,
    blue: (deck: ["Fireball", "Golem", "P.E.K.K.A", "Mega Knight", "Zap", "Arrows", "Minions", "Cannon"], elixir: 4),
    red: (deck: "hog-cycle", towers: (right: 100)),
)"""


def test_every_action_splits_and_joins():
    actions = np.arange(crowntick.ACTIONS)
    choices, tiles = split_actions(actions)
    assert choices[[0, 1, 576, 577, 2304, 2305, 2306]].tolist() == [0, 1, 1, 2, 4, 5, 6]
    assert tiles[[0, 1, 576, 577, 2305, 2306]].tolist() == [0, 0, 575, 0, 0, 0]
    assert np.array_equal(join_actions(choices, tiles), actions)


def test_sequences_stay_within_an_episode():
    starts, lengths = cut(np.array([4, 4, 4, 4, 4, 7, 9, 9]), 2)
    assert (starts.tolist(), lengths.tolist()) == ([0, 2, 4, 5, 6], [2, 2, 1, 1, 2])


def test_returns_pass_over_steps_with_no_choice_and_stop_at_an_end():
    rewards = np.array([1.0, 2, 4, 8, 16])[:, None, None]
    values = np.array([0, np.nan, 10, 0, 20])[:, None, None]
    ended = np.array([False, False, True, False, False])[:, None]
    returns = lambda_returns(rewards, ended, values, np.array([0.5]), trace=0.5).ravel()
    # The third step's return is 4, and its value 10: halfway is 7.
    np.testing.assert_array_equal(returns, [1 + 2 / 2 + 7 / 4, 2 + 7 / 2, 4, 8 + 20 / 2, np.nan])


@pytest.mark.parametrize("kind", [Specialist, Generalist])
def test_an_untrained_policy_draws_only_legal_actions_and_presses_abilities(kind):
    torch.manual_seed(0)
    agent = Agent(kind(), [])
    deck = ["Archer Queen", "Hero Musketeer", "Evo Knight", "Mirror", "Miner", "The Log", "Goblin Barrel", "X-Bow"]
    env = crowntick.RoyaleVectorEnv(
        16, deck=deck, opponent="self", observation_version=2, overrides=["elixir.start=10"]
    )
    observations, _ = env.reset(seed=1)
    chosen = set()
    for _ in range(150):
        actions = agent(observations)
        assert observations["action_mask"][np.arange(16), actions].all()
        chosen |= set(split_actions(actions)[0].tolist())
        observations, *_ = env.step(actions)
    assert chosen >= {0, 1, 2, 3, 4, 5}


@pytest.mark.parametrize("kind", [Specialist, Generalist])
def test_training_sees_the_probabilities_that_play_drew_from(tmp_path, kind):
    run = Run(tmp_path, Session(updates=1, device="cpu"), {"seed": 0}, lambda: Checkpoint(kind(), []))
    scenario = '(ticks: 330, blue: (deck: "hog-cycle", elixir: 10), red: (deck: "hog-cycle"))'
    arena = Arena(
        run, Reinforcement(battles=6, steps=50, self_play=0.3, mirror=0.3), ["random"], {"scenario": scenario}, 1
    )
    arena.play()
    played = arena.play()
    starts, lengths = cut(played.episodes, 4)
    rows = played.order[spans(starts, lengths)]
    reading = run.policy.read(played.decisions.take(rows), lengths, played.memories[played.order[starts]])
    assert len(reading.plays) > 10
    assert len(set(played.episodes)) > 6
    assert reading.log_probabilities().tolist() == pytest.approx(played.log_probabilities[rows], abs=1e-4)


def test_an_agent_is_an_opponent_that_forgets_each_battle():
    agent = load("baseline")
    env = gymnasium.make("crowntick/Royale-v0", deck=agent.deck, opponent=agent, overrides=["elixir.start=10"])
    opinions = []
    for _ in range(2):
        observation, _ = env.reset(seed=3)
        while not observation["action_mask"][1:].any() or not agent.winning.any() or observation["clock"][0] == 0:
            observation, *_ = env.step(0)
        opinions.append(agent.winning[0])
        while observation["towers"][0, :3].sum() == 3:
            observation, *_ = env.step(0)
    assert opinions[0] == opinions[1]


def test_imitation_fits_a_small_set(learn, replays, tmp_path):
    match = min(replays.iterdir())
    (tmp_path / "match.ron").write_bytes(match.read_bytes())
    learn("imitate", tmp_path, "--out", tmp_path / "run", "--updates", 150, "--batch", 256, "--learning-rate", 0.005)
    scores = learn("score", tmp_path / "run", tmp_path)
    assert min(scores["card_accuracy"], scores["tile_accuracy"], scores["winner_accuracy"]) > 0.9


def test_ppo_learns_an_easy_scenario(learn, tmp_path):
    (tmp_path / "easy.ron").write_text(ONE_DECISION)
    settings = "--updates 80 --battles 64 --steps 8 --batch 64 --learning-rate 0.002 --self-play 0 --bots idle"
    learn("improve", "--scenario", tmp_path / "easy.ron", "--out", tmp_path, *settings.split())

    def wins(agent):
        env = crowntick.RoyaleVectorEnv(100, scenario=ONE_DECISION)
        observations, won = env.reset(seed=0)[0], 0
        for _ in range(7):
            observations, rewards, *_ = env.step(agent(observations))
            won += rewards.sum()
        return won

    assert wins(Agent(Specialist(), [])) < 25
    assert wins(load(tmp_path)) > 90
