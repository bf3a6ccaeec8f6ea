"""`mapgen.build` and `mapgen.load`."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from mapgen.model.world import World
from mapgen.pipeline.presets.layers import PresetSource, overrides_of
from mapgen.pipeline.presets.lobby.files import draft_with_lobby
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.presets.registry import Plugin, listed
from mapgen.pipeline.running.jobs import make_world, write_world
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile.reader import read_world

StrPath = str | os.PathLike[str]


def build(
    preset: PresetSource,
    *,
    seed: int | None = None,
    players: int | None = None,
    lobby: PresetSource | None = None,
    overrides: Mapping[str, Any] | None = None,
    plugins: Iterable[Plugin] = (),
    out: StrPath = "out",
    write: bool = True,
    force: bool = False,
) -> World:
    """Build a map, as `mapgen build` does.

    Args:
        preset: A preset file's path, a shipped preset's name, or a preset as a dict.
        seed: Replaces the preset's seed.
        players: Replaces the preset's players.
        lobby: Or replaces them with those of a pasted text or a CSV, as a file's path or as a
            string of several lines, or with those of another preset.
        overrides: As with --set, such as `{"export.dominions.image": "d6m"}`.
        plugins: Plugin files to load, which are run as Python code, or stages of your own.
        out: The map is written to the folder `out`/`world.name`. Another map that was there is
            kept, and the last of `world.warnings` says where.
        write: With False, nothing is exported, validated or written.
        force: Replace files that mapgen did not write, or that changed since.

    Raises:
        InputError: The preset cannot be used, or the folder cannot be written.
        StageError: A stage raised, or broke the world.
        CheckFailed: A validation failed, or a fairness limit was missed under `strict`.
    """
    changes = dict(overrides or {})
    changes |= {k: v for k, v in (("seed", seed), ("players", players)) if v is not None}
    layers = overrides_of(changes)
    plan = plan_build(draft_with_lobby(preset, lobby, layers), listed(plugins))
    for notice in plan.notices:
        warnings.warn(notice, stacklevel=2)
    runner = Runner()
    world = make_world(plan, runner)
    if write:
        written = write_world(world, plan, runner, Path(out), force=force)
        world.warnings += map(str, written.kept)
    return world


def load(path: StrPath) -> World:
    """Read a `world.json`, or the one in a map's folder. This never runs code.

    Raises:
        InputError: The file is no sound world, or comes from a newer release.
    """
    return read_world(Path(path))
