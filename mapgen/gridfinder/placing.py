"""Laying a fitted grid over its picture: where it starts, and how many cells are whole.

Most maps begin on a grid line. A fit that puts that line just outside the picture would lose
a row, so an edge that is a line as far as the fit can tell is taken to be one.
"""

import math
from dataclasses import dataclass

import numpy as np

from mapgen.gridfinder.arrays import Floats
from mapgen.gridfinder.grid import Grid, HexTop, Pair, kind_of

# In pixels. A line one pixel wide cannot be centred on a pixel's edge.
LEAST_LINE_ERROR = 0.4
# A scaled picture's sides are rounded to whole pixels, which stretches its cells a little.
_ROUNDING_ERROR = 0.35
# A cell that lacks no more than this many pixels counts as whole, however sure the fit.
_LEAST_SLACK = 2.0
_LEFT, _TOP, _RIGHT, _BOTTOM = range(4)
# Edges that may be lines, and by how many standard errors they may miss together. The more
# edges agree, the less likely it is chance.
_EDGE_TRIALS = (
    ([_LEFT, _TOP, _RIGHT, _BOTTOM], 5.5),
    ([_LEFT, _TOP, _RIGHT], 4.0),
    ([_LEFT, _TOP, _BOTTOM], 4.0),
    ([_LEFT, _TOP], 3.5),
    ([_LEFT, _RIGHT], 3.5),
    ([_TOP, _BOTTOM], 3.5),
    ([_LEFT], 2.5),
    ([_TOP], 2.5),
)


@dataclass(frozen=True)
class Fit:
    """A grid without end, and its standard errors in pixels."""

    cell: Pair
    origin: Pair
    """An intersection, or the centre of a hex, amid the evidence."""
    origin_error: Pair = (LEAST_LINE_ERROR, LEAST_LINE_ERROR)
    cell_error: Pair = (0.0, 0.0)
    hex_top: HexTop | None = None

    def slack(self, axis: int, place: float) -> float:
        """How many pixels a cell that ends near `place` may lack and still count as whole."""
        cells_away = (place - self.origin[axis]) / self.cell[axis]
        error = math.hypot(self.origin_error[axis], cells_away * self.cell_error[axis])
        return min(max(3 * error, _LEAST_SLACK), self.cell[axis] / 10)


def over_picture(fit: Fit, size: tuple[int, int], confidence: float) -> Grid:
    if fit.hex_top:
        return _hexes_over_picture(fit, size, confidence)
    cell, offset = _on_edges(fit, size)
    cols, rows = (
        max(0, int((size[axis] - offset[axis] + fit.slack(axis, size[axis])) / cell[axis]))
        for axis in (0, 1)
    )
    return Grid(
        kind="square" if kind_of(fit.cell) == "square" else kind_of(cell),
        cell=cell,
        offset=offset,
        cols=cols,
        rows=rows,
        confidence=float(confidence),
        image_size=size,
    )


def without_picture(fit: Fit, cols: int, rows: int, confidence: float) -> Grid:
    """Of the picture, only its top-left corner is known."""
    cell, offset = (fit.cell, _first_whole_hex(fit)) if fit.hex_top else _on_edges(fit, None)
    return Grid(
        kind="hex" if fit.hex_top else kind_of(fit.cell),
        cell=cell,
        offset=offset,
        cols=cols,
        rows=rows,
        confidence=float(confidence),
        hex_top=fit.hex_top,
    )


def _on_edges(fit: Fit, size: tuple[int, int] | None) -> tuple[Pair, Pair]:
    """The cell and the first lines, refitted through the edges that are lines.

    Without a size, only the left and the top edge are known.
    """
    values = np.array([*fit.origin, *fit.cell])
    edges = np.array([0, 0, *(size or (0, 0))])
    numbers = np.rint((edges - np.tile(fit.origin, 2)) / np.tile(fit.cell, 2))
    # Each row turns the values into the place of the line nearest to one edge.
    axes = np.tile(np.eye(2), (2, 1))
    lines = np.hstack([axes, axes * numbers[:, None]])
    misses = edges - lines @ values
    covariance = _covariance(fit, size)
    for chosen, limit in _EDGE_TRIALS:
        is_known = size is not None or max(chosen) < _RIGHT
        is_near = (np.abs(misses) <= np.tile(fit.cell, 2) / 8)[chosen].all()
        if is_known and is_near:
            pulls = np.linalg.pinv(lines[chosen] @ covariance @ lines[chosen].T) @ misses[chosen]
            if pulls @ misses[chosen] <= limit**2:
                values += covariance @ lines[chosen].T @ pulls
                break
    # Rounded, so that a line on the edge is at 0 and not a whole cell in.
    cell = values[2:].round(9)
    first = (lines @ values)[:2].round(6) % cell
    return (float(cell[0]), float(cell[1])), (float(first[0]), float(first[1]))


def _covariance(fit: Fit, size: tuple[int, int] | None) -> Floats:
    """Of the origin's x and y, and the cell's width and height."""
    covariance = np.diag(np.square([*fit.origin_error, *fit.cell_error]))
    if fit.cell[0] == fit.cell[1]:
        covariance[2:, 2:] = min(fit.cell_error) ** 2
    if size:
        covariance[2:, 2:] += np.diag(np.square(_ROUNDING_ERROR * np.divide(fit.cell, size)))
    return covariance


def _hex_reach(fit: Fit) -> Pair:
    """From a hex's centre to the sides of the box round it."""
    width, height = fit.cell
    return (width * 2 / 3, height / 2) if fit.hex_top == "flat" else (width / 2, height * 2 / 3)


def _first_whole_hex(fit: Fit) -> Pair:
    # Written for pointy-top hexes; flat-top ones are the same with the axes swapped.
    x, y = (1, 0) if fit.hex_top == "flat" else (0, 1)
    width, spacing = fit.cell[x], fit.cell[y]
    least = [reach - fit.slack(axis, 0) for axis, reach in enumerate(_hex_reach(fit))]
    row = math.ceil((least[y] - fit.origin[y]) / spacing)
    along = (fit.origin[x] + row * width / 2 - least[x]) % width + least[x]
    centre = (along, fit.origin[y] + row * spacing)
    return centre[x], centre[y]


def _hexes_over_picture(fit: Fit, size: tuple[int, int], confidence: float) -> Grid:
    """Counts the rows and columns from the first hex that lies wholly in the picture."""
    first, reach = _first_whole_hex(fit), _hex_reach(fit)
    room = [size[a] + fit.slack(a, size[a]) - reach[a] - first[a] for a in (0, 1)]
    cols, rows = (max(0, int(room[axis] // fit.cell[axis]) + 1) for axis in (0, 1))
    return Grid(
        kind="hex",
        cell=fit.cell,
        offset=first,
        cols=cols,
        rows=rows,
        confidence=float(confidence),
        image_size=size,
        hex_top=fit.hex_top,
    )
