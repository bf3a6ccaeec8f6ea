"""Keeping forbidden scenario lines out of the game's files, however they reached the world."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from mapgen.dominions import scripting
from mapgen.dominions.exported import exporters
from mapgen.dominions.numbering import scan_order
from mapgen.dominions.scenario_checks import forbidden_in
from mapgen.dominions.scenario_rules import VICTORY_BY_THRONES, Forbidden
from mapgen.errors import InputError, Problem
from mapgen.model.world import World
from mapgen.stages import BUILT_IN
from mapgen.stages.scenario.entries import Entries
from mapgen.stages.scenario.picking import lines_of


def forbidden(world: World) -> list[Forbidden]:
    """With an export plugin, only reading back can tell whether a file is shipped."""
    return forbidden_in(world, plugins_add_files=not exporters(world) <= BUILT_IN.keys())


def writable(world: World, settings: dict[str, str]) -> World:
    """The world as its .map files are to have it, with `settings` as its last commands."""
    lines = [f"#{command} {arguments}" for command, arguments in settings.items()]
    world = without_stored_mistakes(replace(world, commands=[*world.commands, *lines]))
    _refuse(forbidden(world))
    return world


def check_new_options(stored: World, changed: World) -> None:
    """An export would take them for part of the stored preset, and only leave them out."""
    if not changed.origin and (lines := _victory_lines(changed)) != _victory_lines(stored):
        _refuse(
            [each for each in forbidden(replace(changed, commands=lines)) if each.line in lines]
        )


def _refuse(found: list[Forbidden]) -> None:
    if found:
        raise InputError.of(Problem(str(each)) for each in dict.fromkeys(found))


def without_stored_mistakes(world: World) -> World:
    """An earlier release let these lines pass from a preset, and its worlds must still export."""
    if world.origin or world.output.new_borders:
        return world
    stored = _lines_of_stored_preset(world)
    # Leaving out an option's line can uncover a command that set the same thing.
    while mistakes := [each for each in forbidden(world) if each.line in stored]:
        world = replace(world, commands=list(world.commands), planes=deepcopy(world.planes))
        for each in mistakes:
            plane = world.planes[each.plane]
            owner = scan_order(plane)[each.province - 1] if each.province else world
            owner.commands, followers = _without_last(owner.commands, each.line)
            world.warn(f"left out of the .map: {each}")
            for line in followers:
                world.warn(f"left out of the .map: '{line}', which needs '{each.line}'")
    return world


def _lines_of_stored_preset(world: World) -> set[str]:
    lines = set(_victory_lines(world))
    with suppress(ValidationError):
        for entry in TypeAdapter(Entries).validate_python(world.preset.get("scenario") or []):
            with suppress(InputError):
                lines |= set(lines_of(world, entry))
    return lines


def _victory_lines(world: World) -> list[str]:
    """What the preset's option `ascension_points` asks for."""
    steps = [step for step in world.preset.get("export", []) if isinstance(step, dict)]
    points = [step.get("dominions", {}).get("ascension_points") for step in steps]
    return [f"#victorycondition {VICTORY_BY_THRONES} {each}" for each in points if each]


def _without_last(lines: list[str], line: str) -> tuple[list[str], list[str]]:
    """The lines that stay, and the others that go with this one."""
    found = [index for index, each in enumerate(lines) if each == line][-1:]
    gone = scripting.with_followers(lines, found)
    kept = [each for index, each in enumerate(lines) if index not in gone]
    return kept, [lines[index] for index in sorted(gone.difference(found))]
