"""The `svg` stage: the map as editable vector art."""

from mapgen import AtlasOptions, Random, World, stage
from mapgen.exporting.pictures import write_svgs


@stage("export", requires=["borders"], provides=["svg"])
def svg(world: World, options: AtlasOptions, rng: Random) -> World:
    """Write each plane as an SVG in named layers, with a path for each province."""
    write_svgs(world, options)
    return world
