"""The grids that pass through clicked intersections, each with its probability.

Every whole number of cells between two far points is tried and refitted by least squares.
A fit is weighed by how unlikely it is to be chance: any point lies near some intersection
of a fine grid, so a large cell beats its own fractions.
"""

import math
from dataclasses import dataclass

import numpy as np

from mapgen.gridfinder.arrays import Floats, Mask
from mapgen.gridfinder.errors import GridError
from mapgen.gridfinder.grid import Pair

SMALLEST_CELL = 8.0
_MOST_CELLS = 1000
_MOST_POINTS_SEARCHED = 48
_MOST_FITS = 24
# How steady the hand is (pixels, one standard deviation) is unknown, so all of these are tried.
_CLICK_ERRORS = np.array([0.4, 0.8, 1.3, 2.0, 3.2, 5.0, 8.0])
_CLICK_ERROR_ODDS = np.array([0.1, 0.25, 0.33, 0.25, 0.06, 0.009, 0.001])
_BAD_CLICK_RATE = 0.02
_FEWEST_WITH_A_BAD_CLICK = 5
# That the points lie on no grid at all; without this, the least bad fit would seem certain.
_NO_GRID_ODDS = 0.3
# Maps mostly have cells of 30 to 200 pixels. This prior is broad, and breaks near-ties only.
_USUAL_CELL, _USUAL_CELL_LOG_SPREAD = 80.0, 0.8


@dataclass(frozen=True)
class ClickFit:
    cell: Pair
    origin: Pair
    """An intersection amid the points."""
    probability: float
    is_good: Mask
    """For each point, whether it lies on an intersection."""


@dataclass(frozen=True)
class _Fits:
    """Several grids of one spacing each, on one axis or two."""

    cells: Floats
    origins: Floats
    is_good: Mask


def fit_clicks(points: Floats, *, rect: bool = False) -> list[ClickFit]:
    """Distinct grids through the points, the most probable first."""
    if len(points) < 2:
        raise GridError("one point gives no cell size; give two or more intersections")
    spans = np.ptp(points, axis=0)
    if spans.max() < SMALLEST_CELL:
        raise GridError(
            f"the points are identical or under {SMALLEST_CELL:g} pixels apart; "
            "give different intersections"
        )
    if not rect:
        return [
            ClickFit((cell, cell), (float(origin[0]), float(origin[1])), probability, is_good)
            for cell, origin, probability, is_good in _ranked(points)
        ]
    if spans.min() < SMALLEST_CELL:
        raise GridError("cells that are not square need points in two rows and two columns")
    # The axes are fitted apart, but even oblong cells are seldom far from square.
    across, down = _ranked(points[:, :1]), _ranked(points[:, 1:])
    pairs = [
        (px * py * math.exp(-2 * math.log(width / height) ** 2), (width, height), x, y, gx & gy)
        for width, x, px, gx in across
        for height, y, py, gy in down
    ]
    on_a_grid = sum(fit[2] for fit in across) * sum(fit[2] for fit in down)
    scale = on_a_grid / (sum(pair[0] for pair in pairs) or 1.0)
    return [
        ClickFit(cell, (float(x[0]), float(y[0])), odds * scale, is_good)
        for odds, cell, x, y, is_good in sorted(pairs, key=lambda pair: -pair[0])[:_MOST_FITS]
    ]


def _ranked(points: Floats) -> list[tuple[float, Floats, float, Mask]]:
    searched = _without_repeats(points)
    fits = _refitted(searched, *_trials(searched))
    evidence = _log_evidence(searched, fits)
    order = np.argsort(-evidence, kind="stable")
    # Trials that settled on the same grid count once.
    span = np.ptp(searched, axis=0).max()
    _, firsts = np.unique(np.rint(2 * span / fits.cells[order]), return_index=True)
    order = order[np.sort(firsts)]
    chance = math.log(_NO_GRID_ODDS)
    odds = np.exp(evidence[order] - np.logaddexp.reduce(evidence[order], initial=chance))
    order = order[:_MOST_FITS]
    final = _refitted(points, fits.cells[order], fits.origins[order])
    return list(
        zip(final.cells.tolist(), final.origins, odds.tolist(), final.is_good, strict=False)
    )


def _without_repeats(points: Floats) -> Floats:
    """A bounded sample. A second click on one spot is no new evidence."""
    if len(points) > _MOST_POINTS_SEARCHED:
        chosen = np.random.default_rng(0).permutation(len(points))[:_MOST_POINTS_SEARCHED]
        points = points[np.r_[chosen, points.argmin(axis=0), points.argmax(axis=0)]]
    is_close = np.abs(points[:, None] - points).max(axis=2) < SMALLEST_CELL / 2
    distinct: Floats = points[~np.tril(is_close, -1).any(axis=1)]
    return distinct


def _trials(points: Floats) -> tuple[Floats, Floats]:
    """Cell sizes with an intersection each, from far pairs that share no point."""
    distances = np.abs(points[:, None] - points).max(axis=2)
    cells: list[Floats] = []
    origins = []
    for _ in range(1 if len(points) < _FEWEST_WITH_A_BAD_CLICK else min(len(points) // 2, 4)):
        pair = list(np.unravel_index(distances.argmax(), distances.shape))
        span = distances[pair[0], pair[1]]
        if cells and span < SMALLEST_CELL:
            break
        counts = np.arange(1, min(max(span // SMALLEST_CELL, 1), _MOST_CELLS) + 1)
        cells.append(span / counts)
        origins.append(np.tile(points[pair[0]], (len(counts), 1)))
        distances[pair] = distances[:, pair] = 0
    return np.concatenate(cells), np.concatenate(origins)


def _refitted(points: Floats, cells: Floats, origins: Floats) -> _Fits:
    """Least squares for every trial at once, leaving out points that miss by far."""
    is_good = np.ones((len(cells), len(points)), dtype=bool)
    for _ in range(3):
        steps = (points - origins[:, None]) / cells[:, None, None]
        numbers = np.rint(steps)
        if len(points) >= _FEWEST_WITH_A_BAD_CLICK:
            misses = np.abs(steps - numbers).max(axis=2) * cells[:, None]
            typical = np.sort(misses, axis=1)[:, len(points) // 2, None]
            is_good = misses <= np.maximum(4 * typical, 6.0)
            if len(points) < 2 * _FEWEST_WITH_A_BAD_CLICK:
                is_good |= misses < misses.max(axis=1, keepdims=True)
        shares = (is_good / is_good.sum(axis=1, keepdims=True))[..., None]
        middle = (shares * numbers).sum(axis=1)
        centred = numbers - middle[:, None]
        variance = (shares * centred**2).sum(axis=(1, 2))
        slopes = (shares * centred * points).sum(axis=(1, 2)) / np.maximum(variance, 1e-12)
        cells = np.where(variance > 1e-9, slopes, cells)
        origins = (shares * points).sum(axis=1) + (np.rint(middle) - middle) * cells[:, None]
    return _Fits(cells, origins, is_good)


def _log_evidence(points: Floats, fits: _Fits) -> Floats:
    """The log of how much likelier the points are on each grid than anywhere."""
    axes = points.shape[1]
    cells = fits.cells[:, None]
    steps = (points - fits.origins[:, None]) / cells[..., None]
    squared_misses = ((steps - np.rint(steps)) ** 2).sum(axis=2) * cells**2
    errors = _CLICK_ERRORS[:, None, None]
    sharpness = np.log(np.maximum(cells / (errors * math.sqrt(math.tau)), 1))
    each = axes * sharpness - squared_misses / (2 * errors**2)
    if len(points) >= _FEWEST_WITH_A_BAD_CLICK:
        each = np.logaddexp(each, math.log(_BAD_CLICK_RATE))
    # The fitted offsets and cell size each use up one coordinate's worth of agreement.
    by_error = each.sum(axis=2) - (axes + 1) * sharpness[..., 0]
    evidence = np.logaddexp.reduce(by_error + np.log(_CLICK_ERROR_ODDS)[:, None], axis=0)
    log_cells = np.log(fits.cells)
    unusual = (log_cells - math.log(_USUAL_CELL)) / _USUAL_CELL_LOG_SPREAD
    # Trials are evenly spaced in 1/cell, so each stands for a share of sizes that grows with it.
    share = log_cells - math.log(max(float(np.ptp(points, axis=0).max()), 1.0))
    prior = share - unusual**2 / 2 - math.log(_USUAL_CELL_LOG_SPREAD * math.sqrt(math.tau))
    total: Floats = evidence + prior
    return total
