"""Choosing among the grids that fit the clicks, with the picture's help where there is one."""

import math
from dataclasses import replace

import numpy as np

from mapgen.gridfinder.arrays import Floats, sample
from mapgen.gridfinder.automatic import Evidence, detect, fitted_together
from mapgen.gridfinder.clicks import ClickFit, fit_clicks
from mapgen.gridfinder.combs import Comb, repetition
from mapgen.gridfinder.families import Family
from mapgen.gridfinder.grid import Grid, Pair, grid_over_image, kind_of
from mapgen.gridfinder.ridges import Ridges

_LEAST_RUNNER_UP = 0.02
_MOST_RUNNERS_UP = 3
# Clear lines have 1.4 times the merit of every second one of them. To this power that is odds
# of 4,000 to 1: more than a few clicks that skip lines by luck, less than many that mean to.
_TRUST_IN_LINES = 24
_MERIT_OF_NOISE = 1.5
_LEAST_CONTRAST = 4.0
_FITS_CHECKED = 8
_PERIODS_TRIED = 32


def grid_from_clicks(points: Floats, evidence: Evidence | None, *, rect: bool = False) -> Grid:
    fits = fit_clicks(points, rect=rect)
    if evidence:
        fits = _weighed_by_picture(points, fits, evidence, rect)
    size = evidence.grey.size if evidence else None
    shown = [fits[0], *(f for f in fits[1:] if f.probability >= _LEAST_RUNNER_UP)]
    best, *others = (_as_grid(points, fit, size) for fit in shown[: 1 + _MOST_RUNNERS_UP])
    return replace(
        best,
        runners_up=tuple(others),
        ignored_points=tuple((x, y) for x, y in points[~fits[0].is_good].tolist()),
        next_click=_next_click(points, shown, size) if others else None,
    )


def _as_grid(points: Floats, fit: ClickFit, size: tuple[int, int] | None) -> Grid:
    if size:
        return grid_over_image(fit.cell, fit.origin, size, fit.probability)
    cols, rows = np.rint(np.ptp(points[fit.is_good], axis=0) / fit.cell)
    left, top = ((line + 1) % cell - 1 for line, cell in zip(fit.origin, fit.cell, strict=True))
    return Grid(
        kind=kind_of(fit.cell),
        cell=fit.cell,
        offset=(max(left, 0.0), max(top, 0.0)),
        cols=int(cols),
        rows=int(rows),
        confidence=fit.probability,
    )


def _next_click(points: Floats, fits: list[ClickFit], size: tuple[int, int] | None) -> Pair:
    """A spot diagonally next to a click: on the finest of the grids, and on no other."""
    good = points[fits[0].is_good]
    middle = np.divide(size, 2) if size else good.mean(axis=0)
    start = good[np.abs(good - middle).sum(axis=1).argmin()]
    step = np.min([fit.cell for fit in fits], axis=0)
    x, y = start + np.where(start <= middle, step, -step)
    return float(x), float(y)


def _weighed_by_picture(
    points: Floats, fits: list[ClickFit], evidence: Evidence, rect: bool
) -> list[ClickFit]:
    fits = fits[:_FITS_CHECKED]
    unchecked = max(1 - sum(fit.probability for fit in fits), 0.0)
    # The picture's own grid can be too fine, or too coarse for one bad click, to be among them.
    seen = detect(evidence, rect=rect)
    if seen.kind != "hex" and seen.cell and seen.offset:
        steps = (points - seen.offset) / seen.cell
        is_good = np.abs((steps - np.rint(steps)) * seen.cell).max(axis=1) <= _slack(seen.cell)
        if is_good.mean() >= 0.8:
            fits.append(ClickFit(seen.cell, seen.offset, 0.5 ** (2 * len(points) + 2), is_good))
    weighed: list[tuple[float, ClickFit]] = []
    for fit in fits:
        merit, sharpened = _on_lines(points, fit, evidence)
        odds = max(fit.probability, 1e-300)
        weighed.append(
            (math.log(odds) + _TRUST_IN_LINES * math.log(merit / _MERIT_OF_NOISE), sharpened)
        )
    weighed.sort(key=lambda entry: -entry[0])
    distinct: list[ClickFit] = []
    for log_odds, fit in weighed:
        if not any(np.allclose(fit.cell, other.cell, rtol=0.01) for other in distinct):
            distinct.append(replace(fit, probability=math.exp(log_odds - weighed[0][0])))
    total = sum(fit.probability for fit in distinct) + unchecked * math.exp(-weighed[0][0])
    return [replace(fit, probability=fit.probability / total) for fit in distinct]


def _slack(cell: Pair) -> float:
    """How far, in pixels, a good click may be from its intersection."""
    return min(max(5.0, min(cell) / 16), min(cell) / 4)


def _on_lines(points: Floats, fit: ClickFit, evidence: Evidence) -> tuple[float, ClickFit]:
    """The merit of the drawn lines within click error of the fit, and the fit moved onto them."""
    good = points[fit.is_good]
    spans = np.ptp(good, axis=0)
    if fit.cell[0] == fit.cell[1]:
        spans[:] = spans.max()
    best, moved = _MERIT_OF_NOISE, fit
    for channel in evidence.channels:
        lines = []
        for axis, ridges in enumerate(channel):
            rough = Comb(fit.cell[axis], fit.origin[axis])
            lines.append(
                _nearby(ridges, rough, good[:, axis].mean(), spans[axis], _slack(fit.cell))
            )
        merit = math.sqrt(lines[0].merit * lines[1].merit)
        if merit > best and min(family.comb.contrast for family in lines) >= _LEAST_CONTRAST:
            x, y = fitted_together(*lines)
            best, moved = merit, replace(fit, cell=(x.period, y.period), origin=(x.phase, y.phase))
    return best, moved


def _nearby(ridges: Ridges, comb: Comb, middle: float, span: float, slack: float) -> Family:
    """The best family that keeps its lines within `slack` of the comb's over the clicked span."""
    length = len(ridges.votes)
    anchor = comb.phase + round((middle - comb.phase) / comb.period) * comb.period
    stretch = min(1.5 * slack / max(span, comb.period), 0.15)
    periods = comb.period * (1 + np.arange(-stretch, stretch, 1 / length))
    if len(periods) > _PERIODS_TRIED:
        periods = np.sort(periods[np.argsort(-repetition(ridges.votes, periods))[:_PERIODS_TRIED]])
    shifts = np.arange(-round(slack), round(slack) + 1)
    numbers = np.arange(-anchor // periods[0], (length - anchor) // periods[0] + 1)
    lines = anchor + shifts[:, None] + periods[:, None, None] * numbers
    scores = sample(ridges.votes, lines).sum(axis=2) * np.sqrt(periods)[:, None]
    period, shift = divmod(int(scores.argmax()), len(shifts))
    return Family.measured(ridges, float(periods[period]), near=float(anchor + shifts[shift]))
