"""The way in: checks the request and picks the method."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image

from mapgen.gridfinder.arrays import Floats
from mapgen.gridfinder.automatic import Evidence, detect
from mapgen.gridfinder.boards import find_board
from mapgen.gridfinder.clicked_grid import grid_from_clicks
from mapgen.gridfinder.errors import GridError
from mapgen.gridfinder.grid import Grid
from mapgen.gridfinder.images import ImageSource, load_image, opaque
from mapgen.gridfinder.point_files import MAX_COORDINATE, MAX_POINTS

# A click on the outermost intersection may land just outside the picture.
_OVERSHOOT = 10


def find_grid(
    image: ImageSource | None = None,
    *,
    points: Iterable[Iterable[float]] | None = None,
    board: bool = False,
    rect: bool = False,
) -> Grid:
    """Find the grid in a picture, through clicked intersections, or from both.

    `image` is a path, a file's bytes or a PIL image. `points` are (x, y) in its pixels.
    `board` looks for a game board in a screenshot. `rect` lets clicked cells be oblong, and
    stops favouring square cells in a picture. Bad input raises GridError, a ValueError.
    """
    clicks = _checked(() if points is None else points)
    if board and (image is None or len(clicks)):
        raise GridError("a board is found from an image alone, without points")
    if image is None:
        if not len(clicks):
            raise GridError("give an image, or two or more points on the grid's intersections")
        return grid_from_clicks(clicks, None, rect=rect)
    picture = opaque(load_image(image))
    if board:
        return find_board(picture)
    _check_inside(clicks, picture)
    evidence = Evidence(picture.convert("L"))
    if len(clicks):
        return grid_from_clicks(clicks, evidence, rect=rect)
    return detect(evidence, rect=rect)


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


def _check_inside(clicks: Floats, picture: Image.Image) -> None:
    is_outside = (clicks < -_OVERSHOOT) | (clicks > np.add(picture.size, _OVERSHOOT))
    for x, y in clicks[is_outside.any(axis=1)][:1]:
        raise GridError(
            f"the point {x:g},{y:g} lies outside the image of {picture.width}x{picture.height}"
        )
