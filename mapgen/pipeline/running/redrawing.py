"""Drawing the borders that an edit left missing, and touching no others unless it must."""

import copy

from mapgen.errors import InputError, StageError
from mapgen.geometry.splicing import splice_missing
from mapgen.geometry.strays import join_strays
from mapgen.model.imported.plane import imported_planes
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import DEFAULT_STAGES
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.steps import Step
from mapgen.pipeline.presets.stored import default_step, stored_steps
from mapgen.pipeline.running.runner import call_stage, stage_random

_DRAWING = {"borders", "curves"}


def redraw(world: World, registry: Registry | None = None) -> None:
    """Give every connection without a border a new one, from the stages that drew the map.

    They draw a copy of the whole world, and the borders that are missing are taken from that.
    Without a `registry` no plugin runs. Raises InputError if a plane cannot be made sound.
    """
    for imported in imported_planes(world):
        imported.trace_borders()
    if all(plane.is_drawn for plane in world.planes):
        return
    steps = _drawing_steps(world, registry or Registry.built_in())
    drawn = copy.deepcopy(world)
    try:
        for plane in drawn.planes:
            for connection in plane.connections:
                connection.border = None
        for step in steps:
            drawn = call_stage(drawn, step, stage_random(world.seed, step.stage.name))
        for plane, model in zip(world.planes, drawn.planes, strict=True):
            if not all(connection.border for connection in plane.connections):
                splice_missing(plane, model)
                join_strays(plane)
    except StageError as error:
        raise InputError(f"the borders cannot be redrawn: {error}") from error


def _drawing_steps(world: World, registry: Registry) -> list[Step]:
    steps, absent = stored_steps(world, ["tessellate", "style"], registry)
    steps = [step for step in steps if _DRAWING.intersection(step.stage.provides)]
    if not any("borders" in step.stage.provides for step in steps):
        (stand_in,) = DEFAULT_STAGES["tessellate"]
        steps.insert(0, default_step(stand_in))
        world.warn(f"changed borders were drawn by '{stand_in}', for lack of {', '.join(absent)}")
    return steps
