"""The courses of the rivers along borders, and of the land's streams."""

from collections import defaultdict

import numpy as np

from mapgen.geography.land.fitted import STREAM, Land
from mapgen.geography.land.reaches import Corner, Reach, corners_of
from mapgen.geometry import curves
from mapgen.model.torus import Points

_LEAST_FLOW = 3 * STREAM  # at its end
_FEWEST_CELLS = 7
_DRY_RAIN = 0.22  # no stream rises where less falls


def border_courses(land: Land) -> list[list[Reach]]:
    """Reaches joined into rivers. At a fork the larger runs on and the smaller ends."""
    finished: list[list[Reach]] = []
    ending_at: dict[Corner, list[list[Reach]]] = defaultdict(list)
    for reach in land.reaches:
        head, foot = corners_of(land.plane, reach.line)
        *tributaries, main = sorted(ending_at.pop(head, [[]]), key=len)
        finished += tributaries
        ending_at[foot].append([*main, reach])
    return finished + [course for courses in ending_at.values() for course in courses]


def winding(line: Points, unit: float, phases: Points) -> Points:
    """A river's line with small bends, which die away at its end. `unit` scales them."""
    along = curves.distances_along(line) / unit
    sway = np.sin(along / 8 + 1.6 * np.sin(along / 23 + phases[0]) + phases[1])
    reach = 2 * unit * sway * np.minimum((along[-1] - along) / 20, 1)
    return np.asarray(line + curves.normals(line) * reach[:, None])


def stream_courses(land: Land) -> list[list[int]]:
    """The cells of each, the longest first, from its spring to the water that it joins."""
    flow, downstream = land.flow.ravel(), land.downstream
    (cells,) = np.nonzero((flow > STREAM) & (downstream >= 0) & ~land.rivers.ravel())
    below = dict(zip(cells.tolist(), downstream[cells].tolist(), strict=True))
    springs = np.setdiff1d(cells, downstream[cells])
    springs = springs[land.rain.take(springs) > _DRY_RAIN]
    # The last of a stream's cells, and the steps to it. Every round doubles the jumps.
    is_stream = np.zeros(len(flow), dtype=bool)
    is_stream[cells] = True
    steps = is_stream[downstream[cells]].astype(np.intp)
    lasts = np.searchsorted(cells, np.where(steps, downstream[cells], cells))
    while steps[lasts].any():
        steps, lasts = steps + steps[lasts], lasts[lasts]
    places = np.searchsorted(cells, springs)
    places = places[flow[cells[lasts[places]]] > _LEAST_FLOW]
    courses = []
    for spring in cells[places[np.argsort(-steps[places], kind="stable")]].tolist():
        path = [spring]
        while path[-1] in below:
            path.append(below[path[-1]])
        if len(path) > _FEWEST_CELLS:
            courses.append(path)
            for cell in path[:-1]:
                del below[cell]  # later streams end where they meet this one
    return courses


def through_cells(land: Land, cells: list[int]) -> Points:
    """A line through neighbouring cells of the land's grid."""
    return through_courses(land, [cells])


def through_courses(land: Land, courses: list[list[int]]) -> Points:
    """The points of such lines, one line after the other. Each goes on across a seam."""
    torus, grid = land.plane.torus, land.grid.cells
    lengths = [len(each) for each in courses]
    places = np.transpose(np.divmod(np.concatenate(courses), grid.width)[::-1]) + 0.5
    unbroken = np.cumsum(
        np.vstack([places[:1], grid.displacement(places[:-1], places[1:])]), axis=0
    )
    laps = (unbroken - places)[np.cumsum([0, *lengths[:-1]])].round()
    return np.asarray(
        (unbroken - np.repeat(laps, lengths, axis=0)).round(1) * torus.size / grid.size
    )
