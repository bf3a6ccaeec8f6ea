"""Fitting one pattern of intersections to clicks, at every size.

Every whole number of cells between two far points is tried and refitted by least squares.
A fit is weighed by how unlikely it is to be chance: any point lies near some intersection
of a fine grid, so a large cell beats its own fractions.
"""

import math
from dataclasses import dataclass

import numpy as np

from mapgen.gridfinder.arrays import Floats, Mask
from mapgen.gridfinder.patterns import Pattern

SMALLEST_CELL = 8.0
_SMALLEST_HEX = 16.0
_MOST_STEPS = 1000
MOST_POINTS_SEARCHED = 48
MOST_FITS = 24
# The error of a click (pixels, one standard deviation) is unknown, so all of these are tried.
_CLICK_ERRORS = np.array([0.4, 0.8, 1.3, 2.0, 3.2, 5.0, 8.0])
_CLICK_ERROR_ODDS = np.array([0.1, 0.25, 0.33, 0.25, 0.06, 0.009, 0.001])
_BAD_CLICK_RATE = 0.02
_FEWEST_WITH_A_BAD_CLICK = 5
# Maps mostly have cells of 30 to 200 pixels. This prior is broad, and breaks near-ties only.
_USUAL_CELL, _USUAL_CELL_LOG_SPREAD = 80.0, 0.8


@dataclass(frozen=True)
class PatternFit:
    pattern: Pattern
    cell: float
    origin: Floats
    is_good: Mask
    """For each point, whether it lies on an intersection."""
    log_evidence: float
    """Of how much likelier the points are on this grid than anywhere."""


@dataclass(frozen=True)
class _Fits:
    """Several grids of one spacing each, on one axis or two."""

    cells: Floats
    origins: Floats
    is_good: Mask


def fit_pattern(points: Floats, pattern: Pattern) -> tuple[list[PatternFit], float]:
    """The best distinct fits, best first, and the log of the evidence for all fits together."""
    searched = _without_repeats(points)
    fits = _refitted(searched, pattern, *_trials(searched, pattern))
    evidence = _log_evidence(searched, pattern, fits)
    order = np.argsort(-evidence, kind="stable")
    _, firsts = np.unique(_identities(searched, pattern, fits)[order], return_index=True)
    order = order[np.sort(firsts)]
    best = order[:MOST_FITS]
    final = _refitted(points, pattern, fits.cells[best], fits.origins[best])
    columns = (final.cells.tolist(), final.origins, final.is_good, evidence[best].tolist())
    found = [PatternFit(pattern, *row) for row in zip(*columns, strict=True)]
    return found, float(np.logaddexp.reduce(evidence[order]))


def _identities(points: Floats, pattern: Pattern, fits: _Fits) -> Floats:
    """Equal for trials that settled on the same grid, so that they count once."""
    half_steps = np.rint(2 * np.ptp(points, axis=0).max() / fits.cells / pattern.step.max())
    if pattern.kinds == 1:
        return np.asarray(half_steps)
    # Hexes of one size can have a point on either kind of corner.
    corner = pattern.nearest((points[0] - fits.origins) / fits.cells[:, None])
    kind = np.rint(corner / pattern.step)[:, int(pattern.hex_top == "pointy")] % 3
    return np.asarray(3 * half_steps + kind)


def _without_repeats(points: Floats) -> Floats:
    """A bounded sample. A second click on one spot is no new evidence."""
    if len(points) > MOST_POINTS_SEARCHED:
        chosen = np.random.default_rng(0).permutation(len(points))[:MOST_POINTS_SEARCHED]
        points = points[np.r_[chosen, points.argmin(axis=0), points.argmax(axis=0)]]
    is_close = np.abs(points[:, None] - points).max(axis=2) < SMALLEST_CELL / 2
    distinct: Floats = points[~np.tril(is_close, -1).any(axis=1)]
    return distinct


def _trials(points: Floats, pattern: Pattern) -> tuple[Floats, Floats]:
    """Cell sizes with an origin each, from far pairs that share no point."""
    distances = np.abs(points[:, None] - points).max(axis=2)
    cells: list[Floats] = []
    origins = []
    smallest = _SMALLEST_HEX if pattern.hex_top else SMALLEST_CELL
    for _ in range(1 if len(points) < _FEWEST_WITH_A_BAD_CLICK else min(len(points) // 2, 4)):
        pair = list(np.unravel_index(distances.argmax(), distances.shape))
        span = distances[pair[0], pair[1]]
        if cells and span < SMALLEST_CELL:
            break
        step = pattern.step[np.abs(points[pair[0]] - points[pair[1]]).argmax()]
        counts = np.arange(1, min(max(span // (smallest * step), 1), _MOST_STEPS) + 1)
        for corner in pattern.corners[: pattern.kinds]:
            cells.append(span / (counts * step))
            origins.append(points[pair[0]] - corner * cells[-1][:, None])
        distances[pair] = distances[:, pair] = 0
    return np.concatenate(cells), np.concatenate(origins)


def _refitted(points: Floats, pattern: Pattern, cells: Floats, origins: Floats) -> _Fits:
    """Least squares for every trial at once, leaving out points that miss by far."""
    is_good = np.ones((len(cells), len(points)), dtype=bool)
    for _ in range(3):
        steps = (points - origins[:, None]) / cells[:, None, None]
        numbers = pattern.nearest(steps)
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
        amid = np.rint(middle / pattern.period) * pattern.period
        origins = (shares * points).sum(axis=1) + (amid - middle) * cells[:, None]
    return _Fits(cells, origins, is_good)


def _log_evidence(points: Floats, pattern: Pattern, fits: _Fits) -> Floats:
    """The log of how much likelier the points are on each grid than anywhere."""
    axes = points.shape[1]
    cells = fits.cells[:, None]
    steps = (points - fits.origins[:, None]) / cells[..., None]
    squared_misses = ((steps - pattern.nearest(steps)) ** 2).sum(axis=2) * cells**2
    errors = _CLICK_ERRORS[:, None, None]
    sharpness = np.log(
        np.maximum(cells * pattern.corner_spacing / (errors * math.sqrt(math.tau)), 1)
    )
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
    # Each kind of corner is a place of its own for the origin, and takes its share of the odds.
    total: Floats = evidence + prior + math.log(pattern.corner_spacing / pattern.kinds)
    return total
