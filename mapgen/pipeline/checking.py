"""`mapgen.check`."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from mapgen.documents.nodes import Node
from mapgen.dominions.masks import Edition
from mapgen.errors import InputError
from mapgen.model.world import World
from mapgen.pipeline.presets.fairness import plugin_figures
from mapgen.pipeline.presets.layers import PresetSource, draft_of
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.presets.registry import Plugin, Registry, listed
from mapgen.pipeline.presets.settings import MIN_PLAYERS
from mapgen.pipeline.worldfile.reader import read_world
from mapgen.pipeline.worldfile.writer import WORLD_FILE
from mapgen.report.check import CheckResult, check_map


def check(
    map_file: str | os.PathLike[str],
    game: Edition | None = None,
    *,
    rules: PresetSource | World | None = None,
    plugins: Iterable[Plugin] = (),
) -> CheckResult:
    """Find the faults of a Dominions 4, 5 or 6 map, and measure its fairness.

    Args:
        map_file: Any plane's .map file, or the folder of a map. Other planes and the images are
            found beside it.
        game: 'dom4', 'dom5' or 'dom6', where the file does not tell them apart.
        rules: A preset, a world or a world.json whose limits and weights apply.
        plugins: Plugin files, which are run as Python code, or figures of your own.

    Raises:
        InputError: The file cannot be read, is no map, or is beyond the limits of size.
    """
    plugins = listed(plugins)
    rules_from = None if rules is None and not plugins else _world_with_rules(rules, plugins)
    return check_map(map_file, game, rules_from)


def _world_with_rules(rules: PresetSource | World | None, plugins: list[Plugin]) -> World:
    if isinstance(rules, World):
        world = rules
    elif rules is None:
        world = World("", 0, [])
    elif not isinstance(rules, Mapping) and _names_a_world(rules):
        world = read_world(Path(rules))
    else:
        draft = draft_of(rules)
        draft.settings.setdefault("players", Node(MIN_PLAYERS, draft.place))  # rules need no lobby
        return plan_build(draft, plugins).world
    registry = Registry(plugins)
    if registry.failures and plugins:
        raise InputError("\n".join(registry.failures))
    added = {each.name: each for each in (*world.figures, *plugin_figures(world.rules, registry))}
    return replace(world, figures=list(added.values()))


def _names_a_world(path: str | os.PathLike[str]) -> bool:
    # os.path.isfile answers False, where Path.is_file raises, for a name that is too long.
    return Path(path).suffix == ".json" or os.path.isfile(Path(path, WORLD_FILE))  # noqa: PTH113
