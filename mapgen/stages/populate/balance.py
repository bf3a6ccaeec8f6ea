from mapgen.fairness.rules import Rules
from mapgen.model.stage import Random, stage
from mapgen.model.world import World


@stage("populate", requires=["terrain"], provides=["balance"])
def balance(world: World, options: Rules, rng: Random) -> World:
    return world
