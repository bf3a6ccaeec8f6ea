"""Where the seams of a wrapping picture lie best."""

import math

import numpy as np

from mapgen.model.plane import Plane

# In pitches from a seam: the room that a flag needs, and the room that a capital does.
_CENTRE_ROOM, _START_ROOM = 0.2, 0.7


def clear_the_seams(plane: Plane) -> None:
    """Slide a plane that has no borders yet, the least that keeps its centres off the seams."""
    shift = [_slide(plane, axis) if plane.torus.wraps[axis] else 0 for axis in (0, 1)]
    laps = {}
    for province in plane.provinces:
        laps[province], place = np.divmod(province.centre + shift, plane.torus.size)
        province.x, province.y = map(int, place)
    for connection in plane.connections:
        x, y = connection.offset + laps[connection.b] - laps[connection.a]
        connection.offset = (int(x), int(y))


def _slide(plane: Plane, axis: int) -> int:
    side = plane.torus.size[axis]
    places = np.array([province.centre[axis] for province in plane.provinces])
    needs = [_CENTRE_ROOM if each.start is None else _START_ROOM for each in plane.provinces]
    slides = np.array(sorted(range(-side // 2, side // 2), key=abs), dtype=np.int32)
    rooms = np.ones(side)  # by slide; each centre bears only on those that bring it near the seam
    for place, need in zip(places.astype(int).tolist(), needs, strict=True):
        reach = min(math.ceil(need * plane.pitch), (side + 1) // 2)
        from_the_seam = np.arange(reach)
        for slid in (from_the_seam, side - 1 - from_the_seam):
            near = (slid - place) % side
            rooms[near] = np.minimum(rooms[near], from_the_seam / plane.pitch / need)
    return int(slides[rooms[slides].argmax()])
