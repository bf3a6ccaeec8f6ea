"""Where two scenes of one plane differ."""

from collections.abc import Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.description import Scene, Sprites, Stroke, box_round
from mapgen.art.scene.lines import boxes_between, knots_of, segment_starts
from mapgen.art.scene.pen import Mark
from mapgen.model.torus import Points

_FINENESS = 100  # parts of a pixel: a smaller move of a line does not show


def differences(old: Scene, new: Scene, winter: bool) -> Points:
    """A left, top, right and bottom round each sprite, segment or mark that only one has."""
    boxes = [
        _lone_sprites(old.standing, new.standing).boxes(),
        *_lone_lines(_lines_of(old, winter), _lines_of(new, winter)),
        np.reshape([box_round([mark]) for mark in _marks(old, new) ^ _marks(new, old)], (-1, 4)),
    ]
    return np.concatenate(boxes)


def _lone_sprites(old: Sprites, new: Sprites) -> Sprites:
    both, numbers = Sprites.joined([old, new]), dict[Hashable, int]()
    designs = np.array([numbers.setdefault(each, len(numbers)) for each in both.designs], int)
    return both[_lone(np.column_stack([designs[both.choices], both.feet]), len(old.feet))]


def _lines_of(scene: Scene, winter: bool) -> dict[Hashable, tuple[bool, list[Stroke]]]:
    """By how and when they are drawn: whether they are dashed, and the lines."""
    return {
        (layer.name, place, each.tint, each.only_on, each.dash): (bool(each.dash), each.lines)
        for layer in scene.layers
        for place, each in enumerate(layer.strokes)
        if winter or not each.winter_only
    }


def _lone_lines(
    old: dict[Hashable, tuple[bool, list[Stroke]]], new: dict[Hashable, tuple[bool, list[Stroke]]]
) -> Iterator[Points]:
    for style, (is_dashed, _) in (old | new).items():
        before, now = (_by_shape(each[style][1] if style in each else []) for each in (old, new))
        gone = [line for shape, line in before.items() if shape not in now]
        come = [line for shape, line in now.items() if shape not in before]
        if not (gone or come):
            continue
        knots, bounds = knots_of(gone + come)
        starts = segment_starts(bounds)
        # A coast is one long line, of which an edit changes a little. Dashes shift all along one.
        if not is_dashed:
            rows = np.rint(np.hstack([knots[starts], knots[starts + 1]]) * _FINENESS).astype(int)
            starts = starts[_lone(rows, bounds[len(gone)] - len(gone))]
        yield boxes_between(knots[starts], knots[starts + 1])


def _by_shape(lines: list[Stroke]) -> dict[Hashable, Stroke]:
    return {
        (line.points.tobytes(), width.tobytes() if isinstance(width, np.ndarray) else width): line
        for line in lines
        for width in [line.width]
    }


def _marks(scene: Scene, but: Scene) -> set[Mark]:
    """Without the drawings that were handed on from one scene to the other."""
    shared = {id(drawing) for layer in but.layers for drawing in layer.drawings}
    drawings = (each for layer in scene.layers for each in layer.drawings if id(each) not in shared)
    return {
        Mark(tuple(points), tint, width) for drawing in drawings for points, tint, width in drawing
    }


def _lone(rows: NDArray[np.intp], first_new: int) -> NDArray[np.bool_]:
    """Which rows the old ones, which come first, have more or less often than the new ones."""
    factors = np.random.default_rng(0).integers(1 << 62, size=rows.shape[1]) * 2 + 1
    _, groups = np.unique(rows @ factors, return_inverse=True)  # a 64-bit digest of each
    surplus = np.bincount(groups, np.where(np.arange(len(rows)) < first_new, 1, -1))
    return np.asarray(surplus[groups] != 0)
