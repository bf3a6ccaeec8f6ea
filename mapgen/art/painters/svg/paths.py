"""Shapes, and the contours of fields, as SVG path data."""

import operator
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat

import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.art.scene.pen import Path
from mapgen.geometry import curves
from mapgen.geometry.fields import Field
from mapgen.model.border import SUBPIXELS
from mapgen.model.outlines import Piece
from mapgen.model.torus import Points

_TOLERANCE = 0.2  # in pixels: how far a line may stray when points are left out
_SPARE_SPACE = re.compile(r"(\.\d+) (?=\.)")


@cache
def _number(steps: int, parts: int) -> str:
    """So many parts of a pixel, with its sign or else a space before it."""
    text = f"{abs(steps) / parts:.8g}".removeprefix("0") or "0"
    return ("-" if steps < 0 else " ") + text


def _numbers(steps: NDArray[np.int64], parts: int) -> str:
    return _joined(steps.ravel().tolist(), parts)


def _joined(steps: Iterable[int], parts: int) -> str:
    text = "".join(map(_number, steps, repeat(parts)))
    # No space is needed between a number with a point and one that begins with a point.
    return (_SPARE_SPACE.sub(operator.itemgetter(1), text) if " ." in text else text).lstrip()


def _in_parts(points: Path | Points, parts: int) -> NDArray[np.int64]:
    return np.rint(np.multiply(points, parts)).astype(np.int64)


def _start(point: NDArray[np.int64], parts: int) -> str:
    x, y = point.tolist()
    return f"M{x / parts:.8g} {y / parts:.8g}"


def _curves(controls: NDArray[np.int64]) -> str:
    """A smooth chain needs only the second control point of each curve after the first."""
    steps = controls[1:].reshape(-1, 3, 2) - controls[:-1:3, None]
    if len(steps) > 1 and (steps[1:, 0] == steps[:-1, 2] - steps[:-1, 1]).all():
        return f"c{_numbers(steps[0], SUBPIXELS)}s{_numbers(steps[1:, 1:], SUBPIXELS)}"
    return "c" + _numbers(steps, SUBPIXELS)


def outline(pieces: list[Piece]) -> str:
    """A province, exactly, in absolute commands, which are the simplest for programs to read."""

    def exact(points: Points) -> str:
        return " ".join(f"{x:.8g},{y:.8g}" for x, y in points.tolist())

    steps = "".join(("C" if each.bezier else "L") + exact(each.points[1:]) for each in pieces)
    return f"M{exact(pieces[0].points[:1])}{steps}Z"


def short_outline(pieces: list[Piece]) -> str:
    """The same in relative commands, in a third of the text."""
    steps = []
    for piece in pieces:
        points = _in_parts(piece.points, SUBPIXELS)
        lines = "" if piece.bezier else "l" + _numbers(np.diff(points, axis=0), SUBPIXELS)
        steps.append(lines or _curves(points))
    return _start(_in_parts(pieces[0].points[0], SUBPIXELS), SUBPIXELS) + "".join(steps) + "Z"


def bezier(controls: Points) -> str:
    points = _in_parts(controls, SUBPIXELS)
    return _start(points[0], SUBPIXELS) + _curves(points)


def polyline(points: Path | Points) -> str:
    """To a tenth of a pixel. Without numpy, whose calls take longer than a short line does."""
    pairs = points.tolist() if isinstance(points, np.ndarray) else points
    tenths = [round(each * 10) for pair in pairs for each in pair]
    steps = _joined(map(operator.sub, tenths[2:], tenths), 10)
    return f"M{tenths[0] / 10:.8g} {tenths[1] / 10:.8g}" + ("l" + steps if steps else "")


def _onward(tenths: NDArray[np.int64]) -> str:
    return "l" + _numbers(tenths[1:] - tenths[:-1], 10) if len(tenths) > 1 else ""


def _fewer(line: Points) -> Points:
    simple = shapely.simplify(shapely.linestrings(line), _TOLERANCE, preserve_topology=False)
    points: Points = shapely.get_coordinates(simple)
    return points if len(points) > 1 else line[[0, -1]]


def simplified(line: Points) -> str:
    """Without the points that make no visible difference."""
    return polyline(_fewer(line) if len(line) > 2 else line)


def ribbon(line: Points, widths: curves.Values) -> str:
    """The outline of a line whose width varies, with round ends."""
    if len(line) > 8:  # every other point is enough
        line, widths = (np.concatenate([each[:-1:2], each[-1:]]) for each in (line, widths))
    aside = curves.normals(curves.smoothed(line, 1)) * widths[:, None] / 2
    left, right = (_in_parts(_fewer(side), 10) for side in (line - aside, (line + aside)[::-1]))
    there, back = (
        f"a{_number(max(round(5 * width), 1), 10) * 2} 0 0 1 {_numbers(step, 10)}".replace(
            "a ", "a"
        )
        for width, step in ((widths[-1], right[0] - left[-1]), (widths[0], left[0] - right[-1]))
    )
    return f"{_start(left[0], 10)}{_onward(left)}{there}{_onward(right)}{back}z"


def arc(points: Points, spare: float) -> str:
    """Through three evenly spaced points, and on beyond each end by this share of its length."""
    start, middle, end = points @ np.array([1, 1j])
    half_turn = float(np.angle((end - middle) / (middle - start)))
    centre = middle + (end - middle) / (1 - np.exp(1j * half_turn))
    reach = np.exp(1j * half_turn * (1 + 2 * spare))
    first, last = centre + (middle - centre) / reach, centre + (middle - centre) * reach
    radius = f"{abs(middle - centre):.1f}"
    return (
        f"M{first.real:.1f} {first.imag:.1f}"
        f"A{radius} {radius} 0 0 {int(half_turn > 0)} {last.real:.1f} {last.imag:.1f}"
    )


def rough_rings(rings: list[Points], tolerance: float) -> str:
    """Closed shapes in whole pixels and relative steps, which are the shortest to write.

    Specks that are only a few times as wide as the tolerance are left out.
    """
    if not rings:
        return ""
    owners = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
    lines = shapely.linestrings(np.concatenate(rings), indices=owners)
    simple = shapely.simplify(lines, tolerance, preserve_topology=False)
    simple = simple[
        (shapely.get_num_points(simple) > 3) & (shapely.length(simple) > 25 * tolerance)
    ]
    if not len(simple):
        return ""
    points = np.rint(shapely.get_coordinates(simple)).astype(int)
    counts = shapely.get_num_points(simple).tolist()
    firsts = np.cumsum([0, *counts[:-1]])
    steps = np.diff(points, axis=0, prepend=0)
    steps[firsts] = points[firsts]
    parts = ["M%d %dl" + " ".join(["%d %d"] * (count - 1)) + "z" for count in counts]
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
