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
from mapgen.studio import foreign, unpacking
from mapgen.studio.desk import AT_REVISION, Desk
from mapgen.studio.opening import import_upload
from mapgen.studio.paths import drop_font
from mapgen.studio.rolling import Mods
from mapgen.studio.tasks import Task
from mapgen.studio.web import Call, route


class SeatingForm(Options):
    players: int | list[dict[str, Any]]
    mods: Mods = Field(default_factory=list)
    balance: bool = False
    ignore_nostart: bool = False


class ImportRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def routes(self) -> list[Route]:
        return [
            route("POST", "/api/maps", self._open_world, reader.MAX_BYTES),
            route("POST", "/api/imports", self._open_files, unpacking.MAX_BYTES),
            route("GET", AT_REVISION + "/faults", self._faults),
            route("POST", AT_REVISION + "/repair", self._step(foreign.repair, "Repairing")),
            route("POST", AT_REVISION + "/repaint", self._step(foreign.repaint, "Repainting")),
            route("POST", AT_REVISION + "/seat", self._seat),
        ]

    def _open_world(self, call: Call) -> dict[str, Any]:
        registry = self._desk.presets.registry(None)
        return self._shelve(reader.parse_world(call.body, "That file", registry))

    def _shelve(self, world: World) -> dict[str, Any]:
        drop_font(world)
        return self._desk.view(self._desk.shelf.add(world, f"Opened {world.name}"))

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
            return self._shelve(world)

        return self._desk.tasks.start(work, "Opening")

    def _read(self, path: Path, task: Task) -> World:
        if path.suffix.lower() == ".json":
            return reader.read_world(path, self._desk.presets.registry(None))
        return import_upload(path, Runner(task.begin))

    def _faults(self, call: Call) -> dict[str, Any]:
        return foreign.findings(self._desk.shelf.world(self._desk.current(call)))

    def _step(self, rework: foreign.Rework, title: str) -> Callable[[Call], dict[str, Any]]:
        return lambda call: self._desk.start_step(self._desk.current(call), rework, title)

    def _seat(self, call: Call) -> dict[str, Any]:
        entry, form = self._desk.current(call), call.form(SeatingForm)
        game = self._desk.shelf.world(entry).game
        lobby = {"players": self._desk.presets.spelled_out(form.players, game, form.mods)}
        request = Request(lobby=lobby, balance=form.balance, ignore_nostart=form.ignore_nostart)
        outdated = {change.text for step in entry.steps for change in step.changes}
        return self._desk.start_step(
            entry, lambda world: foreign.seat(world, request, outdated), "Seating the lobby"
        )
