"""A plane's heights as a 16-bit grey PNG."""

import zlib
from functools import partial

import numpy as np
from PIL import Image

from mapgen.art.api import heights
from mapgen.art.atlas.page import page_for
from mapgen.dominions.mapfile import plane_stem
from mapgen.model.plane import Plane
from mapgen.model.world import World

SHORE = 2**15
"""The darkest grey of the land."""


def write_heightmaps(world: World, width: int | None) -> None:
    sizes = [page_for(each, None, width).size for each in world.planes]
    for index, (plane, size) in enumerate(zip(world.planes, sizes, strict=True)):
        path = world.output.path(f"{plane_stem(world.name, index)}_heightmap.png")
        image = _greys(world, plane, size)
        save = partial(image.save, path, compress_type=zlib.Z_RLE)
        world.output._encoder.write(save)


def _greys(world: World, plane: Plane, size: tuple[int, int]) -> Image.Image:
    signed = heights(world, plane)
    if size != plane.torus.size:
        signed = np.asarray(Image.fromarray(signed).resize(size, Image.Resampling.BILINEAR))
    greys = signed * np.float32(SHORE)
    greys += SHORE
    return Image.fromarray(greys.clip(0, 2 * SHORE - 1, out=greys).astype(np.uint16))
