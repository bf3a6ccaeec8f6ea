"""Linking scattered centres into triangles that agree with the land beneath them."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import Delaunay

from mapgen.geometry.shoreline import SHALLOW, trespass, trespasses
from mapgen.geometry.triangulation import Triangulation
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Corner = tuple[int, int, int]
"""A province, and the copy of the picture in which it lies."""
Side = tuple[int, int, int, int]
"""Two provinces, the lower first, and the copy in which the second lies beside the first."""

# In pitches. Nearer guards would cut the long links of a thin sea, and bring land to the edge.
_COPIED, _GUARD_DISTANCE = 7, 6
_MENDING_PASSES = 8


def link_centres(plane: Plane, on_the_frame: NDArray[np.bool_]) -> bool:
    """Delaunay's links, round the seams. False if some pair would have to be linked twice."""
    triangles = _without_slivers(plane, _delaunay(plane), on_the_frame)
    sides = sorted({side for triangle in triangles for side in _sides(triangle)})
    if len({(a, b) for a, b, _, _ in sides if a != b}) < len(sides):
        return False
    for a, b, x, y in sides:
        plane.connect(plane.provinces[a], plane.provinces[b], (x, y), diagonal=True)
    return True


def _delaunay(plane: Plane) -> list[Sequence[Corner]]:
    torus, margin = plane.torus, _COPIED * plane.pitch
    # Whole pixels often put four centres on one circle, which each copy must settle alike.
    centres = np.array([p.centre for p in plane.provinces])
    centres += np.sin(np.arange(centres.size).reshape(-1, 2) ** 2) / 100
    points = np.concatenate([centres, _guards(plane)])
    places, names = [], []
    for offset in torus.offsets():
        copy = points + torus.shift(offset)
        near = np.flatnonzero(((copy > -margin) & (copy < np.add(torus.size, margin))).all(axis=1))
        places.append(copy[near])
        names += [(point, *offset) for point in near.tolist()]
    found = [sorted(names[i] for i in row) for row in Delaunay(np.concatenate(places)).simplices]
    return [each for each in found if each[0][1:] == (0, 0) and each[2][0] < len(centres)]


def _guards(plane: Plane) -> Points:
    """Points beyond the open edges, which keep links from running far along them."""
    guards, size, distance = [], plane.torus.size, _GUARD_DISTANCE * plane.pitch
    for axis in np.flatnonzero(np.logical_not(plane.torus.wraps)):
        length = size[1 - axis]
        for along in np.linspace(0, length, round(length / plane.pitch), endpoint=False):
            for across in (-distance, size[axis] + distance):
                guards.append((along, across) if axis else (across, along))
    return np.array(guards).reshape(-1, 2)


def _sides(triangle: Sequence[Corner]) -> list[Side]:
    """Each opposite the corner of the same place."""
    pairs = [(triangle[1], triangle[2]), (triangle[0], triangle[2]), (triangle[0], triangle[1])]
    return [(a[0], b[0], b[1] - a[1], b[2] - a[2]) for a, b in pairs]


def _without_slivers(
    plane: Plane, triangles: list[Sequence[Corner]], on_the_frame: NDArray[np.bool_]
) -> list[Sequence[Corner]]:
    """Peel off the triangles that lie between an open edge and a province that is on it."""
    uses = Counter(side for triangle in triangles for side in _sides(triangle))
    outermost = {end for side, count in uses.items() if count == 1 for end in side[:2]}
    while True:
        kept = []
        for triangle in triangles:
            sides = _sides(triangle)
            behind = [c[0] for c, side in zip(triangle, sides, strict=True) if uses[side] == 1]
            is_hiding = len(behind) == 1 and on_the_frame[behind[0]] and behind[0] not in outermost
            if is_hiding and _is_obtuse(plane, triangle, behind[0]):
                outermost.add(behind[0])
                uses.subtract(sides)
            else:
                kept.append(triangle)
        if len(kept) == len(triangles):
            return kept
        triangles = kept


def _is_obtuse(plane: Plane, triangle: Sequence[Corner], province: int) -> bool:
    """At a sharp corner, its other sides would run away from the edge, and not along it."""
    apex, one, other = (
        plane.provinces[each].centre + plane.torus.shift((x, y))
        for each, x, y in sorted(triangle, key=lambda corner: corner[0] != province)
    )
    return bool((one - apex) @ (other - apex) < 0)


def follow_the_ground(plane: Plane, is_false: Callable[[int, int], bool]) -> None:
    """Flip each link that would bridge a strait or breach a neck, where another fits better."""
    mesh, provinces = Triangulation(plane), plane.provinces

    def misfit(a: int, b: int) -> float:
        one, other = provinces[a], provinces[b]
        if one.terrain.medium is not other.terrain.medium:
            return 0
        return is_false(a, b) + trespass(plane, one, other, mesh.step(a, b))

    alike = [each for each in plane.connections if not each.is_coast]
    suspects = [
        (each.a.id, each.b.id)
        for each, depth in zip(alike, trespasses(plane, alike), strict=True)
        if depth > SHALLOW or is_false(each.a.id, each.b.id)
    ]
    for _ in range(_MENDING_PASSES):
        left = []
        for a, b in suspects:
            if (before := misfit(a, b)) > SHALLOW:
                if mesh.can_flip(a, b):
                    a, b = mesh.flip(a, b)
                    a, b = (a, b) if misfit(a, b) < before else mesh.flip(a, b)
                left.append((a, b))
        if left == suspects:
            break
        suspects = left
    mesh.apply()
