"""A policy at play: it keeps a memory for each battle, and draws its actions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ._checkpoint import BASELINE, Checkpoint, Source
from ._policy import Policy
from ._steps import Array, Observations, Views, join_actions, legal_tiles, plays_of


class Turn(NamedTuple):
    """The actions of a batch. The other fields are for `rows` alone: those that reached the network."""

    actions: Array
    rows: Array
    views: Views
    log_probabilities: Array
    values: Array
    memory: Tensor


Chance = np.random.Generator | Sequence[np.random.Generator]
"""One generator for a whole batch, or one for each of its rows."""


def _draw(log_probabilities: Tensor, chance: Chance, rows: Array) -> tuple[Array, Array]:
    """One index for each of some rows, and its log-probability."""
    points = (
        np.array([chance[row].random() for row in rows]) if isinstance(chance, Sequence) else chance.random(len(rows))
    )
    logs = log_probabilities.cpu().numpy()
    totals = np.exp(logs).cumsum(axis=1, dtype=np.float64)
    drawn = (totals <= points[:, None] * totals[:, -1:]).sum(axis=1)
    return drawn, logs[np.arange(len(logs)), drawn]


@torch.no_grad()
def take_turn(policy: Policy, observations: Observations, memory: Tensor, chance: Chance) -> Turn:
    """Draws an action for each row, and advances `memory` in place. The turn holds the memory as it was before."""
    rows, views = policy.see(observations)
    actions, indices = np.zeros(len(memory), np.int64), policy.tensor(rows)
    before = memory[indices]
    if not len(rows):
        return Turn(actions, rows, views, np.zeros(0, np.float32), np.zeros((0, 2), np.float32), before)
    encoded = policy.encode(views)
    core, memory[indices] = policy.recall(encoded, np.ones_like(rows), before)
    choices, logs = _draw(policy.choose(encoded, core), chance, rows)
    plays, tiles = plays_of(choices), np.zeros_like(choices)
    if len(plays):
        legal = legal_tiles(observations["action_mask"], rows[plays], choices[plays])
        tiles[plays], tile_logs = _draw(policy.place(encoded, core, plays, choices[plays], legal), chance, rows[plays])
        logs[plays] += tile_logs
    actions[rows] = join_actions(choices, tiles)
    return Turn(actions, rows, views, logs, policy.judge(core).cpu().numpy(), before)


@dataclass
class _Memory:
    state: Tensor
    chance: np.random.Generator
    winning: float = 0.0


class Agent:
    """Plays a trained policy. Call it with an observation for an action, or with a batch for an array of them.

    It then forgets a battle when that row's clock goes back. As the `opponent` of an environment it is a
    `crowntick.Recurrent`: each episode has its own memory, and draws that follow from its seed.
    """

    def __init__(self, policy: Policy, deck: list[str], seed: int = 0) -> None:
        self.deck = deck
        """The deck that it was trained on. It is empty for a policy of all decks."""
        self.observation_version = policy.observation_version
        self.ticks_per_step = policy.ticks_per_step
        """The step that it was trained with. In an environment with a shorter one it plays too hastily."""
        self._policy, self._seed = policy, seed
        self._chance = np.random.default_rng(seed)
        self._start(0)

    def _start(self, rows: int) -> None:
        self._memory = self._policy.blank_memory(rows)
        self._clocks = np.zeros(rows, np.float32)
        self._winning = np.zeros(rows, np.float32)

    @property
    def winning(self) -> Array:
        """For each row, who it thought was winning at its last choice: from -1, the opponent, to 1, itself."""
        return self._winning.copy()

    def new_episode(self, seed: int) -> Any:
        """The memory of an episode that has not begun."""
        return _Memory(self._policy.blank_memory(1)[0], np.random.default_rng([self._seed, seed]))

    def act(self, observations: Observations, memories: Sequence[Any]) -> Array:
        """An action for each row of a batch, whose memories it advances."""
        states = torch.stack([memory.state for memory in memories])
        turn = take_turn(self._policy, observations, states, [memory.chance for memory in memories])
        for row, winning in zip(turn.rows.tolist(), turn.values[:, 0].tolist(), strict=True):
            memories[row].state, memories[row].winning = states[row], winning
        self._winning = np.array([memory.winning for memory in memories], np.float32)
        return turn.actions

    def __call__(self, observation: Observations) -> Any:
        if observation["action_mask"].ndim == 1:
            return int(self({key: observation[key][None] for key in self._policy.keys if key in observation})[0])
        clocks = observation["clock"][:, 0]
        if len(clocks) != len(self._clocks):
            self._start(len(clocks))
        elif len(clocks) != len(self._winning):
            self._winning = np.zeros(len(clocks), np.float32)
        begun = (clocks < self._clocks) | (clocks == 0)
        self._memory[self._policy.tensor(begun)], self._winning[begun], self._clocks = 0, 0, clocks.copy()
        turn = take_turn(self._policy, observation, self._memory, self._chance)
        self._winning[turn.rows] = turn.values[:, 0]
        return turn.actions


def load(checkpoint: Source = BASELINE, *, seed: int = 0) -> Agent:
    """The agent of a checkpoint file, of a run's folder, or of `baseline` or `learned`. `seed` decides its draws."""
    loaded = Checkpoint.load(checkpoint)
    return Agent(loaded.policy, loaded.deck, seed)
