"""Shapes, and the contours of fields, as SVG path data."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from mapgen.art.scene.pen import Path
from mapgen.geometry import curves
from mapgen.geometry.fields import Field
from mapgen.model.outlines import Piece
from mapgen.model.torus import Points


def _exact(points: Points) -> str:
    return " ".join(f"{x:.8g},{y:.8g}" for x, y in points.tolist())


def outline(pieces: list[Piece]) -> str:
    """A province, exactly, in absolute commands."""
    steps = "".join(("C" if each.bezier else "L") + _exact(each.points[1:]) for each in pieces)
    return f"M{_exact(pieces[0].points[:1])}{steps}Z"


def bezier(controls: Points) -> str:
    return f"M{_exact(controls[:1])}C{_exact(controls[1:])}"


def polyline(points: Path | Points) -> str:
    """To a tenth of a pixel."""
    numbers = points.ravel().tolist() if isinstance(points, np.ndarray) else chain(*points)
    return ("M" + "%.1f %.1f " * len(points) % tuple(numbers))[:-1].replace(" -", "-")


def ribbon(line: Points, widths: curves.Values) -> str:
    """The outline of a line whose width varies, with round ends."""
    if len(line) > 8:  # every other point is enough
        line, widths = (np.concatenate([each[:-1:2], each[-1:]]) for each in (line, widths))
    aside = curves.normals(curves.smoothed(line, 1)) * widths[:, None] / 2
    left, right = line - aside, (line + aside)[::-1]
    there, back = (f"A{width / 2:.1f} {width / 2:.1f} 0 0 1 " for width in widths[[-1, 0]])
    turn, start = (polyline(side[:1])[1:] for side in (right, left))
    return f"{polyline(left)}{there}{turn}L{polyline(right[1:])[1:]}{back}{start}Z"


def rough_rings(rings: list[Points]) -> str:
    """Closed shapes in whole pixels and relative steps, which are the shortest to write."""
    if not rings:
        return ""
    points = np.rint(np.concatenate(rings)).astype(int)
    firsts = np.cumsum([0, *map(len, rings[:-1])])
    steps = np.diff(points, axis=0, prepend=0)
    steps[firsts] = points[firsts]
    parts = ["M%d %dl" + " ".join(["%d %d"] * (len(ring) - 1)) + "z" for ring in rings]
    return ("".join(parts) % tuple(steps.ravel().tolist())).replace(" -", "-")


_FEWEST_POINTS = 7  # smaller rings are specks


def contours(field: Field, levels: Sequence[float]) -> list[list[Points]]:
    """For each level, closed rings round all that lies above it, as (column, row).

    Fill them even-odd.
    """
    # A low margin closes the contours that reach the edge.
    closed = np.pad(field, 1, constant_values=min(levels) - 1)
    # Each line ends with its first point again.
    return [
        [line[:-1] - 1 for line in lines if len(line) > _FEWEST_POINTS]
        for lines in curves.contours(closed, levels)
    ]
