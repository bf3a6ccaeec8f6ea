"""What provinces take from the ground and the sketch, once their centres have settled."""

import numpy as np

from mapgen.geography.land.palette import PAINTS, PLAIN
from mapgen.geography.land.sketches import Sketch
from mapgen.model.plane import Plane

_FOOTHILLS = 0.55
_PAINTED = 0.4  # of the ground round a centre, for its province to take that terrain
_AROUND = np.array([(x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)])  # in pitches


def take_elevations(plane: Plane) -> None:
    """The ground rises under the ranges that were put up between rivals."""
    assert plane.ground
    heights = plane.ground.heights(plane.torus, [province.centre for province in plane.provinces])
    for province, height in zip(plane.provinces, heights.tolist(), strict=True):
        if plane.has_mountains(province):
            height = max(height, _FOOTHILLS)
        if (height > 0) == province.terrain.is_land:  # else it was flooded, and is low already
            province.elevation = round(height, 2)


def take_terrains(plane: Plane, sketch: Sketch) -> None:
    size = np.array(sketch.paints.shape[::-1])
    for province in plane.provinces:
        spots = plane.torus.wrap(province.centre + _AROUND * plane.pitch) / plane.torus.size
        columns, rows = (spots * size).astype(np.intp).clip(0, size - 1).T
        counts = np.bincount(sketch.paints[rows, columns], minlength=len(PAINTS))
        counts[PLAIN] = 0
        terrain = PAINTS[counts.argmax()].terrain
        if terrain and province.terrain.is_land and counts.max() >= _PAINTED * len(_AROUND):
            province.terrain, province.sketched = terrain, True
