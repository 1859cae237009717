"""Whoever can take a seat: a bot, a checkpoint, a function, or a policy with a memory."""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Engine
from ._spaces import Observation, as_actions

Policy: TypeAlias = Callable[[Observation], Any]


class Recurrent(Protocol):
    """A policy with a memory for each episode. The environment keeps the memories, so many can share one policy.

    If it has a method `end_episode(memory, outcome)`, that is told 1, 0 or -1 for its own result, or `None` for an
    episode that was cut short.
    """

    def new_episode(self, seed: int, /) -> Any:
        """A fresh memory. Draw only on this seed, and the episode will repeat."""

    def act(self, observations: Observation, memories: Sequence[Any], /) -> ArrayLike:
        """An action for each row of a batch. Each row has its episode's memory, to change in place."""


Player: TypeAlias = str | os.PathLike[str] | Policy | Recurrent
"""A bot's name, `"baseline"`, the path of a checkpoint or a bot file, a function or a `Recurrent`."""
Ready: TypeAlias = str | Policy | Recurrent
"""The same, once a checkpoint has been loaded."""

_BOTS = tuple(Engine().bots())
BOT_SUFFIX = ".bot"


def is_bot_file(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(BOT_SUFFIX)


def is_recurrent(player: object) -> bool:
    return hasattr(player, "new_episode") and hasattr(player, "act")


def ready(player: object, option: str = "opponent") -> Ready:
    """Loads a checkpoint. Any other name, or the path of a bot file, is left for the engine."""
    if isinstance(player, str | os.PathLike) and is_bot_file(player):
        return os.fspath(player)
    is_name = isinstance(player, str)
    if isinstance(player, str) and player not in _BOTS:
        is_name = not (player == "baseline" or player.endswith(".pt") or os.path.exists(player))
    if isinstance(player, str | os.PathLike) and not is_name:
        # Imported only now, since it needs PyTorch.
        player = importlib.import_module("crowntick.learn").load(player)
    if not (isinstance(player, str) or callable(player) or is_recurrent(player)):
        raise TypeError(f"{option} is a bot, a checkpoint, a function or a recurrent policy, not {player!r}")
    return player  # type: ignore[return-value]


def name_of(player: object) -> str:
    if isinstance(player, str | os.PathLike):
        return str(os.fspath(player))
    return str(getattr(player, "__name__", type(player).__name__))


def version_of(player: object) -> int:
    """The version of observations that it needs, at least."""
    return int(getattr(player, "observation_version", 1))


class _Seated(NamedTuple):
    player: Any
    memory: Any


class Seats:
    """The players that Python drives on one side of some battles. Each is asked once a step, for all its battles."""

    def __init__(self, battles: int, whose: str, *, batched: bool) -> None:
        self._battles, self._whose, self._batched = battles, whose, batched
        self._seated: dict[int, _Seated] = {}
        self._ended: set[int] = set()
        # For each player: its rows among all that are seated, their battles, and their memories if it has any.
        self._groups: list[tuple[Any, NDArray[np.intp], list[int], list[Any] | None]] | None = None

    def __bool__(self) -> bool:
        return bool(self._seated)

    def begin(self, battle: int, player: Ready | None, seed: int) -> None:
        self.end(battle, None)
        self._ended.discard(battle)
        self._seated.pop(battle, None)
        self._groups = None
        if player is not None and not isinstance(player, str):
            memory = player.new_episode(seed) if is_recurrent(player) else None  # type: ignore[union-attr]
            self._seated[battle] = _Seated(player, memory)
            if self._battles == 1 and not self._batched and not is_recurrent(player) and hasattr(player, "reset"):
                player.reset()

    def end(self, battle: int, outcome: int | None) -> None:
        if battle in self._seated and battle not in self._ended:
            self._ended.add(battle)
            self._groups = None
            player, memory = self._seated[battle]
            if is_recurrent(player) and hasattr(player, "end_episode"):
                player.end_episode(memory, outcome)

    def actions(self, seen: Observation) -> NDArray[np.int64]:
        """An action for each battle, from a batch with a row for each that has a player here."""
        actions = np.zeros(self._battles, np.int64)
        if self._groups is None:
            self._groups = self._grouped()
        for player, rows, battles, memories in self._groups:
            batch = seen if len(rows) == len(self._seated) else {key: part[rows] for key, part in seen.items()}
            if memories is not None:
                answers = player.act(batch, memories)
            elif self._batched:
                answers = player(batch)
            else:
                answers = [player({key: part[row] for key, part in batch.items()}) for row in range(len(rows))]
            actions[battles] = as_actions(answers, len(rows), self._whose)
        return actions

    def _grouped(self) -> list[tuple[Any, NDArray[np.intp], list[int], list[Any] | None]]:
        order, rows_of = sorted(self._seated), dict[int, list[int]]()
        for row, battle in enumerate(order):
            player = self._seated[battle].player
            # A plain function may know its battles by their rows, so it keeps those that have ended.
            if battle not in self._ended or not is_recurrent(player):
                rows_of.setdefault(id(player), []).append(row)
        groups = []
        for rows in rows_of.values():
            seated = [self._seated[order[row]] for row in rows]
            memories = [each.memory for each in seated] if is_recurrent(seated[0].player) else None
            groups.append((seated[0].player, np.array(rows, np.intp), [order[row] for row in rows], memories))
        return groups
