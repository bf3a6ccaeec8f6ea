"""The `roads` stage."""

from mapgen import Options, Random, World, stage
from mapgen.geography.places.roads import lay_ways


class RoadOptions(Options):
    lanes: bool = True
    """Join ports by sea lanes. A map with players gets none, as they would upset its balance."""
    borders: bool = True
    """Make the borders that roads cross into roads and bridges, and no others. A map with players
    or for a game keeps its borders."""


@stage("places", requires=["towns"], provides=["roads"])
def roads(world: World, options: RoadOptions, rng: Random) -> World:
    """Join the towns of each landmass by roads, and ports by sea lanes."""
    lay_ways(world, options.lanes, options.borders)
    return world
