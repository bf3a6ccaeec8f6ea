"""The `free` layout: land first, from a shape or a sketch, and then provinces and starts."""

from mapgen import Random, World, stage
from mapgen.layouts.free import lay_out
from mapgen.layouts.free_options import FreeOptions, check_free


@stage("layout", provides=["graph"], check=check_free)
def free(world: World, options: FreeOptions, rng: Random) -> World:
    """Cut provinces from the land of a shape or a sketch, and search for fair starts."""
    lay_out(world, options, rng)
    return world
