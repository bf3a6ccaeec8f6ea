"""The `png` stage: the map as a picture for any use."""

from mapgen import Random, World, stage
from mapgen.exporting.pictures import PngOptions, write_pngs


@stage("export", requires=["borders"], provides=["png"])
def png(world: World, options: PngOptions, rng: Random) -> World:
    """Write each plane as a PNG of any size, without the game's white dots, starts or thrones."""
    write_pngs(world, options)
    return world
