"""Evidence for thin upright lines in a picture. Level lines are found in its transpose."""

from dataclasses import dataclass, replace

import numpy as np

from mapgen.gridfinder.arrays import Floats, spread
from mapgen.gridfinder.reductions import Greys

_NEIGHBOURHOOD = 32
# In grey levels: about what rounding and compression leave in a flat area.
_FAINTEST = 1.0
_LEAST_NOISE = 0.004


@dataclass(frozen=True)
class Ridges:
    """How much each pixel column looks like a line of one width and shade."""

    strips: Floats
    """From -1 to 1, for each level strip of the picture and each pixel column."""
    depths: Floats
    """The same in grey levels, neither bounded nor weighed against the surroundings."""
    brightness: Floats
    """The mean grey level of each pixel column."""
    strip_height: int
    reach: int
    """Lines up to about this wide respond."""
    sign: int
    """1 for dark lines, -1 for light ones; `strips` is always positive on dark lines."""
    cover: Floats
    """The mean of the strips: near 1 where a clear line runs from top to bottom."""
    votes: Floats
    """`cover` against its noise, compressed so that a few walls do not outweigh a grid."""


class Evidence:
    """The evidence for lines in one picture: both axes, for each width and shade of line."""

    def __init__(self, greys: Greys) -> None:
        self.greys, self.size = greys, greys.size
        # The widths of line to look for, each twice the last.
        reaches = (2, 4, 8, 16) if min(greys.size) > 4000 else (2, 4, 8)
        across, down = (_find_ridges(greys, axis, reaches) for axis in (0, 1))
        self.channels = list(zip(across, down, strict=True))


def _find_ridges(greys: Greys, axis: int, reaches: tuple[int, ...]) -> list[Ridges]:
    """The evidence for lines that cross the axis (0 is x), for each width and shade."""
    strip_height = greys.strip_heights[axis]
    levels = np.asarray(greys.strips[axis], dtype=np.float32)
    brightness = levels.mean(axis=0)
    found = []
    for reach in reaches:
        depths = _depths(levels, reach)
        strips = _against_surroundings(depths)
        cover = strips.mean(axis=0, dtype=np.float64)
        cover -= np.median(cover)
        votes = 2 * np.arcsinh(cover / max(spread(cover), _LEAST_NOISE) / 2)
        dark = Ridges(strips, depths, brightness, strip_height, reach, 1, cover, votes)
        found += [dark, replace(dark, sign=-1, cover=-cover, votes=-votes)]
        levels = _blurred(levels, reach // 2)
    return found


def _blurred(levels: Floats, step: int) -> Floats:
    blurred = levels.copy()
    blurred[:, step:-step] = (
        0.25 * (levels[:, : -2 * step] + levels[:, 2 * step :]) + 0.5 * levels[:, step:-step]
    )
    return blurred


def _depths(levels: Floats, reach: int) -> Floats:
    """How far a pixel is darker than both its flanks: zero on a slope or a step."""
    left, middle, right = levels[:, : -2 * reach], levels[:, reach:-reach], levels[:, 2 * reach :]
    depth = np.zeros_like(levels)
    depth[:, reach:-reach] = (
        np.minimum(np.maximum(middle, np.minimum(left, right)), np.maximum(left, right)) - middle
    )
    return depth


def _against_surroundings(depth: Floats) -> Floats:
    """A faint line on a plain area counts as much as a bold one on a busy area."""
    size = np.abs(depth)
    starts = np.arange(0, size.shape[1], _NEIGHBOURHOOD)
    busyness = np.add.reduceat(size, starts, axis=1) / _NEIGHBOURHOOD
    size += np.repeat(2 * busyness + _FAINTEST, _NEIGHBOURHOOD, axis=1)[:, : size.shape[1]]
    return depth / size
