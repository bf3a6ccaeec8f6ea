"""The `workshop` stage."""

from mapgen import Options, Random, World, stage
from mapgen.exporting.workshop import Visibility, write_workshop_files


class WorkshopOptions(Options):
    visibility: Visibility = "private"
    """Who can see the map, once you have uploaded it from the game."""


@stage("export", requires=["dominions"], provides=["workshop"])
def workshop(world: World, options: WorkshopOptions, rng: Random) -> World:
    """Write the banner and the text file for the Steam Workshop."""
    write_workshop_files(world, options.visibility)
    return world
