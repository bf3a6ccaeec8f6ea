"""Drawings as small rasters: drawn once, large and in numbered tints, then coloured by season."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mapgen.art.scene.description import Sprite, drawing_of
from mapgen.art.scene.palette import BRIGHTEST, Palette, Tint
from mapgen.art.scene.pen import Drawing, Path

# Fewer shades on the edges make far smaller files. Alpha keeps its ends, 0 and 255.
_LEVELS = np.arange(256)
_COLOUR_STEPS = np.minimum((_LEVELS + 4) // 8 * 8, BRIGHTEST).astype(np.uint8)
_ALPHA_STEPS = ((_LEVELS + 32) // 64 * 255 // 4).astype(np.uint8)
_THICK = 2  # in pixels: a wider line would show the gaps at its bends


class Stamp(NamedTuple):
    numbered: NDArray[np.uint8]
    """For each fine pixel, 0 or its tint's place from 1."""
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
        fine = np.frombuffer(bytes(table), np.uint32).take(self.numbered)
        large = Image.frombuffer("RGBX", (fine.shape[1], fine.shape[0]), fine, "raw", "RGBX", 0, 1)
        small = large.reduce(self.fineness)
        smooth = np.asarray(Image.frombytes("RGBa", small.size, small.tobytes()).convert("RGBA"))
        stepped = _COLOUR_STEPS.take(smooth)
        stepped[..., 3] = _ALPHA_STEPS.take(smooth[..., 3])
        return Image.frombytes("RGBA", small.size, stepped.data)


def _line(
    draw: ImageDraw.ImageDraw, points: Path, number: int, width: float, rounded: bool
) -> None:
    draw.line(points, number, max(round(width), 1))
    for point in points if rounded else ():
        draw.circle(point, (width - 1) / 2, number)


def stamp_of(drawing: Drawing, scale: float, fineness: int) -> Stamp:
    xs, ys = zip(*(point for mark in drawing for point in mark.points), strict=True)
    margin = max(mark.width for mark in drawing) * scale / 2 + 0.5
    left, top = (math.floor(min(axis) * scale - margin) for axis in (xs, ys))
    right, bottom = (math.ceil(max(axis) * scale + margin) for axis in (xs, ys))
    image = Image.new("L", ((right - left) * fineness, (bottom - top) * fineness))
    draw, zoom = ImageDraw.Draw(image), scale * fineness
    x0, y0 = left * fineness, top * fineness
    numbers: dict[Tint, int] = {}
    for points, tint, width in drawing:
        number = numbers.setdefault(tint, len(numbers) + 1)
        pixels = [(x * zoom - x0, y * zoom - y0) for x, y in points]
        if width:
            _line(draw, pixels, number, width * zoom, rounded=width * scale > _THICK)
        else:
            draw.polygon(pixels, number)
    return Stamp(np.asarray(image), list(numbers), fineness, left, top)


@lru_cache(maxsize=1024)
def sprite_stamp(sprite: Sprite, scale: float) -> Stamp:
    return stamp_of(drawing_of(sprite), scale, 4)
