"""Opens the real window, presses its keys, and checks its journal against headless runs. `window.sh` gives it a display."""

import json
import math
import os
import select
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
Place = str | tuple[float, float]

PROGRAM = sys.argv[1]
PRINCE = "assets/viewer/prince.ron"
# Software rendering on a busy machine is slow.
PATIENCE = 240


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

    def type(self, text: str) -> "Window":
        """Types into the box that has the keyboard, once one has, and presses Enter."""
        self.until(typing=True)
        xdotool("type", text)
        self.press("Return").until(typing=False)
        return self

    def find(self, place: Place) -> list[int]:
        """The pixel of a point of the board in tiles, or of a button or a card by its name."""
        if isinstance(place, str):
            pixels = self.until(lambda line: place in named(line))
            return [round(part) for part in named(pixels)[place]]
        origin, step = self.until(lambda line: line["pixels"])["pixels"]["board"]
        return [round(zero + (one - zero) * tiles) for zero, one, tiles in zip(origin, step, place, strict=True)]

    def point(self, place: Place, right: int = 0) -> "Window":
        x, y = self.find(place)
        xdotool("mousemove", x + right, y)
        self.until(lambda line: line["pixels"] and math.dist(line["pixels"]["pointer"] or (-9, -9), (x + right, y)) < 2)
        return self

    def button(self, is_down: bool) -> "Window":
        xdotool("mousedown" if is_down else "mouseup", 1)
        self.until(lambda line: line["pixels"] and line["pixels"]["pressed"] == is_down)
        return self

    def click(self, place: Place) -> "Window":
        self.point(place)
        xdotool("click", 1)
        return self

    def drag(self, start: Place, end: Place, right: int = 0) -> "Window":
        return self.point(start).button(is_down=True).point(end, right).button(is_down=False)

    def picture(self, path: object) -> None:
        """Saves what the screen shows, once the window has had time to show it."""
        time.sleep(3)
        grab = ["-f", "x11grab", "-draw_mouse", "0", "-i", os.environ["DISPLAY"], "-frames:v", "1", "-pix_fmt", "rgb24"]
        subprocess.run(["ffmpeg", "-loglevel", "error", "-y", *grab, str(path)], check=True)

    def check_against(self, headless: list[Line], first_line: int = 0) -> None:
        by_tick = {frame["tick"]: frame for frame in headless}
        for line in self.lines()[first_line:]:
            frame = by_tick[line["tick"]]
            assert (line["hash"], line["entities"]) == (frame["hash"], len(frame["units"])), (line, frame)
            assert line["pieces"] == line["entities"] or line["phase"] or not line["pixels"], line


def named(line: Line) -> dict[str, list[float]]:
    return line["pixels"]["buttons"] | line["pixels"]["cards"] if line["pixels"] else {}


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
        if "pixels" in window.until():
            # The panels find their sizes in the first frames, which have passed once the window has seen this.
            xdotool("mousemove", 2, 2)
            window.until(lambda line: line["pixels"] and line["pixels"]["pointer"] == [2, 2])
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
        window.click((9.5, 24.5)).until(lambda line: "OUT_OF_TERRITORY" in (line["notice"] or ""))
        window.click((9.5, 9.5)).until(held=None)
        window.press("Left", "Right").until(lambda line: line["waiting"], tick=100)
        shown = window.press("End", "s").until(tick=101, notice=f"Saved {replay}")
    crowntick("verify", replay)
    last = frames(folder, replay)[-1]
    assert last["hash"] == shown["hash"] and any(unit["name"] == "Giant" for unit in last["units"]), last


def plays_against_the_learned_bot(folder: Path) -> None:
    replay = folder / "mine.ron"
    with view(folder, "--seat", "red", "--replay", replay) as window:
        shown = window.until(lambda line: line["pixels"], mode="play", playing=True, bots=["learned", None])
        assert all(card.startswith("Red ") for card in shown["pixels"]["cards"]) and "Timeline" not in named(shown)
        window.press("space").until(playing=False)
        shown = window.press("Down", "f", *["shift+Right"] * 6).until(lambda line: line["tick"] >= 120, mode="play")
        window.drag(next(iter(shown["pixels"]["cards"])), (9.5, 22.5)).until(lambda line: line["waiting"], held=None)
        shown = window.press("End", "s").until(notice=f"Saved {replay}", waiting=[])
        window.click("Debugger").until(lambda line: "Blue" in str(line["pixels"]), mode="debugger")
    assert 'bots:("learned",None)' in "".join(replay.read_text().split())
    assert json.loads(crowntick("run", replay, "--json"))["hash"] == shown["hash"]


def sets_up_a_fight(folder: Path) -> None:
    fight = folder / "fight.ron"
    with view(folder, "--sandbox", "--scenario", fight) as window:
        start = window.until(mode="sandbox", entities=6, playing=False)["tick"]
        window.click("Units").press("slash").type("musk").until(held="Musketeer")
        window.click((3.5, 12.5)).until(entities=7)
        window.press("x").click((14.5, 20.5)).until(entities=8)
        window.drag("Level", "Level", right=400).click("Cards").press("slash").type("cannon").until(held="Cannon")
        # It is moved off the tower.
        window.point((3.5, 25.5)).until(lambda line: line["preview"] and line["preview"]["at"] != [3500, 25500])
        before = window.click((9.5, 22.5)).until(lambda line: line["waiting"])
        moved = window.press("Escape").drag((3.5, 12.5), (5.5, 13.5)).until(lambda line: line["hash"] != before["hash"])
        window.press("z").until(hash=before["hash"])
        window.press("y").until(hash=moved["hash"])
        window.point((14.5, 20.5)).press("Delete").until(entities=7)
        window.click((5.5, 13.5)).until(pinned=7)
        for number in ["Hitpoints", "Blue elixir", "Red left"]:
            before = window.until()
            window.drag(number, number, right=-30).until(lambda line, old=before["hash"]: line["hash"] != old)
        window.click("Red player").click("scripted").until(bots=[None, "scripted"])
        first_line = len(window.lines())
        window.press("space").until(lambda line: line["tick"] > start + 60)
        window.press("space", "s").until(playing=False, notice=f"Saved {fight}")
        headless = frames(folder, fight)
        window.check_against(headless, first_line)
    units = {unit["name"]: unit for unit in headless[1]["units"]}
    assert (units["Musketeer"]["x"] // 1000, units["Musketeer"]["hp"] < units["Musketeer"]["max_hp"]) == (5, True)
    assert units["Cannon"]["team"] == "Red" and "level: 16" in fight.read_text() and headless[0]["elixir"][0] < 10_000
    assert headless[0]["units"][4]["hp"] < 3052


def changes_a_match_and_asks_for_an_answer(folder: Path) -> None:
    fight = folder / "fight.ron"
    with view(folder, "--tick", 100, "--scenario", fight) as window:
        window.press("F7", "x", "slash").type("hog").click((3.5, 17.5)).until(lambda line: line["waiting"])
        window.press("k").until(searching=True)
        # The window still obeys.
        window.press("q").until(lambda line: line["pixels"] and "Level" not in named(line))
        best = window.until(lambda line: line["answers"])["answers"][0]
        window.click("Play it out").until(playing=True, answers=None)
        window.press("space").until(playing=False)
        first_line = len(window.lines())
        window.press("shift+Right", "s").until(notice=f"Saved {fight}")
        headless = frames(folder, fight)
        window.check_against(headless, first_line)
    towers = [sum(it["hp"] for it in headless[tick]["units"] if it["id"] <= 3) for tick in (100, 1000)]
    assert best["plays"] and towers[0] - towers[1] == best["tower_damage"], (best, towers)


def zooms_and_tells_of_a_runaway(folder: Path) -> None:
    mod = folder / "mod.ron"
    mod.write_text('(patch: {"Zap": (play: [Spawn(unit: "Bat", count: 300, then: [Spawn(unit: "Bat", count: 300)])])})')
    with view(folder, PRINCE, "--tick", 100, "--mod", mod) as window:
        window.until(lambda line: "`Zap` runs away" in (line["fault"] or ""))
        tile = window.point((3.5, 20.5)).find((4.5, 20.5))[0] - window.find((3.5, 20.5))[0]
        xdotool("click", "--repeat", 6, 4)
        window.until(lambda line: line["pixels"]["board"][1][0] - line["pixels"]["board"][0][0] > 1.5 * tile)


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
        window.click((2.5, 22.5)).until(notice="You play Blue from here on")
        window.click((2.5, 20.5)).until(lambda line: "next tick" in (line["notice"] or ""))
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
        # While a slow window opens, it gives up on silent connections, and those are closed.
        while select.select([stream := server.accept()[0]], [], [], 0)[0]:
            stream.close()
        with stream:
            stream.sendall(b'{"live": 1}\nnot JSON\n{"picture": 5}\n' + json.dumps(curve).encode() + b"\n")
        window.until(status="Lost", dropped=2, numbers={"loss": 2})


def closes_with_a_picture(folder: Path) -> None:
    frames(folder, PRINCE)
    crowntick("view", folder / "headless.jsonl", "--seconds", 1, "--shot", folder / "shot.png")
    picture = (folder / "shot.png").read_bytes()
    assert struct.unpack(">II", picture[16:24]) == (1280, 720)
    assert len(picture) > 50_000, "a blank picture packs smaller than this"


def pictures(folder: Path) -> None:
    """Makes the pictures of the docs. It runs only when it is named."""
    with view(folder, "assets/viewer/crowd.ron", "--tick", 175, "--phase", "Resolve", "--pin", 7) as window:
        window.point("Flip", right=-600).picture("assets/viewer.png")
    with view(folder, "assets/viewer/crowd.ron", "--tick", 190, "--red-bot", "learned") as window:
        window.press("F5", "1").until(lambda line: line["pixels"], mode="play")
        window.point((12.5, 9.5)).picture("assets/play.png")
    with view(folder, "assets/viewer/push.ron", "--sandbox", "--pin", 7) as window:
        window.press("k").until(lambda line: line["answers"])
        window.point("Flip", right=-600).picture("assets/sandbox.png")


CHECKS = [
    pauses_and_steps,
    breaks_compares_and_reloads,
    plays_with_the_mouse,
    plays_against_the_learned_bot,
    sets_up_a_fight,
    changes_a_match_and_asks_for_an_answer,
    zooms_and_tells_of_a_runaway,
    presses_an_ability,
    lands_troops,
    watches_a_python_run,
    drops_what_is_malformed,
    closes_with_a_picture,
]

for check in [check for check in [*CHECKS, pictures] if check.__name__ in sys.argv[2:]] or CHECKS:
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
    print("ok", check.__name__, flush=True)
