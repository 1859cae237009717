"""Playing battles in the vector environment, for PPO to learn from."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

import crowntick

from ._agent import take_turn
from ._curves import Row
from ._pool import Pool
from ._returns import lambda_returns
from ._run import Run
from ._settings import TRAINING_SEEDS, Reinforcement
from ._steps import Array, Decisions, Observations

SELVES = "selves"
# The curves show a mean over this many of the latest episodes.
_WINDOW = 300
# The ticks of a match without overtime.
_MATCH = 3600


@dataclass
class Experience:
    """Decisions in the order in which they were made. `order` lists those with a known return, episode by episode."""

    decisions: Decisions
    log_probabilities: Array
    values: Array
    returns: Array
    memories: Tensor
    order: Array
    episodes: Array
    """The episode of each entry of `order`."""


class Arena:
    """The battles of a run: against built-in bots, against the pool, and against the learner itself."""

    def __init__(
        self, run: Run, settings: Reinforcement, bots: Sequence[str], options: Mapping[str, Any], threads: int
    ):
        self._run, self._settings = run, settings
        self._chance = np.random.default_rng([settings.seed, run.updates])
        against_pool = round(settings.self_play * settings.battles)
        # Both sides of such a battle are rows.
        mirrored = min(round(settings.mirror * settings.battles), settings.battles - against_pool) // 2 * 2
        self.pool = Pool(run.policy, run.extras.get("pool", []), against_pool, self._chance)
        shared = {
            "threads": threads,
            "ticks_per_step": run.policy.ticks_per_step,
            "observation_version": run.policy.observation_version,
            "reward": {"win": 1.0, "tower_damage": settings.tower_reward},
            **options,
        }
        self._envs: list[tuple[crowntick.RoyaleVectorEnv, slice, Sequence[str]]] = []
        first, last = settings.battles - against_pool - mirrored, settings.battles - mirrored
        for rows, opponent, names in (
            (slice(0, first), list(bots), bots),
            (slice(first, last), self._pool_actions, [SELVES]),
            (slice(last, settings.battles), "self", []),
        ):
            if rows.stop > rows.start:
                live = None if self._envs else run.live
                env = crowntick.RoyaleVectorEnv(rows.stop - rows.start, opponent=opponent, publish=live, **shared)
                self._envs.append((env, rows, names))
        seeds = TRAINING_SEEDS + self._chance.integers(TRAINING_SEEDS // 2, size=3)
        self._see([env.reset(seed=int(seed))[0] for (env, _, _), seed in zip(self._envs, seeds, strict=False)])
        self._memory = run.policy.blank_memory(settings.battles)
        self._earned, self._ended = np.zeros(settings.battles), np.zeros(settings.battles, np.bool_)
        self._played = 0
        self._results: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_WINDOW))

    def close(self) -> None:
        for env, _, _ in self._envs:
            env.close()

    def figures(self) -> Row:
        """The share of the latest games that was won against each opponent, and their mean reward."""
        least = min(_WINDOW // 10, self._settings.battles)
        return {name: float(np.mean(results)) for name, results in self._results.items() if len(results) >= least}

    def _pool_actions(self, observations: Observations) -> Array:
        with self._run.timing("network"):
            return self.pool(observations)

    def _see(self, parts: Sequence[Observations]) -> None:
        self._observations = {key: np.concatenate([part[key] for part in parts]) for key in self._run.policy.keys}

    def _step(self, actions: Array, rewards: Array, ended: Array) -> None:
        """Steps every battle, and fills in the outcome and the reward of each, and whether it ended."""
        parts = []
        for env, rows, names in self._envs:
            observations, rewards[rows, 1], terminated, truncated, info = env.step(actions[rows])
            parts.append(observations)
            ended[rows] = terminated | truncated
            self._earned[rows] += rewards[rows, 1]
            for row in np.flatnonzero(ended[rows]):
                outcome = rewards[rows.start + row, 0] = info["reward_terms"]["win"][row]
                if names:
                    name = names[info["opponent"][row]] if len(names) > 1 else names[0]
                    self._results[f"beats_{name}"].append(float(outcome > 0))
                    self._results["reward"].append(self._earned[rows.start + row])
        self._earned[ended], self._ended = 0, ended.copy()
        self._see(parts)

    def _stagger(self) -> None:
        """Restarts a share of the battles before each early update. In step, they would all teach one phase at a time."""
        shares = _MATCH // (self._settings.steps * self._run.policy.ticks_per_step)
        if 0 < self._played < shares:
            # In pairs from the end, since those of a mirror are the sides of one battle.
            restarted = np.arange(self._settings.battles)[::-1] // 2 % shares == self._played
            self._see([env.reset(options={"reset_mask": restarted[rows]})[0] for env, rows, _ in self._envs])
            self._memory[self._run.policy.tensor(restarted)], self._earned[restarted] = 0, 0
            self._ended &= ~restarted
        self._played += 1

    def play(self) -> Experience:
        run, settings = self._run, self._settings
        self._stagger()
        shape = settings.steps, settings.battles
        rewards, ended = np.zeros((*shape, 2), np.float32), np.zeros(shape, np.bool_)
        values = np.full((*shape, 2), np.nan, np.float32)
        turns, decisions = [], []
        for step in range(settings.steps):
            with run.timing("network"):
                masks = self._observations["action_mask"]
                # The next step only restarts a battle that has ended, so it has nothing to choose.
                masks[self._ended] = 0
                turn = take_turn(run.policy, self._observations, self._memory, self._chance)
                decisions.append(Decisions.of(turn.views, masks, turn.rows, turn.actions[turn.rows]))
                turns.append(turn)
                values[step, turn.rows] = turn.values
            with run.timing("simulator"):
                self._step(turn.actions, rewards[step], ended[step])
            self._memory[run.policy.tensor(ended[step])] = 0
        returns = lambda_returns(rewards, ended, values, np.array([1, settings.discount], np.float32), settings.trace)

        decided = ~np.isnan(values[:, :, 0])
        episodes = (np.arange(settings.battles) * settings.steps + np.cumsum(ended, axis=0) - ended)[decided]
        known = np.flatnonzero(~np.isnan(returns[decided][:, 0]))
        order = known[np.argsort(episodes[known], kind="stable")]
        logs = np.concatenate([turn.log_probabilities for turn in turns])
        memories = torch.cat([turn.memory for turn in turns])
        return Experience(
            Decisions.join(decisions), logs, values[decided], returns[decided], memories, order, episodes[order]
        )
