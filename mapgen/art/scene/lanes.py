"""Lanes in the picture: a fine dashed line between two ports, and a bold one between provinces."""

import numpy as np
import shapely
from shapely.ops import substring

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
from mapgen.art.scene.palette import Tint
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

_CLEAR_OF_CENTRES = 20


def open_lanes(plane: Plane) -> list[Lane]:
    """An impassable one is not drawn, since a player would take it for a way."""
    return [lane for lane in plane.lanes if not lane.impassable]


def lane_layer(context: SceneContext) -> Layer:
    lanes = open_lanes(context.plane)
    strokes = [
        *_sea_routes(context, [lane for lane in lanes if lane.ports]),
        *_province_links(context, [lane for lane in lanes if not lane.ports]),
    ]
    return Layer("lanes", [each for each in strokes if each.lines], [], above_sprites=True)


def _sea_routes(context: SceneContext, lanes: list[Lane]) -> list[Strokes]:
    unit = max(context.unit, 0.6)
    lines = [Stroke(context.plane.course(lane), 2.6 * unit, place=lane) for lane in lanes]
    return [Strokes(Tint("foam", opacity=0.8), lines, dash=(10 * unit, 10 * unit))]


def _province_links(context: SceneContext, lanes: list[Lane]) -> list[Strokes]:
    """With a dot in each of the two provinces, so that a player sees which ones are joined."""
    unit = max(context.unit, 0.75)
    lines = {lane: _clear_of_centres(context, lane) for lane in lanes}

    def along(width: float) -> list[Stroke]:
        return [Stroke(line, width * unit, place=lane) for lane, line in lines.items()]

    def ends(width: float) -> list[Stroke]:
        return [
            Stroke(np.array([at, at + 0.1]), width * unit, place=lane)
            for lane, line in lines.items()
            for at in line[[0, -1]]
        ]

    return [
        Strokes(Tint("paper", opacity=0.7), along(6.5) + ends(13)),
        Strokes(Tint("ink"), along(2.6), dash=(6 * unit, 7 * unit)),
        Strokes(Tint("ink"), ends(8.5)),
    ]


def _clear_of_centres(context: SceneContext, lane: Lane) -> Points:
    """The game puts its flag on a centre, so a line that ends there stops short."""
    line = shapely.LineString(context.plane.course(lane))
    gap = min(_CLEAR_OF_CENTRES * max(context.unit, 0.5), 0.3 * line.length)
    first, last = (
        gap if context.plane.torus.distance(line.coords[index], end.centre) < gap else 0
        for index, end in ((0, lane.a), (-1, lane.b))
    )
    shortened = substring(line, first, line.length - last) if line.length else line
    points: Points = shapely.get_coordinates(shortened)
    return points
