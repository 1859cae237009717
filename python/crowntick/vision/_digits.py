"""Trains the reader of numbers, on strips that are drawn with the shapes of the digits in a few close-ups."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from torch import Tensor
from torch.nn import functional

from ._network import Layer, Network, train, varied
from ._scenery import colour, recoloured
from ._sprites import pictures

# A column's outputs are a blank, and then these.
SIGNS = "0123456789:"
LAYERS = (
    Layer(16),
    Layer(32, stride=(2, 2)),
    Layer(40, stride=(2, 1)),
    Layer(40, plus=2),
    Layer(64, (6, 5), (6, 1)),
    Layer(64, (1, 5), plus=4),
)
# The network's input, in which a digit is about 13 pixels high. A strip is drawn at twice this size.
STRIP = 80, 24
BATCH, STRIPS_A_MINUTE = 48, 10_000

Glyphs = dict[str, list[Image.Image]]
Ink = tuple[int, int, int]
_BARS = (240, 50, 110), (70, 190, 250), (235, 60, 235), (255, 255, 255), (90, 130, 200), (190, 70, 90)
_GOLD = 235, 190, 50


def _cut(samples: Path) -> Glyphs:
    """The white shapes of each close-up that has as many as its name has signs. All are as high as their line."""
    glyphs: Glyphs = defaultdict(list)
    for path, picture in pictures(samples, "RGB"):
        text, white = path.stem.replace("-", ":"), np.asarray(picture).min(2).astype(float)
        rows = np.flatnonzero((white > 200).any(1))
        spans = np.flatnonzero(np.diff((white > 200).any(0), prepend=False, append=False)).reshape(-1, 2)
        for sign, (left, right) in zip(text, spans) if len(spans) == len(text) else ():
            shape = white[max(0, rows[0] - 1) : rows[-1] + 2, max(0, left - 1) : right + 1]
            glyphs[sign].append(Image.fromarray(((shape - 70) * 1.5).clip(0, 255).astype(np.uint8)))
    if missing := [sign for sign in SIGNS if sign not in glyphs]:
        raise ValueError(f"{samples}: no close-up shows {', '.join(missing)} in white, apart from its neighbours")
    return glyphs


def _typeset(path: Path) -> Glyphs:
    font, glyphs = ImageFont.truetype(path, 40), {}
    _, top, _, bottom = font.getbbox("0")
    for sign in SIGNS:
        glyph = Image.new("L", (int(font.getlength(sign)), int(bottom - top) + 2))
        ImageDraw.Draw(glyph).text((0, 1 - top), sign, 255, font)
        glyphs[sign] = [glyph]
    return glyphs


class _Strips:
    def __init__(self, faces: Sequence[Glyphs], arenas: Path) -> None:
        self.chance, self.faces = Random(0), faces
        plain = [picture for _, picture in pictures(arenas, "RGB")]
        self.grounds = plain + [recoloured(picture, self.chance) for picture in plain]

    def about(self, ink: Ink, spread: int = 25) -> Ink:
        red, green, blue = (min(255, max(0, level + self.chance.randint(-spread, spread))) for level in ink)
        return red, green, blue

    def line(self, text: str, height: float) -> Image.Image:
        """The mask of a text, with a margin for its outline."""
        chance = self.chance
        face = self.faces[0] if chance.random() < 0.88 else chance.choice(self.faces)
        glyphs, gap = [chance.choice(face[sign]) for sign in text], chance.randint(-1, 2)
        mask, x = Image.new("L", (sum(it.width + gap for it in glyphs) + 12, glyphs[0].height + 12)), 6
        for glyph in glyphs:
            mask.paste(255, (x, 6), glyph)
            x += glyph.width + gap
        scale = height / (glyphs[0].height - 2)
        return mask.resize((int(mask.width * scale * chance.uniform(0.85, 1.1)), int(mask.height * scale)), 2)

    def write(self, strip: Image.Image, mask: Image.Image, x: int, y: int, ink: Ink, edge: Ink) -> None:
        outline = mask.filter(ImageFilter.BoxBlur(self.chance.uniform(1, 2.6))).point(lambda it: min(255, it * 5))
        strip.paste(edge, (x, y + self.chance.randint(0, 3)), outline)
        strip.paste(edge, (x, y), outline)
        strip.paste(ink, (x, y), mask)

    def ground(self) -> Image.Image:
        chance, arena = self.chance, self.chance.choice(self.grounds)
        width = chance.randint(80, 300)
        x, y = chance.randrange(max(1, arena.width - width)), chance.choice([0, 0.5, 1, chance.random()])
        top = int(y * (arena.height - width * 0.3))
        strip = arena.crop((x, top, x + width, top + int(width * 0.3))).resize((2 * STRIP[0], 2 * STRIP[1]), 2)
        pen = ImageDraw.Draw(strip)
        for _ in range(chance.choice([0, 3, 10, 25])):
            x, y = chance.randrange(-10, 160), chance.randrange(-10, 48)
            ink = chance.choice([colour(chance), self.about((225, 225, 225)), self.about((40, 40, 50))])
            shape = chance.choice([pen.ellipse, pen.rectangle])
            shape((x, y, x + chance.randint(3, 35), y + chance.randint(3, 25)), ink)
        return strip

    def draw(self) -> tuple[Image.Image, str]:
        chance, strip = self.chance, self.ground()
        kind = chance.choices(["hitpoints", "timer", "elixir"], [6, 2, 2.5])[0]
        text = {
            "hitpoints": str(chance.randrange(10 ** chance.choice([1, 2, 3, 3, 4, 4, 4, 4, 4, 4]))),
            "timer": f"{chance.choice('0011223456789')}:{chance.randrange(100):02}",
            "elixir": str(chance.randint(0, 10)),
        }[kind]
        mask = self.line(text, chance.uniform(21, 32))
        room = max(0, (160 - mask.width) // 2)
        x, y = room + int(chance.uniform(-0.8, 0.8) * room), 24 - mask.height // 2 + chance.randint(-7, 7)
        pen, middle, right = ImageDraw.Draw(strip, "RGBA"), y + mask.height // 2, x + mask.width
        ink, edge = self.about((250, 250, 250), 15), self.about((15, 15, 15), 15)
        if kind == "timer":
            box = self.about(chance.choice([(20, 20, 20), (20, 20, 20), (200, 70, 70)]))
            pen.rectangle((x - chance.randint(3, 30), -9, right + chance.randint(3, 30), middle + 24), (*box, 220))
            ink = self.about((250, 10, 10)) if chance.random() < 0.3 else ink
        elif kind == "elixir":
            fill = self.about(chance.choice([(220, 40, 220), (220, 40, 220), (110, 110, 110)]))
            if chance.random() < 0.7:
                strip.paste(self.about(chance.choice([(10, 90, 180), (50, 80, 150), (130, 50, 40)])), (0, 0, 160, 48))
                top = middle + chance.randint(-14, 2)
                pen.rectangle((x - 9, top, 160, top + 26), self.about((15, 45, 110)))
                pen.rectangle((x - 9, top, x + chance.randint(0, 200), top + 26), self.about((235, 90, 235)))
            centre = (x + right) // 2 if chance.random() < 0.6 else x - 22
            pen.ellipse((centre - 20, middle - 22, centre + 20, middle + 22), fill, self.about((70, 10, 80)), 2)
        else:
            bar, top = self.about(chance.choice(_BARS)), middle + chance.choice([8, -20, -12]) + chance.randint(-3, 3)
            start, thick = x + 4 - chance.choice([0, 0, 0, 40]), chance.randint(15, 24)
            rim = self.about(_GOLD if start < x else (50, 40, 70))
            pen.rectangle((start, top, start + 140, top + thick), self.about((65, 60, 85)), rim, chance.randint(1, 4))
            pen.rectangle((start, top + 2, start + chance.randint(0, 138), top + thick - 2), bar)
            if start < x and chance.random() < 0.5:
                pen.regular_polygon((x - 9, middle, 12), 5, 180, bar, edge, 2)
            level = self.line(str(chance.randint(1, 16)), chance.uniform(20, 28))
            pen.rectangle((start - 44, top - 14, start - 2, top + 26), self.about(_GOLD), (110, 80, 20), 2)
            self.write(strip, level, start - 23 - level.width // 2, top - 10, self.about((255, 235, 110), 20), edge)
            ink = self.about(chance.choice([(255, 225, 240), (215, 238, 255), (235, 200, 205), (190, 215, 235)]), 15)
            edge = self.about(chance.choice([(130, 40, 80), (40, 80, 130), (25, 20, 30), (150, 80, 90)]))
        # A number that is absent, or mostly out of the strip, reads as nothing.
        if chance.random() < 0.1:
            text, y = "", y + chance.choice([-99, 99, chance.randint(25, 35), -chance.randint(25, 35)])
        self.write(strip, mask, x, y, ink, edge)
        if chance.random() < 0.25:
            pen.circle((chance.randrange(160), chance.randrange(48)), chance.randint(4, 70), (*colour(chance), 80))
        coarse = chance.uniform(0.55, 1.3)
        strip = strip.resize((int(STRIP[0] * coarse), int(STRIP[1] * coarse)), 2).resize(STRIP, 2)
        # Video keeps colour at half the resolution of brightness.
        light, *colours = strip.convert("YCbCr").split()
        blur = ImageFilter.BoxBlur(chance.uniform(0, 1.5))
        return Image.merge("YCbCr", [light, *(it.filter(blur) for it in colours)]).convert("RGB"), text


def train_digits(
    samples: Path, arenas: Path, fonts: Sequence[Path], out: Path, cpu_minutes: float, progress: Callable[[str], None]
) -> None:
    maker, count = _Strips([_cut(samples), *map(_typeset, fonts)], arenas), BATCH + int(STRIPS_A_MINUTE * cpu_minutes)
    drawn, texts = [], []
    for index in range(min(count, 200_000)):
        strip, text = maker.draw()
        drawn.append(np.asarray(strip))
        texts.append([1 + SIGNS.index(sign) for sign in text])
        progress(f"{index + 1} strips drawn")
    strips, network = torch.from_numpy(np.stack(drawn)), Network(LAYERS, 1 + len(SIGNS))

    def losses() -> dict[str, Tensor]:
        chosen = torch.randint(len(texts), (BATCH,))
        inputs = varied(strips[chosen])
        inputs += torch.randn(BATCH, 1, STRIP[1], STRIP[0]) * 0.08 * torch.rand(BATCH, 1, 1, 1)
        columns = network.head(network(inputs))[:, 0].float().log_softmax(2).transpose(0, 1)
        wanted = [texts[index] for index in chosen.tolist()]
        signs = torch.tensor([sign for text in wanted for sign in text], dtype=torch.long)
        lengths = (len(columns),) * BATCH, tuple(map(len, wanted))
        return {"signs": functional.ctc_loss(columns, signs, *lengths)}  # type: ignore[arg-type]

    train(network, losses, {"names": list(SIGNS)}, out, cpu_minutes, progress)
