"""Where the seams of a wrapping picture lie best."""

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
    slid = (places.astype(np.int32) + slides[:, None]) % side
    room = np.minimum(slid, side - 1 - slid) / plane.pitch / needs
    return int(slides[np.minimum(room.min(axis=1), 1).argmax()])
