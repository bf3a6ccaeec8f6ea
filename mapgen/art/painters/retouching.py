"""The picture of an edited plane, made from its last picture by painting only what changed."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mapgen.art.painters.raster import Artwork
from mapgen.art.scene.compose import SPRITE_REACH, context_for
from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Scene, Stroke
from mapgen.art.scene.lanes import open_lanes
from mapgen.art.scene.palette import Palette
from mapgen.art.scene.pen import Point
from mapgen.geography.land.fitted import Land
from mapgen.geography.places.countryside import hand_over_land
from mapgen.geometry import fields
from mapgen.geometry.fields import Box, Field
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

Cells = NDArray[np.bool_]

_CELL, _LINE_REACH = 16, 32  # in pixels of a map with the standard pitch
_MOST_WASTE = 200  # unchanged cells in one box: a box itself costs about as much
_UNSEEN = 2.5  # in levels of 255: a smaller change of the ground is not painted


class Appearance(NamedTuple):
    """All that a picture depends on."""

    frame: str
    """What bears on the whole of it."""
    shapes: list[Hashable]
    """For each province, as `looks` are."""
    looks: list[Hashable]
    places: list[Hashable]
    """The towns, roads and rivers that an atlas has stored."""

    @classmethod
    def of(cls, world: World, plane: Plane) -> "Appearance":
        plane = plane.as_drawn()
        frame = (
            world.seed,
            world.theme,
            plane.torus,
            plane.pitch,
            plane.underground,
            plane.decorations,
        )
        lanes = [(bool(each.ports), plane.course(each).tolist()) for each in open_lanes(plane)]
        shapes: list[list[Hashable]] = [[p.x, p.y] for p in plane.provinces]
        looks: list[list[Hashable]] = [
            [p.terrain, p.size, p.gate, p.elevation, p.climate, p.look] for p in plane.provinces
        ]
        for each in plane.connections:
            for end, other in ((each.a, each.b), (each.b, each.a)):
                shapes[end.id].append(each.border.points.tobytes() if each.border else b"")
                looks[end.id].append((each.kind, other.terrain.medium, other.elevation))
        towns = [(t.x, t.y, t.population) for t in plane.towns]
        lines = [each.line for each in plane.roads] + [each.line for each in plane.rivers]
        return cls(
            ascii([frame, lanes, len(shapes)]),
            list(map(tuple, shapes)),
            list(map(tuple, looks)),
            [*towns, *(np.asarray(line).tobytes() for line in lines)],
        )


@dataclass(frozen=True)
class Painting:
    image: Image.Image
    """Do not draw on it."""
    winter: bool
    _appearance: Appearance
    _scene: Scene
    _ground: Field
    """The ground's summary, as each cell was last painted."""

    @classmethod
    def of(cls, world: World, plane: Plane, winter: bool) -> "Painting":
        """The plane must not change afterwards: edit a copy."""
        art = Artwork(world, context_for(world, plane))
        ground = art.ground.summary(Palette(art.theme, winter))
        return cls(art.paint(winter), winter, Appearance.of(world, plane), art.scene, ground)

    def retouched(self, world: World, plane: Plane) -> "Painting":
        """The painting of another version of the plane."""
        before, now, old = self._appearance, Appearance.of(world, plane), self._scene.context
        if now == before:
            return self
        if now.frame != before.frame:
            return Painting.of(world, plane, self.winter)
        drawn = plane.as_drawn()
        owners = old.owners if now.shapes == before.shapes else drawn.ownership()
        land = hand_over_land(drawn, world.seed) or Land(drawn, world.seed, owners, old.land)
        art = Artwork(world, replace(context_for(world, plane, land=land), cache=old.cache))
        ground, grid = art.ground.summary(Palette(art.theme, self.winter)), _Grid(art.scene.context)
        recoloured = (np.abs(ground - self._ground) > _UNSEEN).any(axis=0)
        changed = grid.near(grid.middles(recoloured), _CELL) | _changes(
            grid, self._scene, art.scene
        )
        boxes, image = grid.boxes_round(changed), self.image.copy()
        for box, part in zip(
            boxes, art.paint_parts(self.winter, boxes) if boxes else [], strict=True
        ):
            image.paste(part, box)
        painted = np.where(recoloured, ground, self._ground)
        return Painting(image, self.winter, now, art.scene, painted)


def _changes(grid: "_Grid", old: Scene, new: Scene) -> Cells:
    """Where two scenes differ in their sprites, their lines or their provinces' outlines."""
    feet = [(each.x, each.y) for each in set(old.sprites) ^ set(new.sprites)]
    old_lines, new_lines = _lines_of(old), _lines_of(new)
    gone, come = old_lines.keys() - new_lines.keys(), new_lines.keys() - old_lines.keys()
    # A coast is one long line, of which an edit changes a little.
    segments = _segments({key: old_lines[key] for key in gone}) ^ _segments(
        {key: new_lines[key] for key in come}
    )
    ends = np.reshape([each[1:] for each in segments], (-1, 2, 3))[..., :2]
    on_lines = np.linspace(
        ends[:, 0], ends[:, 1], 2 + int(np.abs(np.diff(ends, axis=1)).max(initial=0) / grid.cell)
    )
    marks = _marks_of(old, but=new) ^ _marks_of(new, but=old)
    on_marks = [point for _, points in marks for point in points]
    points = [on_lines.reshape(-1, 2), np.reshape(on_marks, (-1, 2))]
    if old.context.owners is not new.context.owners:
        points.append(grid.middles(old.context.owners != new.context.owners))
    return grid.near(np.reshape(feet, (-1, 2)), SPRITE_REACH) | grid.near(
        np.concatenate(points), _LINE_REACH
    )


def _lines_of(scene: Scene) -> dict[tuple[Hashable, bytes], Stroke]:
    """By how each is drawn, and by its shape. A line's dashes depend on where it begins."""
    return {
        (
            (strokes.tint, strokes.dash and line.points.tobytes()),
            line.points.tobytes() + np.asarray(line.width).tobytes(),
        ): line
        for layer in scene.layers
        for strokes in layer.strokes
        for line in strokes.lines
    }


def _segments(lines: dict[tuple[Hashable, bytes], Stroke]) -> set[tuple[Hashable, ...]]:
    """How each is drawn, and the x, y and width of its two ends."""
    found = set()
    for (style, _), (points, width, *_) in lines.items():
        knots = np.column_stack([points, np.broadcast_to(width, len(points))]).round(2).tolist()
        found |= {(style, *start, *end) for start, end in pairwise(knots)}
    return found


def _marks_of(scene: Scene, but: Scene) -> set[tuple[Hashable, tuple[Point, ...]]]:
    """Without the drawings that were handed on from one scene to the other."""
    shared = {id(drawing) for layer in but.layers for drawing in layer.drawings}
    drawings = (each for layer in scene.layers for each in layer.drawings if id(each) not in shared)
    return {(mark.tint, tuple(mark.points)) for drawing in drawings for mark in drawing}


def _bounds(cells: Cells, top: int = 0, left: int = 0) -> Iterator[tuple[slice, slice]]:
    """Rows and columns round each patch of cells. A long or winding one is cut up."""
    for rows, columns in ndimage.find_objects(ndimage.label(cells)[0]):
        patch, y, x = cells[rows, columns], top + rows.start, left + columns.start
        height, width = patch.shape
        if np.count_nonzero(~patch) <= _MOST_WASTE:
            yield slice(y, y + height), slice(x, x + width)
        elif height > width:
            yield from _bounds(patch[: height // 2], y, x)
            yield from _bounds(patch[height // 2 :], y + height // 2, x)
        else:
            yield from _bounds(patch[:, : width // 2], y, x)
            yield from _bounds(patch[:, width // 2 :], y, x + width // 2)


class _Grid:
    """Coarse cells over the picture, in which to find what must be painted."""

    def __init__(self, context: SceneContext) -> None:
        self.context, self.torus = context, context.plane.torus
        self.cell = _CELL * context.sprite_unit
        self.size = fields.grid_size(self.torus, self.cell)

    def middles(self, marked: Cells) -> Points:
        """Of the marked cells of any grid, in pixels."""
        cell = np.divide(self.torus.size, marked.shape[::-1])
        rows, columns = np.divmod(np.flatnonzero(marked), marked.shape[1])
        return np.asarray((np.column_stack([columns, rows]) + 0.5) * cell)

    def near(self, points: Points, reach: int) -> Cells:
        cells = np.zeros(self.size[::-1], dtype=bool)
        cells.flat[self.context.cells(points, self.size)] = True
        return fields.blurred(cells, self.torus, reach // _CELL) > 0

    def boxes_round(self, cells: Cells) -> list[Box]:
        """In pixels. A seam parts two boxes."""
        boxes = []
        (width, height), (across, down) = self.torus.size, self.size
        for rows, columns in _bounds(cells):
            left, right = (each * width // across for each in (columns.start, columns.stop))
            top, bottom = (each * height // down for each in (rows.start, rows.stop))
            boxes.append((left, top, right, bottom))
        return boxes
