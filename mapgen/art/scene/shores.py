"""The lines between provinces: coasts with their beaches and ripples, and plain borders."""

import numpy as np

from mapgen.art.scene import curves
from mapgen.art.scene.description import Element, Layer, SceneContext, Stroke, Strokes
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.geometry import fields
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.torus import Points

_RIPPLES = ((8, 0.6), (15, 0.36), (24, 0.18))  # distance from the shore, and opacity
_BEACHES = {Terrain.SWAMP: 0.35, Terrain.FOREST: 0.7, Terrain.HIGHLAND: 0.6, Terrain.WASTE: 1.4}


def borders_between(context: SceneContext, *sides: Element) -> list[Connection]:
    elements = context.elements
    return [
        each
        for each in context.connections
        if {elements[each.a.id], elements[each.b.id]} == set(sides)
    ]


def _along(connections: list[Connection], width: float) -> list[Stroke]:
    borders = [connection.border for connection in connections if connection.border]
    return [Stroke(each.line, width, each.points if each.bezier else None) for each in borders]


def coast_layer(context: SceneContext, textured: bool) -> Layer:
    unit, coasts = context.unit, borders_between(context, "land", "water")
    style = ProvinceStyle(sunless=context.plane.underground)
    strokes = [
        Strokes(Tint("shallows", style=style), _along(coasts, 8 * unit), only_on="water"),
        Strokes(
            Tint("beach", style=style), [_beach(context, coast) for coast in coasts], only_on="land"
        ),
    ]
    if textured:
        seas = [each for each in context.provinces if context.terrains[each.id].is_water]
        ripples = [context.once("ripples", [sea], _ripples, context, sea) for sea in seas]
        for ring, (_, opacity) in enumerate(_RIPPLES):
            lines = [Stroke(line, 1.1 * unit) for rings in ripples for line in rings[ring]]
            strokes.append(Strokes(Tint("foam", opacity=opacity, style=style), lines))
    return Layer("coasts", strokes, [])


def _beach(context: SceneContext, coast: Connection) -> Stroke:
    line = curves.resampled(curves.border_line(coast), 4 * context.unit)
    rng = fields.seeded(context.seed, "beach", coast.a.id, coast.b.id)
    share = np.linspace(0, np.pi, len(line))
    swell = np.sin(share) * (1 + np.sin(share * rng.uniform(2, 5) + rng.uniform(0, 6)))
    sandiness = min(_BEACHES.get(context.terrains[end.id], 1) for end in (coast.a, coast.b))
    return Stroke(line, (7 + 6.5 * sandiness * swell) * context.unit)


def _shore_of(context: SceneContext, sea: Province) -> list[Points]:
    """A sea's coasts, running clockwise round it."""
    return [
        curves.resampled(piece.line, 4 * context.unit)
        for piece in context.outlines[sea.id]
        if piece.connection and not context.terrains[piece.connection.other(sea).id].is_water
    ]


def _ripples(context: SceneContext, sea: Province) -> list[list[Points]]:
    """For each ring, the broken lines that follow a sea's shore at its distance."""
    rings: list[list[Points]] = [[] for _ in _RIPPLES]
    shores = _shore_of(context, sea)
    if not shores:
        return rings
    rng = fields.seeded(context.seed, "ripples", sea.id)
    land = curves.discs_along(np.concatenate(shores), 0)
    for shore in shores:
        for lines, (reach, _) in zip(rings, _RIPPLES, strict=True):
            shore = curves.smoothed(shore, reach // 3)
            line = curves.smoothed(shore + curves.normals(shore) * reach * context.unit, 2)
            offshore = curves.clearance(line, land) > 0.68 * reach * context.unit
            unbroken = np.sin(np.arange(len(line)) * rng.uniform(0.3, 0.5) + rng.uniform(0, 6))
            lines += [line[run] for run in curves.runs(offshore & (unbroken < 1.1 - reach / 40), 4)]
    return rings


def coastline(context: SceneContext) -> Strokes:
    coasts = borders_between(context, "land", "water")
    return Strokes(Tint("ink", opacity=0.9), _along(coasts, 2.6 * max(context.unit, 0.75)))


def border_layer(context: SceneContext) -> Layer:
    unit = max(context.unit, 0.75)  # thinner lines would fade away
    inland = [each for each in borders_between(context, "land") if not each.kind.has_river]
    at_sea = borders_between(context, "water")
    walls = borders_between(context, "land", "rock") + borders_between(context, "water", "rock")
    strokes = [
        Strokes(Tint("paper", opacity=0.5), _along(inland, 7 * unit), only_on="land"),
        Strokes(Tint("ink", opacity=0.9), _along(inland, 2.3 * unit)),
        Strokes(Tint("foam", opacity=0.75), _along(at_sea, 2 * unit), dash=(7 * unit, 5 * unit)),
        coastline(context),
        Strokes(Tint("wall", -0.6), _along(walls, 4 * unit)),
    ]
    return Layer("borders", strokes, [])
