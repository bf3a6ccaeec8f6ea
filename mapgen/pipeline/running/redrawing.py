"""Drawing the borders that an edit left missing, and touching no others unless it must."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from mapgen.errors import InputError, StageError
from mapgen.geometry.excerpts import Excerpt
from mapgen.geometry.splicing import splice_missing
from mapgen.geometry.strays import join_strays
from mapgen.model.border import Border
from mapgen.model.imported.plane import imported_planes
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import DEFAULT_STAGES
from mapgen.pipeline.presets.registry import BUILT_IN_SOURCE, Registry
from mapgen.pipeline.presets.steps import Step
from mapgen.pipeline.presets.stored import default_step, stored_steps
from mapgen.pipeline.running.calling import call_stage, stage_random

_DRAWING = {"borders", "curves"}


def redraw(world: World, registry: Registry | None = None) -> None:
    """Give every connection without a border a new one, from the stages that drew the map.

    They draw a copy, and the borders that are missing are taken from that. Without a `registry`
    no plugin runs. Raises InputError if a plane cannot be made sound.
    """
    for imported in imported_planes(world):
        imported.trace_borders()
    if not (unfinished := [plane for plane in world.planes if not plane.is_drawn]):
        return
    registry = registry or Registry.built_in()
    steps = _drawing_steps(world, registry)
    # A plugin may look at anything, so it always gets the whole world.
    if all(registry.find(step.stage.name).source == BUILT_IN_SOURCE for step in steps):
        for plane in unfinished:
            with suppress(StageError):
                splice_missing(plane, _drawn_near_gaps(world, plane, steps))
    try:
        if not all(plane.is_drawn for plane in unfinished):
            _splice_from_the_whole(world, steps)
    except StageError as error:
        raise InputError(f"the borders cannot be redrawn: {error}") from error
    for plane in unfinished:
        join_strays(plane)


def _drawn_near_gaps(world: World, plane: Plane, steps: list[Step]) -> list[Border | None]:
    """New borders for the provinces at a gap, and for their neighbours, to which a splice may
    spread. Styling is slow, so the others get none."""
    at_gaps = {end for each in plane.connections if not each.border for end in (each.a, each.b)}
    near = {other.id for each in at_gaps for other in plane.neighbours(each)}
    whole = Excerpt(plane, range(len(plane.provinces)))
    _run(replace(world, planes=[whole]), [s for s in steps if s.stage.phase == "tessellate"])
    part = Excerpt(whole, near)
    _run(replace(world, planes=[part]), [s for s in steps if s.stage.phase == "style"])
    return [copy.border if (copy := part.copies.get(each)) else None for each in whole.connections]


def _splice_from_the_whole(world: World, steps: list[Step]) -> None:
    blank = deepcopy(world)
    for plane in blank.planes:
        for connection in plane.connections:
            connection.border = None
    for plane, model in zip(world.planes, _run(blank, steps).planes, strict=True):
        if not plane.is_drawn:
            splice_missing(plane, [connection.border for connection in model.connections])


def _run(world: World, steps: list[Step]) -> World:
    for step in steps:
        world = call_stage(world, step, stage_random(world.seed, step.stage.name))
    return world


def _drawing_steps(world: World, registry: Registry) -> list[Step]:
    steps, absent = stored_steps(world, ["tessellate", "style"], registry)
    steps = [step for step in steps if _DRAWING.intersection(step.stage.provides)]
    if not any("borders" in step.stage.provides for step in steps):
        (stand_in,) = DEFAULT_STAGES["tessellate"]
        steps.insert(0, default_step(stand_in))
        world.warn(f"changed borders were drawn by '{stand_in}', for lack of {', '.join(absent)}")
    return steps
