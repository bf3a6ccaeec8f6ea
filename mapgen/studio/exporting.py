"""Exporting the map on show with a build's own validation, and installing it."""

import shutil
import tempfile
import threading
from pathlib import Path
from typing import Any

from mapgen.documents.nodes import Node
from mapgen.errors import InputError
from mapgen.pipeline.presets.layers import DEFAULT_STAGES, Draft, Override
from mapgen.pipeline.presets.plan import WRITING_PHASES, Plan
from mapgen.pipeline.presets.reexport import plan_export
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.running import jobs
from mapgen.pipeline.running.runner import Runner
from mapgen.studio.rolling import Presets, refuse_paths
from mapgen.studio.shelf import SavedMap, Shelf
from mapgen.studio.tasks import Task
from mapgen.studio.web import NotFound

_PLACE = "The map"
# The page always offers the zip and the SVG, and never an unchecked one.
_ALWAYS = {"export": ["dominions", "svg"], "validate": DEFAULT_STAGES["validate"]}
_WITHOUT_A_GAME = _ALWAYS | {"export": ["svg"]}


def _named(written: jobs.Written) -> dict[str, Path]:
    return {path.relative_to(written.folder).as_posix(): path for path in written.files}


class Exports:
    """Keeps the latest export, in a temporary folder that goes when the studio stops."""

    def __init__(self, shelf: Shelf, presets: Presets, maps_folder: Path | None) -> None:
        self._shelf, self._presets, self._maps_folder = shelf, presets, maps_folder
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
                    for name, path in _named(written).items()
                ],
                "verified": written.verified,
                "warnings": [*notices, *written.world.warnings],
            }

    def install(self, entry: SavedMap, task: Task, replace: bool) -> dict[str, str]:
        with self._lock:
            written, _ = self._written(entry, task)
            task.commit("install")
            try:
                return {"folder": str(jobs.install(written, self._maps_folder, replace))}
            except jobs.AlreadyInstalled as error:
                raise InputError(error.advising("tick Replace")) from error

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
            archive = plan.world.game != "none"
            task.total = jobs.step_count(plan, archive)
            self._latest.clear()
            shutil.rmtree(out, ignore_errors=True)
            source = self._shelf.world_file(entry)
            written = jobs.write_world(
                plan.world,
                plan,
                Runner(task.begin),
                out,
                force=True,
                archive=archive,
                source=source,
            )
            self._latest[revision] = written, plan.notices
        self._shelf.keep(entry.id)
        return self._latest[revision]

    def _plan(self, entry: SavedMap) -> Plan:
        world, plugins = self._shelf.world(entry), self._presets.plugins_of(entry.preset)
        draft, registry = Draft(_PLACE), Registry(plugins)
        draft.add_layer(Node.of(world.preset, _PLACE), Path())
        refuse_paths(draft, WRITING_PHASES, registry)
        overrides = []
        for phase, needed in (_WITHOUT_A_GAME if world.game == "none" else _ALWAYS).items():
            names = [use.name for use in draft.phases[phase]]
            if not set(needed) <= set(names):
                runnable = [
                    name for name in dict.fromkeys(names + needed) if name in registry.names
                ]
                overrides.append(Override(phase, Node.of(runnable, _PLACE)))
        return plan_export(world, overrides, plugins, _PLACE)
