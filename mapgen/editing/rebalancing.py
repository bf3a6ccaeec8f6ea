"""Making an edited map fair again, round what a hand has pinned."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mapgen.editing import leeway
from mapgen.editing.applying import Edited, changed_copy
from mapgen.editing.changes import changes_between, tally
from mapgen.editing.naming import restore_fitting_names
from mapgen.editing.refusals import Refusal
from mapgen.fairness.worlds import measure_world
from mapgen.model.world import World
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.steps import Step
from mapgen.pipeline.presets.stored import default_step, stored_steps
from mapgen.pipeline.running.runner import call_stage, stage_random
from mapgen.report.cells import counted
from mapgen.stages.populate.balance import BalanceOptions

_FENCES, _FREE_SEARCHES = (2, 2, 3, 3, 3, 4), 3
MOST_SEARCHES = len(_FENCES) + _FREE_SEARCHES
_OF_PLACE = ("ring", "rival", "territory")
_EFFORT = 90  # someone is waiting, and a few short searches do better than a long one


class _Search(NamedTuple):
    fence: int | None
    """How many steps from the edits it may reach."""
    is_bold: bool
    """It may flip the sides of a lattice too."""


def rebalance(
    world: World,
    on_search: Callable[[], None] = lambda: None,
    registry: Registry | None = None,
) -> Edited:
    """A copy that meets the fairness limits or at least comes nearer to them, or a Refusal.

    `on_search` is told before each search, and may raise to cancel.
    """
    best, least = None, _unfairness(world)
    if not least[0]:
        raise Refusal("The map already meets every fairness limit.")
    steps = _balancing_steps(world, registry or Registry.built_in())
    for attempt, search in enumerate(_searches(world)):
        on_search()
        balance = partial(_balance, world, steps, search, attempt)
        try:
            candidate = changed_copy(world, balance, registry)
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


def _searches(world: World) -> list[_Search]:
    """Left free, the search after a moved start reworks the whole map, so it is fenced at first."""
    missed = {miss.figure for miss in measure_world(world).misses(play=False)}
    has_moved = any(each.pinned for each in world.starts) and not missed.isdisjoint(_OF_PLACE)
    near = [_Search(fence, is_bold=True) for fence in _FENCES if has_moved]
    # The diagonals alone cannot part two capitals that a hand has brought together.
    return near + [_Search(None, turn > 0 or "rival" in missed) for turn in range(_FREE_SEARCHES)]


def _balance(before: World, steps: list[Step], search: _Search, attempt: int, world: World) -> str:
    with (
        leeway.sides_loosened(world) if search.is_bold else nullcontext(),
        leeway.fenced(world, search.fence) if search.fence else nullcontext(),
    ):
        for step in steps:
            rng = stage_random(world.seed, f"re{step.stage.name}", attempt)
            vars(world).update(vars(call_stage(world, step, rng)))
            restore_fitting_names(before, world)
    return "Rebalanced"
