"""Smooth lines as lists of pixels, since lines cover little of a map and Pillow's are jagged."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.description import Stroke
from mapgen.art.scene.palette import Rgb
from mapgen.model.torus import Torus

_SHADES = 8  # steps from bare to covered: enough for a smooth edge, and few enough to compress
_SHADE_BITS = 4  # the other 28 of a key number the pixels of the largest picture
_BATCH = 60_000  # pixels worked at once, to stay in the processor's cache

Pieces = NDArray[np.float64]
"""By end of a piece, then x, y or radius, then piece."""
Pair = NDArray[np.intp]
"""An x and a y for each piece."""


class Coverage(NamedTuple):
    pixels: NDArray[np.intp]
    """Row times width plus column."""
    shades: NDArray[np.uint8]

    def where(self, keep: NDArray[np.bool_]) -> "Coverage":
        return Coverage(self.pixels[keep], self.shades[keep])


def _segments(lines: list[Stroke], longest: float, dash: tuple[float, float] | None) -> Pieces:
    """Short pieces of all the lines."""
    radii = np.concatenate([np.full(len(line.points), line.width) for line in lines]) / 2
    knots = np.vstack([np.concatenate([line.points for line in lines]).T, radii])
    steps = np.diff(knots)
    lengths = np.hypot(steps[0], steps[1])
    firsts = np.cumsum([0] + [len(line.points) for line in lines])
    lengths[firsts[1:-1] - 1] = 0
    counts = np.ceil(lengths / longest).astype(np.intp)
    knot = np.repeat(np.arange(len(counts)), counts)
    part = np.arange(len(knot)) - (np.cumsum(counts) - counts)[knot]
    step = steps.take(knot, axis=1) / counts[knot]
    starts = knots.take(knot, axis=1) + step * part
    pieces = np.stack([starts, starts + step])
    if dash:
        before = np.cumsum(lengths) - lengths
        first = firsts[np.searchsorted(firsts, knot, side="right") - 1]
        along = before[knot] - before[first] + lengths[knot] * (part + 0.5) / counts[knot]
        pieces = pieces[..., np.round(along, 3) % sum(dash) < dash[0]]
    return pieces


def cover(lines: list[Stroke], torus: Torus, dash: tuple[float, float] | None = None) -> Coverage:
    """The pixels under some lines, wrapped round the seams."""
    widest = float(np.hstack([line.width for line in lines]).max())
    pieces = _segments(lines, max(1.0, widest / 3) if dash else max(5.0, widest / 2), dash)
    keys = [np.zeros(0, np.uint32)]
    keys += [_keys(*batch, torus) for batch in _batches(pieces, max(2, math.ceil(widest / 4)))]
    rising = np.concatenate(keys)
    rising.sort()
    pixels = rising >> _SHADE_BITS
    is_darkest = np.ones(len(pixels), dtype=bool)
    np.not_equal(pixels[:-1], pixels[1:], out=is_darkest[:-1])
    darkest = np.flatnonzero(is_darkest)
    shades = (rising[darkest] & 2**_SHADE_BITS - 1).astype(np.uint8)
    return Coverage(pixels[darkest].astype(np.intp), shades)


def _batches(pieces: Pieces, step: int) -> Iterator[tuple[Pieces, Pair, tuple[int, int]]]:
    """Pieces that fit in boxes of one size, each box's first pixel, and that size.

    Sizes are rounded up to a multiple of `step`, so that there are few.
    """
    starts, ends = pieces
    reach = np.maximum(starts[2], ends[2])
    corners = np.floor(np.minimum(starts[:2], ends[:2]) - reach).astype(np.intp)
    sides = np.ceil(np.maximum(starts[:2], ends[:2]) + reach).astype(np.intp) - corners
    across, down = (np.maximum(sides, 1) + step - 1) // step * step
    kinds = across << 32 | down
    for kind in np.unique(kinds).tolist():
        alike, (columns, rows) = np.flatnonzero(kinds == kind), divmod(kind, 1 << 32)
        count = max(_BATCH // (columns * rows), 1)
        for first in range(0, len(alike), count):
            some = alike[first : first + count]
            yield pieces.take(some, axis=2), corners.take(some, axis=1), (columns, rows)


def _keys(pieces: Pieces, corners: Pair, size: tuple[int, int], torus: Torus) -> NDArray[np.uint32]:
    """The pixel and shade, in one number, of each pixel that a piece touches.

    Arrays run by row, column and piece.
    """
    starts, ends = pieces
    run, rise, growth = (ends - starts).astype(np.float32)
    columns, rows = (corners[axis] + np.arange(size[axis])[:, None] for axis in (0, 1))
    x = (columns + (0.5 - starts[0])).astype(np.float32)
    y = (rows + (0.5 - starts[1])).astype(np.float32)[:, None]
    squared = np.maximum(run * run + rise * rise, np.float32(1e-12))
    share = (y * (rise / squared) + x * (run / squared)).clip(0, 1)
    across, down = x - share * run, y - share * rise
    reach = starts[2].astype(np.float32) + 0.5
    if growth.any():
        reach = reach + share * growth
    inside = reach - np.sqrt(across * across + down * down)
    shades = (inside.clip(0, 1) * _SHADES + 0.5).astype(np.uint8)
    if not torus.wrap_x:
        shades *= (columns >= 0) & (columns < torus.width)
    if not torus.wrap_y:
        shades *= ((rows >= 0) & (rows < torus.height))[:, None]
    first_in_row = (rows % torus.height * torus.width << _SHADE_BITS).astype(np.uint32)[:, None]
    keys = first_in_row + (columns % torus.width << _SHADE_BITS).astype(np.uint32) + shades
    return np.asarray(keys.take(np.flatnonzero(shades > 0)))


def tint_pixels(
    canvas: NDArray[np.uint32], coverage: Coverage, colour: Rgb, opacity: float
) -> None:
    """Lay a colour on a flat array of RGBX pixels, two channels to a multiplication."""
    weights = np.rint(np.arange(_SHADES + 1) * (256 * opacity / _SHADES)).astype(np.uint32)
    weight, old = weights.take(coverage.shades), canvas.take(coverage.pixels)
    new, even = np.frombuffer(bytes([*colour, 255]), dtype=np.uint32)[0], np.uint32(0x00FF00FF)
    rest = 256 - weight
    low = ((old & even) * rest + (new & even) * weight) >> 8
    high = (old >> 8 & even) * rest + (new >> 8 & even) * weight
    canvas[coverage.pixels] = (low & even) | (high & ~even)
