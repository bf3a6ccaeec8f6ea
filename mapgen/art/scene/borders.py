"""The lines between provinces. They lie above the sprites, since forests grow across them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from mapgen.art.scene.cave_walls import spurs
from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.cover import share_of
from mapgen.art.scene.description import GroundCover, Layer, Scene, Stroke, Strokes
from mapgen.art.scene.lines import stretches
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.ranges import range_borders
from mapgen.art.scene.shores import from_the_shore
from mapgen.art.theme import Theme
from mapgen.geometry import curves
from mapgen.model.kinds import Medium, Terrain
from mapgen.model.parts import Connection
from mapgen.model.torus import Points

FAINT_BORDERS, _FAINT = "faint-borders", 0.36
_UNDER_PEAKS, _RIVER_BANK = 26, 4  # how far from their corners a range and a river hide a border


def border_layers(cover: GroundCover, theme: Theme) -> tuple[Layer, Layer]:
    """The stretches that peaks and rock may hide, and all the rest."""
    context = cover.context
    unit, opacity = max(context.unit, 0.75), theme.border_opacity  # thinner lines would fade away

    def inked(lines: list[Points]) -> list[Strokes]:
        return [
            Strokes(Tint("paper", opacity=0.5 * opacity), _along(lines, 5 * unit), Medium.LAND),
            Strokes(Tint("ink", opacity=0.88 * opacity), _along(lines, 1.8 * unit), Medium.LAND),
        ]

    inland, in_ranges = _lines(context, Medium.LAND) if theme.borders != "none" else ([], [])
    at_sea, _ = _lines(context, Medium.SEA) if theme.borders == "all" else ([], [])
    wooded = share_of(cover.shares, context, Terrain.FOREST, Terrain.FOREST_CAVE) > 0.4
    in_woods = stretches(inland, partial(context.at, wooded), 2)
    over_trees = Strokes(
        Tint("paper", opacity=0.35 * opacity),
        _along(in_woods if theme.sprites else [], 5.6 * unit),
        Medium.LAND,
    )
    foam = Tint("foam", opacity=0.7 * opacity)
    # Pale dashes alone would vanish in the shallows.
    under_dashes = Strokes(
        Tint("deep_sea", opacity=0.4 * opacity), _along(at_sea, 2.8 * unit), Medium.SEA
    )
    dashes = Strokes(foam, _along(at_sea, 1.7 * unit), Medium.SEA, (7 * unit, 5 * unit))
    return (
        Layer("range-borders", inked(in_ranges), []),
        Layer(
            "borders", [over_trees, *inked(inland), under_dashes, dashes], [], above_sprites=True
        ),
    )


def with_borders(scene: Scene, strength: str) -> Scene:
    """The scene with the lines between provinces `full`, `faint` or `none`."""
    if strength == "full":
        return scene
    layers = [each for each in scene.layers if each.name not in ("range-borders", "borders")]
    if strength == "faint":
        (full,) = (each for each in scene.layers if each.name == "borders")
        strokes = [
            each._replace(tint=each.tint.faded(round(_FAINT * each.tint.opacity, 2)))
            for each in full.strokes
            if each.tint.name in ("ink", "foam")
        ]
        layers.append(full._replace(name=FAINT_BORDERS, strokes=strokes))
    return replace(scene, layers=layers)


def _along(lines: list[Points], width: float) -> list[Stroke]:
    return [Stroke(line, width) for line in lines]


def _lines(context: SceneContext, medium: Medium) -> tuple[list[Points], list[Points]]:
    """The borders within a medium that no river shows: in the open, and among peaks."""
    unit, ranges = context.unit, set(range_borders(context))
    rivers = {each for each in context.borders_between(Medium.LAND) if each.kind.has_river}
    at_rivers, at_ranges = _corners(context, rivers), _corners(context, ranges)
    at_coasts = _corners(context, context.borders_between(Medium.LAND, Medium.SEA))
    borders = [each for each in context.borders_between(medium) if each not in rivers]
    lines = {each: curves.border_line(each) for each in borders}
    corners = {each: context.corners(each) for each in borders}
    hidden, call = ranges if medium == Medium.LAND else set(), context.memory.call
    stubs = []
    for end in (0, 1):
        by_the_shore = []
        for border, line in lines.items():
            if rock := spurs(context, border):
                length = curves.distances_along(rock[end].points)[-1] + 4 * unit
                _, lines[border] = call(_split, line, length)
            elif corners[border][end] in at_rivers:
                _, lines[border] = call(_split, line, _RIVER_BANK * unit)
            elif corners[border][end] in at_coasts:
                by_the_shore.append(border)
        led = from_the_shore(context, [lines[each] for each in by_the_shore], medium)
        lines.update(zip(by_the_shore, led, strict=True))
        for border, line in lines.items():
            if corners[border][end] in at_ranges and border not in ranges and medium == Medium.LAND:
                stub, line = call(_split, line, _UNDER_PEAKS * unit)
                stubs.append(stub)
            lines[border] = line[::-1]
    in_the_open = [line for border, line in lines.items() if border not in hidden]
    return in_the_open, stubs + [line for border, line in lines.items() if border in hidden]


def _corners(context: SceneContext, borders: Iterable[Connection]) -> set[tuple[float, ...]]:
    return {corner for border in borders for corner in context.corners(border)}


def _split(line: Points, distance: float) -> tuple[Points, Points]:
    """Its beginning, which is at most a third of it, and the rest."""
    along = curves.distances_along(line)
    distance = min(distance, along[-1] / 3)
    cut = curves.points_at(line, np.array([distance]))
    return np.concatenate([line[along <= distance], cut]), np.concatenate(
        [cut, line[along >= distance]]
    )
