#!/usr/bin/env python3
"""Times the vector environment beside RoyaleGym, on one thread beside two, and watches its memory.

    pip install . royalegym==0.1.25 royalesim==0.1.42
    python3 benches/environments.py [peer] [threads] [memory]

Both play the same deck at 10 ticks a step, with observations and masks, and each side that is driven takes a legal
action at random on one step in four. Only the calls of `step` are timed. A step of a battle counts once, for one seat
or for both.
"""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import crowntick

DECK = ["Knight", "Archers", "Giant", "Minions", "Fireball", "Zap", "Cannon", "Musketeer"]
BATTLES = 64
ROUNDS = 3
CHANCE = np.random.default_rng(0)


def choose(masks: NDArray[np.int8]) -> NDArray[np.int64]:
    actions = np.zeros(len(masks), np.int64)
    for row in np.flatnonzero(CHANCE.random(len(masks)) < 0.25):
        actions[row] = CHANCE.choice(np.flatnonzero(masks[row]))
    return actions


def our_rate(
    opponent: str, threads: int = 1, clock: Callable[[], float] = time.process_time, steps: int = 800
) -> float:
    env = crowntick.RoyaleVectorEnv(BATTLES * (2 if opponent == "self" else 1), threads, opponent, deck=DECK)
    seen, seconds = env.reset(seed=0)[0], 0.0
    for _ in range(steps):
        actions, start = choose(seen["action_mask"]), clock()
        seen = env.step(actions)[0]
        seconds += clock() - start
    return BATTLES * steps / seconds


def peer_rate(opponent: str, steps: int = 1200) -> float:
    import royalegym

    env: Any
    if opponent == "self":
        env = royalegym.ClashSelfPlayVecEnv(1, royalegym.make_env, viser=None)
    else:
        env = royalegym.make_gym_vec_env(
            1,
            engine=royalegym.RustEngine,
            opponent=royalegym.RandomLegalOpponent(),
            state_mutator=royalegym.DefaultStateMutator([royalegym.STARTER_DECK] * 2),
        )
    seen, seconds = env.reset(seed=0)[0], 0.0
    for _ in range(steps):
        actions, start = choose(seen["action_mask"]), time.process_time()
        seen = env.step(actions)[0]
        seconds += time.process_time() - start
    return steps / seconds


def compare(name: str, unit: str, first: Callable[[], float], second: Callable[[], float]) -> None:
    rounds = [(first(), second()) for _ in range(ROUNDS)]
    over, under = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    ratios = ", ".join(f"{one / other:.2f}" for one, other in rounds)
    print(f"{name}: {over:,.0f} beside {under:,.0f} steps per {unit}, {over / under:.2f}x (rounds: {ratios})")


def peer() -> None:
    compare("One seat, beside RoyaleGym", "CPU second", lambda: our_rate("random"), lambda: peer_rate("random"))
    compare("Both seats, beside RoyaleGym", "CPU second", lambda: our_rate("self"), lambda: peer_rate("self"))


def threads() -> None:
    wall = time.perf_counter
    compare(
        "Two threads beside one", "second", lambda: our_rate("random", 2, wall), lambda: our_rate("random", 1, wall)
    )


def watch_memory(name: str, env: crowntick.RoyaleVectorEnv) -> None:
    seen, peaks = env.reset(seed=0)[0], []
    for _ in range(5):
        for _ in range(200_000 // BATTLES):
            seen = env.step(choose(seen["action_mask"]))[0]
        peaks.append(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.1f}")
    print(f"{name}: peak memory after each 200,000 steps, in MB on Linux: {', '.join(peaks)}")


def memory() -> None:
    watch_memory("One deck", crowntick.RoyaleVectorEnv(BATTLES, deck=DECK))
    watch_memory("Four decks", crowntick.RoyaleVectorEnv(BATTLES, deck_pool=list(crowntick.decks())[:4]))


if __name__ == "__main__":
    # Memory goes first, since a peak never falls.
    for bench in (memory, threads, peer):
        if bench.__name__ in sys.argv or len(sys.argv) == 1:
            bench()
