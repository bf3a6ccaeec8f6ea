"""The rock round a cave's chambers: its broken face, and the spurs and pillars between them."""

import numpy as np

from mapgen.art.scene.context import SceneContext, Seed
from mapgen.art.scene.description import Layer, PlacedSprite, Sprites, Stroke, Strokes, sprites_at
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.art.scene.sprites import caves
from mapgen.geometry import curves, fields
from mapgen.model.ground import between_cells
from mapgen.model.kinds import BorderKind, Medium
from mapgen.model.parts import Connection
from mapgen.model.torus import Points

_SIZES = np.array([0.5, 0.65, 0.8, 1.0])  # few, since each is drawn anew
_WAY_THROUGH = 0.52  # of a border between two chambers, at the least, stays clear of rock
_NARROWEST_WAY, _LONGEST_SPUR, _THICKEST_SPUR = 44, 48, 40
_WIDEST_LEDGE = 34


def spurs(context: SceneContext, connection: Connection) -> list[Stroke]:
    """Rock that reaches in from both ends of a border between chambers, and leaves a wide way."""
    if not (context.plane.underground and connection.kind in (BorderKind.OPEN, BorderKind.ROAD)):
        return []
    a, b = connection.a.id, connection.b.id
    if Medium.WALL in (context.mediums[a], context.mediums[b]):
        return []
    line = curves.border_line(connection)
    return context.memory.call(_spurs, line, context.unit, (context.seed, "spurs", a, b))


def _spurs(line: Points, unit: float, seed: Seed) -> list[Stroke]:
    rng = fields.seeded(*seed)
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
    rock = [spur for each in context.connections for spur in spurs(context, each)]

    def widened(by: float) -> list[Stroke]:
        return [Stroke(line, width + by * context.unit) for line, width, *_ in rock]

    strokes = [
        Strokes(Tint("shadow", opacity=0.2), widened(16)),
        Strokes(Tint("wall", -0.6), widened(4)),
        Strokes(Tint("wall"), rock),
    ]
    return Layer("rock", strokes, [])


def ledge_layer(context: SceneContext) -> Layer:
    """Banks of uneven width between a flooded cave's water and its walls."""
    unit, ledges = context.unit, []
    wet = context.borders_between(Medium.SEA) + context.borders_between(Medium.SEA, Medium.LAND)
    ways = np.reshape(
        [context.middle(each, each.a) for each in wet if context.wall_borders], (-1, 2)
    )
    for wall in context.borders_between(Medium.SEA, Medium.WALL):
        line = curves.resampled(curves.border_line(wall), 5 * unit)
        swell = between_cells(context.noise("ledges", 0.9, 0.2), context.plane.torus, line)
        to_a_way = context.plane.torus.distance(line[:, None], ways).min(axis=1, initial=np.inf)
        widths = np.minimum(
            (1 + np.tanh(swell)) * _WIDEST_LEDGE, 2 * (to_a_way / unit - _NARROWEST_WAY / 2)
        )
        ledges.append(Stroke(line, np.maximum(widths, 1) * unit))

    def widened(by: float) -> list[Stroke]:
        return [Stroke(line, width + by * unit) for line, width, *_ in ledges]

    sunless = ProvinceStyle(sunless=True)
    strokes = [
        Strokes(Tint("shallows", opacity=0.45, style=sunless), widened(18), Medium.SEA),
        Strokes(Tint("ink", opacity=0.85), widened(3.6), Medium.SEA),
        Strokes(Tint("cave", -0.12), ledges, Medium.SEA),
        Strokes(
            Tint("shadow", opacity=0.25),
            [Stroke(each.points, 15 * unit) for each in ledges],
            Medium.SEA,
        ),
    ]
    return Layer("ledges", strokes, [])


def wall_sprites(context: SceneContext) -> Sprites:
    placed, unit, call = [], context.unit, context.memory.call
    for wall in context.wall_borders:
        is_rock_on_the_left = curves.runs_clockwise(wall) == (
            context.mediums[wall.b.id] == Medium.WALL
        )
        seed = context.seed, "wall", wall.a.id, wall.b.id
        placed += call(_wall_face, curves.border_line(wall), is_rock_on_the_left, unit, seed)
    for each in context.connections:
        for spur in spurs(context, each):
            placed += call(_pillars, spur, unit, (context.seed, "pillars", each.a.id, each.b.id))
    return Sprites.of(placed)


def _pillars(spur: Stroke, unit: float, seed: Seed) -> list[PlacedSprite]:
    wanted = np.asarray(spur.width)[1::2] / (30 * unit)
    sizes = _SIZES[np.abs(wanted[:, None] - _SIZES).argmin(axis=1)] * unit
    feet = spur.points[1::2] + np.outer(sizes, (0, 8))
    return sprites_at(caves.boulder, feet, sizes, fields.seeded(*seed))


def _wall_face(
    line: Points, is_rock_on_the_left: bool, unit: float, seed: Seed
) -> list[PlacedSprite]:
    rng, points = fields.seeded(*seed), curves.resampled(line, 12 * unit)
    into_rock = curves.normals(curves.smoothed(points, 2)) * (-1 if is_rock_on_the_left else 1)
    sizes = rng.choice(_SIZES, len(points))
    depth = rng.uniform(9, 15, (len(points), 1))
    points = points + (into_rock * depth + (0, 8)) * sizes[:, None] * unit
    return sprites_at(caves.boulder, points, sizes * unit, rng)
