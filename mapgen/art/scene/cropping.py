"""The part of a scene that shows in some boxes of the picture."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.compose import SPRITE_REACH
from mapgen.art.scene.description import Layer, Scene, Stroke, Strokes
from mapgen.art.scene.pen import Drawing, Path
from mapgen.geometry.fields import Box
from mapgen.model.torus import Points


def cropped(scene: Scene, boxes: list[Box], winter: bool) -> Scene:
    torus = scene.context.plane.torus
    # Lines and drawings are stored once, and may show across a seam.
    copies = np.concatenate([boxes + np.tile(torus.shift(each), 2) for each in torus.offsets()])

    def showing(shapes: list[Points | Path], width: float) -> list[bool]:
        points, firsts = np.concatenate(shapes), np.cumsum([0, *map(len, shapes[:-1])])
        lows, highs = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
        return list(_overlap(copies, lows - width - 1, highs + width + 1))

    def lines_of(strokes: Strokes) -> list[Stroke]:
        if not strokes.lines or (strokes.winter_only and not winter):
            return []
        widest = np.hstack([line.width for line in strokes.lines]).max()
        return list(
            compress(strokes.lines, showing([each.points for each in strokes.lines], widest))
        )

    def drawing_shows(drawing: Drawing) -> bool:
        outlines = [point for mark in drawing if not mark.width for point in mark.points]
        return showing([outlines], 4 * max(mark.width for mark in drawing))[0]

    layers = [
        Layer(
            name,
            [each._replace(lines=lines_of(each)) for each in strokes],
            list(filter(drawing_shows, drawings)),
            above_sprites,
        )
        for name, strokes, drawings, above_sprites in scene.layers
    ]
    feet = np.array([[each.x for each in scene.sprites], [each.y for each in scene.sprites]]).T
    reach = SPRITE_REACH * scene.context.sprite_unit
    shown = np.flatnonzero(_overlap(np.array(boxes), feet - reach, feet + reach))
    return Scene(scene.context, layers, [scene.sprites[index] for index in shown.tolist()])


def _overlap(
    boxes: NDArray[np.float64], lows: NDArray[np.float64], highs: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """For each rectangle from a low corner to a high one, whether it meets any of the boxes."""
    (left, top), (right, bottom) = lows.T.copy(), highs.T.copy()
    meets = (left < boxes[:, 2:3]) & (right > boxes[:, :1])
    meets &= (top < boxes[:, 3:]) & (bottom > boxes[:, 1:2])
    return np.asarray(meets.any(axis=0))
