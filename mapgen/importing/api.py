"""`mapgen.import_map`."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from mapgen.dominions.masks import Edition
from mapgen.importing.importer import import_world, refuse_writing_over
from mapgen.importing.request import Request
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import PresetSource, overrides_of
from mapgen.pipeline.presets.registry import Plugin, listed
from mapgen.pipeline.running.jobs import make_world, write_world
from mapgen.pipeline.running.runner import Runner


def import_map(
    map_file: str | os.PathLike[str],
    *,
    players: int | None = None,
    lobby: PresetSource | None = None,
    ignore_nostart: bool = False,
    balance: bool = False,
    repair: bool = False,
    repaint: bool = False,
    seed: int | None = None,
    game: Edition | None = None,
    overrides: Mapping[str, Any] | None = None,
    plugins: Iterable[Plugin] = (),
    out: str | os.PathLike[str] = "out",
    write: bool = True,
    force: bool = False,
) -> World:
    """Import anyone's Dominions 4, 5 or 6 map, as `mapgen import` does.

    Args:
        map_file: Any plane's .map file, or the folder of a map. It is never changed.
        players: Replace the starts and throne sites with the fairest for this many.
        lobby: Or for the players of a pasted text, a CSV or a preset, given as to `build`.
        ignore_nostart: Also seat players on provinces that the author closed to starts.
        balance: Change sizes and populations to even out the economy.
        repair: Mend the faults that have one sensible cure.
        repaint: Paint the map anew, in the theme of `overrides`.
        seed: The same map, arguments and seed give the same files.
        game: 'dom4', 'dom5' or 'dom6', where the file does not tell which it is of.
        overrides: As with --set. `{"game": "dom6"}` converts the map. Where that loses
            something, add `"convert": "keep"` or `"drop"`.
        plugins: Plugin files to load, which are run as Python code, or stages of your own.
        out: The map is written to the folder `out`/`world.name`.
        write: With False, nothing is exported, validated or written.
        force: Replace files that mapgen did not write, or that changed since.

    Raises:
        InputError: The map is damaged or too large, the lobby does not fit, or the folder cannot
            be written.
        CheckFailed: The written map did not read back, or a limit was missed under `strict`.
    """
    request = Request(
        players=players,
        lobby=lobby,
        ignore_nostart=ignore_nostart,
        balance=balance,
        repair=repair,
        repaint=repaint,
        seed=seed,
        game=game,
        overrides=overrides_of(overrides or {}),
        plugins=listed(plugins),
    )
    imported, runner = import_world(map_file, request), Runner()
    for notice in imported.plan.notices:
        warnings.warn(notice, stacklevel=2)
    world = make_world(imported.plan, runner)
    if write:
        refuse_writing_over(imported, Path(out))
        written = write_world(world, imported.plan, runner, Path(out), force=force)
        world.warnings += map(str, written.kept)
    return world
