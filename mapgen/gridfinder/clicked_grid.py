"""The answer to clicks: the best grid through them, its rivals, and where to click next."""

from dataclasses import replace

import numpy as np

from mapgen.gridfinder.arrays import Floats
from mapgen.gridfinder.choosing import look_alike
from mapgen.gridfinder.clicked_lines import weighed_by_picture
from mapgen.gridfinder.clicks import ClickFit, fit_clicks
from mapgen.gridfinder.grid import Grid, Pair
from mapgen.gridfinder.patterns import nearest_corners
from mapgen.gridfinder.placing import Fit, over_picture, without_picture
from mapgen.gridfinder.ridges import Evidence

_LEAST_RUNNER_UP = 0.02
_MOST_RUNNERS_UP = 3
_NEGLIGIBLE = 0.002


def grid_from_clicks(
    points: Floats, evidence: Evidence | None, *, rect: bool = False, hexes: bool = False
) -> Grid:
    fits = fit_clicks(points, rect=rect, hexes=hexes)
    if evidence:
        fits = weighed_by_picture(points, fits, evidence, rect=rect, hexes=hexes)
    size = evidence.size if evidence else None
    (best, best_fit), *rest = _merged(points, fits, size)
    others = [(grid, fit) for grid, fit in rest if grid.confidence >= _LEAST_RUNNER_UP]
    if not others:
        return best
    runners_up, their_fits = zip(*others[:_MOST_RUNNERS_UP], strict=True)
    next_click = _next_click(points, [best_fit, *their_fits], size)
    return replace(best, runners_up=runners_up, next_click=next_click)


def _merged(
    points: Floats, fits: list[ClickFit], size: tuple[int, int] | None
) -> list[tuple[Grid, ClickFit]]:
    """The fits as grids, best first. Those that look the same are one, and add up their odds."""
    merged: list[tuple[Grid, ClickFit]] = []
    for fit in [fits[0], *(fit for fit in fits[1:] if fit.probability > _NEGLIGIBLE)]:
        grid = _as_grid(points, fit, size)
        for index, (kept, kept_fit) in enumerate(merged):
            if look_alike(kept, grid):
                confidence = min(kept.confidence + grid.confidence, 1.0)
                merged[index] = replace(kept, confidence=confidence), kept_fit
                break
        else:
            merged.append((grid, fit))
    return sorted(merged, key=lambda entry: -entry[0].confidence)


def _as_grid(points: Floats, clicked: ClickFit, size: tuple[int, int] | None) -> Grid:
    if size:
        grid = over_picture(clicked.fit, size, clicked.probability)
    else:
        cols, rows = np.rint(np.ptp(points[clicked.is_good], axis=0) / clicked.fit.cell)
        grid = without_picture(clicked.fit, int(cols), int(rows), clicked.probability)
    return replace(grid, ignored_points=tuple((x, y) for x, y in points[~clicked.is_good].tolist()))


def _next_click(points: Floats, fits: list[ClickFit], size: tuple[int, int] | None) -> Pair:
    """A spot next to a click: on the finest of the grids, and on no other."""
    good = points[fits[0].is_good]
    middle = np.divide(size, 2) if size else good.mean(axis=0)
    start = good[np.abs(good - middle).sum(axis=1).argmin()]
    step = np.min([each.fit.cell for each in fits], axis=0)
    spot = start + np.where(start <= middle, step, -step)
    if any(each.fit.hex_top for each in fits):
        spot = _best_next_click(start, spot, [each.fit for each in fits])
    return float(spot[0]), float(spot[1])


def _best_next_click(start: Floats, end: Floats, fits: list[Fit]) -> Floats:
    """Of the finest grid's corners between two spots, the farthest from the other grids'."""
    finest, *others = sorted(fits, key=lambda fit: round(max(fit.cell)))
    spots = start + np.array(list(np.ndindex(5, 5))) / 4 * (end - start)
    corners = nearest_corners(spots, finest.cell, finest.origin, finest.hex_top)
    misses = [corners - nearest_corners(corners, f.cell, f.origin, f.hex_top) for f in others]
    return np.asarray(corners[np.linalg.norm(misses, axis=2).min(axis=0).argmax()])
