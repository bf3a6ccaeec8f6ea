"""The picture of an edited plane, made from its last picture by painting only what changed."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mapgen.art.painters.raster import Artwork
from mapgen.art.scene.comparing import differences
from mapgen.art.scene.compose import context_for
from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Scene
from mapgen.art.scene.lanes import open_lanes
from mapgen.art.scene.palette import Palette
from mapgen.geography.land.fitted import Land
from mapgen.geography.places.countryside import hand_over_land
from mapgen.geometry import fields
from mapgen.geometry.fields import Box, Field
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus
from mapgen.model.world import World

Cells = NDArray[np.bool_]

_CELL = 16  # in pixels of a map with the standard pitch
_MOST_WASTE = 200  # unchanged cells in one box: a box itself costs about as much
_UNSEEN = 2.5  # in levels of 255: a smaller change of the ground is not painted


class Appearance(NamedTuple):
    """All that a picture depends on."""

    frame: str
    """What bears on the whole of it."""
    shapes: bytes
    """A digest of the centres and borders."""
    looks: bytes
    """And one of the terrains, the kinds of border, and the places that an atlas has stored."""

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
        provinces, connections = plane.provinces, plane.connections
        outline = ascii([(p.x, p.y) for p in provinces] + [(c.ends, c.offset) for c in connections])
        borders = [each.border.points.tobytes() if each.border else b"" for each in connections]
        looks = [
            f"{p.terrain} {p.size} {p.gate} {p.elevation} {p.climate} {p.look!a}" for p in provinces
        ]
        looks += [each.kind for each in connections]
        looks += [f"{town.x} {town.y} {town.population}" for town in plane.towns]
        lines = [each.line for each in plane.roads] + [each.line for each in plane.rivers]
        return cls(
            ascii([frame, lanes, len(provinces)]),
            _digest([outline.encode(), *borders]),
            _digest([*map(str.encode, looks), *(np.asarray(line).tobytes() for line in lines)]),
        )


def _digest(parts: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"".join(len(each).to_bytes(4) + each for each in parts)).digest()


@dataclass(frozen=True)
class Painting:
    image: Image.Image
    """Do not draw on it."""
    winter: bool
    repainted: list[Box]
    """Outside these, the image is that of the painting that was retouched."""
    _appearance: Appearance
    _scene: Scene
    _ground: Field
    """The ground's summary, as each cell was last painted."""

    @classmethod
    def of(cls, world: World, plane: Plane, winter: bool) -> "Painting":
        """The plane must not change afterwards: edit a copy."""
        art = Artwork(world, context_for(world, plane))
        ground = art.ground.summary(Palette(art.theme, winter))
        whole = [(0, 0, *plane.torus.size)]
        return cls(art.paint(winter), winter, whole, Appearance.of(world, plane), art.scene, ground)

    def retouched(self, world: World, plane: Plane) -> "Painting":
        """The painting of another version of the plane."""
        before, now, old = self._appearance, Appearance.of(world, plane), self._scene.context
        if now == before:
            return replace(self, repainted=[])
        if now.frame != before.frame:
            return Painting.of(world, plane, self.winter)
        drawn = plane.as_drawn()
        owners = old.owners if now.shapes == before.shapes else drawn.ownership()
        land = hand_over_land(drawn, world.seed) or Land(drawn, world.seed, owners, old.land)
        art = Artwork(world, replace(context_for(world, plane, land=land), cache=old.cache))
        ground = art.ground.summary(Palette(art.theme, self.winter))
        recoloured = (np.abs(ground - self._ground) > _UNSEEN).any(axis=0)
        boxes, image = self._changes(art, recoloured), self.image.copy()
        parts = art.paint_parts(self.winter, boxes) if boxes else []
        for box, part in zip(boxes, parts, strict=True):
            image.paste(part, box)
        painted = np.where(recoloured, ground, self._ground)
        return Painting(image, self.winter, boxes, now, art.scene, painted)

    def _changes(self, art: Artwork, recoloured: Cells) -> list[Box]:
        old, new = self._scene.context, art.scene.context
        grid = _Grid(new)
        changed = grid.round_cells(recoloured)
        changed |= grid.under(differences(self._scene, art.scene, self.winter))
        changed |= grid.round_pixels(old.medium_of_pixels != new.medium_of_pixels)
        if not art.theme.texture:  # then each province is filled with its colour
            changed |= grid.round_pixels(old.owners != new.owners)
        return grid.boxes_round(changed)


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
        self.torus = context.plane.torus
        self.size = fields.grid_size(self.torus, _CELL * context.sprite_unit)
        self.cells = Torus(*self.size, *self.torus.wraps)

    def round_pixels(self, marked: Cells) -> Cells:
        return self._round(marked, 3)  # the ground is painted in pairs of pixels

    def round_cells(self, marked: Cells) -> Cells:
        """Those of the land's grid, whose colours blend into the next."""
        return self._round(marked, 1.5 * self.torus.width / marked.shape[1])

    def _round(self, marked: Cells, reach: float) -> Cells:
        cell = np.divide(self.torus.size, marked.shape[::-1])
        rows, columns = np.divmod(np.flatnonzero(marked), marked.shape[1])
        middles = (np.column_stack([columns, rows]) + 0.5) * cell
        return self.under(np.hstack([middles - reach, middles + reach]))

    def under(self, boxes: Points) -> Cells:
        """The cells that any of these boxes touches, on either side of a seam."""
        scale, margin = np.divide(self.size, self.torus.size), np.array([-2, -2, 2, 2])
        spans = np.floor((boxes + margin) * np.tile(scale, 2)).astype(int)
        cells = np.zeros(self.size[::-1], dtype=bool)
        extents = spans[:, 2:] - spans[:, :2]
        for across, down in np.ndindex(*extents.max(axis=0, initial=-1) + 1):
            reaching = (extents[:, 0] >= across) & (extents[:, 1] >= down)
            corners = spans[reaching, :2] + (across, down)
            cells.flat[fields.cells_at(self.cells, corners, self.size)] = True
        return cells

    def boxes_round(self, cells: Cells) -> list[Box]:
        """In pixels. A seam parts two boxes."""
        boxes = []
        (width, height), (across, down) = self.torus.size, self.size
        for rows, columns in _bounds(cells):
            left, right = (each * width // across for each in (columns.start, columns.stop))
            top, bottom = (each * height // down for each in (rows.start, rows.stop))
            boxes.append((left, top, right, bottom))
        return boxes
