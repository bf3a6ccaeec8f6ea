"""The `dominions` stage: the files that the game loads."""

from mapgen import Random, World, stage
from mapgen.exporting.game_files import write_game_files
from mapgen.exporting.game_options import DominionsOptions, check_options


@stage("export", requires=["borders"], provides=["dominions"], check=check_options)
def dominions(world: World, options: DominionsOptions, rng: Random) -> World:
    """Write the map for Dominions 5 or 6: a .map file and its images for each plane."""
    write_game_files(world, options)
    return world
