"""Making a map again while it misses a fairness limit, so that the host does not have to."""

import copy

from mapgen.errors import InputError
from mapgen.fairness.worlds import measure_world
from mapgen.model.world import World
from mapgen.pipeline.presets.plan import Plan
from mapgen.pipeline.running.runner import Runner


def fairest_graph(plan: Plan, runner: Runner) -> World:
    """Run the layout and populate phases, and return the first fair world or else the fairest.

    A stage gets new random numbers each time that the runner calls it, all from the one seed.
    """
    steps = plan.steps_of(["layout", "populate"])
    is_balanced = any("balance" in step.stage.provides for step in steps)
    if plan.world.origin or not (is_balanced and plan.world.players):
        return runner.make(plan.world, steps)
    unmade = copy.deepcopy(plan.world)
    best = runner.make(plan.world, steps)
    least = measure_world(best).unfairness()
    for _ in range(unmade.rules.attempts - 1):
        if not any(least):
            break
        try:
            world = runner.for_another_attempt().make(copy.deepcopy(unmade), steps)
        except InputError:  # this attempt left no room for something that the first one has
            continue
        if (unfairness := measure_world(world).unfairness()) < least:
            best, least = world, unfairness
    return best
