"""The `free` layout: land first, from a shape or a sketch, and then provinces and starts."""

from mapgen import Random, World, stage
from mapgen.balancing.operations import rough_out
from mapgen.layouts.caves import add_caves_and_thrones
from mapgen.layouts.free import lay_out_surface
from mapgen.layouts.free_options import FreeOptions, check_free


@stage("layout", provides=["graph"], check=check_free)
def free(world: World, options: FreeOptions, rng: Random) -> World:
    """Cut provinces from the land of a shape or a sketch, and search for fair starts."""
    lay_out_surface(world, options, rng)
    add_caves_and_thrones(world, options, options.provinces, options.thrones, options.pitch, rng)
    rough_out(world, rng)
    return world
