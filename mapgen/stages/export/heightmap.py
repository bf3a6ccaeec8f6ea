"""The `heightmap` stage: the land's heights, for game engines and terrain tools."""

from mapgen import Random, World, stage
from mapgen.exporting.heightmap import HeightmapOptions, write_heightmaps


@stage("export", requires=["borders"], provides=["heightmap"])
def heightmap(world: World, options: HeightmapOptions, rng: Random) -> World:
    """Write each plane's heights as a 16-bit grey PNG, in which sea level is half of white."""
    write_heightmaps(world, options)
    return world
