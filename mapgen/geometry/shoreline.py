"""How links and borders lie to the shore of a plane's height field."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

SHALLOW = 0.08
"""The pitches by which a link may cut across a shore without changing how the coast looks."""
_ALONG = np.linspace(0.1, 0.9, 13)[:, None]


def trespass(plane: Plane, a: Province, b: Province, step: ArrayLike) -> float:
    """How many pitches a link over land strays into the sea, or one over sea into the land."""
    if not plane.ground or a.terrain.is_water != b.terrain.is_water:
        return 0
    inland = plane.ground.inland(plane.torus, a.centre + _ALONG * np.asarray(step))
    return max(float(inland.max() if a.terrain.is_water else -inland.min()), 0)


def trespasses(plane: Plane, links: Sequence[Connection]) -> NDArray[np.float64]:
    """`trespass` for many links at once, none of which is a coast."""
    assert plane.ground
    origins = np.array([each.a.centre for each in links]).reshape(-1, 1, 2)
    steps = np.array([plane.step(each.a, each) for each in links]).reshape(-1, 1, 2)
    sides = np.array([1 if each.a.terrain.is_water else -1 for each in links])[:, None]
    inland = plane.ground.inland(plane.torus, origins + _ALONG * steps)
    return np.asarray((sides * inland).max(axis=1, initial=0))


def seawards(plane: Plane, connections: Sequence[Connection]) -> NDArray[np.float64]:
    """For each coast that has a shore to follow, 1 if its sea is province b and -1 if it is a.

    The others get 0: as do coasts of provinces that were flooded or drained since the layout.
    """
    if not plane.ground:
        return np.zeros(len(connections))
    is_dry = np.array([not province.terrain.is_water for province in plane.provinces])
    inland = plane.ground.inland(plane.torus, [province.centre for province in plane.provinces])
    ends = np.array([(each.a.id, each.b.id) for each in connections])
    agreeing = (is_dry == (inland > 0))[ends].all(axis=1)
    return np.asarray(agreeing * (is_dry[ends] @ (1.0, -1.0)))


def to_the_shore(plane: Plane, points: Points, seaward: NDArray[np.float64]) -> NDArray[np.float64]:
    """The pixels that these points of coasts must go towards b, to come nearer the shore."""
    ways = np.broadcast_to(seaward, points.shape[:-1]).copy()
    if plane.ground:
        ways[ways != 0] *= plane.ground.inland(plane.torus, points[ways != 0]) * plane.pitch
    return ways
