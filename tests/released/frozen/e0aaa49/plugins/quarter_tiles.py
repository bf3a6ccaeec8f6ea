"""A tessellation from a small library of tiles.

Each lattice square is cut in four, one quarter for the province at each of its corners. Every
cut passes through the midpoints of the square's sides, so any two tiles fit together. Six cuts
for each of the two diagonals give a province 12 ** 4 = 20,736 shapes.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from mapgen import Border, Connection, InputError, Options, Plane, Random, World, stage

Point = NDArray[np.float64]

# In a unit square whose diagonal runs from (0, 0) to (1, 1): how far along it the cut crosses,
# then where three quarters meet on either side, as (x, y) and mirrored, so that x > y.
CUTS = [
    (0.50, (0.64, 0.36), (0.64, 0.36)),
    (0.40, (0.56, 0.26), (0.58, 0.32)),
    (0.60, (0.74, 0.44), (0.68, 0.42)),
    (0.50, (0.76, 0.46), (0.54, 0.24)),
    (0.44, (0.72, 0.28), (0.58, 0.40)),
    (0.56, (0.60, 0.42), (0.74, 0.30)),
]


@stage("tessellate", requires=["graph"], provides=["borders"])
def quarter_tiles(world: World, options: Options, rng: Random) -> World:
    """Stitch each province from four quarters of the lattice squares round it."""
    for plane in world.planes:
        cuts = {c: CUTS[rng.integers(len(CUTS))] for c in plane.connections if c.diagonal}
        corners: dict[Connection, list[Point]] = defaultdict(list)
        for triangle in plane.triangles():
            diagonals = [side for side in triangle.sides if side.diagonal]
            if len(diagonals) != 1:
                raise InputError("this tessellation needs a layout of squares, such as chunks")
            diagonal = diagonals[0]
            _, first, second = cuts[diagonal]
            x, y = second if corners[diagonal] else first
            # As weights of the three centres, so that the tile bends with a jittered square.
            shares = {diagonal.a: 1 - x, diagonal.b: y}
            weights = [shares.get(province, x - y) for province in triangle.provinces]
            corner = (weights @ triangle.points).round()
            for side in triangle.sides:
                corners[side].append(triangle.beside(side.a, corner))
        for connection, ends in corners.items():
            along = cuts[connection][0] if connection.diagonal else 0.5
            crossing = connection.a.centre + np.multiply(
                plane.step(connection.a, connection), along
            )
            last = ends[1] if len(ends) == 2 else on_frame(plane, connection, crossing, ends[0])
            connection.border = Border([ends[0], crossing, last])
    return world


def on_frame(plane: Plane, connection: Connection, crossing: Point, corner: Point) -> Point:
    """Where a border ends that has a tile on one side only, at an edge that does not wrap."""
    run, rise = plane.step(connection.a, connection)
    x, y = crossing
    # Which side of the connection the tile is on tells top from bottom, and left from right.
    side = run * (corner[1] - y) - rise * (corner[0] - x)
    if plane.torus.wrap_x or (not plane.torus.wrap_y and abs(run) > abs(rise)):
        return np.array([x, 0 if side * run > 0 else plane.torus.height])
    return np.array([0 if side * rise < 0 else plane.torus.width, y])
