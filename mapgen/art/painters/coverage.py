"""Smooth lines as lists of pixels, since lines cover little of a map and Pillow's are jagged."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.description import Stroke
from mapgen.art.scene.palette import Rgb
from mapgen.model.torus import Torus

_SHADES = 8  # steps from bare to covered: enough for a smooth edge, and few enough to compress
_BATCH = 60_000  # pixels worked at once, to stay in the processor's cache


class Coverage(NamedTuple):
    pixels: NDArray[np.intp]
    """Row times width plus column."""
    shades: NDArray[np.uint8]

    def where(self, keep: NDArray[np.bool_]) -> "Coverage":
        return Coverage(self.pixels[keep], self.shades[keep])


def _segments(
    lines: list[Stroke], longest: float, dash: tuple[float, float] | None
) -> NDArray[np.float64]:
    """Short pieces of all the lines, as their starts and ends: each x, y and radius."""
    radii = np.concatenate([np.full(len(line.points), line.width) for line in lines]) / 2
    knots = np.column_stack([np.concatenate([line.points for line in lines]), radii])
    lengths = np.hypot(*np.diff(knots[:, :2], axis=0).T)
    firsts = np.cumsum([0] + [len(line.points) for line in lines])
    lengths[firsts[1:-1] - 1] = 0
    counts = np.ceil(lengths / longest).astype(np.intp)
    knot = np.repeat(np.arange(len(counts)), counts)
    part = np.arange(len(knot)) - (np.cumsum(counts) - counts)[knot]
    step = (knots[knot + 1] - knots[knot]) / counts[knot, None]
    starts = knots[knot] + step * part[:, None]
    pieces = np.stack([starts, starts + step])
    if dash:
        before = np.cumsum(lengths) - lengths
        first = firsts[np.searchsorted(firsts, knot, side="right") - 1]
        along = before[knot] - before[first] + lengths[knot] * (part + 0.5) / counts[knot]
        pieces = pieces[:, np.round(along, 3) % sum(dash) < dash[0]]
    return pieces


def cover(lines: list[Stroke], torus: Torus, dash: tuple[float, float] | None = None) -> Coverage:
    """The pixels under some lines, wrapped round the seams."""
    widest = float(np.hstack([line.width for line in lines]).max())
    longest = max(1.0, widest / 3) if dash else max(5.0, widest / 2)
    starts, ends = _segments(lines, longest, dash)
    extent = np.abs(ends - starts)[:, :2].max(initial=0)
    window = np.arange(math.ceil(extent + widest + 1), dtype=np.int32)
    size = max(_BATCH // len(window) ** 2, 1)
    batches = (
        _cover_batch(starts[first : first + size], ends[first : first + size], window, torus)
        for first in range(0, max(len(starts), 1), size)
    )
    if len(starts) <= size:  # a small shape is not worth a look at every pixel of the map
        covered = next(batches)
        covered = covered.where(covered.shades > 0)
        darkest_first = np.argsort(covered.shades)[::-1]
        pixels, first = np.unique(covered.pixels[darkest_first], return_index=True)
        return Coverage(pixels, covered.shades[darkest_first[first]])
    words = np.zeros(torus.width * torus.height // 8 + 1, dtype=np.uint64)
    shades = words.view(np.uint8)
    for batch in batches:
        np.maximum.at(shades, batch.pixels, batch.shades)
    # Most of the map is bare, and eight pixels at a time are quicker to rule out.
    pixels = (np.flatnonzero(words != 0)[:, None] * 8 + np.arange(8)).ravel()
    pixels = pixels[shades[pixels] > 0]
    return Coverage(pixels, shades[pixels])


def _cover_batch(
    starts: NDArray[np.float64], ends: NDArray[np.float64], window: NDArray[np.int32], torus: Torus
) -> Coverage:
    """Measure each pixel near a piece against it. Arrays run by row, column and piece."""
    corner = np.floor(np.minimum(starts, ends)[:, :2] - np.maximum(starts, ends)[:, 2:]).T
    run, rise, growth = (ends - starts).T.astype(np.float32)
    x, y = (corner + 0.5 - starts[:, :2].T)[:, None].astype(np.float32) + window[:, None].astype(
        np.float32
    )
    squared = np.maximum(run * run + rise * rise, np.float32(1e-12))
    share = np.clip((y * (rise / squared))[:, None] + x * (run / squared), 0, 1)
    across, down = x - share * run, y[:, None] - share * rise
    reach = starts[:, 2].astype(np.float32) + 0.5
    if growth.any():
        reach = reach + share * growth
    inside = reach - np.sqrt(across * across + down * down)
    shade = (np.clip(inside, 0, 1) * _SHADES + 0.5).astype(np.uint8)
    columns, rows = corner.astype(np.intp)[:, None] + window[:, None]
    if not torus.wrap_x:
        shade = np.where((columns >= 0) & (columns < torus.width), shade, 0)
    if not torus.wrap_y:
        shade = np.where(((rows >= 0) & (rows < torus.height))[:, None], shade, 0)
    pixels = (rows % torus.height * torus.width)[:, None] + columns % torus.width
    return Coverage(pixels.ravel(), shade.ravel())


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
