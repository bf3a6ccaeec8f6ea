"""`mapgen.reseat`, and the plan that it shares with the command."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mapgen.editing.reseating.lobby import LOBBY_KEYS, read_new_lobby
from mapgen.editing.reseating.reseating import reseated
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import Override, PresetSource, overrides_of
from mapgen.pipeline.presets.plan import Plan
from mapgen.pipeline.presets.reexport import plan_export
from mapgen.pipeline.presets.registry import Plugin, Registry, listed
from mapgen.pipeline.running.jobs import make_world, write_world
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile.reader import read_world, world_file


def reseat(
    world: World | str | os.PathLike[str],
    lobby: PresetSource,
    *,
    allow_unfair: bool = False,
    overrides: Mapping[str, Any] | None = None,
    plugins: Iterable[Plugin] = (),
    out: str | os.PathLike[str] = "out",
    write: bool = True,
    force: bool = False,
) -> World:
    """Change a finished map for a changed lobby, as `mapgen reseat` does.

    Args:
        world: A world, which is not changed, or the path of a `world.json` or of its folder.
        lobby: The whole lobby as it now is, given as to `build`.
        allow_unfair: Take the fairest map that is found, even if it would be refused as unfair.
        overrides: As with --set: what `mapgen export` can change, and the lobby's era and mods.
        plugins: Plugin files to load, which are run as Python code, or stages of your own.
        out: The map is written to the folder `out`/`world.name`. The map that was there is kept,
            and the last of `world.warnings` says where.
        write: With False, nothing is exported, validated or written.
        force: Replace files that mapgen did not write, or that changed since.

    Raises:
        InputError: The lobby cannot be read, or the map cannot be made to fit it fairly.
        CheckFailed: A validation failed, or a fairness limit was missed under `strict`.
    """
    changes = overrides_of(overrides or {})
    given, runner = world if isinstance(world, World) else Path(world), Runner()
    plan = plan_reseat(given, lobby, changes, listed(plugins), allow_unfair)
    for notice in plan.notices:
        warnings.warn(notice, stacklevel=2)
    changed = make_world(plan, runner)
    if write:
        source = None if isinstance(given, World) else world_file(given)
        written = write_world(
            changed, plan, runner, Path(out), force=force, source=source, is_changed=True
        )
        changed.warnings += map(str, written.kept)
    return changed


def plan_reseat(
    source: World | Path,
    lobby: PresetSource,
    overrides: Sequence[Override],
    plugins: Sequence[Plugin],
    allow_unfair: bool,
) -> Plan:
    """The changed world, and the steps that export it."""
    registry = Registry(plugins)
    world = source if isinstance(source, World) else read_world(source, registry)
    of_lobby = [each for each in overrides if each.key in LOBBY_KEYS]
    of_export = [each for each in overrides if each.key not in LOBBY_KEYS]
    plan = plan_export(world, of_export, plugins, "the world" if source is world else str(source))
    new_lobby = read_new_lobby(plan.world, lobby, of_lobby)
    changed = reseated(plan.world, new_lobby, registry, allow_unfair)
    return replace(plan, world=changed, notices=[*plan.notices, *new_lobby.notices])
