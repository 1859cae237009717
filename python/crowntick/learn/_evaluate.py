"""Matches between a checkpoint and a bot or another checkpoint."""

import os
from collections.abc import Sequence
from typing import Any

import crowntick

from .._players import Player, is_bot_file, name_of
from .._setups import Opponents
from ._agent import load
from ._checkpoint import Source, locate
from ._run import say


def evaluate(
    checkpoint: Source | Player,
    against: Source | Opponents = "scripted",
    *,
    games: int = 400,
    seed: int = 0,
    deck: str | Sequence[str] | None = None,
    replays: Source | None = None,
    **options: Any,
) -> dict[str, Any]:
    """As `crowntick.evaluate`, and it says how far it has come. By default both sides hold the checkpoint's deck."""
    bots, policy = crowntick.bots(), checkpoint
    if isinstance(checkpoint, str | os.PathLike) and checkpoint not in bots and not is_bot_file(checkpoint):
        policy = load(checkpoint)
    if isinstance(against, str | os.PathLike) and against not in bots and not locate(against).exists():
        raise ValueError(f"{against}: neither a checkpoint nor a bot; the bots are {', '.join(bots)}")

    def progress(done: int) -> None:
        say(f"{done:,} of {games:,} games")

    options |= {"deck": deck or None, "replays": replays}
    result = crowntick.evaluate(policy, against, games=games, seed=seed, progress=progress, **options)
    return result | {"policy": name_of(checkpoint)}
