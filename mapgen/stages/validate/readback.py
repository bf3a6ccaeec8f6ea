"""The `readback` stage: the written files must say what the world says."""

from mapgen import Options, Random, World, stage
from mapgen.report.readback.verifying import verify_files


@stage("validate")
def readback(world: World, options: Options, rng: Random) -> World:
    """Read the written files back, and compare them with the world's graph and shapes."""
    world.output.verified["readback"] = verify_files(world)
    return world
