"""Frozen earlier selves, as one opponent."""

import copy

import numpy as np
from torch import Tensor, nn

from ._agent import take_turn
from ._policy import Policy
from ._steps import Array, Observations

Weights = dict[str, Tensor]


class Pool:
    """One member at a time is on duty for new episodes, since every member at play costs a pass of a network."""

    def __init__(self, policy: Policy, members: list[Weights], battles: int, chance: np.random.Generator) -> None:
        self._learner, self._chance = policy, chance
        self._members = [self._frozen(weights) for weights in members or [policy.state_dict()]]
        self._memory = policy.blank_memory(battles)
        self._on_duty = self._draw()
        self._playing = [self._on_duty] * battles

    def _draw(self) -> Policy:
        return self._members[self._chance.integers(len(self._members))]

    def _frozen(self, weights: Weights) -> Policy:
        member = copy.deepcopy(self._learner).requires_grad_(False)
        member.load_state_dict(weights)
        for layer in member.children():
            if isinstance(layer, nn.LSTM):
                layer.flatten_parameters()
        return member

    def freeze(self, most: int) -> None:
        """Adds the learner as it is now, and changes the duty. Chance picks who makes room, so some old ones last."""
        if len(self._members) >= most:
            self._members.remove(self._draw())
        self._members.append(self._frozen(self._learner.state_dict()))
        self._on_duty = self._draw()

    def weights(self) -> list[Weights]:
        return [member.state_dict() for member in self._members]

    def __call__(self, observations: Observations) -> Array:
        for row in np.flatnonzero(observations["clock"][:, 0] == 0).tolist():
            self._playing[row] = self._on_duty
            self._memory[row] = 0
        actions = np.zeros(len(self._playing), np.int64)
        for member in dict.fromkeys(self._playing):
            rows = np.flatnonzero([playing is member for playing in self._playing])
            memory = self._memory[member.tensor(rows)]
            actions[rows] = take_turn(
                member, {key: observations[key][rows] for key in member.keys}, memory, self._chance
            ).actions
            self._memory[member.tensor(rows)] = memory
        return actions
