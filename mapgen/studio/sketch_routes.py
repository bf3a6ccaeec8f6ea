"""The routes behind the dialog in which a land is drawn or uploaded."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from starlette.responses import Response
from starlette.routing import Route

from mapgen.documents.checking import checked
from mapgen.studio import sketching
from mapgen.studio.uploads import Uploads, upload_called
from mapgen.studio.web import Call, NotFound, route

T = TypeVar("T")


class SketchRoutes:
    def __init__(self, uploads: Uploads) -> None:
        self._uploads = uploads

    def routes(self) -> list[Route]:
        at = "/api/sketches/{upload}"
        return [
            route("POST", "/api/sketches", self._add, sketching.MAX_BYTES),
            route("GET", at, lambda call: _png(self._as_asked(call, sketching.as_read))),
            route("GET", at + "/land", lambda call: self._as_asked(call, sketching.land_share)),
            route("GET", at + "/about", lambda call: self._read(call, sketching.description)),
            route("GET", at + "/original", lambda call: _png(self._read(call, sketching.original))),
        ]

    def _add(self, call: Call) -> dict[str, Any]:
        name = call.query.get("name", "That file")
        suffix = sketching.stored_suffix(name)
        upload, about = self._uploads.add(call.body, name, sketching.description, suffix)
        return upload.model_dump() | about

    def _read(self, call: Call, reader: Callable[[Path], T]) -> T:
        if not (upload := upload_called(call.path["upload"], "the sketch")):
            raise NotFound("There is no such sketch.")
        return self._uploads.read(upload, reader)

    def _as_asked(self, call: Call, reader: Callable[..., T]) -> T:
        reading = checked(sketching.Reading, dict(call.query), lambda path: "The request")
        return self._read(call, partial(reader, reading=reading))


def _png(content: bytes) -> Response:
    return Response(content, media_type="image/png")
