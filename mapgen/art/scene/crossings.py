"""The links of an imported map that follow no border: ferries, sea lanes and tunnels."""

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
from mapgen.art.scene.palette import Tint
from mapgen.model.torus import Points

_CLEAR_OF_CENTRES = 20
_BOW = 0.08  # of its length, so that crossings in one line can be told apart


def crossing_lines(context: SceneContext) -> list[Points]:
    """From beside one centre to beside the other."""
    plane, unit, lines = context.plane, max(context.unit, 0.5), []
    for link in plane.crossings:
        step = np.array(plane.step(link.a, link), dtype=float)
        length = float(np.hypot(*step))
        gap = min(_CLEAR_OF_CENTRES * unit / length, 0.3)
        share = np.linspace(gap, 1 - gap, max(round(length / (4 * unit)), 3))[:, None]
        aside = step[::-1] * (-1, 1) * _BOW * np.sin(np.pi * share)
        lines.append(link.a.centre + step * share + aside)
    return lines


def crossing_layer(context: SceneContext, lines: list[Points]) -> Layer:
    unit = max(context.unit, 0.75)

    def along(width: float) -> list[Stroke]:
        return [Stroke(line, width * unit) for line in lines]

    def ends(width: float) -> list[Stroke]:
        return [
            Stroke(np.array([at, at + 0.1]), width * unit) for way in lines for at in way[[0, -1]]
        ]

    strokes = [
        Strokes(Tint("paper", opacity=0.7), along(6.5) + ends(13)),
        Strokes(Tint("ink"), along(2.6), dash=(6 * unit, 7 * unit)),
        Strokes(Tint("ink"), ends(8.5)),
    ]
    return Layer("crossings", strokes, [], above_sprites=True)
