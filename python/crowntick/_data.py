"""The game and its recordings as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._native import Battle, Engine

if TYPE_CHECKING:
    from ._native import _Demonstration, _Path


def cards(mods: _Path | Sequence[_Path] | None = None, season: str | None = None) -> list[dict[str, Any]]:
    """Every card that a deck can hold, with its cost, its kind, its stats at level 11 and the text of its definition."""
    return Engine(mods=mods, season=season).cards()


def arena(mods: _Path | Sequence[_Path] | None = None) -> dict[str, Any]:
    """The arena's size, its terrain and its towers."""
    return Engine(mods=mods).arena()


def bots() -> list[str]:
    """The names of the built-in bots."""
    return Engine().bots()


def demonstrations(path: _Path, ticks_per_step: int = 10, version: int = 1) -> tuple[_Demonstration, _Demonstration]:
    """Plays a replay or a scenario, and gives what Blue and what Red saw and did at each step."""
    battle = Battle.load(path)
    battle.finish()
    return battle.demonstrations(ticks_per_step, version)
