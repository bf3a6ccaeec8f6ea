"""The rock round a cave's chambers: its broken face, and the spurs and pillars between them."""

import numpy as np

from mapgen.art.scene import curves
from mapgen.art.scene.description import Layer, Placed, Setting, Stroke, Strokes, stood
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.shores import borders_between
from mapgen.art.scene.sprites import caves
from mapgen.geometry import fields
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection

_SIZES = np.array([0.5, 0.65, 0.8, 1.0])  # few, since each is drawn anew
_WAY_THROUGH = 0.52  # of a border between two floors, at the least, stays clear of rock
_NARROWEST_WAY, _LONGEST_SPUR, _THICKEST_SPUR = 44, 48, 40


def spurs(setting: Setting, connection: Connection) -> list[Stroke]:
    """Rock that reaches in from both ends of a border between floors, and leaves a wide way."""
    on_floors = all(setting.terrains[end.id].is_land for end in (connection.a, connection.b))
    plain = connection.kind in (BorderKind.OPEN, BorderKind.ROAD)
    if not (setting.plane.underground and on_floors and plain):
        return []
    unit, line = setting.unit, curves.border_line(connection)
    rng = fields.seeded(setting.seed, "spurs", connection.a.id, connection.b.id)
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


def spur_layer(setting: Setting) -> Layer:
    rock = [spur for each in setting.plane.connections for spur in spurs(setting, each)]

    def widened(by: float) -> list[Stroke]:
        return [Stroke(line, width + by * setting.unit) for line, width, _ in rock]

    strokes = [
        Strokes(Tint("shadow", opacity=0.2), widened(16), only_on="land"),
        Strokes(Tint("wall", -0.6), widened(4), only_on="land"),
        Strokes(Tint("wall"), rock, only_on="land"),
    ]
    return Layer("rock", strokes, [])


def wall_sprites(setting: Setting) -> list[Placed]:
    walls = borders_between(setting, "land", "rock") + borders_between(setting, "water", "rock")
    placed = [boulder for wall in walls for boulder in _wall_face(setting, wall)]
    for connection in setting.plane.connections:
        for line, widths, _ in spurs(setting, connection):
            rng = fields.seeded(setting.seed, "pillars", connection.a.id, connection.b.id)
            wanted = np.asarray(widths)[1::2] / (30 * setting.unit)
            sizes = _SIZES[np.abs(wanted[:, None] - _SIZES).argmin(axis=1)] * setting.unit
            placed += stood(caves.boulder, line[1::2] + np.outer(sizes, (0, 8)), sizes, rng)
    return placed


def _wall_face(setting: Setting, connection: Connection) -> list[Placed]:
    unit = setting.unit
    rng = fields.seeded(setting.seed, "wall", connection.a.id, connection.b.id)
    points = curves.resampled(curves.border_line(connection), 12 * unit)
    into_rock = curves.normals(curves.smoothed(points, 2))
    if curves.runs_clockwise(connection) == (setting.elements[connection.b.id] == "rock"):
        into_rock = -into_rock
    sizes = rng.choice(_SIZES, len(points))
    depth = rng.uniform(9, 15, (len(points), 1))
    points = points + (into_rock * depth + (0, 8)) * sizes[:, None] * unit
    return stood(caves.boulder, points, sizes * unit, rng)
