"""Everything that mapgen knows of its older stored forms. Readers call it, and nothing else does.

A world file has a format number: 1 and 3 were released. Presets and the studio's folder have none,
so their upgrades go by what they hold. Themes have only gained keys, and need no upgrade.
"""

import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from mapgen.documents.nodes import Node, merged
from mapgen.dominions import scripting
from mapgen.dominions.numbering import scan_order
from mapgen.dominions.scenario.checks import forbidden_in, lines_of_preset, victory_line
from mapgen.fairness.populations import adopt_generated_populations
from mapgen.fairness.worlds import measure_world
from mapgen.model.ground import LEVELS, SHORE_WIDTH, Levels, as_levels
from mapgen.model.rules import Rules
from mapgen.model.world import World
from mapgen.pipeline.presets.stage_lists import Use
from mapgen.pipeline.worldfile.players import complaints

_SHORE_SLOPE = 0.3  # of format 3, in heights a pitch
_GEOJSON_PLUGIN_SHA256 = "3436188b1f4a924d9bf246a0cc621e64c575795420089af034b0c87367223b3a"
_GUESSED_YIELDS = {
    "weights": {"farm": 1.6, "forest": 0.7, "highland": 0.7, "swamp": 0.4, "cave": 0.7}
    | {"mountains": 1, "fresh_water": 1.2, "large": 1.5},
    "resources": {"farm": 0.5, "forest": 1.6, "highland": 1.4, "cave": 1}
    | {"mountains": 2, "small": 0.5, "large": 1.5},
}
_WEIGHED_TRAITS = {"plains", "farm", "forest", "highland", "swamp", "waste", "sea", "kelp"}
_WEIGHED_TRAITS |= {"deep_sea", "gorge", "cave", "forest_cave", "drip_cave", "crystal_cave"}
_WEIGHED_TRAITS |= {"mountains", "fresh_water", "small", "large"}
_MEASURED_OTHERWISE = {"worth", "ring_income", "ring_resources", "resources", "opening"}
_MEASURED_OTHERWISE |= {"variety", "allies", "thrones_close", "thrones_near"}


# Presets, also those inside world files


def rules_moved_out(populate: list[Use]) -> tuple[list[Use], Node | None]:
    """The stages without the rules that `balance` once took as options, and those rules."""
    stages, rules = [], None
    for name, options in populate:
        options = _without_guessed_yields(options)
        if name == "balance" and isinstance(options.value, dict):
            moved = {key: node for key, node in options.value.items() if key in Rules.model_fields}
            kept = {key: node for key, node in options.value.items() if key not in moved}
            rules = merged(rules, Node(moved, options.place)) if moved else rules
            stages.append(Use(name, Node(kept, options.place)))
        else:
            stages.append(Use(name, options))
    return stages, rules


def _without_guessed_yields(options: Node) -> Node:
    """The studio saved every weight as a stage's option, with the defaults of its day. A person
    types only some, and those stay whatever they are."""
    if not isinstance(options.value, dict):
        return options
    changed = {}
    for kind, guesses in _GUESSED_YIELDS.items():
        stated = options.value.get(kind)
        if stated and isinstance(stated.value, dict) and stated.value.keys() >= _WEIGHED_TRAITS:
            kept = {
                key: node
                for key, node in stated.value.items()
                if key not in guesses or node.value != guesses[key]
            }
            changed[kind] = Node(kept, stated.place)
    return Node(options.value | changed, options.place) if changed else options


def is_now_built_in(plugin: Path) -> bool:
    """`geojson` was a shipped plugin. A file of that name that its owner changed is their own."""
    if plugin.name not in ("geojson", "geojson.py"):
        return False
    if not os.path.isfile(plugin):  # noqa: PTH113 - Path.is_file raises for too long a name
        return not os.path.isdir(plugin)  # noqa: PTH112
    content = plugin.read_bytes().replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest() == _GEOJSON_PLUGIN_SHA256


# World files, in the order in which the reader calls them


def upgraded_preset(stored: dict[str, Any]) -> dict[str, Any]:
    """Before format 4 there was no `places` phase, so none of its default stages ran."""
    return stored | {"places": stored.get("places", [])}


def upgraded_rules(
    stored: dict[str, Any] | None, preset: dict[str, Any], version: int
) -> dict[str, Any]:
    """The file's `rules`. `preset` is upgraded already.

    Format 1 had them only in its preset, and knew no play figures.
    """
    if version < 4:
        for rules in (stored, preset.get("fairness")):
            _drop_guessed_yields(rules or {})
    if stored is None:
        return (preset.get("fairness") or {"ring": None}) | {"play": False}
    return stored


def _drop_guessed_yields(rules: dict[str, Any]) -> None:
    """The files spelled out the defaults of their day, so that those would pass for the host's."""
    for kind, guesses in _GUESSED_YIELDS.items():
        if isinstance(stated := rules.get(kind), dict):
            rules[kind] = {key: value for key, value in stated.items() if value != guesses.get(key)}


def outline_in(heights: Levels) -> Levels:
    """Format 3 had no outline, but its heights rose evenly for the first half pitch from the shore.

    It had no fine shore either, so its painted coasts stay on its borders.
    """
    return as_levels(heights / LEVELS / _SHORE_SLOPE / SHORE_WIDTH)


def upgrade_players(world: World, version: int) -> None:
    """Format 1 let some lobbies pass that are now refused. A stored warning keeps them valid."""
    if version == 1:
        for complaint in complaints(world):
            world.warn(complaint.message)


def upgrade_world(world: World, version: int) -> None:
    """The last step, on a world that is whole and sound."""
    if version < 4:
        _drop_unreachable_victory(world)
        _drop_forbidden_lines(world)
        _mark_generated_populations(world)
        _keep_a_strict_world_exportable(world)


def _mark_generated_populations(world: World) -> None:
    """Nothing told them from typed ones. The numbers themselves stay."""
    adopt_generated_populations(world)
    typed = {entry.get("population") for entry in world.preset.get("scenario") or []}
    for province in world.provinces:
        if province.population in typed:
            province.balanced_population = None


def _keep_a_strict_world_exportable(world: World) -> None:
    """It was judged with guessed yields, and without the figures that are newer than it."""
    if strict := world.rules.strict:
        missed = {miss.figure for miss in measure_world(world).misses(play=strict == "all")}
        if missed and missed <= _MEASURED_OTHERWISE:
            world.rules = world.rules.model_copy(update={"strict": False})
            world.warn("strict was switched off, since the map was balanced with guessed yields")


def _drop_unreachable_victory(world: World) -> None:
    for step in world.preset["export"]:
        options = step.get("dominions")
        if isinstance(options, dict) and options.get("ascension_points"):
            line = victory_line(options["ascension_points"])
            for each in forbidden_in(replace(world, commands=[*world.commands, line])):
                if each.line == line:
                    options["ascension_points"] = None
                    world.warn(f"left out of the .map: {each}")


def _drop_forbidden_lines(world: World) -> None:
    """Presets could give lines that the manuals forbid. One added by hand is still refused."""
    from_preset = set() if world.origin else lines_of_preset(world)
    # Dropping a line can uncover an earlier one that set the same thing.
    while found := [each for each in forbidden_in(world) if each.line in from_preset]:
        for each in found:
            plane = world.planes[each.plane]
            owner = scan_order(plane)[each.province - 1] if each.province else world
            owner.commands, followers = _without_last(owner.commands, each.line)
            world.warn(f"left out of the .map: {each}")
            for line in followers:
                world.warn(f"left out of the .map: '{line}', which needs '{each.line}'")


def _without_last(lines: list[str], line: str) -> tuple[list[str], list[str]]:
    """The lines that stay, and the others that go with this one."""
    found = [index for index, each in enumerate(lines) if each == line][-1:]
    gone = scripting.with_followers(lines, found)
    kept = [each for index, each in enumerate(lines) if index not in gone]
    return kept, [lines[index] for index in sorted(gone.difference(found))]


# The studio's folder


def upgraded_studio_entry(entry: dict[str, Any]) -> dict[str, Any]:
    """A map's entry.json. It had one number of players, where each step now has its own."""
    if "players" not in entry:
        return entry
    return entry | {"steps": [{"players": entry["players"]} | step for step in entry["steps"]]}
