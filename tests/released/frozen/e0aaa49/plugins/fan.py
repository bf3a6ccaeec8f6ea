"""A tessellation, and the shortest example of one.

A fan of triangles from each centre to the midpoints of its connections leaves a hole wherever
three provinces meet. The centroid of their centres, put between each two midpoints, closes it.
"""

from collections import defaultdict

import numpy as np

from mapgen import Border, Options, Random, World, stage


@stage("tessellate", requires=["graph"], provides=["borders"])
def fan(world: World, options: Options, rng: Random) -> World:
    """Draw each province as a fan through the midpoints of its connections."""
    for plane in world.planes:
        corners = defaultdict(list)
        for triangle in plane.triangles():
            for side in triangle.sides:
                # A border lies beside its province a, even where a seam runs through it.
                corners[side].append(triangle.beside(side.a, triangle.points.mean(axis=0)))
        for connection, (first, *others) in corners.items():
            step = np.array(plane.step(connection.a, connection))
            middle = connection.a.centre + step / 2
            if not others:
                # Along an edge that does not wrap, the border goes straight on to the frame.
                normal = step[::-1] * (1, -1)
                outward = normal * np.sign(normal @ (middle - first))
                axis = int(np.argmax(np.where(plane.torus.wraps, 0, np.abs(outward))))
                others = [middle.copy()]
                others[0][axis] = plane.torus.size[axis] if outward[axis] > 0 else 0
            connection.border = Border([first, middle, *others])
    return world
