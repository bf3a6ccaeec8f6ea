"""The picture of an edited plane, made from its last picture by painting only what changed.

Two things that nobody can see are left as they were: the cracks in far-off ice, and the slight
cooling of the whole map when one province is raised.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mapgen.art.painters.raster import Artwork
from mapgen.art.scene.compose import SPRITE_REACH, context_for
from mapgen.art.scene.description import SceneContext
from mapgen.art.scene.rivers import river_layer
from mapgen.geometry import fields
from mapgen.geometry.fields import Box
from mapgen.model.kinds import BorderKind
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

Cells = NDArray[np.bool_]

_CELL = 16  # as all lengths here, in pixels of a map with the standard pitch
_INFLUENCE = 80  # how far past its borders a province shows: in shallows, shade and foothills


class Appearance(NamedTuple):
    """All that a picture depends on."""

    frame: str
    """What bears on the whole of it."""
    shapes: list[Hashable]
    """For each province, as `looks` are."""
    looks: list[Hashable]

    @classmethod
    def of(cls, world: World, plane: Plane) -> "Appearance":
        plane = plane.as_drawn()
        frame = (world.seed, world.theme, plane.torus, plane.underground, plane.decorations)
        crossings = [(each.a.id, each.b.id) for each in plane.crossings]
        shapes: list[list[Hashable]] = [[p.x, p.y] for p in plane.provinces]
        looks: list[list[Hashable]] = [
            [p.terrain, p.size, p.gate, p.elevation, p.climate, p.look] for p in plane.provinces
        ]
        for each in plane.connections:
            for end, other in ((each.a, each.b), (each.b, each.a)):
                shapes[end.id].append(each.border.points.tobytes() if each.border else b"")
                looks[end.id].append((each.kind, other.terrain.medium, other.elevation))
        return cls(
            ascii([frame, crossings, len(shapes)]),
            list(map(tuple, shapes)),
            list(map(tuple, looks)),
        )

    def changed_since(self, before: "Appearance") -> set[int]:
        return {
            id
            for id, (shape, look) in enumerate(zip(self.shapes, self.looks, strict=True))
            if (shape, look) != (before.shapes[id], before.looks[id])
        }


@dataclass(frozen=True)
class Painting:
    image: Image.Image
    """Do not draw on it."""
    winter: bool
    _appearance: Appearance
    _context: SceneContext

    @classmethod
    def of(cls, world: World, plane: Plane, winter: bool) -> "Painting":
        """The plane must not change afterwards: edit a copy."""
        context = context_for(world, plane)
        image = Artwork(world, context).paint(winter)
        return cls(image, winter, Appearance.of(world, plane), context)

    def retouched(self, world: World, plane: Plane) -> "Painting":
        """The painting of another version of the plane."""
        before, now = self._appearance, Appearance.of(world, plane)
        if now.frame != before.frame:
            return Painting.of(world, plane, self.winter)
        if not (changed := _with_road_ends(plane, now.changed_since(before))):
            return self
        owners = self._context.owners if now.shapes == before.shapes else None
        cache = {
            key: part for key, part in self._context.cache.items() if changed.isdisjoint(key[1])
        }
        context = replace(context_for(world, plane, owners=owners), cache=cache)
        grid = _Grid(context)
        land, rivers = grid.of_provinces(changed), grid.of_lines(self._changed_rivers(context))
        boxes, covered = grid.boxes_round(grid.grown(land, _INFLUENCE) | grid.grown(rivers, _CELL))
        focus = frozenset(np.unique(grid.owners[grid.grown(covered, SPRITE_REACH)]).tolist())
        art, image = Artwork(world, replace(context, focus=focus)), self.image.copy()
        for box, part in zip(boxes, art.paint_parts(self.winter, boxes), strict=True):
            image.paste(part, box)
        return Painting(image, self.winter, now, context)

    def _changed_rivers(self, context: SceneContext) -> list[Points]:
        """A river is wider and sways otherwise all the way down from a change."""
        old, new = _rivers_of(self._context), _rivers_of(context)
        return [(old | new)[key] for key in old.keys() ^ new.keys()]


def _rivers_of(context: SceneContext) -> dict[bytes, Points]:
    banks, *_ = context.once("rivers", context.plane.provinces, river_layer, context).strokes
    return {line.tobytes() + np.asarray(width).tobytes(): line for line, width, _ in banks.lines}


def _with_road_ends(plane: Plane, ids: set[int]) -> set[int]:
    """A road bends to suit both its provinces, and what grows in each keeps clear of it."""
    roads = ({c.a.id, c.b.id} for c in plane.connections if c.kind == BorderKind.ROAD)
    return ids.union(*(ends for ends in roads if ends & ids))


class _Grid:
    """Coarse cells over the picture, in which to find what must be painted."""

    def __init__(self, context: SceneContext) -> None:
        self.torus = context.plane.torus
        self.size = fields.grid_size(self.torus, _CELL * context.sprite_unit)
        self.owners = fields.sampled(context.owners, self.size)

    def of_provinces(self, ids: set[int]) -> Cells:
        return np.isin(self.owners, list(ids))

    def of_lines(self, lines: list[Points]) -> Cells:
        cells = np.zeros(self.owners.shape, dtype=bool)
        for line in lines:
            places = self.torus.wrap(line) / self.torus.size * self.size
            x, y = places.astype(np.intp).clip(0, np.subtract(self.size, 1)).T
            cells[y, x] = True
        return cells

    def grown(self, cells: Cells, reach: int) -> Cells:
        return fields.blurred(cells, self.torus, reach // _CELL) > 0

    def boxes_round(self, cells: Cells) -> tuple[list[Box], Cells]:
        """In pixels, and as the cells that they cover. A seam parts two boxes."""
        boxes, covered = [], np.zeros_like(cells)
        (width, height), (across, down) = self.torus.size, self.size
        for rows, columns in ndimage.find_objects(ndimage.label(cells)[0]):
            covered[rows, columns] = True
            left, right = (each * width // across for each in (columns.start, columns.stop))
            top, bottom = (each * height // down for each in (rows.start, rows.stop))
            boxes.append((left, top, right, bottom))
        return boxes, covered
