"""Pictures for people: plain, labelled for the host, for the lobby, and as vector art."""

import zlib
from functools import partial
from typing import Literal

from PIL.Image import Image
from pydantic import Field

from mapgen.art.api import paint, picture_size
from mapgen.art.painters.svg import painter
from mapgen.art.preview import labelled_map
from mapgen.dominions.mapfile import plane_stem
from mapgen.errors import InputError, OptionError
from mapgen.model.stage import Options
from mapgen.model.world import World

_QUICK_PACKING = 3  # of 9: the higher levels take many times as long, and save little


class PngOptions(Options):
    width: int | None = Field(None, ge=16)
    """In pixels, up to 200 megapixels in all; the map's own width by default."""
    season: Literal["summer", "winter", "both"] = "summer"
    """Summer goes to NAME.png, and winter to NAME_winter.png."""
    names: bool = False
    """Write the provinces' names on it."""


def write_pngs(world: World, options: PngOptions) -> None:
    try:
        for plane in world.planes:
            picture_size(plane, options.width or plane.torus.width)
    except InputError as error:
        raise OptionError("width", str(error)) from error
    seasons = {"summer": [False], "winter": [True], "both": [False, True]}[options.season]
    for index, plane in enumerate(world.planes):
        for winter in seasons:
            name = plane_stem(world.name, index) + ("_winter.png" if winter else ".png")
            image = paint(world, plane, width=options.width, winter=winter, names=options.names)
            image.save(world.output.path(name), compress_level=_QUICK_PACKING)


def write_previews(world: World, lobby: bool = True, lobby_borders: bool = False) -> None:
    for index, plane in enumerate(world.planes):
        stem = plane_stem(world.name, index)
        _save(world, f"{stem}_preview.png", labelled_map.preview(world, plane))
        if lobby and lobby_borders:
            _save(world, f"{stem}_lobby.png", labelled_map.preview(world, plane, secrets=False))
    if lobby and not lobby_borders:
        _save(world, f"{world.name}_lobby.png", labelled_map.lobby_picture(world))


def write_svgs(world: World) -> None:
    for index, plane in enumerate(world.planes):
        world.output.write(f"{plane_stem(world.name, index)}.svg", painter.svg(world, plane))


def _save(world: World, name: str, image: Image) -> None:
    # Runs alone are quicker to find than repeats, and pack a painted picture as well.
    save = partial(image.save, world.output.path(name), compress_type=zlib.Z_RLE)
    world.output._encoder.write(save)
