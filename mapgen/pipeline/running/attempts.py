"""Making a map again while it is unfair or refused by chance, so that the host does not have to."""

import copy

from mapgen.errors import ChanceError, InputError
from mapgen.fairness.worlds import measure_world
from mapgen.model.world import World
from mapgen.pipeline.presets.plan import Plan
from mapgen.pipeline.running.runner import Runner


def fairest_graph(plan: Plan, runner: Runner) -> World:
    """Run the layout and populate phases, and return the first fair world or else the fairest.

    A stage gets new random numbers each time that the runner calls it, all from the one seed.
    """
    steps = plan.steps_of(["layout", "populate"])
    if plan.world.origin:
        return runner.make(plan.world, steps)
    balancing = [index for index, step in enumerate(steps) if "balance" in step.stage.provides]
    is_judged = bool(balancing and plan.world.players)
    cut = balancing[-1] + 1 if is_judged else len(steps)
    unmade, world = copy.deepcopy(plan.world), plan.world
    unfair: list[tuple[tuple[float, ...], World]] = []
    for attempt in range(unmade.rules.attempts):
        if attempt:
            runner, world = runner.for_another_attempt(), copy.deepcopy(unmade)
        balanced = None
        try:
            balanced = runner.make(world, steps[:cut])
            world = runner.make(balanced, steps[cut:]) if steps[cut:] else balanced
        except InputError as error:
            if not (unfair or _may_pass_next_time(error, balanced)):
                raise
            refusal = error
            continue
        if not is_judged or not any(unfairness := measure_world(world).unfairness()):
            return world
        unfair.append((unfairness, world))
    if not unfair:
        raise refusal
    return min(unfair, key=lambda each: each[0])[1]


def _may_pass_next_time(error: InputError, balanced: World | None) -> bool:
    """A scenario may name a province of the map that the host saw, which was a later attempt if
    this one is unfair."""
    if isinstance(error.__cause__, ChanceError):
        return True
    return balanced is not None and any(measure_world(balanced).unfairness())
