"""The labelled picture to show players."""

import zlib
from functools import partial
from typing import TYPE_CHECKING

from mapgen.model.stage import Options, stage

if TYPE_CHECKING:
    from numpy.random import Generator

    from mapgen.model.world import World


class PreviewOptions(Options):
    lobby: bool = False
    """Also write NAME_lobby.png, which is safe to post: it has no starts, thrones or seed."""


@stage("export", requires=["borders"], provides=["preview"])
def preview(world: "World", options: PreviewOptions, rng: "Generator") -> "World":
    """Write each plane as a PNG with names, numbers, starts, thrones and a legend."""
    from mapgen.art.preview.labelled_map import preview as labelled
    from mapgen.dominions.mapfile import plane_stem

    kinds = {"preview": True, "lobby": False} if options.lobby else {"preview": True}
    for index, plane in enumerate(world.planes):
        for kind, secrets in kinds.items():
            path = world.output.path(f"{plane_stem(world.name, index)}_{kind}.png")
            image = labelled(world, plane, secrets)
            # Runs alone are quicker to find than repeats, and pack a painted picture as well.
            world.output._encoder.write(partial(image.save, path, compress_type=zlib.Z_RLE))
    return world
