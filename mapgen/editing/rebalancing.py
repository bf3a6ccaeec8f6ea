"""Making an edited map fair again, round what a hand has pinned."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mapgen.editing.applying import Edited, changed_copy
from mapgen.editing.changes import changes_between, tally
from mapgen.editing.naming import restore_fitting_names
from mapgen.editing.refusals import Refusal, ends
from mapgen.fairness.worlds import measure_world
from mapgen.model.world import World
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.steps import Step
from mapgen.pipeline.presets.stored import default_step, stored_steps
from mapgen.pipeline.running.runner import call_stage, stage_random
from mapgen.report.cells import counted
from mapgen.stages.populate.balance import BalanceOptions

Side = tuple[int, tuple[int, int]]
"""A plane's index, and the ends of a connection."""

ATTEMPTS = 3
_EFFORT = 90  # someone is waiting, and a few short searches do better than a long one


def rebalance(
    world: World,
    on_attempt: Callable[[int], None] = lambda attempt: None,
    registry: Registry | None = None,
) -> Edited:
    """A copy that meets the fairness limits or at least comes nearer to them, or a Refusal.

    `on_attempt` is told before each search, and may raise to cancel.
    """
    best, least = None, _unfairness(world)
    if not least[0]:
        raise Refusal("The map already meets every fairness limit.")
    steps = _balancing_steps(world, registry or Registry.built_in())
    for attempt in range(ATTEMPTS):
        on_attempt(attempt)
        try:
            candidate = changed_copy(world, partial(_balance, world, steps, attempt), registry)
        except Refusal:
            continue
        if (unfairness := _unfairness(candidate.world)) < least:
            best, least = candidate.world, unfairness
        if not least[0]:
            break
    if best is None:
        still = measure_world(world).misses()[0].message
        raise Refusal(
            f"No fairer map was found that keeps your edits: {still}. "
            "Undo or unpin some, and try again."
        )
    summary = f"Rebalanced: {tally(changes_between(world, best))} changed"
    if least[0]:
        summary += f", but {counted(least[0], 'limit is', 'limits are')} still missed"
    return Edited(best, summary)


def _unfairness(world: World) -> tuple[int, float]:
    fairness = measure_world(world)
    misses = fairness.misses()
    return len(misses), sum(fairness.spread(miss.figure) for miss in misses)


def _balancing_steps(world: World, registry: Registry) -> list[Step]:
    """The stages that balanced and named the map; the built-in balancer where there is none."""
    steps, _ = stored_steps(world, ["populate"], registry)
    balancers = [step for step in steps if "balance" in step.stage.provides]
    namers = [step for step in steps if "names" in step.stage.provides]
    balancers = balancers or [default_step("balance")]
    return [*(_for_repair(step, world) for step in balancers), *namers]


def _for_repair(step: Step, world: World) -> Step:
    if not isinstance(step.options, BalanceOptions):
        return step
    changed = {
        "effort": min(step.options.effort, _EFFORT),
        # Symmetry lays the whole map out anew, which only a strict map is worth.
        "symmetry": step.options.symmetry if world.rules.strict else "none",
    }
    return replace(step, options=step.options.model_copy(update=changed))


def _balance(before: World, steps: list[Step], attempt: int, world: World) -> str:
    # The diagonals alone cannot part two capitals that a hand has brought together.
    is_bold = attempt > 0 or "rival" in {miss.figure for miss in measure_world(world).misses(False)}
    sides = _lattice_sides(world) if is_bold else set()
    _let_flip(world, sides, True)
    for step in steps:
        rng = stage_random(world.seed, f"re{step.stage.name}", attempt)
        vars(world).update(vars(call_stage(world, step, rng)))
        restore_fitting_names(before, world)
    _let_flip(world, sides, False)
    return "Rebalanced"


def _lattice_sides(world: World) -> set[Side]:
    """A lattice without diagonals wants its graph left as it is, and so does a free coast."""
    return {
        (index, ends(connection))
        for index, plane in enumerate(world.planes)
        if any(each.cell for each in plane.provinces)
        if any(each.diagonal for each in plane.connections)
        for connection in plane.connections
        if not connection.diagonal
    }


def _let_flip(world: World, sides: set[Side], may: bool) -> None:
    for index, plane in enumerate(world.planes):
        for connection in plane.connections:
            if (index, ends(connection)) in sides:
                connection.diagonal = may
