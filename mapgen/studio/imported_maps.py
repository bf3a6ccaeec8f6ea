"""What the importer does to a map's files, done to a map in the store as a step of its history."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from mapgen.dominions.faults.find import find_faults, find_notes
from mapgen.dominions.gamemap import Folder
from mapgen.dominions.imported.files import MapFiles, load_files
from mapgen.dominions.imported.patching import patched
from mapgen.dominions.joined_map import JoinedMap
from mapgen.editing.applying import Edited
from mapgen.editing.copies import copy_of, without_added_commands
from mapgen.editing.differences import differences, new_ids
from mapgen.editing.refusals import Refusal
from mapgen.importing import lobby
from mapgen.importing.importer import check_pictures
from mapgen.importing.repainting import ready_to_paint
from mapgen.importing.repairing import NOT_REPAIRED, repaired
from mapgen.importing.request import Request
from mapgen.importing.worlds import world_of
from mapgen.model.imported.origin import Origin
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.world import World
from mapgen.pipeline.presets.map_names import drawn_seed
from mapgen.report.cells import counted

_OF_PICTURES = ("image-", "white-", "numbering", "relief")
SEATED = "Seated"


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
        "notes": find_notes(joined),
    }


def repair(world: World) -> Edited:
    changes: list[str] = []
    warnings = [each for each in world.warnings if not each.startswith(NOT_REPAIRED)]
    files = repaired(_files_now(world), changes, warnings)
    if not changes:
        raise Refusal("No fault of this map has one sensible cure.")
    mended = _world_from(files, world, _origin(world).repainted, changes, warnings)
    return Edited(mended, f"Repaired: {counted(len(changes), 'change')}")


def repaint(world: World) -> Edited:
    if _origin(world).repainted:
        raise Refusal("This map is repainted already. Choose a theme to change its look.")
    changes: list[str] = []
    files = _files_now(world)
    pictures = tuple(each.name for plane in files.planes for each in plane.pictures)
    warnings = [each for each in world.warnings if not each.startswith(pictures)]
    files = ready_to_paint(files, changes, warnings)
    return Edited(_world_from(files, world, True, changes, warnings), "Painted the map anew")


def add_files(world: World, folder: Path) -> Edited:
    """Take the pictures and planes that the map lacks from `folder`, which is the studio's own."""
    if _origin(world).repainted:
        raise Refusal("This map is repainted, and takes no more files. Undo that first.")
    before, given = _files_now(world), Folder(folder)
    for name, content in _contents(before).items():
        (given.find(name) or folder / name).write_bytes(content)
    first_plane = given.find(before.planes[0].name) or folder / before.planes[0].name
    warnings: list[str] = []
    files = load_files(first_plane, before.game, warnings)
    if not (added := sorted(_contents(files).keys() - _contents(before))):
        raise Refusal("None of those files is a picture or a plane that this map lacks.")
    check_pictures(files, warnings)
    warnings += [each for each in world.warnings if not each.startswith(tuple(added))]
    summary = f"added {', '.join(added)}"
    return Edited(_world_from(files, world, False, [summary], warnings), f"A{summary[1:]}")


def _contents(files: MapFiles) -> dict[str, bytes]:
    pictures = [each for plane in files.planes for each in plane.pictures]
    texts = {plane.name: plane.text for plane in files.planes}
    return texts | {each.name: each.content for each in pictures if each.content is not None}


def seat(world: World, request: Request, outdated: Collection[str]) -> Edited:
    """`outdated` has the warnings of earlier seatings."""
    _origin(world)
    before = replace(world, warnings=[each for each in world.warnings if each not in outdated])
    seated = lobby.reseated(before, replace(request, seed=drawn_seed()))
    seated.seed = world.seed  # or a repainted map would get other scenery
    return Edited(seated, f"{SEATED} {counted(len(seated.players), 'player')}")


def rebalance(world: World) -> Edited:
    even = lobby.rebalanced(world)
    if not any(each.provinces for each in differences(world, even)):
        raise Refusal("No other sizes or populations make this map fairer. Seat its lobby anew.")
    return Edited(
        even, "Evened out the economy. The borders of someone else's map stay as they are"
    )


def _origin(world: World) -> Origin:
    if not world.origin:
        raise Refusal("That is for other people's maps, and mapgen built this one.")
    return world.origin


def _files_now(world: World) -> MapFiles:
    """With the edits written in, but for added commands, which stay with their provinces."""
    texts = patched(without_added_commands(world))
    return MapFiles(_origin(world).game, [text.finished() for text in texts])


def _world_from(
    files: MapFiles, old: World, repainted: bool, changes: list[str], warnings: list[str]
) -> World:
    """The world that the files describe, with all of `old` that they cannot hold."""
    read, origin = world_of(files, old.seed, repainted, [], warnings), _origin(old)
    for before, after in zip(imported_planes(old), imported_planes(read), strict=False):
        _carry_over(before, after)
    for plane in imported_planes(read):
        plane.trace_borders()
    origin = replace(origin, repainted=repainted, changes=(*origin.changes, *changes))
    world = replace(copy_of(old), planes=read.planes, origin=origin, warnings=read.warnings)
    for added in read.planes[len(old.planes) :]:
        for capital in (each for each in added.provinces if each.start is not None):
            world.players.append(read.players[capital.start or 0])
            capital.start = len(world.players) - 1
    return world


def _carry_over(before: ImportedPlane, after: ImportedPlane) -> None:
    if len(after.provinces) < len(before.provinces):
        raise Refusal(f"{after.original.name} would lose provinces. Is that its own picture?")
    counterparts = [after.provinces[each] for each in new_ids(before, after)]
    for province in after.provinces:
        province.start = None
    for old, new in zip(before.provinces, counterparts, strict=True):
        for kept in ("start", "name", "pinned", "commands", "data", "look"):
            setattr(new, kept, getattr(old, kept))
    for old_link in before.links:
        if link := after.link(*(counterparts[end] for end in old_link.ends)):
            link.pinned, link.data = old_link.pinned, old_link.data
    after.decorations, after.data = before.decorations, before.data
