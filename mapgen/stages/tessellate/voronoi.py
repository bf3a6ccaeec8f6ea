"""The `voronoi` tessellation.

The centres alone give wrong neighbours, so each connection adds two points, whose cells go to
the nearer province. Where three provinces still fail to meet inside their triangle, the corner
is put there. The cells' sharpest jogs, which would pinch a province, are cut straight.
"""

from collections import defaultdict

import numpy as np

from mapgen.model.stage import Random, stage
from mapgen.model.torus import Points
from mapgen.model.world import World
from mapgen.stages.tessellate.centroid import CornerOptions
from mapgen.stages.tessellate.evening import CORNER_MARGIN, even_out
from mapgen.stages.tessellate.mesh import Mesh, cross

_CONNECTORS = (0.45, 0.55)
_PADDING = 2.5  # pitches of the opposite edge that are copied beyond a seam
_END_ROOM, _STEEPEST = 0.08, 0.8  # bends nearer a corner, or sharper, would pinch a province


@stage("tessellate", requires=["graph"], provides=["borders"])
def voronoi(world: World, options: CornerOptions, rng: Random) -> World:
    """Give each province the Voronoi cells of its centre and of points along its connections."""
    for plane in world.planes:
        mesh = Mesh(plane)
        ridges = _ridge_points(mesh)
        corners = mesh.held_inside(_junctions(mesh, ridges), CORNER_MARGIN)
        bends = [_bends(*pair) for pair in zip(ridges, mesh.chords(corners), strict=True)]
        mesh.draw(even_out(mesh, corners, bends, rng) if options.even else corners, bends)
    return world


def _ridge_points(mesh: Mesh) -> list[Points]:
    """For each connection, the Voronoi vertices between its two provinces, beside its a."""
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
    found = defaultdict(set)
    for (i, j), ends in zip(diagram.ridge_points.tolist(), diagram.ridge_vertices, strict=True):
        found[min(labels[i], labels[j]), max(labels[i], labels[j])].update(ends)
    return [
        diagram.vertices[sorted(found[(c.a.id, (0, 0)), (c.b.id, c.offset)] - {-1})]
        for c in mesh.connections
    ]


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


def _bends(ridge: Points, chord: Points) -> Points:
    along = chord[1] - chord[0]
    offsets = ridge - chord[0]
    bends: Points = np.stack([offsets @ along, cross(along, offsets)], axis=1) / (along @ along)
    room = np.minimum(bends[:, 0], 1 - bends[:, 0])
    bends = bends[(room > _END_ROOM) & (np.abs(bends[:, 1]) < _STEEPEST * room)]
    return bends[np.argsort(bends[:, 0])]
