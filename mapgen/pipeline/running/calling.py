"""Calling one stage."""

import sys
import zlib
from contextlib import nullcontext, redirect_stdout

import numpy as np

from mapgen.errors import InputError, MapgenError, OptionError, StageError
from mapgen.model.stage import PHASES, Random
from mapgen.model.world import World
from mapgen.pipeline.presets.steps import Step


def stage_random(seed: int, name: str, repeat: int = 0) -> Random:
    """From the seed and the stage's name alone, so that adding a stage disturbs no other."""
    return np.random.default_rng([seed, zlib.crc32(name.encode()), repeat])


def call_stage(world: World, step: Step, rng: Random) -> World:
    name = step.stage.name
    if world.origin and step.stage.phase in PHASES[:5] and not is_from_plugin(step):
        raise InputError(f"'{name}' cannot change an imported map, whose links and shapes stay")
    try:
        # What a plugin prints must not end up in the output of --json.
        with redirect_stdout(sys.stderr) if is_from_plugin(step) else nullcontext():
            result = step.stage(world, step.options, rng)
    except OptionError as error:
        raise step.refusal(error) from error
    except MapgenError as error:
        error.args = (f"{name}: {error}",)
        raise
    except (Exception, SystemExit) as error:
        raise step.failure(error) from error
    if not isinstance(result, World):
        raise StageError(f"stage '{name}' returned {result!r:.40}; end it with 'return world'")
    result.warnings[:] = map(str, result.warnings)  # a plugin may warn with an exception
    return result


def is_from_plugin(step: Step) -> bool:
    return not step.stage.function.__module__.startswith("mapgen.")
