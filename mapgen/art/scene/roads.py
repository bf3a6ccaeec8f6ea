"""The ways over borders: roads between centres, and the tracks to bridges and through passes."""

from typing import NamedTuple

import numpy as np

from mapgen.art.scene import curves
from mapgen.art.scene.description import Layer, SceneContext, Stroke, Strokes
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.rivers import bridge
from mapgen.geometry import fields
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection, Province
from mapgen.model.torus import Points

_RANGE_WIDTH = 20  # to each side of its border


class Route(NamedTuple):
    connection: Connection
    line: Points
    """Beside the connection's province `a`."""


def routes(context: SceneContext) -> list[Route]:
    found = []
    for connection in context.plane.connections:
        if not all(context.terrains[end.id].is_land for end in (connection.a, connection.b)):
            continue
        if connection.kind == BorderKind.ROAD:
            road = context.once("road", (connection.a, connection.b), _road, context, connection)
            found.append(Route(connection, road))
        elif connection.kind in (BorderKind.BRIDGE, BorderKind.PASS):
            middle, across = curves.crossing(connection, 8 * context.unit)
            steps = np.linspace(-1, 1, 15)[:, None]
            bend = across[::-1] * (-1, 1) * 6 * steps**3
            found.append(Route(connection, middle + (across * 33 * steps + bend) * context.unit))
    return found


def _road(context: SceneContext, connection: Connection) -> Points:
    """From centre to centre, winding, by the middle of their border."""
    there, back = (_leg(context, end, connection) for end in (connection.a, connection.b))
    shift = context.plane.torus.shift(connection.offset)
    return curves.smoothed(np.concatenate([there, back[-2::-1] + shift]), 3)


def _leg(context: SceneContext, province: Province, connection: Connection) -> Points:
    """The first of some winding ways to a border that keeps off the others, or else the best."""
    unit, pieces = context.unit, context.outlines[province.id]
    end = next(curves.middle(piece.line) for piece in pieces if piece.connection is connection)
    others = [
        curves.discs_along(
            curves.resampled(line, 4 * unit),
            _RANGE_WIDTH * unit if other and other.kind.has_mountains else 0,
        )
        for other, _, _, line in pieces
        if other is not connection
    ]
    straight = curves.resampled(np.array([province.centre, end]), 4 * unit)
    share = np.linspace(0, np.pi, len(straight))[:, None]
    aside = curves.normals(straight) * np.hypot(*(end - province.centre))
    # All the roads of one province wind alike, or they would cross each other.
    rng = fields.seeded(context.seed, "roads", province.id)
    wind = rng.uniform(0.05, 0.1) * np.sin(2 * share)
    ways = [
        straight + aside * (wind + bow * np.sin(share))
        for bow in (rng.uniform(-0.07, 0.07), 0.12, -0.12, 0.24, -0.24)
    ]
    borders = np.concatenate(others)
    room = [np.minimum(curves.clearance(way, borders), 16 * unit).sum() for way in ways]
    best: Points = ways[np.argmax(room)]
    return best


def road_layer(context: SceneContext, ways: list[Route]) -> Layer:
    unit = context.unit

    def lines(width: float, *kinds: BorderKind) -> list[Stroke]:
        return [Stroke(way.line, width * unit) for way in ways if way.connection.kind in kinds]

    verge, tracks = Tint("road", -0.58, 0.85, inked=True), (BorderKind.BRIDGE, BorderKind.PASS)
    # A track fades into dots, so that nobody takes it for a road.
    trodden = [Stroke(line[3:-3], width) for line, width, _ in lines(6.5, *tracks)]
    # The gap of a pass is pale and broad, so that it shows on any ground.
    waist = np.interp(np.arange(11), (0, 5, 10), (9, 21, 9)) * unit
    saddles = [Stroke(line[2:-2], waist) for line, _, _ in lines(0, BorderKind.PASS)]
    ends = {
        each.id: each.centre
        for way in ways
        if way.connection.kind == BorderKind.ROAD
        for each in (way.connection.a, way.connection.b)
    }

    def roads(extra: float) -> list[Stroke]:
        """With a small square at each centre, where they meet or end."""
        across = np.array([(-2, 0), (2, 0)]) * unit
        squares = [Stroke(centre + across, (9 + extra) * unit) for centre in ends.values()]
        return lines(3.8 + extra, BorderKind.ROAD) + squares

    strokes = [
        Strokes(Tint("road", opacity=0.55), saddles),
        Strokes(verge, roads(2)),
        Strokes(Tint("road"), roads(0) + trodden),
        Strokes(Tint("wood", -0.2), lines(2.2, *tracks), dash=(2 * unit, 4 * unit)),
    ]
    bridges = [
        bridge(*curves.crossing(way.connection, 8 * unit), unit)
        for way in ways
        if way.connection.kind == BorderKind.BRIDGE
    ]
    return Layer("roads", strokes, bridges)
