"""Pictures for people: plain, labelled for the host, for the lobby, and as vector art."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Literal

from PIL.Image import Image
from pydantic import Field

from mapgen.art.atlas.layout import lay_out
from mapgen.art.atlas.options import AtlasOptions
from mapgen.art.atlas.page import find_region, page_for
from mapgen.art.atlas.painter import paint_atlas
from mapgen.art.painters.svg import painter
from mapgen.art.preview import labelled_map
from mapgen.dominions.mapfile import plane_stem
from mapgen.model.plane import Plane
from mapgen.model.world import World


class PngOptions(AtlasOptions):
    width: int | None = Field(None, ge=16)
    """In pixels, up to 200 megapixels in all; the map's own width by default."""
    season: Literal["summer", "winter", "both"] = "summer"
    """Summer goes to NAME.png, and winter to NAME_winter.png."""


def write_pngs(world: World, options: PngOptions) -> None:
    planes = _options_by_plane(world, options)
    for plane, own in planes.items():  # refuse a bad width before any painting
        page_for(plane, own.region, options.width)
    seasons = {"summer": [False], "winter": [True], "both": [False, True]}[options.season]
    for index, (plane, own) in enumerate(planes.items()):
        atlas = lay_out(world, plane, own, options.width)
        for winter in seasons:
            name = plane_stem(world.name, index) + ("_winter.png" if winter else ".png")
            world.output._encoder.write(png_saver(world, name, paint_atlas(atlas, winter)))


def _options_by_plane(world: World, options: AtlasOptions) -> dict[Plane, AtlasOptions]:
    """Only the plane that has the region is cropped."""
    cropped = find_region(world.planes, options.region)[0] if options.region else None
    whole = options.model_copy(update={"region": None})
    return {plane: options if plane is cropped else whole for plane in world.planes}


def write_previews(world: World, lobby: bool = True, lobby_borders: bool = False) -> None:
    def save(name: str, image: Image) -> None:
        world.output._encoder.queue(png_saver(world, name, image))

    for index, plane in enumerate(world.planes):
        stem = plane_stem(world.name, index)
        save(f"{stem}_preview.png", labelled_map.preview(world, plane))
        if lobby and lobby_borders:
            save(f"{stem}_lobby.png", labelled_map.preview(world, plane, secrets=False))
    if lobby and not lobby_borders:
        save(f"{world.name}_lobby.png", labelled_map.lobby_picture(world))


def write_svgs(world: World, options: AtlasOptions) -> None:
    for index, (plane, own) in enumerate(_options_by_plane(world, options).items()):
        world.output.write(f"{plane_stem(world.name, index)}.svg", painter.svg(world, plane, own))


def png_saver(world: World, name: str, image: Image) -> Callable[[], None]:
    # Runs alone are quicker to find than repeats, and pack a painted picture as well.
    return partial(image.save, world.output.path(name), compress_type=zlib.Z_RLE)
