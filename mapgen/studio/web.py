"""What every route shares: bounded bodies, work off the event loop, errors in plain words."""

import io
import json
import logging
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
from mapgen.errors import InputError, MapgenError
from mapgen.gridfinder import GridError
from mapgen.model.stage import Options
from mapgen.studio.wording import without_flags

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
            status = getattr(error, "status", 400 if _is_expected(error) else 500)
            return _Json({"error": explained(error)}, status)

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


def _is_expected(error: Exception) -> bool:
    return isinstance(error, MapgenError | GridError)


def explained(error: Exception) -> str:
    """A message for the page. The traceback of an error that nobody meant goes to the terminal."""
    if _is_expected(error):
        message = without_flags(str(error))
        begins_with_a_file = "." in message.partition(" ")[0]
        return message if begins_with_a_file else message[:1].upper() + message[1:]
    if isinstance(error, OSError) and error.strerror:
        return f"The studio cannot use {error.filename or 'its folder'}: {error.strerror}."
    logging.getLogger(__name__).error("unexpected error", exc_info=error)
    return f"Something went wrong ({type(error).__name__}). The terminal has the details."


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
