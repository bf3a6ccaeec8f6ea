"""The `chunks` layout: a jittered lattice, cut into one equal chunk for each player."""

from mapgen import Random, World, fit_rings, stage
from mapgen.layouts.caves import add_caves_and_thrones
from mapgen.layouts.chunks import ChunkOptions, check_chunks, lay_out_surface


@stage("layout", provides=["graph"], check=check_chunks)
def chunks(world: World, options: ChunkOptions, rng: Random) -> World:
    """Lay out provinces on a jittered lattice, in one equal chunk for each player."""
    lay_out_surface(world, options, rng)
    fit_rings(world, world.surface, rng)
    marked = len(options.custom.thrones) if options.custom else None
    add_caves_and_thrones(world, options, options.each, options.thrones, options.pitch, rng, marked)
    return world
