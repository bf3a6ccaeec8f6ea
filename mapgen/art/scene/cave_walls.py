"""The rock round a cave's chambers: its broken face, and the spurs and pillars between them."""

import numpy as np

from mapgen.art.scene import curves
from mapgen.art.scene.description import (
    Layer,
    PlacedSprite,
    SceneContext,
    Stroke,
    Strokes,
    sprites_at,
)
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.shores import borders_between
from mapgen.art.scene.sprites import caves
from mapgen.geometry import fields
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection

_SIZES = np.array([0.5, 0.65, 0.8, 1.0])  # few, since each is drawn anew
_WAY_THROUGH = 0.52  # of a border between two floors, at the least, stays clear of rock
_NARROWEST_WAY, _LONGEST_SPUR, _THICKEST_SPUR = 44, 48, 40


def spurs(context: SceneContext, connection: Connection) -> list[Stroke]:
    """Rock that reaches in from both ends of a border between floors, and leaves a wide way."""
    on_floors = all(context.terrains[end.id].is_land for end in (connection.a, connection.b))
    plain = connection.kind in (BorderKind.OPEN, BorderKind.ROAD)
    if not (context.plane.underground and on_floors and plain):
        return []
    unit, line = context.unit, curves.border_line(connection)
    rng = fields.seeded(context.seed, "spurs", connection.a.id, connection.b.id)
    length = curves.distances_along(line)[-1] / unit
    room = min((length - max(_WAY_THROUGH * length, _NARROWEST_WAY)) / 2, _LONGEST_SPUR)
    if room < 5:
        return []
    share, found = np.linspace(0, 1, 9), []
    for way in (line, line[::-1]):
        points = curves.points_at(way, share * room * rng.uniform(0.7, 1) * unit)
        widths = min(_THICKEST_SPUR, 1.3 * room) * (1 - 0.72 * share) * rng.uniform(0.85, 1.1, 9)
        found.append(Stroke(points, widths * unit))
    return found


def spur_layer(context: SceneContext) -> Layer:
    rock = [spur for each in context.plane.connections for spur in spurs(context, each)]

    def widened(by: float) -> list[Stroke]:
        return [Stroke(line, width + by * context.unit) for line, width, _ in rock]

    strokes = [
        Strokes(Tint("shadow", opacity=0.2), widened(16), only_on="land"),
        Strokes(Tint("wall", -0.6), widened(4), only_on="land"),
        Strokes(Tint("wall"), rock, only_on="land"),
    ]
    return Layer("rock", strokes, [])


def wall_sprites(context: SceneContext) -> list[PlacedSprite]:
    walls = borders_between(context, "land", "rock") + borders_between(context, "water", "rock")
    placed = [boulder for wall in walls for boulder in _wall_face(context, wall)]
    for connection in context.plane.connections:
        for line, widths, _ in spurs(context, connection):
            rng = fields.seeded(context.seed, "pillars", connection.a.id, connection.b.id)
            wanted = np.asarray(widths)[1::2] / (30 * context.unit)
            sizes = _SIZES[np.abs(wanted[:, None] - _SIZES).argmin(axis=1)] * context.unit
            placed += sprites_at(caves.boulder, line[1::2] + np.outer(sizes, (0, 8)), sizes, rng)
    return placed


def _wall_face(context: SceneContext, connection: Connection) -> list[PlacedSprite]:
    unit = context.unit
    rng = fields.seeded(context.seed, "wall", connection.a.id, connection.b.id)
    points = curves.resampled(curves.border_line(connection), 12 * unit)
    into_rock = curves.normals(curves.smoothed(points, 2))
    if curves.runs_clockwise(connection) == (context.elements[connection.b.id] == "rock"):
        into_rock = -into_rock
    sizes = rng.choice(_SIZES, len(points))
    depth = rng.uniform(9, 15, (len(points), 1))
    points = points + (into_rock * depth + (0, 8)) * sizes[:, None] * unit
    return sprites_at(caves.boulder, points, sizes * unit, rng)
