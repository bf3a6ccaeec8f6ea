"""A scene and its decorations as they lie in one box of the picture, which may span a seam."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mapgen.art.scene.compose import SPRITE_REACH
from mapgen.art.scene.description import Scene, Sprites, Strokes
from mapgen.art.scene.pen import Drawing
from mapgen.geometry.fields import Box
from mapgen.model.decorations import Label, Shape
from mapgen.model.torus import Points, Torus


def _copies_in(torus: Torus, box: Box, points: ArrayLike, margin: float) -> list[Points]:
    """For each copy of a shape that shows in the box, what takes it to the box's coordinates."""
    return [shift - box[:2] for shift in torus.shifts_into(box, points, margin)]


def scene_in(scene: Scene, box: Box) -> Scene:
    """Its context stays that of the whole plane."""
    torus, reach = scene.context.plane.torus, SPRITE_REACH * scene.context.sprite_unit

    def strokes_in(strokes: Strokes) -> Strokes:
        lines = [
            line._replace(points=line.points + shift)
            for line in strokes.lines
            for shift in _copies_in(torus, box, line.points, reach)
        ]
        return strokes._replace(lines=lines)

    def copies(drawing: Drawing) -> list[Drawing]:
        points = [point for mark in drawing for point in mark.points]
        return [
            [mark._replace(points=np.add(mark.points, shift).tolist()) for mark in drawing]
            for shift in _copies_in(torus, box, points, reach)
        ]

    layers = [
        layer._replace(
            strokes=list(map(strokes_in, layer.strokes)),
            drawings=[copy for drawing in layer.drawings for copy in copies(drawing)],
        )
        for layer in scene.layers
    ]
    feet = scene.standing.feet
    originals, shown = scene.standing[(torus.wrap(feet) == feet).all(axis=1)], []
    for shift in map(torus.shift, torus.offsets()):
        spots = (originals.feet + shift - box[:2]).astype(np.intp)
        near = ((spots > -reach) & (spots < np.subtract(box[2:], box[:2]) + reach)).all(axis=1)
        shown.append(replace(originals, feet=spots)[np.flatnonzero(near)])
    return Scene(scene.context, layers, Sprites.joined(shown).back_to_front())


def decorations_in(decorations: list[Shape | Label], torus: Torus, box: Box) -> list[Shape | Label]:
    shifted: list[Shape | Label] = []
    for each in decorations:
        if isinstance(each, Shape):
            for shift in _copies_in(torus, box, each.points, each.width):
                holes = [np.add(hole, shift).tolist() for hole in each.holes]
                points = np.add(each.points, shift).tolist()
                shifted.append(replace(each, points=points, holes=holes))
        else:
            for shift in _copies_in(torus, box, [each.at, *each.path], each.size * len(each.text)):
                path = (np.reshape(each.path, (-1, 2)) + shift).tolist()
                shifted.append(replace(each, at=(each.at + shift).tolist(), path=path))
    return shifted
