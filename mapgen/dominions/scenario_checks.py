"""The forbidden scenario lines of a world, found in the files that it would give."""

from collections.abc import Collection
from dataclasses import replace

from mapgen.dominions.from_world import map_files
from mapgen.dominions.gamemap import GameMap, GamePlane
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.imported.patching import patched
from mapgen.dominions.imported.reading import files_of
from mapgen.dominions.nations import edition_of
from mapgen.dominions.scenario_rules import Forbidden, forbidden_lines, newly_forbidden
from mapgen.model.world import World


def forbidden_in(world: World, plugins_add_files: bool = False) -> list[Forbidden]:
    """What the author of an imported map wrote is theirs, and is not listed."""
    if not (world.commands or any(each.commands for each in world.provinces)):
        return []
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


def _built_map(world: World, file_names: Collection[str] | None) -> GameMap:
    game = edition_of(world.game)
    planes: list[GamePlane] = []
    for index, file in enumerate(map_files(world)):
        planes.append(GamePlane(file, game, index, sum(plane.count for plane in planes)))
    return GameMap(game, planes, file_names=file_names)
