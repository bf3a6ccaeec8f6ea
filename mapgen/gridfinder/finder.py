"""The entry point: checks the request and picks the method."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from mapgen.gridfinder.arrays import Floats
from mapgen.gridfinder.automatic import detect
from mapgen.gridfinder.boards import find_board, looks_like_board
from mapgen.gridfinder.choosing import SCALES, rescaled, runner_up
from mapgen.gridfinder.clicked_grid import grid_from_clicks
from mapgen.gridfinder.errors import GridError
from mapgen.gridfinder.grid import Grid
from mapgen.gridfinder.images import ImageSource
from mapgen.gridfinder.point_files import MAX_COORDINATE, MAX_POINTS
from mapgen.gridfinder.reductions import Greys
from mapgen.gridfinder.ridges import Evidence

# A click on the outermost intersection may land just outside the picture.
_OVERSHOOT = 10


@dataclass(frozen=True)
class Wanted:
    """The options of `find_grid`."""

    board: bool = False
    rect: bool = False
    hexes: bool = False
    choose: int = 0
    scale: float = 1


def find_grid(
    image: ImageSource | None = None,
    *,
    points: Iterable[Iterable[float]] | None = None,
    board: bool = False,
    rect: bool = False,
    hexes: bool = False,
    choose: int = 0,
    scale: float = 1,
) -> Grid:
    """Find the grid in a picture, through clicked intersections, or from both.

    `image` is a path, a file's bytes or a PIL image. `points` are (x, y) in its pixels.
    `board` looks for a game board in a screenshot. `rect` lets clicked cells be oblong, and
    stops favouring square cells in a picture. `hexes` looks for hexes only. `choose=1` takes
    the first runner-up. `scale=0.5` then halves the cells, and 2 doubles them.
    Bad input raises GridError, a ValueError.
    """
    return find_in(image, None, points, Wanted(board, rect, hexes, choose, scale))


def find_in(
    image: ImageSource | None,
    greys: Greys | None,
    points: Iterable[Iterable[float]] | None,
    wanted: Wanted,
) -> Grid:
    """As `find_grid`. A caller with many questions about one picture can keep its `greys`."""
    clicks = _checked(() if points is None else points)
    _check_request(image is not None, len(clicks) > 0, wanted)
    evidence = None if image is None or wanted.board else Evidence(greys or Greys.of(image))
    if image is not None and wanted.board:
        grid = find_board(image)
    elif evidence and not len(clicks):
        grid = _without_clicks(evidence, wanted)
    else:
        if evidence:
            _check_inside(clicks, evidence.size)
        grid = grid_from_clicks(clicks, evidence, rect=wanted.rect, hexes=wanted.hexes)
    return rescaled(runner_up(grid, wanted.choose), wanted.scale, clicks, evidence)


def _check_request(has_image: bool, has_points: bool, wanted: Wanted) -> None:
    if wanted.board and (has_points or not has_image):
        raise GridError("a board is found from an image alone, without points")
    if wanted.board and wanted.hexes:
        raise GridError("a board has no hexes; ask for one or the other")
    if not (has_image or has_points):
        raise GridError("give an image, or two or more points on the grid's intersections")
    if wanted.scale not in SCALES:
        raise GridError("cells can be halved or doubled up to three times")


def _without_clicks(evidence: Evidence, wanted: Wanted) -> Grid:
    grid = detect(evidence, rect=wanted.rect, hexes=wanted.hexes)
    # A screenshot has a window round its board, so a grid that starts in the corner is a map's.
    is_a_map = wanted.hexes or grid.kind == "hex" or grid.offset == (0, 0)
    return replace(grid, suggest_board=not is_a_map and looks_like_board(evidence.greys, grid))


def _checked(points: Iterable[Iterable[float]]) -> Floats:
    pairs = []
    if isinstance(points, str | bytes) or not isinstance(points, Iterable):
        raise GridError("points are a list of (x, y) pairs")
    for number, point in enumerate(points, 1):
        if number > MAX_POINTS:
            raise GridError(f"too many points; the limit is {MAX_POINTS:,}")
        try:
            x, y = map(float, () if isinstance(point, str | bytes) else point)
        except (TypeError, ValueError, OverflowError):
            raise GridError(f"point {number} is not a pair of numbers") from None
        if not all(math.isfinite(value) and abs(value) <= MAX_COORDINATE for value in (x, y)):
            raise GridError(f"point {number} ({x:g}, {y:g}) is not a place in a picture")
        pairs.append((x, y))
    return np.array(pairs).reshape(-1, 2)


def _check_inside(clicks: Floats, size: tuple[int, int]) -> None:
    is_outside = (clicks < -_OVERSHOOT) | (clicks > np.add(size, _OVERSHOOT))
    for x, y in clicks[is_outside.any(axis=1)][:1]:
        raise GridError(f"the point {x:g},{y:g} lies outside the image of {size[0]}x{size[1]}")
