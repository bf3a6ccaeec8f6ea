"""The `heightmap` stage: the land's heights, for game engines and terrain tools."""

from pydantic import Field

from mapgen import Options, Random, World, stage
from mapgen.exporting.heightmap import write_heightmaps


class HeightmapOptions(Options):
    width: int | None = Field(None, ge=16)
    """In pixels, up to 200 megapixels in all; the map's own width by default."""


@stage("export", requires=["borders"], provides=["heightmap"])
def heightmap(world: World, options: HeightmapOptions, rng: Random) -> World:
    """Write each plane's heights as a 16-bit grey PNG, in which sea level is half of white."""
    write_heightmaps(world, options.width)
    return world
