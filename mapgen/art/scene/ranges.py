"""Mountains along borders: an unbroken wall for a cliff, low peaks and a gap for a pass."""

import math
from collections.abc import Mapping

import numpy as np
import shapely

from mapgen.art.scene import curves
from mapgen.art.scene.description import PlacedSprite, SceneContext, SpriteKind, sprites_at
from mapgen.art.scene.sprites import landforms
from mapgen.geometry import fields
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection
from mapgen.model.torus import Points

_HALF_GAP = 23  # from the middle of a pass to its first peak
_SIZES = np.array([0.38, 0.5, 0.65, 0.8, 1.0, 1.15])  # few, since each is drawn anew


def range_sprites(context: SceneContext, roads: Mapping[int, list[Points]]) -> list[PlacedSprite]:
    """`roads` are those of each province, by its id, beside its centre."""
    elements, placed = context.elements, []
    for connection in context.connections:
        sides = {elements[connection.a.id], elements[connection.b.id]}
        if connection.kind.has_mountains and "rock" not in sides:
            shift = context.plane.torus.shift(connection.offset)
            near = roads[connection.a.id] + [road + shift for road in roads[connection.b.id]]
            ends, given = (connection.a, connection.b), (context, connection, near)
            # Two provinces of an imported map may share several borders.
            stretch = curves.border_line(connection)[:2].tobytes()
            placed += context.once(("peaks", stretch), ends, _peaks, *given)
            if sides == {"land"}:
                placed += context.once(("foothills", stretch), ends, _foothills, *given)
    return placed


def _peaks(
    context: SceneContext, connection: Connection, roads: list[Points]
) -> list[PlacedSprite]:
    unit, line = context.unit, curves.border_line(connection)
    rng = fields.seeded(context.seed, "range", connection.a.id, connection.b.id)
    length = curves.distances_along(line)[-1] / unit
    kind: SpriteKind
    if connection.kind == BorderKind.CLIFF:
        kind, height = landforms.peak, 42
        inset = min(7, length / 2)
        along = np.linspace(inset, length - inset, max(math.ceil(length / 18), 2))
        # Lower towards the corners, so that the next border is not buried.
        sizes = np.minimum(
            0.55 + np.minimum(along, length - along) / 55, rng.uniform(0.75, 1.2, len(along))
        )
    else:
        kind, height = landforms.low_peak, 32
        nearest = min(_HALF_GAP, max(length / 2 - 4, 12))
        out = np.arange(nearest, max(length / 2 - 3, nearest + 1), 14)
        along = length / 2 + np.concatenate([-out, out])
        sizes = np.tile(np.minimum(0.25 + out / 42, rng.uniform(0.85, 1.15, len(out))), 2)
    points = curves.points_at(line, along * unit)
    stagger = np.where(np.arange(len(along)) % 2, 6, -6) * sizes * unit
    points += curves.normals(points) * stagger[:, None]
    sizes = np.minimum(
        sizes, curves.clearance(points, _kept_open(context, connection)) / (0.55 * height * unit)
    )
    if roads:  # a road that went behind a range would seem to cross it
        verge = curves.clearance(points, curves.discs_along(np.concatenate(roads), 3 * unit))
        sizes = np.minimum(sizes, np.maximum(verge / (0.65 * height * unit), 0.5))
    # Where even the smallest is in the way it is left out, unless the border would be bare.
    room = sizes >= min(0.3, np.sort(sizes)[-2])
    points, sizes = points[room], sizes[room]
    sizes = _SIZES[np.abs(sizes[:, None] - _SIZES).argmin(axis=1)]
    points[:, 1] += 0.3 * height * sizes * unit  # the body, not the foot, sits on the border
    return sprites_at(kind, points, sizes * unit, rng)


def _kept_open(context: SceneContext, connection: Connection) -> Points:
    """Discs that a range must not hide: the centres, and the middles of the borders beside it."""
    unit, discs, ends = context.unit, [], (connection.a, connection.b)
    for province, shift in zip(ends, _shifts(context, connection), strict=True):
        discs.append([*(province.centre + shift), 16 * unit])
        for piece in context.outlines[province.id]:
            other = piece.connection
            if other and other is not connection and other.kind != BorderKind.CLIFF:
                middle = curves.middle(piece.line) + shift
                discs.append([*middle, (9 if other.kind == BorderKind.PASS else 3) * unit])
    return np.array(discs)


def _foothills(
    context: SceneContext, connection: Connection, roads: list[Points]
) -> list[PlacedSprite]:
    """A row to each side of a range, clear of the other borders, the roads and a pass's track."""
    unit, ends = context.unit, (connection.a, connection.b)
    rng = fields.seeded(context.seed, "foothills", connection.a.id, connection.b.id)
    line = curves.smoothed(curves.resampled(curves.border_line(connection), 15 * unit), 2)
    aside = curves.normals(line) * rng.uniform(21, 30, (len(line), 1)) * unit
    points = np.concatenate([line + aside, line - aside])
    taken = [
        _kept_open(context, connection),
        *(curves.discs_along(road, 4 * unit) for road in roads),
    ]
    shapes = []
    for province, shift in zip(ends, _shifts(context, connection), strict=True):
        pieces = context.outlines[province.id]
        shapes.append(shapely.Polygon(np.concatenate([each.line for each in pieces]) + shift))
        others = [each.line[::2] + shift for each in pieces if each.connection is not connection]
        taken += [curves.discs_along(other, 4 * unit) for other in others]
    inside = np.any([shapely.contains_xy(shape, *points.T) for shape in shapes], axis=0)
    points = points[inside & (curves.clearance(points, np.concatenate(taken)) > 11 * unit)]
    sizes = rng.choice(_SIZES[3:5], len(points)) * unit
    return sprites_at(landforms.foothill, points + np.array([0, 4 * unit]), sizes, rng)


def _shifts(context: SceneContext, connection: Connection) -> list[Points]:
    """What brings the provinces a and b beside their border."""
    return [np.zeros(2), context.plane.torus.shift(connection.offset)]
