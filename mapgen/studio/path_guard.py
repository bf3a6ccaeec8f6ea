"""Keeping a request from naming a file."""

from collections.abc import Sequence
from copy import copy
from pathlib import PurePath

from mapgen.errors import InputError
from mapgen.model.stage import Phase
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import Draft
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.steps import Step, checked_steps

_LAND_FILES = ("sketch", "heightmap")


def refuse_paths(
    draft: Draft, phases: Sequence[Phase], registry: Registry, allowed: Sequence[str] = ()
) -> None:
    """A sketch is a path and a plugin's option may be one, which only a preset's file may set."""
    known = copy(draft)
    known.phases = {
        phase: [use for use in draft.phases[phase] if use.name in registry.names]
        for phase in phases
    }
    for step in checked_steps(known, phases, registry):
        for key, value in step.options.model_dump(exclude_defaults=True).items():
            is_sketch = key in _LAND_FILES and set(sketches_of([step])) - set(allowed)
            if is_sketch or _holds_path(value):
                raise InputError(
                    f"The option '{key}' of '{step.stage.name}' names a file, which the studio "
                    "does not take from a page. Use a preset on the command line."
                )


def sketches_of(steps: list[Step]) -> list[str]:
    layouts = [dict(step.options) for step in steps if step.stage.name == "free"]
    return [each[key] for each in layouts for key in _LAND_FILES if each[key]]


def _holds_path(value: object) -> bool:
    if isinstance(value, dict):
        return _holds_path([*value, *value.values()])
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_holds_path, value))
    return isinstance(value, PurePath)


def drop_font(world: World) -> None:
    """An uploaded world must not make the studio open a file."""
    if isinstance(world.theme, dict) and world.theme.get("font"):
        world.theme = world.preset["theme"] = world.theme | {"font": None}
        world.warn("the studio leaves out the theme's own font; `mapgen export` can use it")
