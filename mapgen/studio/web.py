"""What every route shares: bounded bodies, work off the event loop, errors in plain words."""

import io
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic_core import PydanticSerializationError, to_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from mapgen.documents.checking import checked
from mapgen.documents.json_file import JsonDocument
from mapgen.documents.text import MEGABYTE, decode
from mapgen.errors import InputError
from mapgen.model.stage import Options
from mapgen.model.torus import Points
from mapgen.studio.messages import error_view, is_expected

Form = TypeVar("Form", bound=Options)


class NotFound(InputError):
    status = 404


class Conflict(InputError):
    """The map is no longer as the page last saw it."""

    status = 409


class TooLarge(InputError):
    status = 413


@dataclass(frozen=True)
class Call:
    path: dict[str, Any]
    query: Mapping[str, str]
    body: bytes

    def form(self, model: type[Form]) -> Form:
        source = "The request"
        data = JsonDocument(decode(self.body, source, MEGABYTE), source).data
        return checked(model, data, lambda path: source)


class _Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        try:
            return to_json(content, inf_nan_mode="null")  # far quicker at a map's many points
        except PydanticSerializationError:
            # A name from a hand-written world may hold a lone surrogate, which needs its escape.
            return json.dumps(content, allow_nan=False).encode()


def route(method: str, path: str, handler: Callable[[Call], Any], limit: int = MEGABYTE) -> Route:
    """`handler` runs on a worker thread, and returns a response or the data for one."""

    def respond(call: Call) -> Response:
        result = handler(call)
        return result if isinstance(result, Response) else _Json(result)

    async def endpoint(request: Request) -> Response:
        try:
            call = Call(request.path_params, request.query_params, await _body(request, limit))
            return await run_in_threadpool(respond, call)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            status = getattr(error, "status", 400 if is_expected(error) else 500)
            return _Json(error_view(error), status)

    return Route(path, endpoint, methods=[method])


async def _body(request: Request, limit: int) -> bytes:
    refusal = TooLarge(f"That is too large: the limit is {limit // MEGABYTE} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    body = io.BytesIO()  # which, unlike a bytearray, gives its bytes without a copy
    async for chunk in request.stream():
        body.write(chunk)
        if body.tell() > limit:
            raise refusal
    return body.getvalue()


def flattened(points: Points) -> list[float]:
    """x, y, x, y..., to a hundredth of a pixel."""
    flat: list[float] = points.round(2).ravel().tolist()
    return flat


def download(name: str, content: bytes) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(
        content, headers={"Content-Disposition": disposition}, media_type="application/octet-stream"
    )


def jpeg(content: bytes) -> Response:
    """For an address whose picture never changes."""
    return Response(
        content, headers={"Cache-Control": "private, max-age=3600"}, media_type="image/jpeg"
    )
