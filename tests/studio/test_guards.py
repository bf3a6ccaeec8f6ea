"""What the studio refuses, and how the command starts and stops."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from mapgen.cli import main
from mapgen.errors import InputError
from mapgen.pipeline.presets import shipped
from mapgen.pipeline.worldfile.writer import world_json
from mapgen.studio import serving, uploads
from tests.editing.hands import SMALL, small


def test_only_the_studios_own_pages_are_answered(studio):
    def status(path="/api/maps", **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return studio.http.get(path, headers=named).status_code

    assert status(origin=studio.address.rstrip("/")) == status(host="localhost:1234") == 200
    assert status("/", sec_fetch_site="cross-site") == 200
    assert status(host="maps.example") == status("/", host="localhost.example") == 403
    assert status(origin="https://maps.example") == status(origin="null") == 403
    assert status(origin="http://127.0.0.1:1") == status(sec_fetch_site="cross-site") == 403
    assert "default-src 'self'" in studio.http.get("/").headers["content-security-policy"]


def test_a_request_names_no_plugin_and_no_path(studio, tmp_path):
    witness, plugin = tmp_path / "ran", tmp_path / "plugin.py"
    plugin.write_text(f"open({str(witness)!r}, 'w').close()")
    (theme := tmp_path / "theme.yaml").write_text("base: flat")
    (preset := tmp_path / "preset.yaml").write_text("players: 2")
    for key, value in [
        ("plugins", [str(plugin)]),
        ("extends", str(preset)),
        ("mods", [str(preset)]),
        ("theme", str(theme)),
        ("theme", {"base": str(theme)}),
    ]:
        document = json.loads(world_json(small()))
        document["preset"][key] = value
        assert key in studio.try_world(json.dumps(document))["error"]
        response = studio.try_roll(SMALL | {key: value})
        assert (response.status_code, key in response.json()["error"]) == (400, True)
    assert studio.try_roll(SMALL, preset=str(preset)).status_code == 400
    assert studio.http.get("/static/%2e%2e/app.py").status_code == 404
    assert studio.http.delete("/api/maps/%2e%2e").status_code == 404
    assert not witness.exists()


@pytest.mark.parametrize("key", ["sketch", "heightmap"])
def test_a_request_names_no_sketch_file(key, studio, tmp_path):
    shutil.copy(shipped.presets()["sketch"].with_suffix(".png"), drawn := tmp_path / "drawn.png")
    for path in (str(drawn), str(tmp_path / "absent.png"), "sketch.png"):
        free = {"free": {key: path}}
        for preset, settings in [
            ("8player", {"layout": free}),
            ("8player", {"layout": [free, "free"]}),
            ("wilds", {"options": free}),
            ("sketch", {"options": free}),
        ]:
            assert "names a file" in studio.try_roll(settings, preset).json()["error"]
        upload = {"id": path, "name": "drawn.png"}
        for files in ({"sketch": upload}, {"mods": [upload]}):
            form = {"preset": "wilds", "settings": {}} | files
            assert "id: " in studio.http.post("/api/rolls/check", json=form).json()["error"]
    as_shipped = {"preset": "sketch", "settings": {}}
    assert studio.http.post("/api/rolls/check", json=as_shipped).is_success

    document = json.loads(world_json(small()))
    document["preset"]["layout"] = [{"free": {"sketch": str(drawn)}}]
    studio.map = studio.try_world(json.dumps(document))["result"]
    assert studio.http.get(f"{studio.at}/sketch").status_code == 404


def test_the_uploads_that_were_used_longest_ago_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_KEPT_BYTES", 25)
    kept = uploads.Uploads(tmp_path)
    first, second = (kept.add(letter * 10, "a.dm", Path.read_bytes)[0] for letter in (b"a", b"b"))
    os.utime(kept.path(second), (0, 0))
    kept.add(b"c" * 10, "c.dm", Path.read_bytes)
    assert kept.read(first, Path.read_bytes) == b"a" * 10
    with pytest.raises(InputError, match=r"no longer has a\.dm"):
        kept.path(second)


def test_a_request_names_no_font_file(studio, tmp_path):
    theme = {"base": "flat", "font": str(tmp_path / "own.ttf")}
    assert "names a file" in studio.try_roll(SMALL | {"theme": theme}).json()["error"]
    document = json.loads(world_json(small()))
    document["preset"]["theme"] = theme
    studio.map = studio.try_world(json.dumps(document))["result"]
    assert "leaves out the theme's own font" in studio.map["warnings"][-1]
    assert b"own.ttf" not in studio.fetch("world")


def test_bodies_are_limited_and_mistakes_are_explained(studio):
    too_much = b" " * (2**20 + 1)
    for content in (too_much, iter([too_much])):
        response = studio.http.post("/api/rolls", content=content)
        assert (response.status_code, "1 MB" in response.json()["error"]) == (413, True)
    for content in (b"", b"[]", b"{", b"\xff\x00\x01", b'{"preset": 1}', b"[" * 100_000):
        assert studio.http.post("/api/rolls", content=content).status_code == 400
    misspelt = studio.try_roll(SMALL | {"players": ["EA Ulmm", "EA Abysia"]})
    assert "Did you mean 'EA Ulm'" in misspelt.json()["error"]
    assert "not a PNG" in studio.http.post("/api/images", content=b"text").json()["error"]


def test_a_taken_port_is_explained(tmp_path):
    with serving.listening(0) as taken:
        host, port = taken.getsockname()
        result = CliRunner().invoke(main, ["studio", "--port", str(port), "--data", str(tmp_path)])
    assert host == "127.0.0.1"
    assert result.exit_code == 2
    assert f"port {port} is taken" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_stops_cleanly_in_the_middle_of_a_roll(tmp_path):
    command = ["-m", "mapgen", "studio", "--port", "0", "--no-browser", "--data", str(tmp_path)]
    with subprocess.Popen([sys.executable, *command], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline()).group()
            roll = {"preset": "8player", "settings": {"players": 40}}
            started = httpx.post(f"{address}api/rolls", json=roll, trust_env=False, timeout=60)
            assert started.json()["state"] == "running"
            server.send_signal(signal.SIGINT)
            _, said = server.communicate(timeout=60)
        finally:
            server.kill()
    assert server.returncode == 0
    assert "Traceback" not in said
