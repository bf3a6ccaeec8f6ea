"""The routes behind Save and export."""

from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from mapgen.art.atlas.options import AtlasOptions
from mapgen.exporting.pictures import PngOptions
from mapgen.model.stage import Options
from mapgen.pipeline.worldfile.writer import WORLD_FILE
from mapgen.studio import picture_downloads, sketching
from mapgen.studio.exporting import Exports
from mapgen.studio.rolled_settings import sketch_of
from mapgen.studio.services import AT_REVISION, StudioServices
from mapgen.studio.web import Call, NotFound, download, route


class InstallForm(Options):
    replace: bool = False


class ExportRoutes:
    def __init__(self, services: StudioServices, maps_folder: Path | None) -> None:
        self._services, self._exports = (
            services,
            Exports(services.store, services.presets, maps_folder),
        )

    def close(self) -> None:
        self._exports.close()

    def routes(self) -> list[Route]:
        return [
            route("GET", AT_REVISION + "/world", self._world_file),
            route("GET", AT_REVISION + "/preset", self._preset_file),
            route("GET", AT_REVISION + "/sketch", self._sketch_file),
            route("POST", AT_REVISION + "/png", self._png),
            route("POST", AT_REVISION + "/svg", self._svg),
            route("GET", AT_REVISION + "/lobby", self._lobby_picture),
            route("POST", AT_REVISION + "/export", self._export),
            route("GET", AT_REVISION + "/files/{name:path}", self._exported_file),
            route("POST", AT_REVISION + "/install", self._install),
        ]

    def _world_file(self, call: Call) -> Response:
        entry, store = self._services.current(call), self._services.store
        if not (pictures := store.pictures_of(entry, entry.step)):
            return download(WORLD_FILE, store.world_file(entry).read_bytes())
        files = {WORLD_FILE: store.world_file(entry)} | {p.name: p for p in pictures.iterdir()}
        return download(f"{entry.step.name}_world.zip", picture_downloads.zipped(files))

    def _preset_file(self, call: Call) -> Response:
        entry = self._services.current(call)
        world = self._services.store.world(entry)
        return download(f"{world.name}.yaml", self._services.presets.text(world, entry.preset))

    def _sketch_file(self, call: Call) -> Response:
        if not (sketch := sketch_of(self._services.store.world(self._services.current(call)))):
            raise NotFound("This map was not rolled from a sketch in the studio.")
        return download(sketch.name, self._services.uploads.read(sketch, sketching.as_download))

    def _png(self, call: Call) -> Response:
        world = self._services.store.world(self._services.current(call))
        return download(*picture_downloads.plain_picture(world, call.form(PngOptions)))

    def _svg(self, call: Call) -> Response:
        world = self._services.store.world(self._services.current(call))
        return download(*picture_downloads.vector_picture(world, call.form(AtlasOptions)))

    def _lobby_picture(self, call: Call) -> Response:
        return download(
            *picture_downloads.lobby_picture(
                self._services.store.world(self._services.current(call))
            )
        )

    def _export(self, call: Call) -> dict[str, Any]:
        self._services.store.keep(call.path["map"])
        return self._services.tasks.start(
            partial(self._exports.export, self._services.current(call))
        )

    def _exported_file(self, call: Call) -> Response:
        name = call.path["name"]
        return download(
            PurePosixPath(name).name, self._exports.file(self._services.current(call), name)
        )

    def _install(self, call: Call) -> dict[str, Any]:
        entry, replace = self._services.current(call), call.form(InstallForm).replace
        return self._services.tasks.start(partial(self._exports.install, entry, replace=replace))
