#!/usr/bin/env python3
"""Times the direct questions, each as a whole process on one thread.

    cargo build --release && python3 benches/questions.py [NAME...]

It prints CPU seconds. With more cores, a question that searches takes that much less time on the clock.
"""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(os.environ.get("CROWNTICK", "target/release/crowntick")).resolve()
PUSH = """(
    shuffle: false,
    start: "0:05",
    blue: (deck: ["Cannon", "Knight", "Tornado", "Skeletons", "Fireball", "Archers", "Zap", "Giant"], elixir: 8),
    red: (deck: "hog-cycle"),
    units: [{}],
)"""
PUSHES = {"hog.ron": ["Hog Rider"], "golem.ron": ["Golem", "Night Witch", "Baby Dragon", "Mega Minion"]}
QUESTIONS = [
    "duel --blue Fireball,Zap --red Wizard",
    "duel --blue Tornado,Executioner --red Giant,Witch,Poison --towers",
    "chart --threads 1",
    "chart --threads 1 --changes --set Archer.body.hitpoints=+25%",
    "chart --threads 1 --changes --season latest",
    *(f"counter {push} --threads 1 --cards {cards}" for cards in (1, 2) for push in PUSHES),
    "branch match.ron --threads 1 --at 1:20",
    "review match.ron --threads 1 --html review.html",
]


def cpu_seconds(command: str, folder: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([PROGRAM, *shlex.split(command)], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, cards in PUSHES.items():
            units = (f'(team: Red, card: "{card}", at: (3.5, {20.5 + 2 * rank}))' for rank, card in enumerate(cards))
            Path(folder, name).write_text(PUSH.format(", ".join(units)))
        cpu_seconds("run --bot scripted --replay match.ron", folder)
        for question in QUESTIONS:
            if len(sys.argv) == 1 or question.split()[0] in sys.argv[1:]:
                print(f"{cpu_seconds(question, folder):6.2f} s  {question}", flush=True)


if __name__ == "__main__":
    main()
