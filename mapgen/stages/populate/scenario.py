"""The `scenario` stage."""

from mapgen import Options, Random, World, stage
from mapgen.balancing.operations import even_out_incomes
from mapgen.dominions.scenario.applying import apply_scenario, check_scenario


@stage("populate", requires=["graph"], check=lambda world, options: check_scenario(world))
def scenario(world: World, options: Options, rng: Random) -> World:
    """Carry out the preset's `scenario`. Unless `populate` lists it, it runs last there."""
    apply_scenario(world, rng)
    if any(each.has_typed_population for each in world.provinces):
        even_out_incomes(world, rng)
    return world
