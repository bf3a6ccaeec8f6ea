"""Fitting borders from another drawing of a plane into the gaps of this one."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mapgen.errors import StageError
from mapgen.geometry.mesh import Mesh, broken_provinces, cross
from mapgen.model.border import Border
from mapgen.model.invariants import tiling_problems
from mapgen.model.plane import Plane
from mapgen.model.torus import Points


def splice_missing(plane: Plane, drawn: Sequence[Border | None]) -> None:
    """Take each missing border from those `drawn`, bent to meet the borders that stay.

    Where that breaks a province, all of that province's borders are taken too, and so on
    outward. If those drawn do not suffice, it raises StageError and leaves the plane as it was.
    """
    before = {connection: connection.border for connection in plane.connections}
    try:
        _splice(Mesh(plane), drawn)
    except StageError:
        for connection, border in before.items():
            connection.border = border
        raise


def _splice(mesh: Mesh, drawn: Sequence[Border | None]) -> None:
    stale = {row for row, each in enumerate(mesh.connections) if each.border is None}
    while True:
        stale |= _not_meeting(mesh, stale)
        corners = {triangle: tips[0] for triangle, tips in _kept_tips(mesh, stale).items()}
        for row in stale:
            mesh.connections[row].border = _fitted(mesh, row, drawn[row], corners)
        if not (problem := next(tiling_problems(mesh.plane), None)):
            return
        broken = [province.id for province in broken_provinces(mesh.plane)]
        if not broken or len(stale) == len(drawn):
            raise StageError(problem.message)
        stale = _widened(mesh, stale, broken)


def _widened(mesh: Mesh, stale: set[int], broken: list[int]) -> set[int]:
    """With the borders of the broken provinces or, once it has those, of their neighbours."""
    near = np.isin(mesh.owners, broken).any(axis=1)
    if stale.issuperset(np.flatnonzero(near).tolist()):
        near = np.isin(mesh.owners, mesh.owners[sorted(stale)]).any(axis=1)
    return stale.union(np.flatnonzero(near).tolist())


def _left_to_right(mesh: Mesh, row: int, border: Border) -> Points:
    points = border.points
    return points if cross(mesh.steps[row], points[-1] - points[0]) > 0 else points[::-1]


def _not_meeting(mesh: Mesh, stale: set[int]) -> set[int]:
    """The sides of triangles in which the borders that stay do not meet, as after a flip."""
    apart = [
        triangle for triangle, tips in _kept_tips(mesh, stale).items() if np.ptp(tips, 0).any()
    ]
    return set(np.flatnonzero(np.isin(mesh.ends, apart).any(axis=1)).tolist())


def _kept_tips(mesh: Mesh, stale: set[int]) -> dict[int, list[Points]]:
    """For each triangle with a stale side, where the borders that stay end."""
    corners: dict[int, list[Points]] = defaultdict(list)
    meeting = np.isin(mesh.ends, mesh.ends[sorted(stale)]) & ~mesh.outermost
    for row, side in np.argwhere(meeting).tolist():
        if row not in stale and (border := mesh.connections[row].border):
            tip = _left_to_right(mesh, row, border)[-1 if side else 0]
            corners[int(mesh.ends[row, side])].append(tip - mesh.shifts[row, side])
    return corners


def _fitted(mesh: Mesh, row: int, border: Border | None, corners: dict[int, Points]) -> Border:
    if border is None:
        raise StageError("a border was left undrawn")
    points = _left_to_right(mesh, row, border)
    pulls = np.zeros((2, 2))
    for side, tip in enumerate(points[[0, -1]]):
        if (corner := corners.get(int(mesh.ends[row, side]))) is not None:
            pulls[side] = corner + mesh.shifts[row, side] - tip
    walked = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    share = (walked / max(walked[-1], 1e-9))[:, None]
    return Border(points + (1 - share) * pulls[0] + share * pulls[1], border.bezier)
