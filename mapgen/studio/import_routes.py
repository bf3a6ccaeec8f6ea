"""The routes that open files, and that work on other people's maps."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field
from starlette.routing import Route

from mapgen.documents.text import MEGABYTE
from mapgen.editing.applying import Edited
from mapgen.errors import InputError
from mapgen.importing.request import Request
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile import reader
from mapgen.studio import imported_maps, unpacking
from mapgen.studio.messages import renamed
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
            route("POST", AT_REVISION + "/repair", self._repair),
            route("POST", AT_REVISION + "/repaint", self._repaint),
            route("POST", AT_REVISION + "/files", self._add_files, unpacking.MAX_BYTES),
            route("POST", AT_REVISION + "/seat", self._seat),
        ]

    def _save(self, world: World) -> dict[str, Any]:
        drop_font(world)
        return self._services.view(self._services.store.add(world, f"Opened {world.name}"))

    def _open_files(self, call: Call) -> dict[str, Any]:
        """A task, or the maps to choose from."""
        bundle, choice = _bundle_in(call)
        maps = bundle.maps()
        if len(maps) > 1 and choice not in maps:
            return {"choices": maps}
        chosen = choice if choice in maps else maps[0]

        def work(task: Task) -> dict[str, Any]:
            task.total = 4
            task.begin("unpack")
            with _scratch_folder() as folder:
                world = self._read(bundle.unpack(chosen, folder), task)
            task.commit("save")
            return self._save(world)

        return self._services.tasks.start(work, "Opening")

    def _read(self, path: Path, task: Task) -> World:
        if path.suffix.lower() == ".json":
            return reader.read_world(path, self._services.presets.registry(None))
        return import_upload(path, Runner(task.begin))

    def _repair(self, call: Call) -> dict[str, Any]:
        entry = self._services.current(call)
        return self._services.start_step(entry, imported_maps.repair, "Repairing")

    def _repaint(self, call: Call) -> dict[str, Any]:
        entry, redrawn = self._services.current(call), ["x", "y", "torus"]
        return self._services.start_step(entry, imported_maps.repaint, "Repainting", redrawn)

    def _add_files(self, call: Call) -> dict[str, Any]:
        entry, (bundle, _) = self._services.current(call), _bundle_in(call)

        def add(world: World) -> Edited:
            with _scratch_folder() as folder:
                bundle.unpack_all(folder)
                return imported_maps.add_files(world, folder)

        return self._services.start_step(entry, add, "Adding files", ["x", "y", "torus", "origin"])

    def _seat(self, call: Call) -> dict[str, Any]:
        entry, form = self._services.current(call), call.form(SeatingForm)
        game = self._services.store.world(entry).game
        lobby = {"players": self._services.presets.spelled_out(form.players, game, form.mods)}
        request = Request(lobby=lobby, balance=form.balance, ignore_nostart=form.ignore_nostart)
        seatings = [step for step in entry.steps if step.summary.startswith(imported_maps.SEATED)]
        outdated = {change.text for step in seatings for change in step.changes}
        seat = partial(imported_maps.seat, request=request, outdated=outdated)
        asked = ["players", "start", "throne", "rules", "preset"]
        return self._services.start_step(entry, seat, "Seating the lobby", asked)


def _bundle_in(call: Call) -> tuple[unpacking.Bundle, str | None]:
    """The files of a request, and which of their maps is meant."""
    first_line = io.BytesIO(call.body).readline(MEGABYTE + 1)
    manifest = replace(call, body=first_line).form(unpacking.Manifest)
    contents = memoryview(call.body)[len(first_line) :]
    return unpacking.Bundle(manifest.files, contents), manifest.choice


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Errors name its files as the user knows them."""
    with tempfile.TemporaryDirectory(prefix="mapgen-") as folder:
        try:
            yield Path(folder)
        except InputError as error:
            raise renamed(error, folder + os.sep, "") from error
