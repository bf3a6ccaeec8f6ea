"""Borders from a Voronoi diagram.

The centres alone give wrong neighbours, so each connection adds two points, whose cells go to
the nearer province. Where three provinces still fail to meet inside their triangle, the corner
is put there.
"""

from collections import defaultdict

import numpy as np

from mapgen.geometry.evening import CORNER_MARGIN
from mapgen.geometry.mesh import Mesh, cross
from mapgen.model.torus import Points

_CONNECTORS = (0.45, 0.55)
_PADDING = 2.5  # pitches of the opposite edge that are copied beyond a seam
_END_ROOM = 0.1  # in pitches: a bend nearer a corner than this would pinch a province


def voronoi_borders(mesh: Mesh) -> tuple[Points, list[Points]]:
    """The corners and the bends between them, as `Mesh.draw` takes them."""
    ridges = _ridge_points(mesh)
    corners = mesh.held_inside(_junctions(mesh, ridges), CORNER_MARGIN)
    chords = mesh.chords(corners)
    return corners, [_bends(mesh, row, ridge, chords[row]) for row, ridge in enumerate(ridges)]


def _ridge_points(mesh: Mesh) -> list[Points]:
    """For each connection, the Voronoi vertices between its provinces, in order, beside a."""
    from scipy.spatial import Voronoi

    plane, torus = mesh.plane, mesh.plane.torus
    centres = np.array([province.centre for province in plane.provinces])
    near, far = _CONNECTORS
    # Every point lies beside its own province's centre, so one offset names the province's copy.
    points = np.concatenate(
        [
            centres,
            mesh.origins + near * mesh.steps,
            centres[mesh.owners[:, 1]] - (1 - far) * mesh.steps,
        ]
    )
    owners = np.concatenate([np.arange(len(centres)), *mesh.owners.T])
    padding = _PADDING * plane.pitch
    padded, labels = [], []
    for offset in torus.offsets():
        copy = points + torus.shift(offset)
        kept = ((copy > -padding) & (copy < np.add(torus.size, padding))).all(axis=1)
        padded.append(copy[kept])
        labels += [(owner, offset) for owner in owners[kept].tolist()]
    diagram = Voronoi(np.concatenate(padded))
    found = defaultdict(list)
    for (i, j), ends in zip(diagram.ridge_points.tolist(), diagram.ridge_vertices, strict=True):
        if -1 not in ends:
            found[min(labels[i], labels[j]), max(labels[i], labels[j])].append(ends)
    chains = [_chain(found[(c.a.id, (0, 0)), (c.b.id, c.offset)]) for c in mesh.connections]
    return [diagram.vertices[chain] for chain in chains]


def _chain(ridges: list[list[int]]) -> list[int]:
    """The longest run of ridges that join end to end, as its vertices."""
    onward = defaultdict(list)
    for first, second in ridges:
        onward[first].append(second)
        onward[second].append(first)
    runs = [[vertex] for vertex, others in onward.items() if len(others) == 1]
    for run in runs:
        while ahead := [vertex for vertex in onward[run[-1]] if vertex not in run]:
            run.append(ahead[0])
    return max(runs, key=len, default=[])


def _junctions(mesh: Mesh, ridges: list[Points]) -> Points:
    """The vertex that the borders of a triangle's three sides share, or else its centroid."""
    votes: list[list[Points]] = [[] for _ in mesh.triangles]
    for row, side in np.argwhere(~mesh.outermost):
        votes[mesh.ends[row, side]].append(ridges[row] - mesh.shifts[row, side])
    corners: Points = mesh.centroids.copy()
    for number, (first, second, _) in enumerate(votes):
        shared = np.argwhere(np.abs(first[:, None] - second).sum(axis=2) < 1e-3)
        if len(shared):
            corners[number] = first[shared[0, 0]]
    return corners


def _bends(mesh: Mesh, row: int, ridge: Points, chord: Points) -> Points:
    """The vertices between a border's corners, from left to right, as `Mesh.draw` takes them."""
    across = cross(mesh.steps[row], ridge - mesh.origins[row])
    limits = cross(mesh.steps[row], chord - mesh.origins[row])
    clear = np.hypot(*(ridge[:, None] - chord).T).min(axis=0) > _END_ROOM * mesh.plane.pitch
    kept = clear & (across > limits[0]) & (across < limits[1])
    points = ridge[kept][:: -1 if len(ridge) and across[0] > across[-1] else 1]
    walked = np.cumsum(np.hypot(*np.diff([chord[0], *points, chord[1]], axis=0).T))
    shares = walked[:-1, None] / walked[-1]
    return np.hstack([shares, points - chord[0] - shares * (chord[1] - chord[0])])
