"""A plane's heights as a 16-bit grey PNG."""

import numpy as np
from PIL import Image

from mapgen.art.api import heights
from mapgen.art.atlas.page import page_for
from mapgen.dominions.mapfile import plane_stem
from mapgen.exporting.pictures import png_saver
from mapgen.model.plane import Plane
from mapgen.model.world import World

SHORE = 2**15
"""The darkest grey of the land."""


def write_heightmaps(world: World, width: int | None) -> None:
    sizes = [page_for(each, None, width).size for each in world.planes]
    for index, (plane, size) in enumerate(zip(world.planes, sizes, strict=True)):
        name = f"{plane_stem(world.name, index)}_heightmap.png"
        world.output._encoder.write(png_saver(world, name, _greys(world, plane, size)))


def _greys(world: World, plane: Plane, size: tuple[int, int]) -> Image.Image:
    signed = heights(world, plane)
    if size != plane.torus.size:
        signed = np.asarray(Image.fromarray(signed).resize(size, Image.Resampling.BILINEAR))
    greys = signed * np.float32(SHORE)
    greys += SHORE
    return Image.fromarray(greys.clip(0, 2 * SHORE - 1, out=greys).astype(np.uint16))
