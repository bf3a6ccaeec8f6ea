"""The forbidden scenario lines of a world, found in the files that it would give."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from mapgen.dominions.exported import has_export_plugin
from mapgen.dominions.from_world import map_files
from mapgen.dominions.gamemap import GameMap, GamePlane
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.imported.patching import patched
from mapgen.dominions.imported.reading import files_of
from mapgen.dominions.nations import edition_of
from mapgen.dominions.scenario.entries import entries_of
from mapgen.dominions.scenario.picking import lines_of
from mapgen.dominions.scenario.rules import (
    VICTORY_BY_THRONES,
    Forbidden,
    forbidden_lines,
    newly_forbidden,
)
from mapgen.errors import InputError, Problem
from mapgen.model.world import World


def forbidden_in(world: World) -> list[Forbidden]:
    """What the author of an imported map wrote is theirs, and is not listed."""
    if not (world.commands or any(each.commands for each in world.provinces)):
        return []
    # With an export plugin, only reading back can tell whether a file is shipped.
    plugins_add_files = has_export_plugin(world)
    quiet = replace(world, warnings=[])
    if not world.origin:
        return forbidden_lines(_built_map(quiet, None if plugins_add_files else ()))
    authors = files_of(world)
    edited = MapFiles(authors.game, [text.finished() for text in patched(quiet)])
    shipped = [each.name for plane in authors.planes for each in plane.pictures if each.content]
    before, after = (
        replace(files.game_map(pictures=False), file_names=None if plugins_add_files else shipped)
        for files in (authors, edited)
    )
    return newly_forbidden(forbidden_lines(before), forbidden_lines(after))


def with_settings(world: World, lines: list[str]) -> World:
    """The world with these lines as its last commands. Refuses any line that is forbidden."""
    world = replace(world, commands=[*world.commands, *lines])
    if found := forbidden_in(world):
        raise InputError.of(Problem(str(each)) for each in dict.fromkeys(found))
    return world


def victory_line(ascension_points: int) -> str:
    return f"#victorycondition {VICTORY_BY_THRONES} {ascension_points}"


def lines_of_preset(world: World) -> set[str]:
    """Those that the valid entries of its preset's scenario give."""
    lines: set[str] = set()
    for entry in entries_of(world):
        with suppress(InputError):
            lines.update(lines_of(world, entry))
    return lines


def _built_map(world: World, file_names: Collection[str] | None) -> GameMap:
    game = edition_of(world.game)
    planes: list[GamePlane] = []
    for index, file in enumerate(map_files(world)):
        planes.append(GamePlane(file, game, index, sum(plane.count for plane in planes)))
    return GameMap(game, planes, file_names=file_names)
