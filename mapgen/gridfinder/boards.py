"""A game board in a screenshot, by threshold and projection.

Thresholded straight edges are projected onto each axis to propose spacings. The board is
then the best block of cells that have an edge on all four sides, which menus and text lack.
"""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from mapgen.gridfinder.arrays import Floats, Mask, sample
from mapgen.gridfinder.combs import Comb, fitted, likely_periods, repetition, trial_periods
from mapgen.gridfinder.grid import Grid
from mapgen.gridfinder.images import ImageSource
from mapgen.gridfinder.reductions import Greys, Thumbnail

_SMALLEST_CELL = 7.0
_FEWEST_CELLS_A_SIDE = 3
_LONGEST_SIDE = 2600
# Steps in level; the threshold under which the best board appears is the one kept.
_THRESHOLDS = (40, 16, 6)
# Bevels and gaps put a cell's edges up to this share of a cell from the line between cells.
_BAND = 0.17
_LEAST_FILL = 0.6
# An outer cell that the picture's edge cuts by up to this share still belongs to the board.
_MOST_CUT_OFF = 0.25
# Looking for a board unasked must cost little, and seldom take a map's room for one.
_GLANCE_SIDE = 2000
_GLANCE_FILL = 0.99
_GLANCE_THRESHOLDS = _THRESHOLDS[:2]
_FLAT_STEP, _FLAT_SHARE_OF_SCREENS = 2, 0.6


@dataclass(frozen=True)
class _Edges:
    """Upright edges; level ones are found in the transpose."""

    rising: Mask
    falling: Mask
    straight: Mask


@dataclass(frozen=True)
class _Board:
    combs: tuple[Comb, Comb]
    corner: tuple[float, float]
    counts: tuple[int, int]
    fill: float

    @property
    def merit(self) -> float:
        """The length of the cells' outlines, so that the cell beats its multiples."""
        side = math.sqrt(self.combs[0].period * self.combs[1].period)
        return self.counts[0] * self.counts[1] * side * self.fill**2

    def span(self, axis: int) -> slice:
        end = self.corner[axis] + self.counts[axis] * self.combs[axis].period
        return slice(max(0, round(self.corner[axis])), round(end))


def find_board(source: ImageSource) -> Grid:
    small = Thumbnail.of(source, _LONGEST_SIDE)
    best = _best_board(np.asarray(small.image), _THRESHOLDS)
    if best is None:
        return Grid(kind="none", confidence=0.8, image_size=small.size)
    # Outer cells that the picture cuts begin outside it. Under a pixel is the fit's own error.
    left, top = (0.0 if -1 < at < 0 else at * small.shrink for at in best.corner)
    return Grid(
        kind="board",
        cell=(best.combs[0].period * small.shrink, best.combs[1].period * small.shrink),
        offset=(left, top),
        cols=best.counts[0],
        rows=best.counts[1],
        confidence=best.fill**2 * (1 - 2 / (best.counts[0] * best.counts[1])),
        image_size=small.size,
    )


def looks_like_board(greys: Greys, grid: Grid) -> bool:
    """Whether the picture has a screenshot's flat areas, and a block of cells without a gap.

    Where a `grid` was found, the block must be a part of it: the whole grid is no board.
    """
    small = Thumbnail.of(greys.whole, _GLANCE_SIDE)
    pixels = np.asarray(small.image)
    steps = np.abs(np.diff(pixels[::4].astype(np.int16)))
    if (steps <= _FLAT_STEP).mean() < _FLAT_SHARE_OF_SCREENS:
        return False
    best = _best_board(pixels, _GLANCE_THRESHOLDS)
    if best is None or best.fill < _GLANCE_FILL:
        return False
    if grid.cell is None:
        return True
    cell = best.combs[0].period * small.shrink * greys.shrink
    is_part = math.prod(best.counts) < (grid.cols or 0) * (grid.rows or 0)
    return is_part and math.isclose(cell, grid.cell[0], rel_tol=0.05)


def _best_board(pixels: Floats, thresholds: tuple[int, ...]) -> _Board | None:
    pixels = np.atleast_3d(pixels)
    steps = (_steps(pixels), _steps(pixels.swapaxes(0, 1)))
    boards = []
    for threshold in thresholds:
        edges = (_edges(steps[0], threshold), _edges(steps[1], threshold))
        rough = [board for combs in _proposals(edges) if (board := _block(edges, combs))]
        for board in sorted(rough, key=lambda board: -board.merit)[:2]:
            boards.append(_block(edges, _refitted(edges, board)) or board)
    if not boards:
        return None
    top = max(boards, key=lambda board: board.merit)
    # Merit cannot rank near copies of one board; the highest threshold has the least noise.
    return next(b for b in boards if b.counts == top.counts and b.merit >= 0.97 * top.merit)


def _steps(pixels: Floats) -> Floats:
    """The change from left to right, in whichever colour channel changes most there."""
    steps = np.zeros(pixels.shape[:2], dtype=np.int16)
    for channel in np.moveaxis(pixels, 2, 0):
        change = channel[:, 2:].astype(np.int16) - channel[:, :-2]
        np.copyto(steps[:, 1:-1], change, where=np.abs(change) > np.abs(steps[:, 1:-1]))
    return steps.astype(np.float32)


def _edges(steps: Floats, threshold: int) -> _Edges:
    rising, falling = steps > threshold, steps < -threshold
    straight = np.zeros_like(rising)
    for mask in (rising, falling):
        straight[2:-2] |= mask[:-4] & mask[1:-3] & mask[2:-2] & mask[3:-1] & mask[4:]
    return _Edges(rising, falling, straight)


def _proposals(edges: tuple[_Edges, _Edges]) -> list[tuple[Comb, Comb]]:
    profiles = [axis.straight.mean(axis=0) for axis in edges]
    lengths = [len(profile) for profile in profiles]
    periods = trial_periods(_SMALLEST_CELL, min(lengths) / 2.8, max(lengths))
    strengths = [repetition(_peak_heights(profile), periods) for profile in profiles]
    pairs = {(p, p) for p in likely_periods(strengths[0] + strengths[1], periods, 8)}
    own = [likely_periods(strength, periods, 3) for strength in strengths]
    pairs |= {(p, p) for p in own[0] + own[1]} | set(product(own[0][:2], own[1][:2]))
    return [
        (_between_cells(profiles[0], x), _between_cells(profiles[1], y)) for x, y in sorted(pairs)
    ]


def _peak_heights(profile: Floats) -> Floats:
    """The profile's peaks over their surroundings, with those of window frames capped."""
    padded = np.pad(profile, 4, mode="edge")
    peaks = profile - np.minimum(padded[:-8], padded[8:])
    scaled: Floats = 4 * np.clip(peaks / max(float(np.quantile(peaks, 0.97)), 0.01), 0, 1)
    return scaled


def _between_cells(profile: Floats, period: float) -> Comb:
    """The comb through the middle of the strongest cluster of edges."""
    count = 2 * round(period)
    phases = np.arange(count) * period / count
    folded = sample(profile, phases[:, None] + np.arange(0, len(profile), period)).sum(axis=1)
    weights = (folded - folded.min()) ** 3 + 1e-12
    window = np.arange(-round(_BAND * count), round(_BAND * count) + 1)
    clusters = weights[(np.arange(count)[:, None] + window) % count]
    best = int(clusters.sum(axis=1).argmax())
    middle = best + float(np.average(window, weights=clusters[best]))
    return Comb(period, middle * period / count % period)


def _refitted(edges: tuple[_Edges, _Edges], board: _Board) -> tuple[Comb, Comb]:
    """The combs fitted to the lines inside the board, without the window around it."""
    combs = []
    for axis, comb in enumerate(board.combs):
        profile = edges[axis].straight[board.span(1 - axis)].mean(axis=0)
        span, inset = board.span(axis), round(comb.period / 2)
        profile[: span.start + inset] = profile[span.stop - inset :] = 0
        comb = _between_cells(profile, comb.period)
        combs.append(fitted(profile**2, comb, _BAND * comb.period))
    return combs[0], combs[1]


def _block(edges: tuple[_Edges, _Edges], combs: tuple[Comb, Comb]) -> _Board | None:
    lines = []
    for axis, comb in zip(edges, combs, strict=True):
        slack = _MOST_CUT_OFF * comb.period
        first = (comb.phase + slack) % comb.period - slack
        lines.append(np.arange(first, axis.rising.shape[1] + slack, comb.period))
    if min(map(len, lines)) <= _FEWEST_CELLS_A_SIDE:
        return None
    upright, level = _sides(edges[0], lines[0], lines[1]), _sides(edges[1], lines[1], lines[0]).T
    is_cell = upright[:, :-1] & upright[:, 1:] & level[:-1] & level[1:]
    if is_cell.sum() < _FEWEST_CELLS_A_SIDE**2 * _LEAST_FILL:
        return None
    rows, cols = _best_rectangle(np.where(is_cell, 1.0, -0.5))
    block = is_cell[rows, cols]
    if min(block.shape) < _FEWEST_CELLS_A_SIDE or block.mean() < _LEAST_FILL:
        return None
    corner = (float(lines[0][cols.start]), float(lines[1][rows.start]))
    return _Board(combs, corner, (block.shape[1], block.shape[0]), float(block.mean()))


def _sides(edges: _Edges, lines: Floats, crossing: Floats) -> Mask:
    """For each row of cells and each line, whether an edge runs along the line there."""
    height, width = edges.rising.shape
    along = np.linspace(0.2, 0.8, 7) * (crossing[1] - crossing[0])
    rows = (crossing[:-1, None] + along).astype(np.intp).clip(0, height - 1)
    is_edge = np.maximum(edges.rising[rows].sum(axis=1), edges.falling[rows].sum(axis=1)) >= 6
    # A screenshot cropped to the board has the picture's edge for its outer sides.
    is_edge[:, [0, -1]] = True
    reach = round(_BAND * (lines[1] - lines[0]))
    columns = (lines[:, None] + np.arange(-reach, reach + 1)).astype(np.intp).clip(0, width - 1)
    return np.asarray(is_edge[:, columns].any(axis=2))


def _best_rectangle(gains: Floats) -> tuple[slice, slice]:
    """The rows and columns of the rectangle with the highest sum."""
    sums = np.pad(gains.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best, found = -math.inf, (slice(0), slice(0))
    for top in range(len(gains)):
        bands = sums[top + 1 :] - sums[top]
        totals = bands - np.minimum.accumulate(bands, axis=1)
        depth, right = divmod(int(totals.argmax()), totals.shape[1])
        if totals[depth, right] > best:
            best = totals[depth, right]
            left = int(bands[depth, : right + 1].argmin())
            found = (slice(top, top + depth + 1), slice(left, right))
    return found
