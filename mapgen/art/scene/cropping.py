"""The part of a scene that shows in some boxes of the picture."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.compose import SPRITE_REACH
from mapgen.art.scene.description import Layer, Scene, Stroke, Strokes, box_round
from mapgen.art.scene.lines import boxes_between, knots_of
from mapgen.geometry import curves
from mapgen.geometry.fields import Box
from mapgen.model.torus import Points


def cropped(scene: Scene, boxes: list[Box], winter: bool) -> Scene:
    context, torus = scene.context, scene.context.plane.torus
    # Lines and drawings are stored once, and may show across a seam.
    copies = np.concatenate([boxes + np.tile(torus.shift(each), 2) for each in torus.offsets()])

    def cropped_layer(layer: Layer) -> Layer:
        frames = [context.memory.call_on(box_round, each) for each in layer.drawings]
        shown = _meet(copies, np.reshape(frames, (-1, 4)) + np.array([-3, -3, 3, 3]))
        strokes = [
            each for each in layer.strokes if each.lines and (winter or not each.winter_only)
        ]
        return layer._replace(
            strokes=[each._replace(lines=_lines_in(copies, each)) for each in strokes],
            drawings=list(compress(layer.drawings, shown)),
        )

    reach, standing = np.array([-1, -1, 1, 1]) * SPRITE_REACH * context.sprite_unit, scene.standing
    near = standing[_meet(np.array(boxes), np.tile(standing.feet, 2) + reach)]
    layers = list(map(cropped_layer, scene.layers))
    return Scene(context, layers, near[_meet(np.array(boxes), near.boxes())])


def _lines_in(boxes: Points, strokes: Strokes) -> list[Stroke]:
    """Only their stretches in the boxes, but for dashed ones: dashes count from a line's start."""
    knots, bounds = knots_of(strokes.lines)
    shown = _meet(boxes, boxes_between(knots[:-1], knots[1:]))
    shown[bounds[1:-1] - 1] = False  # from one line to the next
    runs = curves.runs(shown, 1)
    if strokes.dash:
        lines = np.searchsorted(bounds, [run.start for run in runs], side="right") - 1
        return [strokes.lines[each] for each in np.unique(lines)]
    stretches = (knots[run.start : run.stop + 1] for run in runs)
    return [Stroke(each[:, :2], each[:, 2]) for each in stretches]


def _meet(boxes: Points, frames: Points) -> NDArray[np.bool_]:
    """For each of many frames, whether it meets any of a few boxes."""
    left, top, right, bottom = frames.T.astype(np.float32, order="C")
    low = left.min(initial=np.inf), top.min(initial=np.inf)
    high = right.max(initial=-np.inf), bottom.max(initial=-np.inf)
    near = ((boxes[:, 2:] > low) & (boxes[:, :2] < high)).all(axis=1)
    x0, y0, x1, y1 = boxes[near].T.astype(np.float32)[:, :, None]
    return np.asarray(((left < x1) & (right > x0) & (top < y1) & (bottom > y0)).any(axis=0))
