"""All that a detector must learn to pass over: arenas in other colours, ornaments, sparks and writing."""

import string
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

from ._sprites import ARENA, CANVAS, CENTRE, RIVER, pictures

SCALE = CANVAS[0] / ARENA[0]
_RECOLOURINGS = 8


def colour(chance: Random) -> tuple[int, int, int]:
    return chance.randrange(256), chance.randrange(256), chance.randrange(256)


def recoloured(picture: Image.Image, chance: Random) -> Image.Image:
    """With another hue, saturation and brightness."""
    hue, saturation, value = picture.convert("RGB").convert("HSV").split()
    turn, vivid, gamma = chance.randrange(256), chance.uniform(0.2, 1.3), 2 ** chance.uniform(-1.8, 0.9)
    bands = (
        hue.point([(level + turn) % 256 for level in range(256)]),
        saturation.point([min(255, int(level * vivid)) for level in range(256)]),
        value.point([int(255 * (level / 255) ** gamma) for level in range(256)]),
    )
    result = Image.merge("HSV", bands).convert("RGB")
    if picture.mode == "RGBA":
        result.putalpha(picture.getchannel("A"))
    return result


def faded(sprite: Image.Image, opacity: float) -> Image.Image:
    result = sprite.copy()
    result.putalpha(sprite.getchannel("A").point([int(level * opacity) for level in range(256)]))
    return result


class Scenery:
    def __init__(self, source: Path, chance: Random) -> None:
        self._chance = chance
        self._plain = [self._on_canvas(picture) for _, picture in pictures(source, "RGB")]
        self._other = [recoloured(arena, chance) for arena in self._plain for _ in range(_RECOLOURINGS)]
        self._blots = [self._blot() for _ in range(40)]
        self._words = [self._word() for _ in range(150)]

    @staticmethod
    def _on_canvas(arena: Image.Image) -> Image.Image:
        arena = arena.resize((CANVAS[0], round(ARENA[1] * SCALE)), Image.Resampling.LANCZOS)
        canvas, top = Image.new("RGB", CANVAS), round(CENTRE[1] - RIVER * SCALE)
        canvas.paste(arena.transpose(Image.Transpose.FLIP_TOP_BOTTOM), (0, top - arena.height))
        canvas.paste(arena, (0, top))
        return canvas

    def _blot(self) -> Image.Image:
        chance, mask = self._chance, Image.new("L", (48, 48))
        for _ in range(chance.randint(1, 9)):
            ImageDraw.Draw(mask).circle((chance.uniform(14, 34), chance.uniform(14, 34)), chance.uniform(2, 11), 255)
        return mask.filter(ImageFilter.GaussianBlur(chance.choice([0.5, 0.5, 1, 3])))

    def _word(self) -> Image.Image:
        chance = self._chance
        size = chance.choice([9, 10, 11, 12, 14, 20, 30])
        text = "".join(chance.choices(string.ascii_letters + string.digits, k=chance.randint(2, 12)))
        word, font = Image.new("RGBA", (size * 9, size * 2)), ImageFont.load_default(size)
        ink = "white" if chance.random() < 0.7 else colour(chance)
        ImageDraw.Draw(word).text((3, 3), text, "black", font, stroke_width=1 + size / 16)
        ImageDraw.Draw(word).text((3, 3), text, ink, font, stroke_width=size / 30)
        return word.crop(word.getbbox())

    def _anywhere(self) -> tuple[int, int]:
        return self._chance.randrange(-20, CANVAS[0]), self._chance.randrange(-20, CANVAS[1])

    def ground(self) -> Image.Image:
        """An arena, strewn with pieces of the edges of others, since real ones have more ornaments than these."""
        chance = self._chance
        canvas = chance.choice(self._plain if chance.random() < 0.4 else self._other).copy()
        if chance.random() < 0.3:
            canvas = ImageEnhance.Contrast(canvas).enhance(chance.uniform(0.7, 1.7))
        for _ in range(chance.randint(0, 22)):
            left = chance.randrange(CANVAS[0] - 48) if chance.random() < 0.7 else chance.choice([0, CANVAS[0] - 48])
            top = chance.choice([chance.randrange(30), CANVAS[1] - 48, int(CENTRE[1]) - 24])
            piece = chance.choice(chance.choice([self._plain, self._other])).crop((left, top, left + 48, top + 48))
            x, y = self._anywhere()
            x = x if chance.random() < 0.5 else chance.choice([-24, CANVAS[0] - 24]) + chance.randint(-12, 12)
            canvas.paste(piece, (x, y), chance.choice(self._blots))
        return canvas

    def glow(self, canvas: Image.Image, x: float, y: float) -> None:
        """A splash of elixir, a blast or a puff of smoke."""
        chance = self._chance
        size, opacity = chance.randint(14, 70), chance.uniform(0.3, 0.95)
        ink = chance.choice([(235, 40, 245), (255, 200, 60), (255, 255, 255), (150, 220, 255), colour(chance)])
        mask = chance.choice(self._blots).resize((size, size)).point([int(it * opacity) for it in range(256)])
        canvas.paste(ink, (int(x - size / 2), int(y - size / 2)), mask)

    def litter(self, canvas: Image.Image) -> None:
        """Confetti, shots, beams, rings, watermarks and the tint of closed ground."""
        chance, pen = self._chance, ImageDraw.Draw(canvas, "RGBA")
        for _ in range(chance.choice([0, 5, 20, 50])):
            x, y = self._anywhere()
            pen.line((x, y, x + chance.uniform(-6, 6), y + chance.uniform(-6, 6)), colour(chance), chance.randint(1, 4))
        for _ in range(chance.choice([0, 0, 1, 3])):
            (x, y), width, height = self._anywhere(), chance.randint(15, 70), chance.randint(8, 60)
            pen.rectangle((x, y, x + width, y + height), outline="white")
            x, y = self._anywhere()
            pen.line((x, y, x + chance.randint(-70, 70), y + chance.randint(-70, 70)), (*colour(chance), 170), 3)
        for _ in range(chance.choice([0, 1, 2, 6])):
            word = faded(chance.choice(self._words), chance.choice([1, 1, 0.6]))
            canvas.paste(word, self._anywhere(), word)
        if chance.random() < 0.1:
            pen.rectangle((0, 58, CANVAS[0], CENTRE[1] + 14), (220, 0, 20, chance.randint(40, 110)))
