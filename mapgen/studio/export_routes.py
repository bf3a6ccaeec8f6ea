"""The routes behind Save and export."""

from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from mapgen.model.stage import Options
from mapgen.pipeline.worldfile.writer import WORLD_FILE
from mapgen.stages.export.png import PngOptions
from mapgen.studio import posters, sketching
from mapgen.studio.as_rolled import sketch_of
from mapgen.studio.desk import AT_REVISION, Desk
from mapgen.studio.exporting import Exports
from mapgen.studio.web import Call, NotFound, download, route


class InstallForm(Options):
    replace: bool = False


class ExportRoutes:
    def __init__(self, desk: Desk, maps_folder: Path | None) -> None:
        self._desk, self._exports = desk, Exports(desk.shelf, desk.presets, maps_folder)

    def close(self) -> None:
        self._exports.close()

    def routes(self) -> list[Route]:
        return [
            route("GET", AT_REVISION + "/world", self._world_file),
            route("GET", AT_REVISION + "/preset", self._preset_file),
            route("GET", AT_REVISION + "/sketch", self._sketch_file),
            route("POST", AT_REVISION + "/png", self._png),
            route("GET", AT_REVISION + "/lobby", self._lobby_preview),
            route("POST", AT_REVISION + "/export", self._export),
            route("GET", AT_REVISION + "/files/{name:path}", self._exported_file),
            route("POST", AT_REVISION + "/install", self._install),
        ]

    def _world_file(self, call: Call) -> Response:
        entry, shelf = self._desk.current(call), self._desk.shelf
        if not (pictures := shelf.pictures_of(entry, entry.step)):
            return download(WORLD_FILE, shelf.world_file(entry).read_bytes())
        files = {WORLD_FILE: shelf.world_file(entry)} | {p.name: p for p in pictures.iterdir()}
        return download(f"{entry.step.name}_world.zip", posters.zipped(files))

    def _preset_file(self, call: Call) -> Response:
        entry = self._desk.current(call)
        world = self._desk.shelf.world(entry)
        return download(f"{world.name}.yaml", self._desk.presets.text(world, entry.preset))

    def _sketch_file(self, call: Call) -> Response:
        if not (sketch := sketch_of(self._desk.shelf.world(self._desk.current(call)))):
            raise NotFound("This map was not rolled from a sketch in the studio.")
        return download(sketch.name, self._desk.uploads.read(sketch, sketching.as_png))

    def _png(self, call: Call) -> Response:
        world = self._desk.shelf.world(self._desk.current(call))
        return download(*posters.plain(world, call.form(PngOptions)))

    def _lobby_preview(self, call: Call) -> Response:
        return download(*posters.for_the_lobby(self._desk.shelf.world(self._desk.current(call))))

    def _export(self, call: Call) -> dict[str, Any]:
        return self._desk.tasks.start(partial(self._exports.export, self._desk.current(call)))

    def _exported_file(self, call: Call) -> Response:
        name = call.path["name"]
        return download(
            PurePosixPath(name).name, self._exports.file(self._desk.current(call), name)
        )

    def _install(self, call: Call) -> dict[str, Any]:
        entry, replace = self._desk.current(call), call.form(InstallForm).replace
        return self._desk.tasks.start(partial(self._exports.install, entry, replace=replace))
