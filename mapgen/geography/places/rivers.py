"""Whole rivers, from the borders that they follow and the land's larger streams."""

import numpy as np

from mapgen.geography import watercourses
from mapgen.geography.places.countryside import Countryside
from mapgen.geometry import curves, fields
from mapgen.model.border import snap
from mapgen.model.places import River
from mapgen.model.torus import Points

# Lengths are in pitches, and flows in provinces.
_STEP, _BENDS = 0.03, 0.007
_LEAST_FLOW, _LEAST_LENGTH = 1.3, 1.4  # of a stream that counts as a river
_FEEDER_REACH, _JOINING_REACH = 0.3, 0.15


def trace_rivers(countryside: Countryside) -> list[River]:
    """The largest first. One that ends in another has that as its `into`."""
    land = countryside.land
    streams = [
        watercourses.through_cells(land, cells) for cells in watercourses.stream_courses(land)
    ]
    rivers: list[River] = []
    courses = watercourses.border_courses(countryside.land)
    for course in sorted(courses, key=lambda each: -each[-1].upstream):
        parts = [curves.resampled(reach.line, _STEP * land.plane.pitch) for reach in course]
        line = _with_its_feeder(
            countryside, land.plane.torus.unbroken(np.concatenate(parts)), streams
        )
        if course[-1].end == "sea":
            line = _on_to_the_water(countryside, line)
        rivers.append(_river(countryside, line))
    for river in rivers:
        _join(countryside, river, rivers)
    for line in streams:
        if _is_large(countryside, line):
            river = _river(countryside, line)
            if ends_in_water(countryside, river) or _join(countryside, river, rivers):
                rivers.append(river)
    for river in rivers:
        if isinstance(river.into, River):
            river.flow = min(river.flow, river.into.flow)
    return sorted(rivers, key=lambda river: -river.flow)


def _with_its_feeder(countryside: Countryside, line: Points, streams: list[Points]) -> Points:
    """The longest stream that ends at a river's head is its upper course, and leaves `streams`."""
    plane = countryside.plane
    ends = np.reshape([stream[-1] for stream in streams], (-1, 2))
    (near,) = np.nonzero(plane.torus.distance(ends, line[0]) < _FEEDER_REACH * plane.pitch)
    if not len(near):
        return line
    feeder = streams.pop(near[0])
    joint = plane.torus.distance(line[: len(line) // 2], feeder[-1]).argmin()
    return plane.torus.unbroken(np.concatenate([feeder[:-1], line[joint:]]))


def _on_to_the_water(countryside: Countryside, line: Points) -> Points:
    """The painted shore may lie beyond a river's last corner."""
    downstream, cells = countryside.land.downstream, countryside.land_cells_at(line[-1:]).tolist()
    while downstream[cells[-1]] >= 0:
        cells.append(int(downstream[cells[-1]]))
    beyond = watercourses.through_cells(countryside.land, cells)[1 if len(cells) > 1 else 0 :]
    return countryside.plane.torus.unbroken(np.concatenate([line, beyond]))


def _is_large(countryside: Countryside, line: Points) -> bool:
    is_long = curves.distances_along(line)[-1] > _LEAST_LENGTH * countryside.plane.pitch
    return bool(is_long and _flow(countryside, line) > _LEAST_FLOW)


def _flow(countryside: Countryside, line: Points) -> float:
    """Measured short of its end, where it would be that of the river that it joins."""
    upper = line[: max(len(line) - 4, 1)]
    return round(float(countryside.land.flow.take(countryside.land_cells_at(upper)).max()), 2)


def _river(countryside: Countryside, line: Points) -> River:
    plane = countryside.plane
    line = curves.resampled(line, _STEP * plane.pitch)
    # It reaches a little into the water, so that no land shows at its mouth.
    (on_land,) = np.nonzero(countryside.shows_land(line))
    line = line[on_land.min(initial=0) : max(on_land.max(initial=0) + 3, 3)]
    flow = _flow(countryside, line)
    phases = fields.seeded(countryside.land.seed, "river", str(line[0].round())).uniform(0, 6, 2)
    line = watercourses.winding(curves.smoothed(line, 3), _BENDS * plane.pitch, phases)
    return River(line=snap(line), flow=flow)


def ends_in_water(countryside: Countryside, river: River) -> bool:
    return not countryside.shows_land(river.line[-3:]).all()


def _join(countryside: Countryside, river: River, others: list[River]) -> bool:
    """End a river exactly on the larger one that it reaches, if there is one."""
    torus, end = countryside.plane.torus, river.line[-1]
    if ends_in_water(countryside, river):
        return False
    reach, joint = _JOINING_REACH * countryside.plane.pitch, end
    for other in others:
        if other is river or _runs_into(other, river):
            continue
        steps = torus.displacement(end, other.line)
        if (gap := np.hypot(*steps.T)).min() < reach:
            reach, joint, river.into = gap.min(), end + steps[gap.argmin()], other
    river.line = np.concatenate([river.line[:-1], [joint]])
    return river.into is not None


def _runs_into(river: River, other: River) -> bool:
    return river.into is other or (isinstance(river.into, River) and _runs_into(river.into, other))
