"""The pictures that the public API offers."""

from numbers import Integral

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.art.heights import land_of
from mapgen.art.painters import raster
from mapgen.art.preview import framing
from mapgen.art.preview.names import Names
from mapgen.errors import InputError
from mapgen.model.invariants import MAX_PIXELS
from mapgen.model.plane import Plane
from mapgen.model.world import World

NARROWEST = 16
_NAME_SIZE, _SMALLEST_NAME = 0.095, 6  # in pitches, and in pixels


def paint(
    world: World,
    plane: Plane | None = None,
    *,
    width: int | None = None,
    winter: bool = False,
    names: bool = False,
) -> Image.Image:
    """Paint a plane, by default the surface, as a new RGB image.

    Args:
        width: In pixels; the plane's own by default. A wider picture is drawn anew, and is sharp.
        names: Write each province's name on it.
    """
    plane = _drawable(world, plane)
    size = picture_size(plane, plane.torus.width if width is None else width)
    art, view = raster.artwork(world, plane), framing.whole(plane, size[0] / plane.torus.width)
    if view.scale > 1:
        image = art.paint_enlarged(winter, size)
    else:
        image = raster.paint(world, plane, winter=winter).resize(size, Image.Resampling.HAMMING)
    if names:
        text_size = max(round(_NAME_SIZE * plane.pitch * view.scale), _SMALLEST_NAME)
        Names(world, art, view, text_size).write_on(image)
    return image


def heights(world: World, plane: Plane | None = None) -> NDArray[np.float32]:
    """The height of each pixel of a plane, as rows from the top.

    It runs from -1, the deepest water, through the shore at 0 to 1, the highest peaks and rock.
    """
    return land_of(world, _drawable(world, plane)).pixel_heights()


def picture_size(plane: Plane, width: int) -> tuple[int, int]:
    def height_at(width: int) -> int:
        return max(round(plane.torus.height * (width / plane.torus.width)), 1)

    widest = int((MAX_PIXELS * plane.torus.width / plane.torus.height) ** 0.5)
    while widest * height_at(widest) > MAX_PIXELS:
        widest -= 1
    if not isinstance(width, Integral) or not NARROWEST <= width <= widest:
        raise InputError(
            f"this picture can be a whole {NARROWEST} to {widest} pixels wide, not {width!r}: "
            f"the limit is {MAX_PIXELS // 10**6} megapixels"
        )
    return int(width), height_at(width)


def _drawable(world: World, plane: Plane | None) -> Plane:
    plane = plane or world.surface
    if not plane.is_drawn:
        raise InputError("a plane has a picture and heights only once it has borders")
    return plane
