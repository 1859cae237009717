"""The native vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._games import Games, Observation, Options, Policy, action_space, observation_space
from ._native import Battle

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Path


class RoyaleVectorEnv(VectorEnv[Observation, Any, Any]):
    """Many matches that step in one call, on `threads` Rust threads.

    With `opponent="self"` the caller drives both seats: rows `2 * i` and `2 * i + 1` are the sides of one battle.
    An opponent that is a function gets a batch of observations, and returns a batch of actions.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        threads: int = 1,
        opponent: str | Sequence[str] | Policy | None = None,
        seat: str = "blue",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[Options],
    ) -> None:
        self._sides = 2 if opponent == "self" else 1
        if not isinstance(num_envs, int | np.integer) or num_envs < 1:
            raise ValueError(f"num_envs must be a positive integer, not {num_envs!r}")
        if num_envs % self._sides:
            raise ValueError(f"in self-play each battle takes two of num_envs, so {num_envs} must be even")
        self._mode = AutoresetMode(autoreset_mode)
        self._games = Games(num_envs // self._sides, threads, opponent, seat, **options)
        self.num_envs, self.render_mode = num_envs, self._games.render_mode
        self.metadata = {**self._games.metadata, "autoreset_mode": self._mode}
        self.single_observation_space, self.single_action_space = observation_space(), action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Battle `i` gets `seed + i`, or its own from a list. `options={"reset_mask": rows}` resets only some."""
        battles = self._games.battles
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * battles
        else:
            seeds = list(seed) if isinstance(seed, Sequence | np.ndarray) else [seed + i for i in range(battles)]
        rows = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if rows.shape != (self.num_envs,) or rows.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} bools, not {rows!r}")
        step = self._games.reset(seeds, self._battles_of(rows))
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        return step.observations, _marked(step.info, np.repeat(self._battles_of(rows), self._sides))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        step = latest = self._games.step(actions, restart=self._mode is AutoresetMode.NEXT_STEP)
        final: dict[str, Any] = {}
        if self._mode is AutoresetMode.SAME_STEP and (ended := step.terminated | step.truncated).any():
            latest = self._games.reset([None] * self._games.battles, self._battles_of(ended))
            last_seen = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(ended):
                last_seen[row] = {key: batch[row].copy() for key, batch in step.observations.items()}
            final = _marked({"final_obs": last_seen, "final_info": step.info}, ended)
        info = _marked(latest.info, np.ones(self.num_envs, np.bool_)) | final
        return latest.observations, step.rewards, step.terminated, step.truncated, info

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._games.render(row) for row in range(self.num_envs)) if self.render_mode else None

    def bot_actions(self, bot: str) -> NDArray[np.int64]:
        """The action that a built-in bot would take now in each row."""
        return self._games.bot_actions(bot)

    def battle(self, row: int = 0) -> Battle:
        """A copy of a row's battle as it stands."""
        return self._games.battle(row)

    def save_replay(self, path: _Path, row: int = 0) -> None:
        """Writes the replay of a row's episode so far."""
        self.battle(row).save_replay(path)

    def _battles_of(self, rows: NDArray[np.bool_]) -> list[bool]:
        return [any(sides) for sides in rows.reshape(-1, self._sides).tolist()]


def _marked(info: dict[str, Any], rows: NDArray[np.bool_]) -> dict[str, Any]:
    """Gymnasium has `_key` beside each key of an info, to say which rows have it."""
    values = {key: _marked(value, rows) if isinstance(value, dict) else value for key, value in info.items()}
    return values | {f"_{key}": rows for key in info}
