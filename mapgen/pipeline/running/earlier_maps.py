"""Telling one map from another, and keeping a map that is replaced."""

import hashlib
import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from mapgen.documents.writing import rename
from mapgen.errors import InputError
from mapgen.pipeline.running import publishing
from mapgen.pipeline.worldfile.writer import WORLD_FILE

_SETTINGS = ("format", "title", "preset", "rules", "warnings")
"""The keys of a world that can differ between two exports of one map."""


@dataclass(frozen=True)
class SavedMap:
    """What a folder's world.json says of its map."""

    fingerprint: str
    game: str
    files: list[str]
    """Those from which it can be exported again: world.json, and an imported map's pictures."""


def saved_map(folder: Path) -> SavedMap | None:
    """None if there is no world.json, or a damaged one."""
    try:
        world = json.loads((folder / WORLD_FILE).read_bytes())
        planes = world.get("imported", {}).get("planes", [])
        named = {picture["file"] for plane in planes for picture in plane["pictures"]}
        pictures = {
            path.name: publishing.digest_of(path)
            for path in sorted(folder.iterdir())
            if path.name in named and path.is_file()
        }
        essence = [{key: world[key] for key in world if key not in _SETTINGS}, pictures]
        fingerprint = hashlib.sha256(json.dumps(essence, sort_keys=True).encode()).hexdigest()
        return SavedMap(fingerprint, world["preset"].get("game"), [WORLD_FILE, *pictures])
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


@dataclass(frozen=True)
class Kept:
    folder: Path
    replaced: Path
    """Where the files were."""
    is_whole_map: bool
    names: list[str]

    def __str__(self) -> str:
        if not self.is_whole_map:
            return f"{', '.join(self.names)} from {self.replaced} is kept in {self.folder}"
        where = f"the map that was in {self.replaced} is kept in {self.folder}"
        if WORLD_FILE not in self.names:
            return f"{where}. To get it back, copy its files to where they were"
        out = "" if self.replaced.parent == Path("out") else f' --out "{self.replaced.parent}"'
        return f'{where}. To get it back: mapgen export "{self.folder}"{out}'


def store_for(target: Path, in_maps_folder: bool) -> Path:
    """The folder for the earlier maps of `target`. It is never one that a game searches."""
    if in_maps_folder:
        return user_data_path("mapgen", appauthor=False) / "earlier" / target.name
    return target.with_name(f"{target.name}.earlier")


def keep(folder: Path, names: list[str], store: Path) -> Path:
    """Copy these files to the next numbered folder of `store`, unless one has them already.

    The caller holds the lock of `publishing.replacing`.
    """
    numbered = {int(each.name): each for each in store.glob("*") if each.name.isdecimal()}
    for earlier in numbered.values():
        if all(are_same(folder / name, earlier / name) for name in names):
            return earlier
    kept = store / str(max(numbered, default=0) + 1)
    # The preview shows which map this is, and the manifest which files were edited by hand.
    helpful = [f"{folder.name}_preview.png"] if WORLD_FILE in names else []
    partial = store / ".partial"
    shutil.rmtree(partial, ignore_errors=True)
    try:
        for name in dict.fromkeys([*names, *helpful, publishing.MANIFEST]):
            if name in names or (folder / name).is_file():
                publishing.copy(folder / name, partial / name)
        rename(partial, kept)
    except OSError as error:
        shutil.rmtree(partial, ignore_errors=True)
        with suppress(OSError):
            store.rmdir()  # if it is empty
        raise InputError(
            f"cannot write {store}: {error.strerror or error}. The earlier map cannot be kept "
            "there, so it is not replaced"
        ) from None
    return kept


def are_same(*paths: Path) -> bool:
    """They are all files, with the same contents."""
    return all(map(Path.is_file, paths)) and len(set(map(publishing.digest_of, paths))) == 1
