"""The `preview` stage: the labelled picture for the host, and the one to show players."""

from mapgen import Options, Random, World, stage
from mapgen.exporting.pictures import write_previews


class PreviewOptions(Options):
    lobby: bool = True
    """Also write NAME_lobby.png to show players: the land, without provinces or starts."""
    lobby_borders: bool = False
    """Give the lobby picture borders, names and cave planes. These narrow the starts down."""


@stage("export", requires=["borders"], provides=["preview"])
def preview(world: World, options: PreviewOptions, rng: Random) -> World:
    """Write each plane as a PNG with names, numbers, starts, thrones and a legend."""
    write_previews(world, options.lobby, options.lobby_borders)
    return world
