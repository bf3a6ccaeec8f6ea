"""Making an edited map fair again, leaving alone what is pinned."""

from collections.abc import Callable
from functools import partial

from mapgen.balancing.request import Move, Search
from mapgen.balancing.search import run_search
from mapgen.editing.applying import Edited, changed_copy
from mapgen.editing.changes import changes_between, tally
from mapgen.editing.naming import restore_fitting_names
from mapgen.editing.refusals import Refusal
from mapgen.fairness.populations import has_balanced_populations
from mapgen.fairness.worlds import measure_world
from mapgen.model.world import World
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.steps import Step
from mapgen.pipeline.presets.stored import stored_steps
from mapgen.pipeline.running.calling import call_stage, stage_random
from mapgen.report.cells import counted

MOST_SEARCHES = 3
_EFFORT = 120  # someone is waiting, and a few short searches do better than a long one


def rebalance(
    world: World,
    on_search: Callable[[], None] = lambda: None,
    registry: Registry | None = None,
) -> Edited:
    """A copy that meets the fairness limits or at least comes nearer to them, or a Refusal.

    `on_search` is told before each search, and may raise to cancel.
    """
    best, least = None, measure_world(world).unfairness()
    if not any(least):
        raise Refusal("The map already meets every fairness limit.")
    steps, _ = stored_steps(world, ["populate"], registry or Registry.built_in())
    for attempt in range(MOST_SEARCHES):
        on_search()
        try:
            candidate = changed_copy(
                world, partial(_balance, world, steps, attempt), registry
            ).world
        except Refusal:
            continue
        if (unfairness := measure_world(candidate).unfairness()) < least:
            best, least = candidate, unfairness
        if not any(least):
            break
    if best is None:
        still = measure_world(world).misses()[0].message
        raise Refusal(
            f"No fairer map was found that keeps your edits: {still}. "
            "Undo or unpin some, and try again."
        )
    summary = f"Rebalanced: {tally(changes_between(world, best))} changed"
    if missed := least[1]:
        summary += f", but {counted(missed, 'limit is', 'limits are')} still missed"
    return Edited(best, summary)


def _balance(before: World, steps: list[Step], attempt: int, world: World) -> str:
    """With the plugin that balanced the map, if one did. Then name what has changed terrain."""
    balancers = [s for s in steps if "balance" in s.stage.provides and s.stage.name != "balance"]
    if not balancers:
        run_search(world, _search(world, attempt), stage_random(world.seed, "rebalance", attempt))
    for step in [*balancers, *(each for each in steps if "names" in each.stage.provides)]:
        restore_fitting_names(before, world)
        rng = stage_random(world.seed, f"re{step.stage.name}", attempt)
        vars(world).update(vars(call_stage(world, step, rng)))
    restore_fitting_names(before, world)
    return "Rebalanced"


def _search(world: World, attempt: int) -> Search:
    moves = Move.SHAPE | Move.THRONES | Move.TERRAIN | Move.SIZES
    if has_balanced_populations(world):
        moves |= Move.POPULATIONS
    # The diagonals alone cannot part two capitals that an edit has brought together.
    has_moved = any(capital.pinned for capital in world.starts)
    if attempt or has_moved or "rival" in {miss.figure for miss in measure_world(world).misses()}:
        moves |= Move.SIDE_FLIPS
    return Search(moves, change_cost=1, effort=_EFFORT)
