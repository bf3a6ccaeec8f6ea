"""The labelled picture for the host, and the one to show players."""

import zlib
from functools import partial
from typing import TYPE_CHECKING

from mapgen.model.stage import Options, stage

if TYPE_CHECKING:
    from numpy.random import Generator
    from PIL.Image import Image

    from mapgen.model.world import World


class PreviewOptions(Options):
    lobby: bool = True
    """Also write NAME_lobby.png to show players: the land, without provinces or starts."""
    lobby_borders: bool = False
    """Give the lobby picture borders, names and cave planes. These narrow the starts down."""


@stage("export", requires=["borders"], provides=["preview"])
def preview(world: "World", options: PreviewOptions, rng: "Generator") -> "World":
    """Write each plane as a PNG with names, numbers, starts, thrones and a legend."""
    from mapgen.art.preview import labelled_map
    from mapgen.dominions.mapfile import plane_stem

    for index, plane in enumerate(world.planes):
        stem = plane_stem(world.name, index)
        _save(world, f"{stem}_preview.png", labelled_map.preview(world, plane))
        if options.lobby and options.lobby_borders:
            _save(world, f"{stem}_lobby.png", labelled_map.preview(world, plane, secrets=False))
    if options.lobby and not options.lobby_borders:
        _save(world, f"{world.name}_lobby.png", labelled_map.lobby_picture(world))
    return world


def _save(world: "World", name: str, image: "Image") -> None:
    # Runs alone are quicker to find than repeats, and pack a painted picture as well.
    save = partial(image.save, world.output.path(name), compress_type=zlib.Z_RLE)
    world.output._encoder.write(save)
