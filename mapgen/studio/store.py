"""The maps on disk. Each has a folder with a world file for every step of its history.

A step's file is written before the entry that names it, and both by renaming, so a kill at any
moment leaves the map as it was before the step or after it.
"""

import json
import re
import secrets
import shutil
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from platformdirs import user_data_path

from mapgen.documents.writing import write_atomically
from mapgen.editing.changes import Change
from mapgen.errors import InputError
from mapgen.model.imported.plane import imported_planes
from mapgen.model.world import World
from mapgen.pipeline.migrations import upgraded_studio_entry
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.worldfile.imported import keep_pictures
from mapgen.pipeline.worldfile.reader import parse_world
from mapgen.studio.cache import SharedCache
from mapgen.studio.history import ID, HistoryStep, SavedMap, step_for
from mapgen.studio.rolled_settings import is_named
from mapgen.studio.web import Conflict, NotFound

MAX_STEPS = 200
MAX_UNTOUCHED_ROLLS = 40

_ENTRY_FILE = "entry.json"
_DELETED_FILE = "deleted.json"  # what a deleted map's entry is called until the next start


def default_folder() -> Path:
    # On a Mac that sets XDG_DATA_HOME, platformdirs would look past the maps that 0.1.0 kept.
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "mapgen" / "studio"
    return user_data_path("mapgen", appauthor=False) / "studio"


class MapStore:
    def __init__(
        self,
        folder: Path,
        registry_of: Callable[[str | None], Registry] = lambda preset: Registry.built_in(),
    ) -> None:
        """`registry_of` gives the plugins that go with a shipped preset, for their figures."""
        self._folder, self._registry_of = folder / "maps", registry_of
        self._worlds: SharedCache[World] = SharedCache(8)
        # Held for reading too: Windows cannot replace a file that is open.
        self._lock = threading.RLock()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"cannot keep maps in {folder}: {error.strerror}. Choose a folder with --data"
            ) from error
        for deleted in list(self._folder.glob(f"*/{_DELETED_FILE}")):
            if self._read(deleted.parent.name, _DELETED_FILE):
                shutil.rmtree(deleted.parent, ignore_errors=True)

    def entries(self) -> list[SavedMap]:
        """Newest first. A damaged entry hides only its own map."""
        found = (self._read(path.name) for path in self._folder.iterdir())
        return sorted(filter(None, found), key=lambda entry: -entry.created)

    def entry(self, map_id: str) -> SavedMap:
        if entry := self._read(map_id):
            return entry
        raise NotFound("That map is no longer in the studio.")

    def _read(self, map_id: str, file: str = _ENTRY_FILE) -> SavedMap | None:
        if not re.fullmatch(ID, map_id):
            return None
        try:
            with self._lock:
                content = (self._folder / map_id / file).read_bytes()
            entry = SavedMap.model_validate(upgraded_studio_entry(json.loads(content)))
        except (OSError, ValueError, TypeError, KeyError, RecursionError):
            return None
        return entry if entry.id == map_id else None

    def folder_of(self, entry: SavedMap) -> Path:
        return self._folder / entry.id

    def world_file(self, entry: SavedMap, revision: str | None = None) -> Path:
        revision = revision or entry.step.revision
        if all(step.revision != revision for step in entry.steps):
            raise NotFound("That version of the map is no longer in the studio.")
        return self.folder_of(entry) / f"{revision}.json"

    def world(self, entry: SavedMap, revision: str | None = None) -> World:
        """Shared between requests: copy it to change it."""
        path = self.world_file(entry, revision)
        step = next(each for each in entry.steps if each.revision == path.stem)

        def read() -> World:
            registry, pictures = self._registry_of(entry.preset), self.pictures_of(entry, step)
            return _traced(parse_world(path.read_bytes(), str(path), registry, pictures))

        return self._worlds.get(path, read)

    def pictures_of(self, entry: SavedMap, step: HistoryStep) -> Path | None:
        return self.folder_of(entry) / step.pictures if step.pictures else None

    def add(self, world: World, summary: str, preset: str | None = None) -> SavedMap:
        step, content = step_for(world, summary)
        entry = SavedMap(
            id=secrets.token_hex(8),
            created=time.time(),
            seed=world.seed,
            preset=preset,
            disposable=preset is not None and not is_named(world),
            steps=[step],
        )
        with self._lock:
            self.folder_of(entry).mkdir(parents=True)
            self._store(entry, world, content)
            for old in [each for each in self.entries() if each.disposable][MAX_UNTOUCHED_ROLLS:]:
                self._erase(old)
        return entry

    def current(self, map_id: str, revision: str) -> SavedMap:
        """The entry, if the map is still as the page that asks saw it."""
        entry = self.entry(map_id)
        if entry.step.revision != revision:
            raise Conflict("The map was changed in another tab. Here it is as it is now.")
        return entry

    def record(
        self, map_id: str, revision: str, world: World, summary: str, changes: Sequence[Change] = ()
    ) -> SavedMap:
        """Add a step after `revision`, in place of any that were undone."""
        step, content = step_for(world, summary)
        step.changes = changes
        with self._lock:
            entry = self.current(map_id, revision)
            if step.revision == revision:
                return entry
            before = _files_of(entry)
            entry.steps = [*entry.steps[: entry.position + 1], step][-MAX_STEPS:]
            entry.position, entry.disposable = len(entry.steps) - 1, False
            self._store(entry, world, content)
            for dropped in (self.folder_of(entry) / name for name in before - _files_of(entry)):
                if dropped.is_dir():
                    shutil.rmtree(dropped, ignore_errors=True)
                else:
                    dropped.unlink(missing_ok=True)
        return entry

    def travel(self, map_id: str, revision: str, steps: int) -> SavedMap:
        """Undo with -1, redo with 1."""
        with self._lock:
            entry = self.current(map_id, revision)
            if entry.position + steps not in range(len(entry.steps)):
                raise InputError(f"There is nothing to {'undo' if steps < 0 else 'redo'}.")
            entry.position += steps
            self.world(entry)  # a damaged step must not become the current one
            self._save(entry)
        return entry

    def keep(self, map_id: str) -> None:
        with self._lock:
            if (entry := self.entry(map_id)).disposable:
                self._save(entry.model_copy(update={"disposable": False}))

    def remove(self, map_id: str) -> None:
        """`restore` brings it back, until the studio is started again."""
        with self._lock:
            folder = self.folder_of(self.entry(map_id))
            (folder / _ENTRY_FILE).replace(folder / _DELETED_FILE)

    def restore(self, map_id: str) -> SavedMap:
        with self._lock:
            if entry := self._read(map_id, _DELETED_FILE):
                folder = self.folder_of(entry)
                (folder / _DELETED_FILE).replace(folder / _ENTRY_FILE)
                self.keep(map_id)
            return self.entry(map_id)

    def _erase(self, entry: SavedMap) -> None:
        (self.folder_of(entry) / _ENTRY_FILE).unlink()
        shutil.rmtree(self.folder_of(entry), ignore_errors=True)

    def _store(self, entry: SavedMap, world: World, content: bytes) -> None:
        is_first_use = [each.pictures for each in entry.steps].count(entry.step.pictures) == 1
        if is_first_use and (pictures := self.pictures_of(entry, entry.step)):
            pictures.mkdir(exist_ok=True)
            keep_pictures(world, pictures)
        write_atomically(self.world_file(entry), content)
        self._save(entry)
        self._worlds.put(self.world_file(entry), _traced(world))

    def _save(self, entry: SavedMap) -> None:
        write_atomically(self.folder_of(entry) / _ENTRY_FILE, entry.model_dump_json().encode())


def _files_of(entry: SavedMap) -> set[str]:
    worlds = {f"{step.revision}.json" for step in entry.steps}
    return worlds | {step.pictures for step in entry.steps if step.pictures}


def _traced(world: World) -> World:
    """An imported map's file holds no borders, and the page draws them."""
    for plane in imported_planes(world):
        plane.trace_borders()
    return world
