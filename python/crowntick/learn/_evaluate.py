"""Matches between a checkpoint and a bot or another checkpoint."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import torch

import crowntick

from ._agent import take_turn
from ._checkpoint import Checkpoint, Source, locate
from ._policy import Policy
from ._run import say
from ._settings import MOST_GAMES, MOST_SEED, check_range
from ._steps import KEYS, TICKS_PER_STEP

_TEAMS = ("Blue", "Red")
_GAMES_AT_ONCE = 200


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
    checkpoint: Source,
    against: Source = "scripted",
    *,
    games: int = 400,
    seed: int = 0,
    deck: str | Sequence[str] | None = None,
    replays: Source | None = None,
) -> dict[str, Any]:
    """Plays a checkpoint as Blue in the even games and as Red in the odd ones. Both sides hold its deck, or `deck`.

    In the result, a pair has the checkpoint's figure first, and `win_rate` counts a draw as a game that was not won.
    """
    check_range("games", games, 1, MOST_GAMES)
    check_range("seed", seed, 0, MOST_SEED)
    own = Checkpoint.load(checkpoint)
    deck, bots = deck or own.deck, crowntick.bots()
    bot = os.fspath(against) if against in bots else None
    if not bot and not locate(against).exists():
        raise ValueError(f"{against}: neither a checkpoint nor a bot; the bots are {', '.join(bots)}")
    policies = [own.policy] if bot else [own.policy, Checkpoint.load(against).policy]
    if replays:
        Path(replays).mkdir(parents=True, exist_ok=True)
    chance = np.random.default_rng(seed)
    wins, seat_wins, crowns = [0, 0], [0, 0], [0, 0]
    for first in range(0, games, _GAMES_AT_ONCE):
        numbers = range(first, min(first + _GAMES_AT_ONCE, games))
        battles = [_battle(deck, seed * MOST_GAMES + game, game % 2, bot) for game in numbers]
        _play(battles, policies, chance)
        for game, battle in zip(numbers, battles, strict=True):
            for side in range(2):
                crowns[side] += battle.crowns[(game + side) % 2]
                wins[side] += battle.winner == _TEAMS[(game + side) % 2]
            seat_wins[game % 2] += battle.winner == _TEAMS[game % 2]
            if replays:
                result = {None: "drawn", _TEAMS[game % 2]: "won"}.get(battle.winner, "lost")
                battle.save_replay(Path(replays, f"{seed}-{game:04}-{_TEAMS[game % 2].lower()}-{result}.ron"))
        say(f"{numbers.stop:,} of {games:,} games")
    return {
        "games": games,
        "wins": wins,
        "draws": games - sum(wins),
        "win_rate": wilson(wins[0], games),
        "wins_by_seat": seat_wins,
        "crowns": [total / games for total in crowns],
        "policy": os.fspath(checkpoint),
        "against": os.fspath(against),
        "deck": deck,
        "seed": seed,
    }


def _battle(deck: str | Sequence[str], seed: int, seat: int, bot: str | None) -> crowntick.Battle:
    return crowntick.Battle(deck, deck, seed=seed, blue_bot=bot if seat else None, red_bot=None if seat else bot)


def _play(battles: Sequence[crowntick.Battle], policies: Sequence[Policy], chance: np.random.Generator) -> None:
    """Plays each battle to its end. The first policy is Blue in the even ones; a second takes the other seat."""
    memories = [policy.blank_memory(len(battles)) for policy in policies]
    going = list(range(len(battles)))
    while going:
        commands = []
        for side, policy in enumerate(policies):
            seats = [(battles[index], _TEAMS[(index + side) % 2]) for index in going]
            seen = [battle.observe(team) for battle, team in seats]
            turn = take_turn(
                policy, {key: np.stack([each[key] for each in seen]) for key in KEYS}, memories[side], chance
            )
            commands += [(*seats[row], int(turn.actions[row])) for row in np.flatnonzero(turn.actions)]
        # Both have chosen before either acts, so that neither sees the other's play early.
        for battle, team, action in commands:
            battle.act(team, action)
        goes_on = [battles[index].step(TICKS_PER_STEP) for index in going]
        going = [index for index, stays in zip(going, goes_on, strict=True) if stays]
        memories = [memory[torch.tensor(goes_on)] for memory in memories]
