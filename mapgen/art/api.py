"""The pictures that the public API offers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.art.atlas.layout import lay_out
from mapgen.art.atlas.options import AtlasOptions
from mapgen.art.atlas.painter import paint_atlas
from mapgen.art.heights import land_of
from mapgen.documents.checking import checked
from mapgen.documents.nodes import Node
from mapgen.errors import InputError
from mapgen.model.plane import Plane
from mapgen.model.world import World


def paint(
    world: World,
    plane: Plane | None = None,
    *,
    width: int | None = None,
    winter: bool = False,
    names: bool = False,
    view: str = "plain",
    **options: Any,
) -> Image.Image:
    """Paint a plane, by default the surface, as a new RGB image.

    Args:
        width: In pixels; the plane's own by default. A wider picture is drawn anew, and is sharp.
        names: Write each province's name on it.
        view: `political`, `physical` or `auto` make it an atlas, with labels and a frame.
        options: The other options of the `png` stage, such as `region` and `title`.
    """
    given = {"names": bool(names), "view": view, **options}
    chosen = checked(AtlasOptions, given, Node.of(given, "paint").locate)
    return paint_atlas(lay_out(world, _drawable(world, plane), chosen, width), winter)


def heights(world: World, plane: Plane | None = None) -> NDArray[np.float32]:
    """The height of each pixel of a plane, as rows from the top.

    It runs from -1, the deepest water, through the shore at 0 to 1, the highest peaks and rock.
    """
    return land_of(world, _drawable(world, plane)).pixel_heights()


def _drawable(world: World, plane: Plane | None) -> Plane:
    plane = plane or world.surface
    if not plane.is_drawn:
        raise InputError("a plane has a picture and heights only once it has borders")
    return plane
