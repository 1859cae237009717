"""Matches between any two players."""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np

from ._games import Games, Options, Step, check_options, is_self_play
from ._players import Player, Ready, Seats, name_of, ready, version_of
from ._setups import Opponents, read_opponents

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_GAMES = 1_000_000
MOST_SEED = 2**32 - 1
# It is even, so that the seats go on alternating.
_GAMES_AT_ONCE = 200
_TEAMS = ("blue", "red")


def wilson(successes: int, trials: int) -> dict[str, float]:
    """A share, with its 95% interval."""
    share, spread = successes / trials, NormalDist().inv_cdf(0.975) ** 2 / trials
    centre, half = share + spread / 2, math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return {
        "value": share,
        "low": max((centre - half) / (1 + spread), 0),
        "high": min((centre + half) / (1 + spread), 1),
    }


def evaluate(
    policy: Player,
    against: Opponents = "scripted",
    *,
    games: int = 400,
    seed: int = 0,
    threads: int = 1,
    batched: bool = True,
    progress: Callable[[int], None] | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Plays a policy as Blue in the even games and as Red in the odd ones, under the options of an environment.

    A function gets batches, or single observations if not `batched`. `progress` is told how many games are done. In the
    result, a pair has the policy's figure first, and `win_rate` counts a draw as a game that was not won.
    """
    check_options(options)
    for name, value, least, most in (("games", games, 1, MOST_GAMES), ("seed", seed, 0, MOST_SEED)):
        if not isinstance(value, int) or not least <= value <= most:
            raise ValueError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}")
    if is_self_play(against):
        raise ValueError("to play a policy against itself, give it as `against` too")
    player = ready(policy, "policy")
    if all(options.get(key) is None for key in ("deck", "deck_pool", "scenario", "start")):
        options["deck"] = getattr(player, "deck", None) or None
    players = [player, *map(ready, read_opponents(against)[0])]
    options.setdefault("observation_version", max(map(version_of, players)))
    if paces := [each.ticks_per_step for each in players if hasattr(each, "ticks_per_step")]:
        options.setdefault("ticks_per_step", min(paces))
    if replays := options.pop("replays", None):
        Path(replays).mkdir(parents=True, exist_ok=True)

    wins, seat_wins, crowns, table = [0, 0], [0, 0], np.zeros(2), None
    for first in range(0, games, _GAMES_AT_ONCE):
        numbers = range(first, min(first + _GAMES_AT_ONCE, games))
        if table is None or table.battles != len(numbers):
            stand_in = player if isinstance(player, str) else None
            table = Games(len(numbers), threads, against, "alternate", batched=batched, stand_in=stand_in, **options)
        last = _play(table, player, [seed * MOST_GAMES + game for game in numbers], batched)
        crowns += last.info["crowns"].sum(axis=0)
        for row, game in enumerate(numbers):
            outcome, seat = last.info["reward_terms"]["win"][row], last.info["seat"][row]
            wins = [wins[0] + int(outcome > 0), wins[1] + int(outcome < 0)]
            seat_wins[seat] += int(outcome > 0)
            if replays:
                result = "won" if outcome > 0 else "lost" if outcome < 0 else "drawn"
                table.battle(row).save_replay(Path(replays, f"{seed}-{game:04}-{_TEAMS[seat]}-{result}.ron"))
        if progress:
            progress(numbers.stop)
    return {
        "games": games,
        "wins": wins,
        "draws": games - sum(wins),
        "win_rate": wilson(wins[0], games),
        "wins_by_seat": seat_wins,
        "crowns": (crowns / games).tolist(),
        "policy": name_of(policy),
        "against": name_of(against),
        "deck": options.get("deck"),
        "seed": seed,
    }


def _play(table: Games, player: Ready, seeds: list[int], batched: bool) -> Step:
    """Plays each battle to its end. One that has ended rests, and goes on reporting its last step."""
    step, seats = table.reset(seeds), Seats(table.battles, "policy's ", batched=batched)
    for battle, seed in enumerate(seeds):
        seats.begin(battle, player, 2 * seed)
    going = np.ones(table.battles, np.bool_)
    while going.any():
        step = table.step(seats.actions(step.observations), rest=True)
        for battle in np.flatnonzero(going & (step.terminated | step.truncated)).tolist():
            going[battle] = False
            seats.end(battle, int(step.info["reward_terms"]["win"][battle]) if step.terminated[battle] else None)
    return step
