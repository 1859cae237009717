"""A policy at play: it keeps a memory for each battle, and draws its actions."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ._checkpoint import BASELINE, Checkpoint, Source
from ._policy import Policy
from ._steps import KEYS, Array, Observations, Views, join_actions, legal_tiles, plays_of


class Turn(NamedTuple):
    """The actions of a batch. The other fields are for `rows` alone: those that could do more than wait."""

    actions: Array
    rows: Array
    views: Views
    log_probabilities: Array
    values: Array
    memory: Tensor


def _draw(log_probabilities: Tensor, chance: np.random.Generator) -> tuple[Array, Array]:
    """One index from each row, and its log-probability."""
    logs = log_probabilities.cpu().numpy()
    totals = np.exp(logs).cumsum(axis=1, dtype=np.float64)
    drawn = (totals <= chance.random((len(logs), 1)) * totals[:, -1:]).sum(axis=1)
    return drawn, logs[np.arange(len(logs)), drawn]


@torch.no_grad()
def take_turn(policy: Policy, observations: Observations, memory: Tensor, chance: np.random.Generator) -> Turn:
    """Draws an action for each row, and advances `memory` in place. The turn holds the memory as it was before."""
    rows, views = Views.with_a_choice(observations)
    actions, indices = np.zeros(len(memory), np.int64), policy.tensor(rows)
    before = memory[indices]
    if not len(rows):
        return Turn(actions, rows, views, np.zeros(0, np.float32), np.zeros((0, 2), np.float32), before)
    encoded = policy.encode(views)
    core, memory[indices] = policy.recall(encoded, np.ones_like(rows), before)
    choices, logs = _draw(policy.choose(encoded, core), chance)
    plays, tiles = plays_of(choices), np.zeros_like(choices)
    if len(plays):
        legal = legal_tiles(observations["action_mask"], rows[plays], choices[plays])
        tiles[plays], tile_logs = _draw(policy.place(encoded, core, plays, choices[plays], legal), chance)
        logs[plays] += tile_logs
    actions[rows] = join_actions(choices, tiles)
    return Turn(actions, rows, views, logs, policy.judge(core).cpu().numpy(), before)


class Agent:
    """Plays a trained policy. Call it with an observation for an action, or with a batch for an array of them.

    It can be the `opponent` of an environment. It forgets a battle when that row's clock goes back.
    """

    def __init__(self, policy: Policy, deck: list[str], seed: int = 0) -> None:
        self.deck = deck
        """The deck that it was trained on."""
        self._policy = policy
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

    def __call__(self, observation: Observations) -> Any:
        if observation["action_mask"].ndim == 1:
            return int(self({key: observation[key][None] for key in KEYS})[0])
        clocks = observation["clock"][:, 0]
        if len(clocks) != len(self._clocks):
            self._start(len(clocks))
        begun = (clocks < self._clocks) | (clocks == 0)
        self._memory[self._policy.tensor(begun)], self._winning[begun], self._clocks = 0, 0, clocks.copy()
        turn = take_turn(self._policy, observation, self._memory, self._chance)
        self._winning[turn.rows] = turn.values[:, 0]
        return turn.actions


def load(checkpoint: Source = BASELINE, *, seed: int = 0) -> Agent:
    """The agent of a checkpoint file, of a run's folder, or of the shipped `baseline`. `seed` decides its draws."""
    loaded = Checkpoint.load(checkpoint)
    return Agent(loaded.policy, loaded.deck, seed)
