"""What the importer does to a map's files, done to a map in the store as a step of its history."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, NamedTuple

from mapgen.dominions.faults import commands, movement
from mapgen.dominions.faults.find import find_faults
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.imported.patching import patched
from mapgen.dominions.joined_map import JoinedMap
from mapgen.editing.applying import copy_of
from mapgen.editing.changes import Change, changes_between
from mapgen.editing.refusals import Refusal, ends
from mapgen.importing import lobby
from mapgen.importing.repainting import ready_to_paint
from mapgen.importing.repairing import repaired
from mapgen.importing.request import Request
from mapgen.importing.worlds import world_of
from mapgen.model.imported.origin import Origin
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.world import World
from mapgen.report.cells import counted

_OF_PICTURES = ("image-", "white-", "numbering", "relief")


class Reworked(NamedTuple):
    world: World
    summary: str
    changes: list[Change]


Rework = Callable[[World], Reworked]


def findings(world: World) -> dict[str, Any]:
    """What `mapgen check` would say of the map as it now is."""
    joined = JoinedMap(_files_now(world).game_map())
    settled = _OF_PICTURES if _origin(world).repainted else ()
    return {
        "faults": [
            {"code": each.code, "message": each.message}
            for each in find_faults(joined)
            if not each.code.startswith(settled)
        ],
        "notes": [*commands.notes(joined.map), *movement.notes(joined)],
    }


def repair(world: World) -> Reworked:
    changes: list[str] = []
    warnings = [each for each in world.warnings if not each.startswith("not repaired")]
    files = repaired(_files_now(world), changes, warnings)
    if not changes:
        raise Refusal("No fault of this map has one sensible cure.")
    mended = _world_from(files, world, _origin(world).repainted, changes, warnings)
    return Reworked(mended, f"Repaired: {counted(len(changes), 'change')}", _listed(changes))


def repaint(world: World) -> Reworked:
    if _origin(world).repainted:
        raise Refusal("This map is repainted already. Choose a theme to change its look.")
    changes: list[str] = []
    warnings = [each for each in world.warnings if "--repaint" not in each]
    files = ready_to_paint(_files_now(world), changes, warnings)
    painted = _world_from(files, world, True, changes, warnings)
    return Reworked(painted, "Painted the map anew", _listed(changes[1:]))


def seat(world: World, request: Request, outdated: Collection[str]) -> Reworked:
    """Its warnings are among its changes, which the next seating takes as `outdated`."""
    _origin(world)
    before = replace(world, warnings=[each for each in world.warnings if each not in outdated])
    seated = lobby.reseated(before, replace(request, seed=1 + secrets.randbelow(999_999_999)))
    seated.seed = world.seed  # or a repainted map would get other scenery
    warned = [each for each in seated.warnings if each not in before.warnings]
    summary = f"Seated {counted(len(seated.players), 'player')}"
    return Reworked(seated, summary, _listed([*_news(world, seated), *warned]))


def rebalance(world: World) -> Reworked:
    even = lobby.rebalanced(world)
    people = [[each.population for each in version.provinces] for version in (world, even)]
    if not (resized := changes_between(world, even)) and people[0] == people[1]:
        raise Refusal("No other sizes or populations make this map fairer. Seat its lobby anew.")
    summary = "Evened out the economy. The borders of someone else's map stay as they are"
    return Reworked(even, summary, [*_listed(_news(world, even)), *resized])


def _origin(world: World) -> Origin:
    if not world.origin:
        raise Refusal("That is for other people's maps, and mapgen built this one.")
    return world.origin


def _news(before: World, after: World) -> tuple[str, ...]:
    return _origin(after).changes[len(_origin(before).changes) :]


def _listed(sentences: Collection[str]) -> list[Change]:
    return [Change(0, (), each) for each in sentences]


def _files_now(world: World) -> MapFiles:
    """With the edits written in, but for added commands, which stay with their provinces."""
    game, bare = _origin(world).game, copy_of(world)
    bare.commands = []
    for province in bare.provinces:
        province.commands = []
    return MapFiles(game, [text.finished() for text in patched(bare)])


def _world_from(
    files: MapFiles, old: World, repainted: bool, changes: list[str], warnings: list[str]
) -> World:
    """The world that the files describe, with all of `old` that they cannot hold."""
    read, origin = world_of(files, old.seed, repainted, [], warnings), _origin(old)
    for before, after in zip(imported_planes(old), imported_planes(read), strict=True):
        _carry_over(before, after)
        after.trace_borders()
    origin = replace(origin, repainted=repainted, changes=(*origin.changes, *changes))
    return replace(copy_of(old), planes=read.planes, origin=origin, warnings=read.warnings)


def _carry_over(before: ImportedPlane, after: ImportedPlane) -> None:
    twins = [after.provinces[each] for each in _new_ids(before, after)]
    for province in after.provinces:
        province.start = None
    for old, new in zip(before.provinces, twins, strict=True):
        for kept in ("start", "name", "pinned", "commands", "data", "look"):
            setattr(new, kept, getattr(old, kept))
    for old_link in before.connections:
        if link := after.connection(*(twins[end] for end in ends(old_link))):
            link.pinned, link.data = old_link.pinned, old_link.data
    after.decorations, after.data = before.decorations, before.data


def _new_ids(before: ImportedPlane, after: ImportedPlane) -> list[int]:
    """Repainting renumbers a map whose shapes leave no room for its centres in their order."""
    ids, size = list(range(len(before.provinces))), before.torus.size
    if before.raster.guessed or size != after.torus.size:
        return ids
    old, new = (each.raster.sampled(size) for each in (before, after))
    moved = dict(zip(*(each[old != new].tolist() for each in (old, new)), strict=True))
    return [moved.get(each, each) for each in ids]
