"""Tracing a field's contours, by marching squares."""

import numpy as np

from mapgen.geometry.fields import Field
from mapgen.model.torus import Points

_FEWEST_POINTS = 7  # smaller rings are specks


def contours(field: Field, level: float) -> list[Points]:
    """Closed rings round all that lies above `level`, as (column, row). Fill them even-odd."""
    excess = np.pad(field - level, 1, constant_values=-1)
    above, width = excess > 0, excess.shape[1]
    # Edge 2n runs right from grid point n and edge 2n + 1 runs down from it.
    corners = [above[:-1, :-1], above[:-1, 1:], above[1:, 1:], above[1:, :-1]]
    rows, columns = np.nonzero(
        (corners[0] != corners[1]) | (corners[1] != corners[2]) | (corners[2] != corners[3])
    )
    inside = np.array([corner[rows, columns] for corner in corners])
    edges = 2 * (rows * width + columns) + np.array([0, 3, 2 * width, 1])[:, None]
    # Going clockwise round a square, the contour joins each way in to the next way out.
    following = np.roll(inside, -1, axis=0)
    side, square = np.nonzero(~inside & following)
    leaves = inside & ~following
    turns = np.array([leaves[(side + turn) % 4, square] for turn in (1, 2, 3)]).argmax(axis=0) + 1
    starts, ends = edges[side, square], edges[(side + turns) % 4, square]

    point, down = np.divmod(starts, 2)
    here, there = excess.ravel()[point], excess.ravel()[point + np.where(down, width, 1)]
    share = here / (here - there)
    places = (
        np.column_stack([point % width + share * (1 - down), point // width + share * down]) - 1
    )
    order = np.argsort(starts)
    successors = order[np.searchsorted(starts, ends, sorter=order)].tolist()
    rings = []
    for at in range(len(successors)):
        ring = []
        while successors[at] >= 0:
            ring.append(at)
            successors[at], at = -1, successors[at]
        if len(ring) >= _FEWEST_POINTS:
            rings.append(places[ring])
    return rings
