"""Keeping other web pages away from the studio, and the studio's pages from running users' text."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a forwarded one works. A name that someone has pointed at loopback does not.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# The grid finder's page fetches the image at an address that its user types.
_GRID_POLICY = f"{_POLICY}; connect-src 'self' http: https: data:"


class OriginGuard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                policy = _GRID_POLICY if scope["path"] == "/grid" else _POLICY
                headers["Content-Security-Policy"] = policy
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        reason = _reason_to_refuse(Headers(scope=scope), scope["path"])
        responder = JSONResponse({"error": reason}, 403) if reason else self.app
        await responder(scope, receive, send_guarded)


def _reason_to_refuse(headers: Headers, path: str) -> str | None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "The studio answers only at 127.0.0.1 or localhost."
    is_foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
    # An image tag on another site sends no Origin.
    is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign or (is_embedded and path.startswith("/api/")):
        return "The studio answers only its own pages."
    return None
