"""The routes that open files, and that work on other people's maps."""

import io
import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field
from starlette.routing import Route

from mapgen.documents.text import MEGABYTE
from mapgen.errors import InputError
from mapgen.importing.request import Request
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile import reader
from mapgen.studio import imported_maps, unpacking
from mapgen.studio.opening import import_upload
from mapgen.studio.path_guard import drop_font
from mapgen.studio.presets import Mods
from mapgen.studio.services import AT_REVISION, StudioServices
from mapgen.studio.tasks import Task
from mapgen.studio.web import Call, route


class SeatingForm(Options):
    players: int | list[dict[str, Any]]
    mods: Mods = Field(default_factory=list)
    balance: bool = False
    ignore_nostart: bool = False


class ImportRoutes:
    def __init__(self, services: StudioServices) -> None:
        self._services = services

    def routes(self) -> list[Route]:
        return [
            route("POST", "/api/imports", self._open_files, unpacking.MAX_BYTES),
            route("GET", AT_REVISION + "/faults", self._faults),
            route("POST", AT_REVISION + "/repair", self._step(imported_maps.repair, "Repairing")),
            route(
                "POST", AT_REVISION + "/repaint", self._step(imported_maps.repaint, "Repainting")
            ),
            route("POST", AT_REVISION + "/seat", self._seat),
        ]

    def _save(self, world: World) -> dict[str, Any]:
        drop_font(world)
        return self._services.view(self._services.store.add(world, f"Opened {world.name}"))

    def _open_files(self, call: Call) -> dict[str, Any]:
        """A task, or the maps to choose from."""
        first_line = io.BytesIO(call.body).readline(MEGABYTE + 1)
        manifest = replace(call, body=first_line).form(unpacking.Manifest)
        bundle = unpacking.Bundle(manifest.files, memoryview(call.body)[len(first_line) :])
        maps = bundle.maps()
        if len(maps) > 1 and manifest.choice not in maps:
            return {"choices": maps}
        chosen = manifest.choice if manifest.choice in maps else maps[0]

        def work(task: Task) -> dict[str, Any]:
            task.total = 4
            task.begin("unpack")
            with tempfile.TemporaryDirectory(prefix="mapgen-") as folder:
                try:
                    world = self._read(bundle.unpack(chosen, Path(folder)), task)
                except InputError as error:
                    raise InputError(str(error).replace(folder + os.sep, "")) from error
            task.commit("save")
            return self._save(world)

        return self._services.tasks.start(work, "Opening")

    def _read(self, path: Path, task: Task) -> World:
        if path.suffix.lower() == ".json":
            return reader.read_world(path, self._services.presets.registry(None))
        return import_upload(path, Runner(task.begin))

    def _faults(self, call: Call) -> dict[str, Any]:
        return imported_maps.findings(self._services.store.world(self._services.current(call)))

    def _step(self, rework: imported_maps.Rework, title: str) -> Callable[[Call], dict[str, Any]]:
        return lambda call: self._services.start_step(self._services.current(call), rework, title)

    def _seat(self, call: Call) -> dict[str, Any]:
        entry, form = self._services.current(call), call.form(SeatingForm)
        game = self._services.store.world(entry).game
        lobby = {"players": self._services.presets.spelled_out(form.players, game, form.mods)}
        request = Request(lobby=lobby, balance=form.balance, ignore_nostart=form.ignore_nostart)
        outdated = {change.text for step in entry.steps for change in step.changes}
        return self._services.start_step(
            entry, lambda world: imported_maps.seat(world, request, outdated), "Seating the lobby"
        )
