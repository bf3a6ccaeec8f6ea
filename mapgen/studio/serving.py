"""Listening on loopback, until Ctrl+C."""

import contextlib
import errno
import socket
import threading
import webbrowser

import uvicorn
from starlette.types import ASGIApp

from mapgen.errors import InputError

_LOOPBACK = "127.0.0.1"


def listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is taken. If a studio is running, it is at "
                f"http://{_LOOPBACK}:{port}/; otherwise choose another port with --port"
            ) from error
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}. Choose another with --port"
        ) from error


def address(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def server_for(app: ASGIApp) -> uvicorn.Server:
    return uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False))


def serve(app: ASGIApp, listener: socket.socket, open_browser: bool) -> None:
    if open_browser:
        # The socket already queues connections; and a text-mode browser would block this thread.
        threading.Thread(target=webbrowser.open, args=[address(listener)], daemon=True).start()
    # uvicorn raises the signal again once it has shut down.
    with contextlib.suppress(KeyboardInterrupt):
        server_for(app).run([listener])
