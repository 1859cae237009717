"""A user's cut-outs and arenas, and the canvas on which they are composed."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from random import Random

from PIL import Image

SIDES = "blue", "red"
# The canvas, the middle of its river and a tile, in pixels. `crates/reader/src/arena.rs` has the same figures.
CANVAS = 320, 528
CENTRE = 160.0, 284.0
TILE = 17.4, 14.1
# An arena's picture has the same shape as this, with the middle of its river at this height.
ARENA, RIVER = (568, 896), 464

# What is labelled besides units. The reader finds plays by the first two, and the arena by the others.
MARKS = "clock", "elixir", "tower-bar", "king-tower-bar"
_SCENERY = re.compile(r"(.*-)?(bar|text|symbol|items|skill)|bar-level|emote|axe|goblin-ball|goblin-barrel-doll")
TOWERS = "princess-tower", "cannoneer-tower", "dagger-duchess-tower"
# The forms and sizes of one unit share a name.
_VARIANT = re.compile(r"-(evolution(-shield)?|big|mid|small|flying|ground)$")
_PICTURES = ".png", ".webp", ".jpg", ".jpeg"


def letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def _files(source: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The pictures under a folder, or in a zip file."""
    if source.is_dir():
        paths = sorted(path for path in source.rglob("*") if path.suffix.lower() in _PICTURES)
        yield from ((PurePosixPath(path.as_posix()), path.read_bytes()) for path in paths)
    elif zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            names = sorted(name for name in archive.namelist() if name.lower().endswith(_PICTURES))
            yield from ((PurePosixPath(name), archive.read(name)) for name in names)
    else:
        raise ValueError(f"{source}: this is neither a folder nor a zip file")


def pictures(source: Path, mode: str) -> list[tuple[PurePosixPath, Image.Image]]:
    found = []
    for path, content in _files(source):
        try:
            found.append((path, Image.open(io.BytesIO(content)).convert(mode)))
        except OSError as error:
            raise ValueError(f"{source}: {path.name} is not a picture") from error
    if not found:
        raise ValueError(f"{source}: there are no pictures here")
    return found


class Sprites:
    """Cut-outs at the scale of the arenas, in a folder for each class. `NAME_0_*` is Blue's, and `NAME_1_*` Red's."""

    def __init__(self, source: Path) -> None:
        self._all: dict[str, list[tuple[int | None, Image.Image]]] = defaultdict(list)
        self.units: list[str] = []
        for path, picture in pictures(source, "RGBA"):
            name, (stem, *rest) = _VARIANT.sub("", path.parent.name), path.stem.split("_")
            is_unit = not (_SCENERY.fullmatch(name) or name in (*MARKS, *TOWERS, "king-tower"))
            if is_unit and name not in self.units:
                self.units.append(name)
            side = int(rest[0]) if rest and rest[0] in ("0", "1") else None
            for key in {name, stem} if name == "background-items" else {name}:
                self._all[key].append((side, picture))
        if not self.units:
            raise ValueError(f"{source}: there is no folder of a unit's cut-outs here, such as knight/knight_0_1.png")

    def pick(self, name: str, side: int | None, chance: Random) -> Image.Image | None:
        """One of a class's cut-outs, of the side if it has a few."""
        every = self._all.get(name, [])
        own = [entry for entry in every if entry[0] == side]
        return chance.choice(own if len(own) >= 3 else every)[1] if every else None

    def is_area(self, name: str) -> bool:
        """Whether a class is a spell that covers the ground: one that is wider than any unit."""
        widths = sorted(picture.width for _, picture in self._all[name])
        return widths[len(widths) // 2] > 4.5 * ARENA[0] / 18
