"""The steps that follow from a preset's settings, and that no phase needs to list."""

from mapgen.documents.nodes import Node
from mapgen.model.stage import PHASES, Options
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import Draft
from mapgen.pipeline.presets.steps import Step
from mapgen.stages.populate.foothills import foothills


def with_unlisted(steps: list[Step], world: World, draft: Draft) -> list[Step]:
    steps = list(steps)
    if any(player.near_range for player in world.players):
        balancers = [step for step in steps if "balance" in step.stage.provides]
        if any(getattr(step.options, "symmetry", None) == "exact" for step in balancers):
            world.warn("exact symmetry gives all the same land, so no capital gets a range")
        else:
            place = steps.index(balancers[0]) if balancers else _end_of_populate(steps)
            steps.insert(place, Step(foothills, Options(), Node({}, draft.place)))
    return steps


def _end_of_populate(steps: list[Step]) -> int:
    return sum(step.stage.phase in PHASES[:2] for step in steps)
