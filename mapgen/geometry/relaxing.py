"""Easing centres towards their neighbours, so that flips leave no long links or thin triangles."""

import numpy as np

from mapgen.geometry.mesh import cross
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

_ROUNDS, _STEP = 10, 0.5
_ANCHOR = 0.15  # the pull back to where a centre was, without which capes would lose theirs
_SHORE_ROOM = 0.33  # in pitches
_THIN = 0.35  # twice a triangle's area, in square pitches


def relax(plane: Plane) -> None:
    """For a plane without borders. No centre nears the shore, or leaves a seam or an edge."""
    if not (ground := plane.ground):
        return  # a lattice's centres stay on it
    provinces, connections, triangles = plane.provinces, plane.connections, plane.triangles()
    first = np.array([province.centre for province in provinces])
    ends = np.array([(each.a.id, each.b.id) for each in connections])
    steps = np.array([plane.step(each.a, each) for each in connections], dtype=float)
    stiffness = np.array([(each.a.extent + each.b.extent) ** -2 for each in connections])
    springs = np.bincount(ends.ravel(), stiffness.repeat(2))
    members = np.array([[p.id for p in triangle.provinces] for triangle in triangles])
    vertices = np.array([triangle.points for triangle in triangles])
    is_loose = np.bincount(members.ravel(), minlength=len(first)) == np.bincount(ends.ravel())
    is_loose &= [not (province.pinned or province.sketched) for province in provinces]
    side = np.sign(ground.inland(plane.torus, first))
    least_room = np.minimum(side * ground.inland(plane.torus, first), _SHORE_ROOM)
    least_size = np.minimum(_sizes(vertices), _THIN * plane.pitch**2)

    moves = np.zeros_like(first)
    for _ in range(_ROUNDS):
        pulls = (steps + moves[ends[:, 1]] - moves[ends[:, 0]]) * stiffness[:, None]
        forces = np.zeros_like(first)
        np.add.at(forces, ends, np.stack([pulls, -pulls], axis=1))
        wanted = np.round(moves + _STEP * (forces / springs[:, None] - _ANCHOR * moves))
        places = first + wanted
        may_move = is_loose & (side * ground.inland(plane.torus, places) >= least_room)
        may_move &= ((places >= 0) & (places < plane.torus.size)).all(axis=1)
        while True:
            tried = np.where(may_move[:, None], wanted, moves)
            thinned = members[_sizes(vertices + tried[members]) < least_size]
            if not may_move[thinned].any():
                break
            may_move[thinned] = False
        moves = tried
    for province, place in zip(provinces, first + moves, strict=True):
        province.x, province.y = map(int, place)


def _sizes(vertices: Points) -> Points:
    return cross(vertices[:, 1] - vertices[:, 0], vertices[:, 2] - vertices[:, 0])
