"""Several rolls from one form, and the figures by which to choose between them."""

from typing import Any

from mapgen.errors import CheckFailed
from mapgen.model.world import World
from mapgen.pipeline.presets.plan import MAKING_PHASES, Plan
from mapgen.pipeline.running import jobs
from mapgen.pipeline.running.runner import Runner
from mapgen.studio.history import cached_survey
from mapgen.studio.tasks import Task
from mapgen.studio.views import verdict

COUNT = 4
_COMPARED = ("territory", "worth", "resources", "opening", "rival", "throne")


def make_worlds(plans: list[Plan], task: Task) -> tuple[list[World], list[str]]:
    """The worlds, and why any is missing. A strict preset may fail on some seeds."""
    task.total = sum(len(plan.steps_of(MAKING_PHASES)) for plan in plans) + 1
    worlds, failures = [], []
    for plan in plans:
        try:
            worlds.append(jobs.make_world(plan, Runner(task.begin)))
        except CheckFailed as error:
            failures.append(f"Seed {plan.world.seed}: {error}")
    if not worlds:
        raise CheckFailed("\n".join(failures))
    return worlds, failures


def comparison(world: World) -> dict[str, Any]:
    report = cached_survey(world).facts()
    columns = {column["name"]: column for column in report["figures"]}
    return {
        "figures": [columns[name] for name in _COMPARED if name in columns],
        "verdict": verdict(world),
        "missed": list(dict.fromkeys(miss["figure"] for miss in report["misses"])),
    }
