"""The studio's routes, called as the map page calls them."""

import json
import threading
import time
from contextlib import contextmanager

import httpx
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response

from mapgen.pipeline.worldfile.writer import world_json
from mapgen.studio import serving
from mapgen.studio.app import create_app


class SwappableApp:
    """One server's worth of studios, one after the other, each with a folder of its own."""

    def open(self, folder):
        self.app = create_app(folder / "data", maps_folder=folder / "game")

    async def __call__(self, scope, receive, send):
        async def send_keepable(message):
            # No test changes the page's files, so the browser need not fetch them for each.
            if scope["path"].startswith("/static/") and message.get("status") == 200:
                MutableHeaders(scope=message)["Cache-Control"] = "max-age=3600"
            await send(message)

        if scope["type"] != "http":
            return
        # Each thumbnail costs a painting. The test that cares fetches them itself.
        is_for_an_img = Headers(scope=scope).get("sec-fetch-dest") == "image"
        is_spared = is_for_an_img and scope["path"].endswith("/thumbnail")
        await (Response(status_code=204) if is_spared else self.app)(scope, receive, send_keepable)


@contextmanager
def served(app):
    """A client of the app, which runs on a free loopback port."""
    server = serving.server_for(app)
    with serving.listening(0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            address = serving.address(listener)
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as http:
                yield http
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def opened(folder, plugins=()):
    """A studio of its own, which keeps its work and installs under `folder`."""
    with served(create_app(folder / "data", plugins, folder / "game")) as http:
        yield Studio(http)


class Studio:
    def __init__(self, http):
        self.http, self.address, self.map = http, str(http.base_url), None

    @property
    def at(self):
        return f"/api/maps/{self.map['id']}/{self.map['revision']}"

    def get(self, path):
        return self.http.get(f"/api/{path}").raise_for_status().json()

    def wait(self, response):
        """The final state of the task that a response began."""
        task = response.raise_for_status().json()
        while task["state"] == "running":
            time.sleep(0.03)
            task = self.get(f"tasks/{task['id']}")
        return task

    def result(self, response):
        task = self.wait(response)
        assert task["state"] == "done", task
        return task["result"]

    def try_roll(self, settings, preset="8player"):
        return self.http.post("/api/rolls", json={"preset": preset, "settings": settings})

    def roll(self, settings, preset="8player"):
        self.map = self.result(self.try_roll(settings, preset))
        return self.map

    def open(self, world):
        return self.open_files({"world.json": world_json(world)})

    def try_world(self, text):
        """The final state of the task that opens a world file with this text."""
        return self.wait(self.try_files({"world.json": text.encode()}))

    def try_files(self, files, choice=None):
        listed = [{"name": name, "bytes": len(content)} for name, content in files.items()]
        manifest = json.dumps({"files": listed, "choice": choice}).encode()
        return self.http.post("/api/imports", content=b"".join([manifest, b"\n", *files.values()]))

    def open_files(self, files, choice=None):
        self.map = self.result(self.try_files(files, choice))
        return self.map

    def rework(self, action, **body):
        self.map = self.result(self.post(action, **body))
        return self.map

    def post(self, action, **body):
        return self.http.post(f"{self.at}/{action}", json=body)

    def try_edit(self, **change):
        response = self.post("edit", change=change)
        self.map = response.json() if response.is_success else self.map
        return response

    def edit(self, **change):
        return self.try_edit(**change).raise_for_status().json()

    def travel(self, direction):
        self.map = self.post(direction).raise_for_status().json()
        return self.map

    def fetch(self, path):
        return self.http.get(f"{self.at}/{path}").raise_for_status().content
