"""The studio as an ASGI application. Its routes serve its own pages, and are no public API."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import Response

from mapgen.studio.atlas_routes import AtlasRoutes
from mapgen.studio.export_routes import ExportRoutes
from mapgen.studio.grid_routes import GridRoutes
from mapgen.studio.import_routes import ImportRoutes
from mapgen.studio.lobby_routes import LobbyRoutes
from mapgen.studio.map_routes import MapRoutes
from mapgen.studio.origin_guard import OriginGuard
from mapgen.studio.roll_routes import RollRoutes
from mapgen.studio.services import StudioServices
from mapgen.studio.sketch_routes import SketchRoutes
from mapgen.studio.web import NotFound, route

_STATIC = Path(__file__).parent / "static"
# Spelled out, since a Windows registry may call .js plain text, which browsers will not run.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}


def create_app(
    folder: Path, plugins: Sequence[Path] = (), maps_folder: Path | None = None
) -> Starlette:
    """`folder` keeps the work; `maps_folder` takes installed maps in place of the game's."""
    services = StudioServices(folder, plugins)
    exports = ExportRoutes(services, maps_folder)
    for_maps = [*RollRoutes(services).routes(), *MapRoutes(services).routes(), *exports.routes()]
    for_maps += [*ImportRoutes(services).routes(), *LobbyRoutes(services).routes()]
    for_maps += SketchRoutes(services.uploads).routes()
    for_maps += AtlasRoutes(services).routes()
    shipped = {
        path.relative_to(_STATIC).as_posix(): path
        for path in _STATIC.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }

    def static(name: str) -> Response:
        if name not in shipped:
            raise NotFound("There is no such page.")
        return Response(shipped[name].read_bytes(), media_type=_MEDIA_TYPES[shipped[name].suffix])

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        yield
        exports.close()

    pages = [
        route("GET", "/", lambda call: static("map.html")),
        route("GET", "/grid", lambda call: static("grid.html")),
        route("GET", "/static/{name:path}", lambda call: static(call.path["name"])),
    ]
    return Starlette(
        routes=[*pages, *for_maps, *GridRoutes().routes()],
        middleware=[Middleware(OriginGuard)],
        lifespan=lifespan,
    )
