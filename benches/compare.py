#!/usr/bin/env python3
"""Times Crowntick beside RoyaleSim, on the same matches and crowds.

    pip install royalesim==0.1.42
    cargo build --release && python3 benches/compare.py

RoyaleSim plays random matches, and Crowntick is given the same commands. Crowntick is charged for its whole process,
start-up and parsing included, and RoyaleSim only for its `reset` and `step` calls. Each match is played once, so no
route is known from an earlier play of it.
"""

import json
import os
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import royalesim
from workloads import CORE_DECKS, LADDER_DECKS, TEAMS, Knight, Play, crowd, scenario

PROGRAM = os.environ.get("CROWNTICK", "target/release/crowntick")
UNITS_PER_MILLITILE = 18
ROUNDS = 3
MATCHES = 60  # in a round

# Crowntick's name for each card, and RoyaleSim's where that is not the same without spaces.
PEER_NAMES = {
    "Archers": "Archer",
    "Barbarian Barrel": "BarbLog",
    "Dart Goblin": "BlowdartGoblin",
    "Fire Spirit": "FireSpirits",
    "Giant Snowball": "Snowball",
    "Heal Spirit": "Heal",
    "Ice Golem": "IceGolemite",
    "Ice Spirit": "IceSpirits",
    "Magic Archer": "EliteArcher",
    "Mini P.E.K.K.A": "MiniPekka",
    "Mother Witch": "WitchMother",
    "Royal Ghost": "Ghost",
    "Sparky": "ZapMachine",
    "The Log": "Log",
    "Wall Breakers": "Wallbreakers",
    "X-Bow": "Xbow",
    "Zappies": "MiniSparkys",
}

PEER = royalesim.Battle(None, [[0, 1, 2], [0, 1, 2]])
PEER_IDS = {row[0]: index for index, row in enumerate(json.loads(PEER.catalogue_json()))}


def peer_id(card: str) -> int:
    return PEER_IDS[PEER_NAMES.get(card, card.replace(" ", ""))]


def peer_state() -> Any:
    return json.loads(PEER.state_json())


@dataclass
class Run:
    """One battle that RoyaleSim has played, and what that cost it."""

    decks: list[list[str]]
    units: list[Knight] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)
    ticks: int = 0
    seconds: float = 0

    def timed(self, call: Callable[..., Any], *arguments: Any) -> Any:
        start = time.process_time()
        result = call(*arguments)
        self.seconds += time.process_time() - start
        return result

    def start(self) -> None:
        decks = [[peer_id(card) for card in deck] for deck in self.decks]
        scale = UNITS_PER_MILLITILE
        spawns = [(team, peer_id("Knight"), x * scale, y * scale, -1) for team, x, y in self.units]
        self.timed(PEER.reset, 0, decks, 0, 0, [6000, 6000], None, spawns, [[0] * 8] * 2)


def random_match(chance: random.Random, pool: list[list[str]]) -> Run:
    run = Run([chance.sample(chance.choice(pool), 8) for _ in TEAMS])
    run.start()
    while not (state := peer_state())["game_over"]:
        team, slot = chance.randrange(2), chance.randrange(4)
        x, depth = chance.randrange(500, 18000, 1000), chance.randrange(1500, 15000, 1000)
        y = 32000 - depth if team else depth
        command = (team, slot, x * UNITS_PER_MILLITILE, y * UNITS_PER_MILLITILE)
        legal = royalesim.DEPLOY_REASONS[PEER.check_deploy(*command)] == "OK"
        if legal:
            card = next(card for card in run.decks[team] if peer_id(card) == state["players"][team]["hand"][slot])
            run.plays.append((state["tick"], team, card, x, y))
        run.timed(PEER.step, [command] if legal else [], 20)
    run.ticks = state["tick"]
    return run


def crowded(chance: random.Random, size: int) -> Run:
    run = Run([CORE_DECKS[3]] * 2, crowd(chance, size), ticks=30)
    run.start()
    run.timed(PEER.step, [], run.ticks)
    return run


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def rates(runs: list[Run]) -> tuple[float, float]:
    """Ticks a CPU second, for Crowntick and for RoyaleSim."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.ron") for number in range(len(runs))]
        for path, run in zip(paths, runs, strict=True):
            path.write_text(scenario(run.decks, run.ticks, run.units, run.plays))
        start = child_seconds()
        lines = subprocess.run([PROGRAM, "run", "--json", *paths], check=True, capture_output=True).stdout.splitlines()
        ours = sum(json.loads(line)["ticks"] for line in lines) / (child_seconds() - start)
    return ours, sum(run.ticks for run in runs) / sum(run.seconds for run in runs)


def compare(name: str, fresh_runs: Callable[[], list[Run]]) -> None:
    """Prints the middle round, by its ratio."""
    rounds = sorted((rates(fresh_runs()) for _ in range(ROUNDS)), key=lambda pair: pair[0] / pair[1])
    ours, theirs = rounds[ROUNDS // 2]
    print(f"{name:14} Crowntick {ours:9,.0f} ticks/s   RoyaleSim {theirs:9,.1f} ticks/s   {ours / theirs:5.1f}x")


def time_save_and_load(chance: random.Random) -> None:
    """RoyaleSim's way to fork, for `cargo bench --bench tick -- fork` to stand beside."""
    run = random_match(chance, CORE_DECKS)
    run.start()
    for tick, team, card, x, y in [play for play in run.plays if play[0] < 1000]:
        PEER.step([], tick - peer_state()["tick"])
        slot = peer_state()["players"][team]["hand"].index(peer_id(card))
        PEER.step([(team, slot, x * UNITS_PER_MILLITILE, y * UNITS_PER_MILLITILE)], 0)
    repeats, start = 200, time.process_time()
    for _ in range(repeats):
        PEER.load(PEER.save())
    print(f"RoyaleSim's save and load: {(time.process_time() - start) / repeats * 1e6:,.0f} us")


def main() -> None:
    chance = random.Random(1)
    compare("ladder decks", lambda: [random_match(chance, LADDER_DECKS) for _ in range(MATCHES)])
    compare("core decks", lambda: [random_match(chance, CORE_DECKS) for _ in range(MATCHES)])
    compare("crowd of 1000", lambda: [crowded(chance, 1000)])
    compare("crowd of 3000", lambda: [crowded(chance, 3000)])
    time_save_and_load(chance)


if __name__ == "__main__":
    main()
