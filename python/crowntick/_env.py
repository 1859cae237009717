"""The Gymnasium environment."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from ._games import Games, Observation, Options, Policy, action_space, observation_space
from ._native import Battle

if TYPE_CHECKING:
    from typing_extensions import Unpack


class RoyaleEnv(gymnasium.Env[Observation, Any], EzPickle):
    """One seat of a match, against a built-in bot, one drawn from a list, or a policy.

    A policy is a function from an observation to an action. If it has a `reset` method, each episode calls it.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}

    def __init__(
        self, opponent: str | Sequence[str] | Policy | None = None, seat: str = "blue", **options: Unpack[Options]
    ) -> None:
        EzPickle.__init__(self, opponent, seat, **options)
        if opponent == "self":
            raise ValueError("this environment drives one seat: for both, use `parallel_env` or `make_vec`")
        if opponent == "baseline":
            # Imported only now, since it needs PyTorch.
            opponent = importlib.import_module("crowntick.learn").load("baseline")
        self._opponent = opponent
        self._games = Games(1, 1, self._ask_opponent if callable(opponent) else opponent, seat, **options)
        self.metadata, self.render_mode = self._games.metadata, self._games.render_mode
        self.observation_space, self.action_space = observation_space(), action_space()
        self._mask: NDArray[np.int8] | None = None

    def _ask_opponent(self, batch: Observation) -> Any:
        assert callable(self._opponent)
        return self._opponent({key: rows[0] for key, rows in batch.items()})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        step = self._games.reset([seed])
        super().reset(seed=None if seed is None else int(seed))
        if hasattr(self._opponent, "reset"):
            self._opponent.reset()  # type: ignore[union-attr]
        self._mask = step.observations["action_mask"][0]
        return step.observation_of(0), step.info_of(0)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        step = self._games.step(action)
        self._mask = step.observations["action_mask"][0]
        terminated, truncated = bool(step.terminated[0]), bool(step.truncated[0])
        return step.observation_of(0), float(step.rewards[0]), terminated, truncated, step.info_of(0)

    def render(self) -> Any:
        return self._games.render(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib asks for."""
        if self._mask is None:
            raise RuntimeError("no episode has started: call `reset` first")
        return self._mask.astype(np.bool_)

    def bot_action(self, bot: str) -> int:
        """The action that a built-in bot would take now."""
        return int(self._games.bot_actions(bot)[0])

    def battle(self) -> Battle:
        """A copy of the battle as it stands."""
        return self._games.battle(0)
