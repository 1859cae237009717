"""Composes labelled pictures of simulated battles from a user's cut-outs, and writes them in YOLO's format."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image, ImageFilter

import crowntick

from ._scenery import SCALE, Scenery, colour, faded, recoloured
from ._sprites import CANVAS, CENTRE, MARKS, SIDES, TILE, TOWERS, Sprites, letters

Frame = dict[str, Any]
# In tiles: how far above its place a flyer is drawn, and by side a tower's bar and a king's.
_FLIGHT, _TOWER_BAR, _KING_BAR = 1.3, (0.6, 3.4), (-2.4, 5.1)
_ONE_IN_VALIDATION = 50
_SOLID = [0] * 100 + [255] * 156


def _frames(chance: Random) -> Iterator[Frame]:
    """Moments of matches between bots that hold any cards."""
    cards = [card["name"] for card in crowntick.cards() if not card["form_of"]]
    while True:
        bot = chance.choice(["random", "scripted"])
        try:
            decks = chance.sample(cards, 8), chance.sample(cards, 8)
            battle = crowntick.Battle(*decks, seed=chance.randrange(1 << 30), blue_bot=bot, red_bot=bot)
        except ValueError:  # Too many champions for one deck.
            continue
        frames = []
        while battle.step(chance.randint(100, 300)):
            frames.append(battle.frame())
        yield from chance.sample(frames, len(frames))


def _pixel(x: float, y: float, lift: float = 0) -> tuple[float, float]:
    """Where a point in millitiles is, or what is `lift` tiles above it."""
    return CENTRE[0] + (x / 1000 - 9) * TILE[0], CENTRE[1] - (y / 1000 - 16 + lift) * TILE[1]


class _Composer:
    def __init__(self, sprites: Sprites, scenery: Scenery, chance: Random) -> None:
        self.sprites, self.scenery, self.chance = sprites, scenery, chance
        self.names = [*MARKS, *sprites.units]
        self.areas = [name for name in sprites.units if sprites.is_area(name)]
        self.bodies = [name for name in sprites.units if name not in self.areas]
        self.by_letters = {letters(name): name for name in self.bodies}
        self.flyers: set[str] = set()
        # How far the middle of each class was above its place, in tiles.
        self.lifts: dict[str, list[float]] = defaultdict(list)
        self.canvas = Image.new("RGB", CANVAS)
        # Each label's line, and how many pixels its cut-out has. `owners` has the label, from 1, that each pixel shows.
        self.labels: list[tuple[str, int]] = []
        self.owners = Image.new("L", CANVAS)

    def sprite(self, name: str, side: int | None, spread: float = 0.06, turns: bool = False) -> Image.Image | None:
        chance, picture = self.chance, self.sprites.pick(name, side, self.chance)
        if picture is None:
            return None
        scale = SCALE * chance.uniform(1 - 1.3 * spread, 1 + spread)
        size = [max(2, round(it * scale * chance.uniform(1 - spread / 2, 1 + spread / 2))) for it in picture.size]
        if turns and chance.random() < 0.5:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if turns and chance.random() < 0.4:
            picture = picture.rotate(chance.uniform(-18, 18), Image.Resampling.BILINEAR)
        return picture.resize((size[0], size[1]), Image.Resampling.BICUBIC)

    def put(self, sprite: Image.Image | None, at: tuple[float, float], name: str = "", side: int = 0) -> None:
        """Draws a cut-out with its middle on a pixel. With a name, it is labelled."""
        if sprite is None:
            return
        left, top = round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)
        self.canvas.paste(sprite, (left, top), sprite)
        x, y = (left + sprite.width / 2) / CANVAS[0], (top + sprite.height / 2) / CANVAS[1]
        solid, owner = sprite.getchannel("A").point(_SOLID, "1"), 0
        if name and 0 < x < 1 and 0 < y < 1 and len(self.labels) < 255:
            box = x, y, sprite.width / CANVAS[0], sprite.height / CANVAS[1]
            line = f"{2 * self.names.index(name) + side} " + " ".join(f"{it:.4f}" for it in box)
            self.labels.append((line, solid.histogram()[255]))
            owner = len(self.labels)
        self.owners.paste(owner, (left, top), solid)

    def visible(self) -> list[str]:
        """The labels of what is not hidden, as a troop behind a tower is."""
        shown = self.owners.histogram()[1:]
        return [line for (line, whole), pixels in zip(self.labels, shown) if pixels >= 0.25 * whole]

    def shadow(self, sprite: Image.Image, at: tuple[float, float], depth: float) -> None:
        mask = faded(sprite, depth).getchannel("A").resize((sprite.width, max(1, int(sprite.height * 0.7))))
        self.canvas.paste((10, 10, 40), (int(at[0] - mask.width / 2), int(at[1] - mask.height / 2)), mask)

    def near(self, at: tuple[float, float], reach: float) -> tuple[float, float]:
        return at[0] + self.chance.uniform(-reach, reach), at[1] + self.chance.uniform(-reach, reach)

    def tinted(self, sprite: Image.Image) -> Image.Image:
        """As a hit, a frost or a rage colours it."""
        ink = self.chance.choice([(255, 255, 255), (255, 60, 60), (90, 170, 255), (200, 60, 255), colour(self.chance)])
        result = Image.blend(sprite, Image.new("RGBA", sprite.size, ink), self.chance.uniform(0.1, 0.45))
        result.putalpha(sprite.getchannel("A"))
        return result

    def tower(self, unit: Frame, above: list[Callable[[], None]]) -> None:
        chance, side, is_king = self.chance, SIDES.index(unit["team"].lower()), unit["x"] == 9000
        at = self.near(_pixel(unit["x"], unit["y"], 1), 3)
        if not is_king and chance.random() < 0.15:
            return self.put(self.sprite(chance.choice(["ruin", "king-tower-ruin"]), None, 0.15, True), at)
        kind = "king-tower" if is_king else chance.choice([TOWERS[0], *TOWERS])
        if sprite := self.sprite(kind, side, 0.1, True):
            self.shadow(sprite, self.near((at[0], at[1] + 14), 10), chance.uniform(0, 0.5))
            self.put(sprite, at)
            # Towers have many skins, under the same crew.
            if chance.random() < 0.5:
                skin = recoloured(sprite.crop((0, int(sprite.height * 0.4), *sprite.size)), chance)
                self.put(skin, (at[0], at[1] + sprite.height * 0.2))
        name, lifts = ("king-tower-bar", _KING_BAR) if is_king else ("tower-bar", _TOWER_BAR)
        bar = self.sprite("king-tower-level" if is_king and chance.random() < 0.5 else name, side, 0.12)
        above.insert(0, lambda: self.put(bar, self.near(_pixel(unit["x"], unit["y"], lifts[side]), 4), name, side))

    def body(self, unit: Frame, name: str, sun: tuple[float, float], above: list[Callable[[], None]]) -> None:
        chance, side = self.chance, SIDES.index(unit["team"].lower())
        sprite = self.sprite(name, side, 0.16, True)
        assert sprite is not None
        lift = 0.25 * sprite.height / TILE[1] + _FLIGHT * (name in self.flyers)
        self.lifts[name].append(lift)
        foot, at = _pixel(unit["x"], unit["y"]), _pixel(unit["x"], unit["y"], lift)
        self.shadow(sprite, (foot[0] + sun[0], foot[1] + 2), sun[1])
        self.put(self.tinted(sprite) if chance.random() < 0.25 else sprite, at, name, side)
        if chance.random() < 0.1:
            self.scenery.glow(self.canvas, *self.near(at, 22))
        if chance.random() < 0.06:
            above.append(lambda: self.put(self.sprite("clock", side, 0.12), self.near(foot, 4), "clock", side))
        is_hurt = unit["hp"] < unit["max_hp"] or unit["kind"] == "building"
        if is_hurt or chance.random() < (0.6, 0.9)[side]:
            x, y = self.near((at[0], at[1] - sprite.height / 2 - 1), 4)
            badge, bar = self.sprite("bar-level", side, 0.15), self.sprite("bar", side, 0.15) if is_hurt else None
            if bar and badge:
                above.append(lambda: self.put(bar, (x + badge.width / 2, y)))
            above.append(lambda: self.put(badge, (x - (bar.width / 2 if bar else 0), y)))

    def somewhere(self) -> tuple[float, float]:
        return _pixel(self.chance.uniform(500, 17500), self.chance.uniform(500, 31500))

    def compose(self, frame: Frame, other: Frame) -> None:
        """The towers of one moment, and the units of two, since pictures with few units teach little."""
        chance = self.chance
        self.canvas, self.labels, self.owners = self.scenery.ground(), [], Image.new("L", CANVAS)
        for _ in range(chance.randint(0, 4)):
            item = self.sprite(chance.choice(["background-items"] * 4 + ["evolution-symbol"]), None, 0.2, True)
            self.put(item and (recoloured(item, chance) if chance.random() < 0.4 else item), self.somewhere())
        for name in chance.choices(self.areas, k=chance.choice([0, 1, 1, 2]) if self.areas else 0):
            side, area = chance.randrange(2), self.sprite(name, None, 0.12, True)
            self.put(area and faded(area, chance.uniform(0.45, 1)), self.somewhere(), name, side)

        units = frame["units"] + [unit for unit in other["units"] if unit["kind"] != "tower"]
        cast: dict[str, str] = {}
        above: list[Callable[[], None]] = []
        sun = chance.uniform(-8, 8), chance.uniform(0.1, 0.55)
        for unit in sorted(units, key=lambda unit: (unit.get("flies", False), -unit["y"])):
            if unit["kind"] == "tower":
                self.tower(unit, above)
                continue
            own = self.by_letters.get(letters(unit["name"]))
            if own and unit.get("flies"):
                self.flyers.add(own)
            # Some stand in for other classes, so that those which the battles lack are drawn too.
            name = cast.setdefault(unit["name"], own if own and chance.random() < 0.6 else chance.choice(self.bodies))
            is_crowded = name != own and sum(it["name"] == unit["name"] for it in units) > 3
            if not is_crowded or chance.random() < 0.3:
                self.body(unit, name, sun, above)
        for _ in range(chance.randint(0, 3)):
            self.scenery.glow(self.canvas, *self.somewhere())
        for draw in above:
            draw()
        for name in chance.choices(["clock", "elixir", "elixir", "small-text", "emote", "big-text", "axe"], k=3):
            side, at = chance.randrange(2), self.somewhere()
            if name == "elixir" and chance.random() < 0.5:
                self.put(self.sprite("small-text", None), self.near((at[0], at[1] - 8), 8))
            self.put(self.sprite(name, side, 0.15), at, name if name in MARKS else "", side * (name == "clock"))
        self.scenery.litter(self.canvas)
        if chance.random() < 0.4:
            self.canvas = self.canvas.filter(ImageFilter.GaussianBlur(chance.uniform(0.3, 0.8)))


def compose(sprites: Path, arenas: Path, out: Path, count: int, seed: int, progress: Callable[[str], None]) -> None:
    """Writes `images/` and `labels/`, each with `train/` and `val/`, and `data.yaml`."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ValueError(f"{out}: this is in use; name a new folder")
    chance = Random(seed)
    composer, frames = _Composer(Sprites(sprites), Scenery(arenas, chance), chance), _frames(chance)
    others = _frames(chance)
    for index in range(count):
        composer.compose(next(frames), next(others))
        part = "val" if index % _ONE_IN_VALIDATION == 1 else "train"
        picture, labels = out / "images" / part / f"{index:06}.jpg", out / "labels" / part / f"{index:06}.txt"
        for path in picture, labels:
            path.parent.mkdir(parents=True, exist_ok=True)
        composer.canvas.save(picture, quality=chance.randint(60, 95))
        labels.write_text("".join(f"{label}\n" for label in composer.visible()))
        progress(f"{index + 1} of {count} pictures")
    data = {
        "train": "images/train",
        "val": "images/val",
        "names": [f"{side} {name}" for name in composer.names for side in SIDES],
        "lifts": {name: round(sum(lifts) / len(lifts), 2) for name, lifts in sorted(composer.lifts.items())},
    }
    # JSON is YAML too.
    (out / "data.yaml").write_text(json.dumps(data, indent=1))
