"""The ways between places: roads, and the dotted tracks over bridges and through passes."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from mapgen.art.scene.context import SceneContext, Seed
from mapgen.art.scene.description import Layer, PlacedSprite, Stroke, Strokes
from mapgen.art.scene.lines import bounds_of
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import Drawing
from mapgen.art.scene.rivers import bridge
from mapgen.geometry import curves, fields
from mapgen.geometry.curves import Values
from mapgen.model.kinds import BorderKind, Medium
from mapgen.model.parts import Connection, Province
from mapgen.model.torus import Points

_WET_COST = 30  # of each step through a pond or an inlet, against the room beside the borders
_BOWS = np.array([0, 0.12, -0.12, 0.24, -0.24])  # of the way's length
_RANGE_WIDTH = 20  # to each side of its border


class Route(NamedTuple):
    connection: Connection
    line: Points
    """Beside the connection's province `a`."""


def routes(context: SceneContext) -> list[Route]:
    """From centre to centre, winding, by the middle of their border."""
    kinds = BorderKind.ROAD, BorderKind.BRIDGE, BorderKind.PASS
    crossed = [each for each in context.borders_between(Medium.LAND) if each.kind in kinds]
    choices = []
    for connection in crossed:
        across = context.crossing(connection)[1]
        choices.append(_legs(context, connection.a, connection, across))
        choices.append(_legs(context, connection.b, connection, -across))
    legs, found = _best(context, choices), []
    for connection, there, back in zip(crossed, legs[::2], legs[1::2], strict=True):
        line = np.concatenate([there, back[-2::-1] + context.plane.torus.shift(connection.offset)])
        found.append(Route(connection, curves.smoothed(line, 2)))
    return found


def _best(context: SceneContext, choices: list[tuple[Points, Values]]) -> list[Points]:
    """Of each choice of ways, the first that best keeps off other borders and off water."""
    if not choices:
        return []
    lines = [way for ways, _ in choices for way in ways]
    wet = np.add.reduceat(
        context.lies_on(Medium.SEA, np.concatenate(lines)), bounds_of(lines)[:-1], dtype=int
    )
    costs = wet.reshape(len(choices), -1) * _WET_COST * context.unit
    return [ways[np.argmax(room - cost)] for (ways, room), cost in zip(choices, costs, strict=True)]


def _legs(
    context: SceneContext, province: Province, connection: Connection, across: Points
) -> tuple[Points, Values]:
    """Some winding ways from a centre to a border, and the room beside each."""
    pieces, end = context.outline(province), context.middle(connection, province)
    others = [
        (line, bezier, bool(other and other.kind.has_mountains))
        for other, _, bezier, line in pieces
        if other is not connection
    ]
    ahead = _unit(end - province.centre)
    # Two roads leave a centre in opposite directions, so that they make one smooth road.
    roads = [other for other, *_ in pieces if other and other.kind == BorderKind.ROAD]
    if connection.kind == BorderKind.ROAD and len(roads) == 2:
        aims = (_unit(context.middle(each, province) - province.centre) for each in roads)
        ahead = _unit(2 * ahead - sum(aims))
    # All the roads of one province wind alike, or they would cross each other.
    seed = context.seed_for("roads", province.id)
    return context.memory.call(
        _ways, province.centre, ahead, end, across, others, context.unit, seed
    )


def _ways(
    start: Points,
    ahead: Points,
    end: Points,
    across: Points,
    borders: list[tuple[Points, bool, bool]],
    unit: float,
    seed: Seed,
) -> tuple[Points, Values]:
    """Each of the other borders is its line, whether that is a curve, and whether it is a range."""
    reach = math.dist(start, end)
    along, weights = _cubic(max(round(reach / (4 * unit)), 3))
    curve = weights @ np.array(
        [start, start + ahead * reach * 0.3, end - across * reach * 0.4, end]
    )
    aside = curves.normals(curve) * reach * np.sin(np.pi * along) ** 2
    rng = fields.seeded(*seed)
    wind = rng.uniform(0.03, 0.07) * np.sin(3 * np.pi * along + rng.uniform(0, 6))
    ways = curve + aside * (wind + _BOWS[:, None, None])
    discs = [
        curves.discs_along(
            (line if is_curve else curves.resampled(line, 4 * unit))[::2],
            _RANGE_WIDTH * unit * is_range,
        )
        for line, is_curve, is_range in borders
    ]
    room = np.minimum(curves.clearance(ways.reshape(-1, 2), np.concatenate(discs)), 16 * unit)
    return ways, room.reshape(len(ways), -1).sum(axis=1)


@lru_cache(maxsize=128)
def _cubic(count: int) -> tuple[Points, Points]:
    """So many steps from 0 to 1, and how much each of a curve's four controls counts at them."""
    along = np.linspace(0, 1, count)[:, None]
    return along, np.hstack([math.comb(3, k) * along**k * (1 - along) ** (3 - k) for k in range(4)])


def _unit(vector: Points) -> Points:
    return np.asarray(vector / max(math.hypot(*vector), 1e-9))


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

    def near_its_border(way: Route, width: float) -> Stroke:
        middle = context.middle(way.connection, way.connection.a)
        return context.memory.call(_round_a_point, way.line, middle, width, unit)

    # The saddle of a pass is pale and broad, so that it shows on any ground.
    saddles = [
        near_its_border(way, 24 if way.connection.kind == BorderKind.PASS else 9) for way in tracks
    ]
    strokes = [
        Strokes(Tint("road", opacity=0.5), saddles + lines(tracks, 4.5)),
        Strokes(Tint("road"), [near_its_border(way, 7) for way in tracks]),
        # A track is dotted, so that nobody takes it for a road.
        Strokes(Tint("wood", -0.1), lines(tracks, 1.9), dash=(1.5 * unit, 4.5 * unit)),
        Strokes(Tint("road", -0.58, 0.85, inked=True), lines(roads, 5.6)),
        Strokes(Tint("road"), lines(roads, 3.6)),
    ]
    bridges = [
        context.memory.call(bridge, *context.crossing(way.connection), unit)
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


def _round_a_point(line: Points, middle: Points, width: float, unit: float) -> Stroke:
    """A short stretch of a line, widest in the middle."""
    nearest, steps = np.hypot(*(line - middle).T).argmin(), np.linspace(-1, 1, 13)
    points = curves.points_at(line, curves.distances_along(line)[nearest] + 30 * unit * steps)
    return Stroke(points, width * unit * (1 - 0.65 * steps**2))
