"""Opens the real window, presses its keys, and checks its journal against headless runs. `window.sh` gives it a display."""

import json
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Line = dict[str, Any]

PROGRAM = sys.argv[1]
PRINCE = "assets/viewer/prince.ron"
# Software rendering on a busy machine is slow.
PATIENCE = 120


def crowntick(*arguments: object) -> str:
    return subprocess.run([PROGRAM, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def xdotool(*arguments: object) -> str:
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def frames(folder: Path, *arguments: object) -> list[Line]:
    crowntick("run", *arguments, "--trace", folder / "headless.jsonl")
    return [json.loads(line) for line in (folder / "headless.jsonl").read_text().splitlines()[1:]]


class Window:
    def __init__(self, process: subprocess.Popen[bytes], journal: Path) -> None:
        self.process, self.journal = process, journal

    def lines(self) -> list[Line]:
        text = self.journal.read_text() if self.journal.exists() else ""
        return [json.loads(line) for line in text.split("\n")[:-1]]

    def until(self, holds: Callable[[Line], object] = bool, **fields: object) -> Line:
        """Waits until the window shows these fields."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            for line in self.lines()[-1:]:
                if holds(line) and all(line[name] == value for name, value in fields.items()):
                    return line
            time.sleep(0.05)
        raise AssertionError(f"the window never showed {fields or holds}; its last line is {self.lines()[-1:]}")

    def press(self, *keys: str) -> "Window":
        xdotool("key", *keys)
        return self

    def click(self, x: int, y: int) -> "Window":
        xdotool("mousemove", x, y, "sleep", 1, "click", 1)
        return self

    def check_against(self, headless: list[Line]) -> None:
        for line in self.lines():
            frame = headless[line["tick"]]
            assert (line["hash"], line["entities"]) == (frame["hash"], len(frame["units"])), (line, frame)


@contextmanager
def view(folder: Path, *arguments: object) -> Iterator[Window]:
    journal = Path(tempfile.mkdtemp(dir=folder)) / "journal.jsonl"
    process = subprocess.Popen([PROGRAM, "view", *map(str, arguments), "--journal", str(journal)])
    try:
        window = Window(process, journal)
        window.until()
        # There is no window manager to give it the keyboard.
        found = xdotool("search", "--sync", "--onlyvisible", "--name", "^Crowntick$").split()[-1]
        xdotool("windowmove", found, 0, 0, "windowfocus", "--sync", found)
        yield window
    finally:
        process.kill()
        process.wait()


def pauses_and_steps(folder: Path) -> None:
    with view(folder) as window:
        window.until(lambda line: line["tick"] > 100, playing=True)
        tick = window.press("space").until(playing=False)["tick"]
        window.press("Right").until(tick=tick + 1)
        window.press("Left").until(tick=tick)
        crowntick("run", "--replay", folder / "match.ron")
        turns = json.loads(crowntick("explain", folder / "match.ron", "--tick", tick, "--json"))["turns"]
        for phase in dict.fromkeys(turn["phase"] for turn in turns):
            own = [turn for turn in turns if turn["phase"] == phase]
            mechanics, changes = [turn["mechanic"] for turn in own], sum(len(turn["changes"]) for turn in own)
            window.press("Down").until(tick=tick, phase=phase, mechanics=mechanics, changes=changes)
        window.press("Down").until(tick=tick + 1, playing=False)
        window.press("Up", "Up", "shift+Up").until(
            tick=tick,
            phase="Resolve",
            mechanics=[[turn["mechanic"] for turn in turns if turn["phase"] == "Resolve"][-1]],
        )
        headless = frames(folder)
        window.press("End").until(tick=headless[-1]["tick"])
        window.press("Home").until(tick=0)
        window.check_against(headless)


def breaks_compares_and_reloads(folder: Path) -> None:
    mod, headless = folder / "mod.ron", frames(folder, PRINCE)
    mod.write_text('(patch: {"Giant": (body: (hitpoints: 1000))})')
    with view(folder, PRINCE, "--tick", 110, "--break", "death", "--mod", mod, "--b-set", "Zap.card.cost=2") as window:
        window.press("space").until(tick=115, phase="Reap", playing=False)
        window.press("d").until(notice="The two runs are the same")
        mod.write_text('(patch: {"Prince": (body: (hitpoints: 700))})')
        modded = frames(folder, PRINCE, "--mod", mod)[115]["hash"]
        assert modded != headless[115]["hash"]
        window.until(tick=115, phase="Reap", hash=modded)
        mod.write_text('(patch: {"Prince": (body: (hitpoint: 700))})')
        window.until(lambda line: "hitpoint" in (line["fault"] or ""), tick=115, hash=modded)
        mod.write_text('(patch: {"Giant": (body: (hitpoints: 900))})')
        window.until(tick=115, hash=headless[115]["hash"], fault=None)
    with view(folder, PRINCE, "--tick", 0, "--b-set", "Princess Tower.attack.damage=1") as window:
        window.press("d").until(lambda line: line["phase"] and line["tick"] > 0)


def plays_with_the_mouse(folder: Path) -> None:
    replay = folder / "mine.ron"
    with view(folder, PRINCE, "--tick", 100, "--seat", "blue", "--replay", replay) as window:
        window.press("2").until(held="Giant")
        window.click(480, 150).until(lambda line: "OUT_OF_TERRITORY" in (line["notice"] or ""))
        window.click(480, 450).until(held=None)
        shown = window.press("Right", "Right", "s").until(tick=102, notice=f"Saved {replay}")
    crowntick("verify", replay)
    last = frames(folder, replay)[-1]
    assert last["hash"] == shown["hash"] and any(unit["name"] == "Giant" for unit in last["units"]), last


def presses_an_ability(folder: Path) -> None:
    fight, replay = folder / "queen.ron", folder / "mine.ron"
    fight.write_text("""(
        ticks: 200,
        blue: (deck: "Archer Queen, Knight, Archers, Minions, Giant, Zap, Arrows, Cannon"),
        red: (deck: "hog-cycle"),
        units: [(team: Blue, card: "Archer Queen", at: (3500, 5000))],
    )""")
    with view(folder, fight, "--tick", 100, "--replay", replay) as window:
        window.press("a").until(notice="You play Blue from here on")
        window.press("Right", "s").until(tick=101, notice=f"Saved {replay}")
    assert frames(folder, replay)[-1]["elixir"][0] < frames(folder, fight)[101]["elixir"][0]


def lands_troops(folder: Path) -> None:
    replay = folder / "mine.ron"
    with view(folder, "data/raid/villages/08-lopsided-keep.ron", "--tick", 0, "--replay", replay) as window:
        before = window.press("1").until(lambda line: line["held"])
        window.click(275, 350).until(notice="You play Blue from here on")
        window.click(275, 380).until(lambda line: "next tick" in (line["notice"] or ""))
        shown = window.press("Right", "s").until(tick=1, entities=before["entities"] + 2, notice=f"Saved {replay}")
    assert json.loads(crowntick("run", replay, "--json"))["hash"] == shown["hash"]


def watches_a_python_run(folder: Path) -> None:
    from crowntick import RoyaleEnv, live

    with live.Publisher(0, title="a run") as run:
        env = RoyaleEnv(publish=run)
        env.reset(seed=0)
        run.publish({"loss": 0.5})
        with view(folder, "--attach", run.address) as window:
            window.until(lambda line: line["age"], status="Quiet", title="a run", tick=0, numbers={"loss": 0.5})
            env.step(0)
            window.until(tick=10)
            window.press("Left").until(tick=0, playing=False)
            env.step(0)
            window.press("space").until(tick=20, playing=True)
            run.close()
            window.until(status="Ended", tick=20, dropped=0)


def drops_what_is_malformed(folder: Path) -> None:
    curve = {"curve": {"age_ms": 0, "name": "loss", "step": 1, "value": 2, "points": [[1, 2]]}}
    with socket.create_server(("127.0.0.1", 0)) as server, view(folder, "--attach", server.getsockname()[1]) as window:
        with server.accept()[0] as stream:
            stream.sendall(b'{"live": 1}\nnot JSON\n{"picture": 5}\n' + json.dumps(curve).encode() + b"\n")
        window.until(status="Lost", dropped=2, numbers={"loss": 2})


def closes_with_a_picture(folder: Path) -> None:
    frames(folder, PRINCE)
    crowntick("view", folder / "headless.jsonl", "--seconds", 1, "--shot", folder / "shot.png")
    picture = (folder / "shot.png").read_bytes()
    assert struct.unpack(">II", picture[16:24]) == (1280, 720)
    assert len(picture) > 50_000, "a blank picture packs smaller than this"


CHECKS = [
    pauses_and_steps,
    breaks_compares_and_reloads,
    plays_with_the_mouse,
    presses_an_ability,
    lands_troops,
    watches_a_python_run,
    drops_what_is_malformed,
    closes_with_a_picture,
]

for check in [check for check in CHECKS if check.__name__ in sys.argv[2:] or not sys.argv[2:]]:
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
    print("ok", check.__name__, flush=True)
