"""Exporting the map on show with a build's own validation, and installing it."""

import shutil
import tempfile
import threading
from pathlib import Path
from typing import Any

from mapgen.art.preview.own_art import shows_own_art
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import DEFAULT_STAGES
from mapgen.pipeline.presets.plan import Plan
from mapgen.pipeline.running import jobs
from mapgen.pipeline.running.installing import write_archives
from mapgen.pipeline.running.runner import Runner
from mapgen.studio.history import SavedMap
from mapgen.studio.presets import Presets
from mapgen.studio.store import MapStore
from mapgen.studio.tasks import Task
from mapgen.studio.web import NotFound


def _always(world: World) -> dict[str, list[str]]:
    """The page always offers the zip and the SVG, and never an unchecked one.

    Someone's map that keeps its own pictures gets no SVG, which would show another look.
    """
    wanted = {"dominions": world.game != "none", "svg": not shows_own_art(world)}
    validations = ["readback"] if world.origin else DEFAULT_STAGES["validate"]
    return {"export": [name for name in wanted if wanted[name]], "validate": validations}


def _named(written: jobs.Written) -> dict[str, Path]:
    paths = [*written.files, *written.folder.glob("*.zip")]
    return {path.relative_to(written.folder).as_posix(): path for path in paths}


def _offered(written: jobs.Written) -> dict[str, Path]:
    """The files that a game needs come only as its zip."""
    folders = [(game, written.folder / game.inside) for game in written.games]
    zipped = {folder / name for game, folder in folders for name in game.needed_in(folder)}
    return {name: path for name, path in _named(written).items() if path not in zipped}


class Exports:
    """Keeps the latest export, in a temporary folder that goes when the studio stops."""

    def __init__(self, store: MapStore, presets: Presets, maps_folder: Path | None) -> None:
        self._store, self._presets, self._maps_folder = store, presets, maps_folder
        self._folder = tempfile.TemporaryDirectory(prefix="mapgen-", ignore_cleanup_errors=True)
        self._latest: dict[str, tuple[jobs.Written, list[str]]] = {}
        self._lock = threading.RLock()

    def close(self) -> None:
        self._folder.cleanup()

    def export(self, entry: SavedMap, task: Task) -> dict[str, Any]:
        with self._lock:
            written, notices = self._written(entry, task)
            return {
                "files": [
                    {"name": name, "bytes": path.stat().st_size}
                    for name, path in _offered(written).items()
                ],
                "games": [each.game for each in written.games],
                "verified": written.verified,
                "warnings": [*notices, *written.world.warnings],
            }

    def install(self, entry: SavedMap, task: Task, replace: bool) -> dict[str, Any]:
        with self._lock:
            written, _ = self._written(entry, task)
            task.commit("install")
            written.kept = []
            folder = jobs.install(written, self._maps_folder, replace)
            return {"folder": str(folder), "kept": [str(each.folder) for each in written.kept]}

    def file(self, entry: SavedMap, name: str) -> bytes:
        """Exports again if need be: after a restart, or when another tab has exported since."""
        with self._lock:
            written, _ = self._written(entry, Task())
            if path := _named(written).get(name):
                return path.read_bytes()
        raise NotFound("The export has no such file.")

    def _written(self, entry: SavedMap, task: Task) -> tuple[jobs.Written, list[str]]:
        revision, out = entry.step.revision, Path(self._folder.name) / "latest"
        if revision not in self._latest:
            plan = self._plan(entry)
            task.total = jobs.step_count(plan, archive=True)
            self._latest.clear()
            shutil.rmtree(out, ignore_errors=True)
            source = self._store.world_file(entry)
            written = jobs.write_world(
                plan.world, plan, Runner(task.begin), out, force=True, source=source
            )
            # Only now is it known whether a stage wrote files for a game.
            task.begin("zip")
            write_archives(written.folder, plan.world.name, written.games)
            self._latest[revision] = written, plan.notices
        return self._latest[revision]

    def _plan(self, entry: SavedMap) -> Plan:
        world, known = self._store.world(entry), self._presets.registry(entry.preset).names
        changes = {}
        for phase, needed in _always(world).items():
            names = [name for step in world.preset[phase] for name in step]
            if not set(needed) <= set(names):
                changes[phase] = [name for name in dict.fromkeys(names + needed) if name in known]
        return self._presets.export_plan(world, entry.preset, changes)
