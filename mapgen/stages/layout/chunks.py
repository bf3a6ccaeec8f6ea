"""The `chunks` layout: a jittered lattice, cut into one equal chunk for each player."""

from mapgen import Random, World, stage
from mapgen.layouts.chunks import ChunkOptions, check_chunks, lay_out


@stage("layout", provides=["graph"], check=check_chunks)
def chunks(world: World, options: ChunkOptions, rng: Random) -> World:
    """Lay out provinces on a jittered lattice, in one equal chunk for each player."""
    lay_out(world, options, rng)
    return world
