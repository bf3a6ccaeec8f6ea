"""The ways between places: roads, and the dotted tracks over bridges and through passes."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, PlacedSprite, Stroke, Strokes
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import Drawing
from mapgen.art.scene.rivers import bridge
from mapgen.geometry import curves
from mapgen.model.kinds import BorderKind, Medium
from mapgen.model.parts import Connection, Province
from mapgen.model.torus import Points

_WET_COST = 30  # of each step through a pond or an inlet, against the room beside the borders
_RANGE_WIDTH = 20  # to each side of its border


class Route(NamedTuple):
    connection: Connection
    line: Points
    """Beside the connection's province `a`."""


def routes(context: SceneContext) -> list[Route]:
    """From centre to centre, winding, by the middle of their border."""
    kinds, found = (BorderKind.ROAD, BorderKind.BRIDGE, BorderKind.PASS), []
    for connection in context.borders_between(Medium.LAND):
        if connection.kind in kinds:
            there, back = (_leg(context, end, connection) for end in (connection.a, connection.b))
            shift = context.plane.torus.shift(connection.offset)
            found.append(
                Route(connection, curves.smoothed(np.concatenate([there, back[-2::-1] + shift]), 2))
            )
    return found


def _leg(context: SceneContext, province: Province, connection: Connection) -> Points:
    """Of some winding ways to a border, the first that best keeps off the others and off water."""
    unit, pieces = context.unit, context.outlines[province.id]
    end = next(curves.middle(piece.line) for piece in pieces if piece.connection is connection)
    others = [
        curves.discs_along(
            line[::2], _RANGE_WIDTH * unit if other and other.kind.has_mountains else 0
        )
        for other, _, bezier, rough in pieces
        for line in [rough if bezier else curves.resampled(rough, 4 * unit)]
        if other is not connection
    ]
    reach, ahead = float(np.hypot(*(end - province.centre))), _unit(end - province.centre)
    # Two roads leave a centre in opposite directions, so that they make one smooth road.
    roads = [
        each.line for each in pieces if each.connection and each.connection.kind == BorderKind.ROAD
    ]
    if connection.kind == BorderKind.ROAD and len(roads) == 2:
        ahead = _unit(
            2 * ahead - sum(_unit(curves.middle(each) - province.centre) for each in roads)
        )
    across = curves.crossing(connection, 8 * unit)[1] * (1 if province is connection.a else -1)
    along = np.linspace(0, 1, max(round(reach / (4 * unit)), 3))[:, None]
    controls = (
        province.centre,
        province.centre + ahead * reach * 0.3,
        end - across * reach * 0.4,
        end,
    )
    weights = np.hstack([math.comb(3, k) * along**k * (1 - along) ** (3 - k) for k in range(4)])
    curve = weights @ np.array(controls)
    aside = curves.normals(curve) * reach * np.sin(np.pi * along) ** 2
    # All the roads of one province wind alike, or they would cross each other.
    rng = context.rng("roads", province.id)
    wind = rng.uniform(0.03, 0.07) * np.sin(3 * np.pi * along + rng.uniform(0, 6))
    ways = [curve + aside * (wind + bow) for bow in (0, 0.12, -0.12, 0.24, -0.24)]
    borders = np.concatenate(others)
    room = [np.minimum(curves.clearance(way, borders), 16 * unit).sum() for way in ways]
    wet = context.lies_on(Medium.SEA, np.array(ways)).sum(axis=1) * _WET_COST * unit
    best: Points = ways[np.argmax(room - wet)]
    return best


def _unit(vector: Points) -> Points:
    return np.asarray(vector / max(np.hypot(*vector), 1e-9))


def road_layer(
    context: SceneContext, ways: list[Route], settlements: dict[Province, PlacedSprite]
) -> Layer:
    unit = context.unit
    roads = [way for way in ways if way.connection.kind == BorderKind.ROAD]
    tracks = [way for way in ways if way.connection.kind != BorderKind.ROAD]

    def lines(routes: list[Route], width: float) -> list[Stroke]:
        """With a lane from each centre to its settlement."""
        ends = dict.fromkeys(end for way in routes for end in (way.connection.a, way.connection.b))
        lanes = [
            np.array([end.centre, (place.x, place.y - 4 * place.scale)])
            for end in ends
            if (place := settlements.get(end))
        ]
        return [Stroke(line, width * unit) for line in [way.line for way in routes] + lanes]

    # The saddle of a pass is pale and broad, so that it shows on any ground.
    saddles = [
        _near_its_border(way, 24 if way.connection.kind == BorderKind.PASS else 9, unit)
        for way in tracks
    ]
    strokes = [
        Strokes(Tint("road", opacity=0.5), saddles + lines(tracks, 4.5)),
        Strokes(Tint("road"), [_near_its_border(way, 7, unit) for way in tracks]),
        # A track is dotted, so that nobody takes it for a road.
        Strokes(Tint("wood", -0.1), lines(tracks, 1.9), dash=(1.5 * unit, 4.5 * unit)),
        Strokes(Tint("road", -0.58, 0.85, inked=True), lines(roads, 5.6)),
        Strokes(Tint("road"), lines(roads, 3.6)),
    ]
    bridges = [
        bridge(*curves.crossing(way.connection, 8 * unit), unit)
        for way in ways
        if way.connection.kind == BorderKind.BRIDGE
    ]
    return Layer("roads", strokes, bridges)


def stored_road_layer(context: SceneContext) -> Layer:
    """The roads of an atlas, with a bridge wherever one crosses a river."""
    unit, roads = context.unit, context.plane.roads

    def lines(width: float) -> list[Stroke]:
        return [Stroke(np.asarray(each.line, float), width * unit, place=each) for each in roads]

    # Dark on a pale verge, since a game's pale road is lost when the whole atlas is in view.
    strokes = [
        Strokes(Tint("road", opacity=0.6), lines(6.5)),
        Strokes(Tint("wood", -0.1), lines(3.2)),
    ]
    return Layer("roads", strokes, _bridges(context))


def _bridges(context: SceneContext) -> list[Drawing]:
    plane, torus = context.plane, context.plane.torus
    rivers = [r.line + shift for r in plane.rivers for shift in torus.ghosts(r.line, plane.pitch)]
    waters = shapely.STRtree([shapely.LineString(each) for each in rivers])
    found: dict[tuple[float, ...], Drawing] = {}
    for road in (shapely.LineString(each.line) for each in plane.roads):
        for river in waters.geometries[np.sort(waters.query(road, "intersects"))]:
            crossings = shapely.points(shapely.get_coordinates(road.intersection(river)))
            for along in shapely.line_locate_point(road, crossings):
                steps = np.maximum(along + np.array([-6, 0, 6]) * context.unit, 0)
                before, middle, after = shapely.get_coordinates(road.interpolate(steps))
                # Roads that have joined share a bridge.
                found[tuple(middle.round())] = bridge(middle, after - before, 0.75 * context.unit)
    return list(found.values())


def _near_its_border(way: Route, width: float, unit: float) -> Stroke:
    """The stretch of a route that crosses its border, widest in the middle."""
    nearest = np.hypot(*(way.line - curves.middle(curves.border_line(way.connection))).T).argmin()
    steps = np.linspace(-1, 1, 13)
    points = curves.points_at(
        way.line, curves.distances_along(way.line)[nearest] + 30 * unit * steps
    )
    return Stroke(points, width * unit * (1 - 0.65 * steps**2))
