"""What a host does, on this system: python tests/benchmarks/hosts_day.py [STEP]...

It needs only an installed mapgen, and works in a temporary folder with spaces and accents in its
name. Exits 1 if a step fails.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
import urllib.request
import zipfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

MAPGEN = [sys.executable, "-P", "-m", "mapgen"]
OUT, GAME = Path("mes créations"), Path("jeu vidéo/maps")
MAP = OUT / "Ete_Noir"
SMALL = ["--seed", "1", "--players", "3", "--out", OUT]
_PATIENCE = 900  # seconds; only a hang takes so long


def mapgen(*arguments):
    done = subprocess.run([*MAPGEN, *map(str, arguments)], capture_output=True, timeout=_PATIENCE)
    said = done.stderr.decode(errors="replace")
    assert done.returncode == 0 and "Traceback" not in said, f"{done.returncode}: {said}"
    return done.stdout


def built(*arguments):
    result = json.loads(mapgen(*arguments, "--json"))
    assert not result["verified"]["readback"].startswith("skipped")
    assert all(Path(file).is_file() for file in result["files"])
    return result


def default():
    built("build", "8player", "--seed", "1", "--out", OUT)


def free_shape():
    built("build", "continents", *SMALL)


def sketch():
    built("build", "sketch", *SMALL)


def lobby():
    """A preset and a mod as Notepad saves them, in a folder of their own."""
    (folder := Path("ma soirée")).mkdir()
    mod = '#selectnation 200\r\n#name "Ténèbres"\r\n#era 2\r\n#end\r\n'
    (folder / "mod é.dm").write_bytes(mod.encode("cp1252"))
    preset = "name: Été Noir\r\nmods: [mod é.dm]\r\nplayers: Ténèbres, MA Ulm, MA Agartha\r\n"
    (folder / "été.yaml").write_bytes(preset.encode("utf-8-sig"))
    built("build", folder / "été.yaml", "--seed", "1", "--out", OUT, "--zip")
    with zipfile.ZipFile(MAP / "Ete_Noir.zip") as archive:
        assert archive.read("Ete_Noir/Ete_Noir.map") == (MAP / "Ete_Noir.map").read_bytes()


def rebuild():
    before = (MAP / "Ete_Noir.map").read_bytes()
    (MAP / "mes idées.txt").write_bytes(b"mine")
    built("build", Path("ma soirée/été.yaml"), "--seed", "2", "--out", OUT)
    assert (MAP / "Ete_Noir.map").read_bytes() != before
    assert (MAP / "mes idées.txt").read_bytes() == b"mine"
    assert not list(OUT.glob(".*"))


def export_and_install():
    built("export", MAP, "--install", GAME)
    assert (GAME / "Ete_Noir/Ete_Noir.tga").read_bytes() == (MAP / "Ete_Noir.tga").read_bytes()


def check():
    assert json.loads(mapgen("check", GAME / "Ete_Noir/Ete_Noir.map", "--json"))["faults"] == []
    assert mapgen("check", GAME / "Ete_Noir")


def import_map():
    shutil.copytree(GAME / "Ete_Noir", theirs := Path("carte reçue"))
    built("import", theirs, "--players", "2", "--seed", "1", "--repair", "--out", "importées")


def battle_map():
    image = Image.effect_noise((800, 600), 12).convert("RGB")
    for place in range(10, 800, 50):
        ImageDraw.Draw(image).line([place, 0, place, 600], "black")
        ImageDraw.Draw(image).line([0, place, 800, place], "black")
    image.save(path := Path("forêt noire.png"))
    return path


def grid():
    found = json.loads(mapgen("grid", battle_map(), "--json"))
    assert [round(side) for side in found["cell"]] == [50, 50]


@contextmanager
def running_studio():
    options = ["--no-browser", "--port", "0", "--data", "données", "--maps", str(GAME)]
    with subprocess.Popen([*MAPGEN, "studio", *options], stderr=subprocess.PIPE) as server:
        try:
            yield Studio(re.search(rb"http://\S+", server.stderr.readline()).group().decode())
        finally:
            server.kill()


class Studio:
    def __init__(self, address):
        self.address = address
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(self, path, body=None):
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        with self.opener.open(self.address + path, content, _PATIENCE) as response:
            return response.read()

    def ask(self, path, body=None):
        answer = json.loads(self.fetch(path, body))
        while answer.get("state") == "running":
            time.sleep(0.3)
            answer = json.loads(self.fetch(f"api/tasks/{answer['id']}"))
        assert answer.get("state", "done") == "done", answer
        return answer.get("result", answer)


def at(view):
    return f"api/maps/{view['id']}/{view['revision']}"


def studio():
    with running_studio() as page:
        assert b"<html" in page.fetch("") and page.fetch("static/map/main.js")
        view = page.ask("api/rolls", {"preset": "duel", "settings": {"name": "Duel", "seed": 1}})
        assert Image.open(BytesIO(page.fetch(f"{at(view)}/planes/0/summer"))).format == "JPEG"
        change = {"edit": "name", "province": 0, "name": "Elm"}
        view = page.ask(f"{at(view)}/edit", {"change": change})
        page.ask(f"{at(view)}/export", {})
        archive = page.fetch(f"{at(view)}/files/Duel.zip")
        assert b'"Elm"' in zipfile.ZipFile(BytesIO(archive)).read("Duel/Duel.map")
        page.ask(f"{at(view)}/install", {})
        assert (GAME / "Duel/Duel.map").is_file()
        manifest = json.dumps({"files": [{"name": "reçu.zip", "bytes": len(archive)}]})
        assert page.ask("api/imports", manifest.encode() + b"\n" + archive)["planes"]
    with running_studio() as page:
        assert b"Elm" in page.fetch(f"{at(view)}/world")


def count():
    mapgen("build", "duel", "--seed", "1", "--count", "2", "--out", "à choisir")
    assert len(list(Path("à choisir").glob("*/*.map"))) == 2
    assert list(Path("à choisir").glob("*/contact_sheet.png"))


STEPS = [default, free_shape, sketch, lobby, rebuild, export_and_install, check, import_map]
STEPS += [grid, studio, count]


def main():
    failures, home = 0, Path.cwd()
    with tempfile.TemporaryDirectory(prefix="Zoë Łącka 地図 ") as folder:
        os.chdir(folder)
        for step in (each for each in STEPS if each.__name__ in sys.argv[1:] or not sys.argv[1:]):
            try:
                step()
                print(f"ok      {step.__name__}", flush=True)
            except Exception:
                failures += 1
                print(f"FAILED  {step.__name__}\n{traceback.format_exc()!a}", flush=True)
        os.chdir(home)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
