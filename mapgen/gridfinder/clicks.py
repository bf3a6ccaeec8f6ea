"""The grids that pass through clicked intersections, each with its probability and its errors."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mapgen.gridfinder.arrays import Floats, Mask
from mapgen.gridfinder.errors import GridError
from mapgen.gridfinder.grid import HexTop
from mapgen.gridfinder.pattern_fits import (
    MOST_FITS,
    MOST_POINTS_SEARCHED,
    SMALLEST_CELL,
    PatternFit,
    fit_pattern,
)
from mapgen.gridfinder.patterns import Pattern, nearest_corners
from mapgen.gridfinder.placing import Fit

# That the points lie on no grid at all; without this, the least bad fit would seem certain.
_NO_GRID_ODDS = 0.3
_HEX_ODDS = 0.1
# Three points lie on some hexes by chance too often.
_FEWEST_FOR_UNASKED_HEXES = 4
# Squares with this log of evidence a point are beyond chance, and spare the search for hexes.
_CLEAR_SQUARES = 2.0
_HEX_TOPS: tuple[HexTop, ...] = ("pointy", "flat")
_STRETCHES = np.geomspace(0.8, 1.25, 45).tolist()
# In pixels. A few clicks can agree by luck, so their own misses are weighed with this.
_USUAL_CLICK_ERROR, _USUAL_CLICK_ERROR_WEIGHT = 1.5, 3
_TYPED_ERROR = 0.1


@dataclass(frozen=True)
class ClickFit:
    fit: Fit
    probability: float
    is_good: Mask
    """For each point, whether it lies on an intersection."""


def fit_clicks(points: Floats, *, rect: bool = False, hexes: bool = False) -> list[ClickFit]:
    """Grids through the points, the most probable first."""
    _check_spread(points, rect)
    if rect and not hexes:
        return _rectangular_fits(points)
    searches = [] if hexes else [_search(points, Pattern.squares(), 1)]
    if hexes or _may_be_hexes(len(points), searches[0][1]):
        stretches = _STRETCHES if rect else [1.0]
        patterns = [Pattern.hexes(top, stretch) for top in _HEX_TOPS for stretch in stretches]
        odds = (1 if hexes else _HEX_ODDS) / len(patterns)
        searches += [_search(points, pattern, odds) for pattern in patterns]
    return [
        _measured(points, _as_fit(found), probability, found.is_good, has_two_sizes=rect)
        for found, probability in _ranked(searches)
    ]


def _may_be_hexes(count: int, evidence_for_squares: float) -> bool:
    enough = _CLEAR_SQUARES * min(count, MOST_POINTS_SEARCHED)
    return count >= _FEWEST_FOR_UNASKED_HEXES and evidence_for_squares < enough


def _check_spread(points: Floats, rect: bool) -> None:
    if len(points) < 2:
        raise GridError("one point gives no cell size; give two or more intersections")
    spans = np.ptp(points, axis=0)
    if spans.max() < SMALLEST_CELL:
        raise GridError(
            f"the points are identical or under {SMALLEST_CELL:g} pixels apart; "
            "give different intersections"
        )
    if rect and spans.min() < SMALLEST_CELL:
        raise GridError("cells that are not square need points in two rows and two columns")


def _search(points: Floats, pattern: Pattern, odds: float) -> tuple[list[PatternFit], float]:
    """The pattern's fits and the log of their total evidence, given its odds beforehand."""
    fits, total = fit_pattern(points, pattern)
    prior = math.log(odds)
    return [replace(fit, log_evidence=fit.log_evidence + prior) for fit in fits], total + prior


def _ranked(searches: list[tuple[list[PatternFit], float]]) -> list[tuple[PatternFit, float]]:
    """The best fits of all the searches, with their probabilities."""
    total = np.logaddexp.reduce([math.log(_NO_GRID_ODDS), *(total for _, total in searches)])
    fits = sorted((f for found, _ in searches for f in found), key=lambda f: -f.log_evidence)
    return [(fit, math.exp(fit.log_evidence - total)) for fit in fits[:MOST_FITS]]


def _as_fit(found: PatternFit) -> Fit:
    width, height = (found.cell * found.pattern.spacing).tolist()
    x, y = found.origin.tolist()
    return Fit((width, height), (x, y), hex_top=found.pattern.hex_top)


def _rectangular_fits(points: Floats) -> list[ClickFit]:
    """The axes are fitted apart, but even oblong cells are seldom far from square."""
    across, down = (_ranked([_search(points[:, [a]], Pattern.squares(1), 1)]) for a in (0, 1))
    pairs = [
        (px * py * math.exp(-2 * math.log(x.cell / y.cell) ** 2), x, y)
        for x, px in across
        for y, py in down
    ]
    on_a_grid = sum(p for _, p in across) * sum(p for _, p in down)
    scale = on_a_grid / (sum(pair[0] for pair in pairs) or 1.0)
    fits = []
    for odds, x, y in sorted(pairs, key=lambda pair: -pair[0])[:MOST_FITS]:
        fit = Fit((x.cell, y.cell), (float(x.origin[0]), float(y.origin[0])))
        fits.append(_measured(points, fit, odds * scale, x.is_good & y.is_good, has_two_sizes=True))
    return fits


def _measured(
    points: Floats, fit: Fit, probability: float, is_good: Mask, *, has_two_sizes: bool
) -> ClickFit:
    """The fit with the standard errors that the misses of its good points imply."""
    good = points[is_good] if is_good.sum() > 1 else points
    corners = nearest_corners(good, fit.cell, fit.origin, fit.hex_top)
    squares = float(((good - corners) ** 2).sum())
    freedom = max(good.size - 3 - has_two_sizes, 0)
    usual = _USUAL_CLICK_ERROR_WEIGHT * _USUAL_CLICK_ERROR**2
    error = math.sqrt((squares + usual) / (freedom + _USUAL_CLICK_ERROR_WEIGHT))
    if freedom > 1 and squares < _TYPED_ERROR**2:
        error = _TYPED_ERROR  # Clicks are never this exact, so the points were computed.
    leverage = (corners / fit.cell).var(axis=0) * len(good)
    leverage = leverage if has_two_sizes else np.full(2, leverage.sum())
    width_error, height_error = (error / np.sqrt(np.maximum(leverage, 0.5))).tolist()
    origin_error = error / math.sqrt(len(good))
    fit = replace(fit, origin_error=(origin_error,) * 2, cell_error=(width_error, height_error))
    return ClickFit(fit, probability, is_good)
