"""Importing an uploaded map. A damaged picture is left out, as a page cannot remove the file."""

from collections.abc import Iterator
from pathlib import Path

from mapgen.dominions.imported.pictures import SUFFIXES, decoded, suffix_of
from mapgen.dominions.picture import Unreadable
from mapgen.errors import InputError
from mapgen.importing.importer import import_world
from mapgen.model.imported.origin import OwnPicture
from mapgen.model.world import World
from mapgen.pipeline.running.runner import Runner


def import_upload(map_file: Path, runner: Runner) -> World:
    """The file's folder is the studio's own, and may lose files."""
    try:
        return import_world(map_file, runner=runner).world
    except InputError:
        if not (damaged := dict(_damaged_pictures(map_file.parent))):
            raise
    for name in damaged:
        map_file.with_name(name).unlink()
    world = import_world(map_file, runner=runner).world
    others = [each for each in world.warnings if not each.startswith(tuple(damaged))]
    left_out = "{} {}, so it is left out. Add an undamaged one, or repaint the map"
    world.warnings = [*(left_out.format(*each) for each in damaged.items()), *others]
    return world


def _damaged_pictures(folder: Path) -> Iterator[tuple[str, Unreadable]]:
    for path in sorted(folder.iterdir()):
        if suffix_of(path.name) in SUFFIXES:
            try:
                decoded(OwnPicture(path.name, "", path.read_bytes()))
            except Unreadable as reason:
                yield path.name, reason
