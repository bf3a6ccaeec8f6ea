"""Which part of a plane a picture shows, and where it puts the seams."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageChops

from mapgen.geometry import fields
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus

_CUTS = 96  # places tried for each seam
_ROCK_SHOWN, _START_ROOM = 0.15, 0.5  # in pitches: round the caves, and from a start to a seam


@dataclass(frozen=True)
class View:
    torus: Torus
    corner: tuple[int, int]
    """The map's pixel that comes at the top left."""
    extent: tuple[int, int]
    """How many of the map's pixels it shows."""
    scale: float

    @property
    def size(self) -> tuple[int, int]:
        width, height = (max(round(side * self.scale), 1) for side in self.extent)
        return width, height

    def place(self, points: ArrayLike) -> Points:
        placed: Points = self.torus.wrap(np.subtract(points, self.corner)) * self.scale
        return placed

    def of(self, painted: Image.Image) -> Image.Image:
        """A new RGB image."""
        how = Image.Resampling.HAMMING
        if self.extent != self.torus.size:
            rolled = ImageChops.offset(painted, -self.corner[0], -self.corner[1])
            return rolled.resize(self.size, how, (0, 0, *self.extent)).convert("RGB")
        if painted.size == (2 * self.size[0], 2 * self.size[1]):
            painted = painted.reduce(2)
        elif painted.size != self.size:
            painted = painted.resize(self.size, how)
        shift = [-round(each * self.scale) for each in self.corner]  # quicker on the smaller one
        return (ImageChops.offset(painted, *shift) if any(shift) else painted).convert("RGB")


def whole(plane: Plane, scale: float) -> View:
    return View(plane.torus, (0, 0), plane.torus.size, scale)


def shifted_at_random(plane: Plane, scale: float, seed: int) -> View:
    """The whole plane, cut anywhere. A lattice has its starts in the same places on every map."""
    if not plane.lattice:
        return whole(plane, scale)
    x, y = fields.seeded(seed, "lobby").integers(plane.torus.size) * plane.torus.wraps
    return View(plane.torus, (int(x), int(y)), plane.torus.size, scale)


def round_the_rings(plane: Plane, scale: float) -> View:
    """The whole plane, shifted so that the seams cut as few capitals' rings as they can.

    Land that was shaped within the picture stays where it is.
    """
    starts = [each for each in plane.provinces if each.start is not None]
    if not starts or plane.ground:
        return whole(plane, scale)
    rings = np.array([_bounds(plane, start) for start in starts])
    (xs, x_depths), (ys, y_depths) = (_cuts(plane.torus, rings, axis) for axis in (0, 1))
    depths = np.maximum(x_depths[:, None], y_depths)
    # Among the shifts that cut fewest, the one that cuts least deeply or passes furthest off.
    cost = (depths > 0).sum(axis=2) + np.tanh(depths.max(axis=2) / plane.pitch) / 4
    cost += np.tanh((x_depths.max(axis=1)[:, None] + y_depths.max(axis=1)) / plane.pitch) / 8
    # No shift is worth a capital at the very edge.
    room = _START_ROOM * plane.pitch
    capitals = np.array([[start.centre - room, start.centre + room] for start in starts])
    across, down = ((_cuts(plane.torus, capitals, axis)[1] > 0).sum(axis=1) for axis in (0, 1))
    cost += len(starts) * (across[:, None] + down)
    column, row = np.unravel_index(cost.argmin(), cost.shape)
    return View(plane.torus, (int(xs[column]), int(ys[row])), plane.torus.size, scale)


def round_the_caves(plane: Plane, scale: float) -> View:
    """The floors and a little rock, without the widest band of rock each way."""
    floors = [each for each in plane.provinces if each.terrain != Terrain.WALL]
    if not floors:
        return whole(plane, scale)
    margin = _ROCK_SHOWN * plane.pitch
    bounds = np.array([_box([plane.polygon(each)]) for each in floors])
    bounds += np.array([[-margin], [margin]])
    (left, width), (top, height) = (_span(plane.torus, bounds, axis) for axis in (0, 1))
    return View(plane.torus, (left, top), (width, height), scale)


def _box(outlines: Sequence[Points]) -> Points:
    points = np.concatenate(outlines)
    return np.array([points.min(axis=0), points.max(axis=0)])


def _bounds(plane: Plane, start: Province) -> Points:
    ring = [
        plane.polygon(each.other(start)) + plane.torus.shift(each.offset_from(start))
        for each in plane.around(start)
    ]
    return _box(ring)


def _depths(places: NDArray[np.intp], bounds: Points, axis: int, side: int) -> Points:
    """How deep inside each of some bounds each place lies; below 0, how far outside."""
    low, high = bounds[:, :, axis].T
    from_middle = np.abs((places[:, None] - (low + high) / 2 + side / 2) % side - side / 2)
    depths: Points = (high - low) / 2 - from_middle
    return depths


def _cuts(torus: Torus, bounds: Points, axis: int) -> tuple[NDArray[np.intp], Points]:
    side = torus.size[axis]
    if not torus.wraps[axis]:
        return np.zeros(1, dtype=np.intp), np.full((1, len(bounds)), -float(side))
    places = np.arange(_CUTS) * side // _CUTS
    return places, _depths(places, bounds, axis, side)


def _span(torus: Torus, bounds: Points, axis: int) -> tuple[int, int]:
    """Where the shortest stretch that holds all the bounds begins, and its length."""
    side = torus.size[axis]
    if not torus.wraps[axis]:
        low, high = np.clip([bounds[:, 0, axis].min(), bounds[:, 1, axis].max()], 0, side)
        return int(low), int(high - low)
    depths = _depths(np.arange(side), bounds, axis, side).max(axis=1)
    spare = int(max(-depths.min(), 0))
    return (int(depths.argmin()) + spare) % side, side - 2 * spare
