#!/usr/bin/env python3
"""Counts the instructions of a tick, which unlike its time come out the same on every run.

    apt install valgrind
    cargo build --release && python3 benches/instructions.py

Each workload runs under callgrind in a process of its own, so no route is known from an earlier play of the same match.
"""

import json
import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

from workloads import CORE_DECKS, LADDER_DECKS, crowd, scenario

PROGRAM = os.environ.get("CROWNTICK", "target/release/crowntick")
MATCHES = 8


def count(folder: Path, *arguments: str | Path) -> tuple[int, int]:
    """The instructions of a command, and the ticks that it played."""
    callgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={folder / 'profile'}"]
    done = subprocess.run([*callgrind, PROGRAM, *arguments, "--json"], check=True, capture_output=True, text=True)
    instructions = int(re.findall(r"Collected : (\d+)", done.stderr)[0])
    return instructions, sum(json.loads(line)["ticks"] for line in done.stdout.splitlines())


def written(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def between_bots(folder: Path, pool: list[list[str]], bot: str) -> list[Path]:
    chance, paths = random.Random(1), []
    for seed in range(MATCHES):
        blue, red = (f'(deck: {json.dumps(chance.choice(pool))}, bot: "{bot}")' for _ in range(2))
        paths.append(written(folder / f"{bot}-{seed}.ron", f"(seed: {seed}, blue: {blue}, red: {red})"))
    return paths


def recorded(folder: Path, pool: list[list[str]]) -> list[Path]:
    """Matches between random bots, as the scenarios in their replays, so that nothing is spent on the bots."""
    paths = between_bots(folder, pool, "random")
    for path in paths:
        replay = folder / "replay.ron"
        subprocess.run([PROGRAM, "run", path, "--replay", replay], check=True, capture_output=True)
        path.write_text(re.findall(r"\n    scenario: (.*?\n    \)),", replay.read_text(), re.DOTALL)[0])
    return paths


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, decks = Path(name), CORE_DECKS[:2]
        start_up, _ = count(folder, "run", written(folder / "empty.ron", scenario(decks, 1)))
        print(f"{'start-up':20} {start_up:12,}")

        def report(workload: str, *arguments: str | Path, spared: int = start_up) -> None:
            instructions, ticks = count(folder, *arguments)
            print(f"{workload:20} {(instructions - spared) // ticks:12,} a tick", flush=True)

        report("core decks", "run", *recorded(folder, CORE_DECKS))
        report("ladder decks", "run", *recorded(folder, LADDER_DECKS))
        report("scripted bots", "run", *between_bots(folder, LADDER_DECKS, "scripted"))
        knights = scenario(decks, 30, units=crowd(random.Random(1), 1000))
        report("crowd of 1,000", "run", written(folder / "crowd.ron", knights))
        report("raid, with start-up", "raid", "run", spared=0)


if __name__ == "__main__":
    main()
