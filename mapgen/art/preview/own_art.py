"""An imported plane as its author painted it or, without a picture, in plain colours."""

import contextlib
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from mapgen.art.caching import once
from mapgen.art.scene.palette import Palette
from mapgen.art.theme import load_theme
from mapgen.dominions.images import opened
from mapgen.dominions.imported.pictures import views
from mapgen.dominions.picture import Unreadable
from mapgen.geometry import fields
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.kinds import BorderKind
from mapgen.model.world import World

LONGEST_SIDE = 2560
_BLEND = 0.15  # in pitches
_BLENDED_CELLS = 20  # in a pitch
_INKS = {BorderKind.RIVER: "river", BorderKind.PASS: "pass", BorderKind.CLIFF: "ink"}


def shows_own_art(world: World) -> bool:
    return world.origin is not None and not world.origin.repainted


def own_picture(world: World, plane: ImportedPlane, winter: bool = False) -> Image.Image:
    """An RGB image of the plane's size."""
    return _authors(plane, winter) or _plain(world, plane, plane.torus.size)


class OwnArt:
    """Takes the place of an `Artwork` in the preview."""

    def __init__(self, world: World, plane: ImportedPlane, size: tuple[int, int]) -> None:
        self.world, self.plane, self.size, self.theme = world, plane, size, load_theme(world.theme)
        self.font: str | None = None
        self.labels: dict[int, Any] = {}

    @cached_property
    def picture(self) -> Image.Image:
        """At `size`. Do not draw on it."""
        return once(self.world, ("own art", self.plane, self.size), self._shrunk)

    def _shrunk(self) -> Image.Image:
        if image := _authors(self.plane, winter=False):
            return image.resize(self.size, Image.Resampling.HAMMING, reducing_gap=1.5)
        return _plain(self.world, self.plane, self.size)


def _authors(plane: ImportedPlane, winter: bool) -> Image.Image | None:
    """The season's picture, or else any other. A .d6m is no picture."""
    wanted = "_winter" if winter else ""
    for picture in sorted(views(plane.original), key=lambda each: each.look != wanted):
        with contextlib.suppress(Unreadable), opened(picture.content or b"", picture.name) as image:
            if image.size == plane.torus.size:
                return image.convert("RGB")
    return None


def _plain(world: World, plane: ImportedPlane, size: tuple[int, int]) -> Image.Image:
    """Each terrain's colour, with thin borders and bold barriers."""
    palette, ids = Palette(load_theme(world.theme)), plane.raster.sampled(size)
    # The last is what a pixel of nobody's looks up.
    colours = [*(palette.rgb(each.terrain) for each in plane.provinces), palette.rgb("wall")]
    pixels = _packed(colours).take(ids)
    edges = np.zeros(ids.shape, dtype=bool)
    edges[:, :-1] = ids[:, :-1] != ids[:, 1:]
    edges[:-1] |= ids[:-1] != ids[1:]
    y, x = np.nonzero(edges)
    right, below = ids[y, np.minimum(x + 1, size[0] - 1)], ids[np.minimum(y + 1, size[1] - 1), x]
    own = ids[y, x].astype(int)
    other = np.where(right != own, right, below)
    pairs = np.minimum(own, other) * len(colours) + np.maximum(own, other)
    pixels[y, x] = _packed([palette.rgb("ink")])
    for kind, ink in _INKS.items():
        barred = [c.a.id * len(colours) + c.b.id for c in plane.connections if c.kind == kind]
        bold = np.isin(pairs, barred)
        for down, across in np.ndindex(4, 4):
            rows, columns = y[bold] + down - 1, x[bold] + across - 1
            at = rows.clip(0, size[1] - 1), columns.clip(0, size[0] - 1)
            pixels[at] = _packed([palette.rgb(ink)])
    return Image.frombytes("RGB", size, pixels.tobytes(), "raw", "RGBX")


def plain_land(world: World, plane: ImportedPlane) -> Image.Image:
    """Each terrain's colour, blended so that only the coasts are sharp."""
    torus, palette = plane.torus, Palette(load_theme(world.theme))
    size = fields.grid_size(torus, max(max(torus.size) / LONGEST_SIDE, 1))
    is_water = np.array([*(each.terrain.is_water for each in plane.provinces), False])
    colours = [*(palette.rgb(each.terrain) for each in plane.provinces), palette.rgb("wall")]
    owners = plane.raster.sampled(fields.grid_size(torus, plane.pitch / _BLENDED_CELLS))
    cells, water_cells = np.array(colours, dtype=np.uint8)[owners], is_water[owners]
    water = is_water[plane.raster.sampled(size)]
    image = _blended(cells, ~water_cells, size)
    image.paste(_blended(cells, water_cells, size), mask=Image.fromarray(water))
    coast = np.zeros_like(water)
    coast[:, :-1] = water[:, :-1] != water[:, 1:]
    coast[:-1] |= water[:-1] != water[1:]
    image.paste(palette.rgb("ink"), mask=Image.fromarray(coast))
    return image


def _blended(cells: NDArray[np.uint8], part: NDArray[np.bool_], size: fields.Size) -> Image.Image:
    """The other cells take this part's mean colour, so that they do not bleed over the coast."""
    if part.any():
        cells = np.where(part[..., None], cells, cells[part].mean(axis=0).astype(np.uint8))
    blurred = Image.fromarray(cells).filter(ImageFilter.GaussianBlur(_BLEND * _BLENDED_CELLS))
    return blurred.resize(size, Image.Resampling.BILINEAR)


def _packed(colours: list[tuple[int, int, int]]) -> np.ndarray:
    return np.array([(*colour, 0) for colour in colours], dtype=np.uint8).view(np.uint32).ravel()
