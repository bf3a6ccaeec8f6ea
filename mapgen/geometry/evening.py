"""Moving corners within their triangles until provinces have fitting areas.

Left alone, a province with eight links is 3.5 times as large as one with four.
"""

import math
from collections.abc import Sequence

import numpy as np

from mapgen.geometry.mesh import Mesh, cross, pitches_at
from mapgen.geometry.shoreline import seawards, to_the_shore
from mapgen.model.kinds import Size
from mapgen.model.outlines import signed_areas
from mapgen.model.stage import Random
from mapgen.model.torus import Points

CORNER_MARGIN = 0.08
_AREAS = {Size.SMALL: 0.76, Size.NORMAL: 1.0, Size.LARGE: 1.26}
_AREA_VARIETY = 0.1
_USUAL_AREAS = (0.68, 1.4)  # beyond these, area matters more than the room round a centre
_ROUNDS = 60
_SHORE_PULL = 0.1  # of the way, in a round
# In pitches a round. Borders that pull alike on a corner open its sharpest angle.
_TENSION = 0.016
# In pitches: players must see who neighbours whom, and flags need room.
_SHORTEST_BORDER, _CENTRE_ROOM = 0.3, 0.34


def even_out(mesh: Mesh, corners: Points, bends: Sequence[Points] | None, rng: Random) -> Points:
    plane, pitch = mesh.plane, pitches_at(mesh.plane, mesh.connections)
    usual = np.square([province.extent for province in plane.provinces])
    usual *= math.prod(plane.torus.size) / usual.sum()
    seaward = seawards(plane, mesh.connections)
    wanted = np.array([_AREAS[province.size] for province in plane.provinces])
    wanted *= rng.uniform(1 - _AREA_VARIETY, 1 + _AREA_VARIETY, len(wanted))
    wanted *= usual / np.average(wanted, weights=usual)
    beyond_chords = np.zeros(len(wanted))
    if bends is not None or mesh.outermost.any():
        mesh.set_borders(corners, bends)
        actual = signed_areas([plane.polygon(province) for province in plane.provinces])
        beyond_chords = actual - _fan_areas(mesh, _fans(mesh, mesh.chords(corners)))
    inner = ~mesh.outermost
    across = np.stack([-mesh.steps[:, 1], mesh.steps[:, 0]], axis=1)
    across /= np.hypot(*across.T)[:, None]
    for _ in range(_ROUNDS):
        chords = mesh.chords(corners)
        fans = _fans(mesh, chords)
        areas = beyond_chords + _fan_areas(mesh, fans)
        extreme = np.clip(areas / usual, *_USUAL_AREAS) - areas / usual
        lack = (wanted - areas) / wanted + 3 * np.clip(extreme, -0.2, 0.2)
        along = chords[:, 1] - chords[:, 0]
        length = np.maximum(np.hypot(*along.T), 1e-6)
        towards_b = np.stack([along[:, 1], -along[:, 0]], axis=1) / length[:, None]
        crowding = np.maximum(_CENTRE_ROOM * pitch[:, None] - 2 * fans / length[:, None], 0)
        swelling = 0.08 * length * (seaward == 0)  # a shore decides where its coast lies
        pressure = swelling[:, None] * lack[mesh.owners] + 0.4 * crowding
        push = towards_b * (pressure[:, 0] - pressure[:, 1])[:, None]
        short = np.maximum(_SHORTEST_BORDER * pitch - (along * across).sum(axis=1), 0)
        stretch = across * (0.35 * short)[:, None]
        stretch -= along * (_TENSION * pitch / length)[:, None]
        at_ends = np.stack([push - stretch, push + stretch], axis=1)
        at_ends += (
            _SHORE_PULL
            * to_the_shore(plane, chords, seaward[:, None])[..., None]
            * towards_b[:, None]
        )
        moves = np.column_stack(
            [np.bincount(mesh.ends[inner], at_ends[..., n][inner], len(corners)) for n in (0, 1)]
        )
        corners = mesh.held_inside(corners + moves, CORNER_MARGIN)
    return corners


def _fans(mesh: Mesh, chords: Points) -> Points:
    """The areas between each straight border and the centres of its provinces a and b."""
    from_a = chords - mesh.origins[:, None]
    from_b = from_a - mesh.steps[:, None]
    sides = [cross(from_a[:, 0], from_a[:, 1]), cross(from_b[:, 1], from_b[:, 0])]
    return np.stack(sides, axis=1) / 2


def _fan_areas(mesh: Mesh, fans: Points) -> Points:
    sums = np.bincount(mesh.owners.ravel(), fans.ravel(), len(mesh.plane.provinces))
    return sums.astype(float)
