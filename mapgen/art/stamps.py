"""Figures as small rasters: drawn once, large and in numbered tints, then coloured by season."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from mapgen.art.figures import Figure
from mapgen.art.palette import BRIGHTEST, Palette, Tint
from mapgen.art.scene import Sprite, figure_of


# Fewer shades on the edges make far smaller files. Alpha keeps its ends, 0 and 255.
_STEPPED = [min(round(level / 8) * 8, BRIGHTEST) for level in range(256)] * 3
_STEPPED += [round(level / 63.75) * 255 // 4 for level in range(256)]


class Stamp(NamedTuple):
    numbered: Image.Image
    tints: list[Tint]
    fineness: int
    left: int
    top: int

    def coloured(self, palette: Palette) -> Image.Image:
        # Averaged with alpha multiplied in, or the clear ground would darken the edges.
        table = [0, 0, 0, 0]
        for tint in self.tints:
            alpha = math.ceil(255 * tint.opacity)
            table += [*(channel * alpha // 255 for channel in palette.rgb(tint)), alpha]
        large = self.numbered.copy()
        large.putpalette(table, "RGBA")
        premultiplied = Image.frombuffer("RGBa", large.size, large.convert("RGBA").tobytes())
        return premultiplied.reduce(self.fineness).convert("RGBA").point(_STEPPED)


def stamp_of(figure: Figure, scale: float, fineness: int) -> Stamp:
    xs, ys = zip(*(point for mark in figure for point in mark.points), strict=True)
    margin = max(mark.width for mark in figure) * scale / 2 + 0.5
    left, top = (math.floor(min(axis) * scale - margin) for axis in (xs, ys))
    right, bottom = (math.ceil(max(axis) * scale + margin) for axis in (xs, ys))
    image = Image.new("P", ((right - left) * fineness, (bottom - top) * fineness))
    draw, zoom = ImageDraw.Draw(image), scale * fineness
    x0, y0 = left * fineness, top * fineness
    numbers: dict[Tint, int] = {}
    for points, tint, width in figure:
        number = numbers.setdefault(tint, len(numbers) + 1)
        pixels = [(x * zoom - x0, y * zoom - y0) for x, y in points]
        if width:
            draw.line(pixels, number, max(round(width * zoom), 1))
        else:
            draw.polygon(pixels, number)
    return Stamp(image, list(numbers), fineness, left, top)


@lru_cache(maxsize=1024)
def sprite_stamp(sprite: Sprite, scale: float) -> Stamp:
    return stamp_of(figure_of(sprite), scale, 4)
