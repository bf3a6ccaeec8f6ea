"""The height of the ground. The .d6m, the hill shading and `mapgen.heights` all come from here."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from mapgen.art.caching import Owners, ownership
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.ground import LEVELS
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.plane import Plane
from mapgen.model.torus import Torus
from mapgen.model.world import World

CELLS_A_PITCH = 24
HIGHEST, DEEPEST = 900, 2000  # in the .d6m's units, as all heights here are

# Each terrain's own distance from sea level, and how far its ground strays from that.
_LEVELS = {
    Terrain.PLAINS: (80, 34),
    Terrain.FARM: (65, 16),
    Terrain.FOREST: (110, 36),
    Terrain.HIGHLAND: (390, 80),
    Terrain.SWAMP: (25, 8),
    Terrain.WASTE: (100, 40),
    Terrain.SEA: (330, 25),
    Terrain.DEEP_SEA: (1200, 60),
    Terrain.KELP: (280, 20),
    Terrain.GORGE: (1500, 200),
    Terrain.CAVE: (150, 40),
    Terrain.FOREST_CAVE: (150, 30),
    Terrain.DRIP_CAVE: (90, 30),
    Terrain.CRYSTAL_CAVE: (260, 55),
    Terrain.WALL: (900, 130),
}
_HIGH_GROUND, _LOW_SEABED = 260, 70  # what an elevation of 1, or of -1, adds to those
_UPLIFT = {BorderKind.CLIFF: 1.0, BorderKind.PASS: 0.7}
_RANGE_HEIGHT, _RANGE_STRAY = 480, 70
_VALLEY_DEPTH = 0.6  # of the height that a river cuts away
_SHELF_CELLS = 5
_LOWEST_LAND = 20


class Relief:
    """The provinces' elevation, each terrain's own relief, the ranges and the rivers' valleys.

    Its fields lie on a coarse grid; `at` adds the crests and gullies.
    """

    def __init__(self, plane: Plane, seed: int, terrains: Sequence[Terrain], owners: Owners):
        self.plane, self.seed, torus = plane, seed, plane.torus
        self.size = fields.grid_size(torus, plane.pitch / CELLS_A_PITCH)
        self.owners: Owners = fields.sampled(owners, self.size)
        self.elevation = _elevation(plane, self.owners)
        self.ranges = _near_borders(plane, self.owners, lambda kind: _UPLIFT.get(kind, 0), 14)
        """About 1 under a cliff."""
        valleys = _near_borders(plane, self.owners, lambda kind: float(kind.has_river), 8)
        dry = np.array([each.is_land for each in terrains])[self.owners]
        levels = np.array([_LEVELS[each] for each in terrains], dtype=np.float32)
        level, stray = (fields.blurred(column[self.owners], torus, 3) for column in levels.T)
        high = np.where(dry, np.maximum(self.elevation, 0), 0)
        low = np.maximum(-self.elevation, 0)
        level += high * _HIGH_GROUND + low * _LOW_SEABED + self.ranges * _RANGE_HEIGHT
        stray = stray * (1 + high) + self.ranges * _RANGE_STRAY
        scale = _shelf(dry, torus) * (1 - _VALLEY_DEPTH * valleys)
        self.level: Field = level * scale
        """How far the ground lies from sea level, whether above or below."""
        self.uplands: Field = np.maximum(self.elevation, 0) * _HIGH_GROUND
        """The part of `level` that is the lie of the land."""
        self._stray: Field = stray * scale

    def at(self, size: fields.Size) -> Field:
        """`level` on a finer grid, worn into crests and gullies."""
        return self.worn(self.wear(size), (0, 0, *size))

    def wear(self, size: fields.Size) -> Field:
        """The pattern of crests and gullies, which no edit of the plane changes."""
        torus, pitch = self.plane.torus, self.plane.pitch

        def folded(purpose: str, longest: float, shortest: float) -> Field:
            rng = fields.seeded(self.seed, purpose, self.plane.underground)
            return np.abs(fields.noise(torus, rng, size, longest * pitch, shortest * pitch))

        worn = folded("gullies", 0.55, 0.1) * np.float32(0.4) + np.float32(0.9)
        worn -= folded("crests", 1.5, 0.27) * np.float32(1.5)
        return worn

    def worn(self, wear: Field, box: fields.Box) -> Field:
        """A part of `at`, on the grid of `wear`."""
        torus, size = self.plane.torus, (wear.shape[1], wear.shape[0])
        worn: Field = fields.cut(wear, torus, box)
        worn *= fields.enlarged(self._stray, torus, size, box)
        worn += fields.enlarged_smoothly(self.level, torus, size, box)
        return worn


def distances_from_sea_level(world: World, plane: Plane) -> NDArray[np.int16]:
    """For each pixel, as rows from the top."""
    terrains, owners = [each.terrain for each in plane.provinces], ownership(world, plane)
    half = Relief(plane, world.seed, terrains, owners).at(fields.grid_size(plane.torus, 2))
    distances = fields.enlarged(half, plane.torus, plane.torus.size).astype(np.int16)
    most = np.array([DEEPEST if each.is_water else HIGHEST for each in terrains], dtype=np.int16)
    np.maximum(distances, _LOWEST_LAND, out=distances)
    return np.minimum(distances, most[owners], out=distances)


def heights(world: World, plane: Plane) -> NDArray[np.int16]:
    """Each pixel's height for the .d6m, in which water and cave walls lie below 0."""
    # The game keeps a flooded cave's floor above 0; below it, it would draw rock.
    sunk = np.array(
        [
            each.terrain == Terrain.WALL or (each.terrain.is_water and not plane.underground)
            for each in plane.provinces
        ]
    )[ownership(world, plane)]
    distances = distances_from_sea_level(world, plane)
    return np.where(sunk, -distances, np.minimum(distances, HIGHEST))


def _elevation(plane: Plane, coarse: Owners) -> Field:
    """The provinces' elevations, spread into slopes about a province wide.

    Where the plane has a height field, that gives the detail, and they only correct it.
    """
    torus, rows, columns = plane.torus, *coarse.shape
    own = np.array([each.elevation for each in plane.provinces], dtype=np.float32)
    detail = np.zeros(coarse.shape, dtype=np.float32)
    if plane.ground:
        own -= plane.ground.heights(torus, [each.centre for each in plane.provinces])
        heights = (plane.ground.levels / LEVELS).astype(np.float32)
        detail = fields.enlarged(heights, torus, (columns, rows))
    coarser = fields.sampled(coarse, fields.grid_size(torus, plane.pitch / 6))
    spread = fields.enlarged(fields.blurred(own[coarser], torus, 6), torus, (columns, rows))
    return fields.blurred(spread + detail, torus, 2)


def _shelf(dry: NDArray[np.bool_], torus: Torus) -> Field:
    """0 on both sides of every coast, rising to 1 a few cells away from it."""
    rise = np.zeros(dry.shape, dtype=np.float32)
    far = np.abs(fields.blurred(dry, torus, 1) - 0.5) == 0.5
    for _ in range(_SHELF_CELLS):
        rise += far
        far = fields.blurred(far, torus, 1) > 0.9
    rise = fields.blurred(rise, torus, 1)
    slot: Field = np.sin(rise * np.float32(np.pi / 2 / _SHELF_CELLS)) ** 2
    return slot


def _near_borders(
    plane: Plane, coarse: Owners, strength: Callable[[BorderKind], float], passes: int
) -> Field:
    """About each border's strength along it, fading to its sides."""
    marked = np.zeros(coarse.shape, dtype=np.float32)
    rows, columns = coarse.shape
    for connection in plane.connections:
        if strength(connection.kind) and connection.border:
            points = connection.border.line
            if not connection.border.bezier:
                points = np.linspace(points[:-1], points[1:], CELLS_A_PITCH).reshape(-1, 2)
            cells = plane.torus.wrap(points) / plane.torus.size * (columns, rows)
            x, y = np.minimum(cells.astype(np.intp), (columns - 1, rows - 1)).T
            marked[y, x] = strength(connection.kind)
    line_to_ridge = np.float32(0.85 * np.sqrt(np.pi * passes))
    near: Field = np.minimum(fields.blurred(marked, plane.torus, passes) * line_to_ridge, 1)
    return near
