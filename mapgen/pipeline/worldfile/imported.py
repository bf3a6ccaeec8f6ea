"""What `world.json` keeps of an imported map. Its pictures are files beside that."""

from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from mapgen.documents.writing import write_atomically
from mapgen.dominions.gamemap import Folder
from mapgen.dominions.imported import other_files
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.imported.pictures import (
    SUFFIXES,
    content_of,
    find_picture,
    refuse_large_pictures,
    suffix_of,
    written_name,
)
from mapgen.dominions.imported.reading import read
from mapgen.dominions.limits import MAX_MAP_BYTES
from mapgen.errors import InputError
from mapgen.model.imported.origin import NOBODY, Origin, Original, OwnPicture, Raster
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.pipeline.worldfile.entries import ImportedEntry, OriginalEntry
from mapgen.pipeline.worldfile.packing import deflated, inflated

_RUN = np.dtype("<i2")  # no side is longer than this holds


def imported_entry(world: World) -> dict[str, Any]:
    assert world.origin
    planes = [
        {
            "name": plane.original.name,
            "pictures": [
                {"name": each.name, "look": each.look, "file": written_name(world, index, each)}
                for each in _kept_pictures(world, plane)
            ],
            "guessed": plane.raster.guessed,
            "text": deflated(plane.original.text),
            "owners": deflated(np.array([plane.raster.lengths, plane.raster.ids], _RUN).tobytes()),
        }
        for index, plane in enumerate(imported_planes(world))
    ]
    entry: dict[str, Any] = asdict(world.origin) | {"changes": list(world.origin.changes)}
    if others := entry.pop("other_files"):
        entry["other_files"] = {name: deflated(content) for name, content in others.items()}
    return entry | {"planes": planes}


def _kept_pictures(world: World, plane: ImportedPlane) -> list[OwnPicture]:
    repainted = world.origin and world.origin.repainted
    return [each for each in plane.original.pictures if each.look is None or not repainted]


def keep_pictures(world: World, folder: Path) -> None:
    """Put the map's own pictures where a world.json in this folder will find them."""
    for index, plane in enumerate(imported_planes(world)):
        for picture in _kept_pictures(world, plane):
            if picture.content is not None:
                write_atomically(folder / written_name(world, index, picture), picture.content)


def restore_imported(world: World, entry: ImportedEntry, folder: Path | None) -> None:
    """Make a world's planes imported ones. Raises InputError or ValueError."""
    if len(entry.planes) != len(world.planes):
        raise ValueError(f"the imported map has {len(entry.planes)} planes")
    if world.game != ("dom6" if entry.game == "dom6" else "dom5"):
        raise ValueError(f"the map is of {entry.game}; export with --set game=... to convert it")
    world.origin = Origin(
        entry.game, entry.name, entry.repainted, entry.changes, entry.before, _other_files(entry)
    )
    beside = Folder(folder) if folder else None
    paths = [
        [find_picture(beside, each.file, each.name) if beside else None for each in plane.pictures]
        for plane in entry.planes
    ]
    refuse_large_pictures(chain(*paths))
    originals = list(map(_original, entry.planes, paths))
    reading = read(MapFiles(entry.game, originals).game_map(pictures=False))
    for index, (plane, saved) in enumerate(zip(world.planes, entry.planes, strict=True)):
        if len(plane.provinces) != (count := len(reading.provinces[index])):
            raise ValueError(f"plane {index} was imported with {count} provinces, and keeps them")
        imported = ImportedPlane(
            plane.torus,
            original=originals[index],
            as_read=reading.planes[index],
            raster=_raster(saved, plane),
        )
        vars(imported).update(vars(plane))
        world.planes[index] = imported


def _other_files(entry: ImportedEntry) -> dict[str, bytes]:
    files, room = {}, other_files.MAX_BYTES
    for name, packed in entry.other_files.items():
        if not other_files.can_be_kept(name):
            raise InputError(f"{name[:100]} is not the name of a file that goes with a map")
        files[name] = inflated(packed, room)
        room -= len(files[name])
    return files


def _original(entry: OriginalEntry, paths: list[Path | None]) -> Original:
    pictures = []
    for each, path in zip(entry.pictures, paths, strict=True):
        if suffix_of(each.name) not in SUFFIXES:
            raise InputError(f"{each.name} is not a picture's name")
        pictures.append(OwnPicture(each.name, each.look, content_of(path)))
    return Original(entry.name, inflated(entry.text, MAX_MAP_BYTES), tuple(pictures))


def _raster(entry: OriginalEntry, plane: Plane) -> Raster:
    lengths, ids = np.frombuffer(inflated(entry.owners, MAX_MAP_BYTES), _RUN).reshape(2, -1)
    width, height = plane.torus.size
    fits = lengths.sum(dtype=np.int64) == width * height and lengths.min() > 0
    if not (fits and ids.min() >= NOBODY and ids.max() < len(plane.provinces)):
        raise ValueError("the pixel owners do not fit the plane, whose size cannot change")
    return Raster(plane.torus.size, lengths.astype(np.int64), ids.astype(np.int16), entry.guessed)
