"""The `grid` stage: the grid finder must find the layout's lattice in the written map."""

from mapgen import Options, Random, World, stage
from mapgen.report.readback.verifying import verify_lattices


@stage("validate")
def grid(world: World, options: Options, rng: Random) -> World:
    """Measure the lattice in the written files, from centres and from borders."""
    world.output.verified["grid"] = verify_lattices(world)
    return world
