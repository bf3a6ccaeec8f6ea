"""What it costs to refuse a file beyond a reader's limits: python -m tests.benchmarks.limits [WORD]

Each file is read by a process of its own, on Linux. The seconds are of CPU, once mapgen is
imported; the memory is the whole process's peak. Exits 1 if a file is taken or costs too much.
"""

import json
import re
import struct
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from PIL import Image

import mapgen
from mapgen.documents.text import MEGABYTE
from mapgen.dominions import d6m, limits, mods
from mapgen.dominions.imported import pictures
from mapgen.importing.api import import_map
from mapgen.model.ground import MAX_CELLS
from mapgen.pipeline.worldfile import reader
from mapgen.pipeline.worldfile.packing import deflated
from mapgen.pipeline.worldfile.writer import world_json
from mapgen.studio import grid_routes, sketching, unpacking
from tests.studio.client import opened

MOST_SECONDS, MOST_MEGABYTES = 2, 500
_MAP = "#dom2title A\n#imagefile a.tga\n#terrain 1 0\n#terrain 2 0\n#neighbour 1 2\n"
_NATION = '#selectnation 200\n#name "A"\n#end\n'


def zeros(size):
    def write(path):
        with path.open("ab") as file:
            file.truncate(size)

    return write


def repeated(line, size, first="", last=""):
    return lambda path: path.write_text(first + line * (size // len(line) - 20) + last)


def blank(*size, mode="1"):
    return lambda path: Image.new(mode, size).save(path, compress_level=1)


def padded_picture(path):
    Image.new("RGB", (64, 64)).save(path)
    zeros(1000 * MEGABYTE)(path)


def beside_a_map(write, name="a.tga"):
    def write_both(path):
        path.write_text(_MAP)
        write(path.with_name(name))

    return write_both


def vast_tga(size):
    def write(path):
        path.write_bytes(struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 17_000, 17_000, 24, 0))
        zeros(size)(path)

    return write


def two_seasons(path):
    path.write_text(_MAP + "#winterimagefile b.tga\n")
    for name in ("a.tga", "b.tga"):
        zeros(pictures.MAX_BYTES * 2 // 3)(path.with_name(name))


def vast_relief(path):
    path.write_text(_MAP.replace(".tga", ".d6m"))
    relief = path.with_suffix(".d6m")
    relief.write_bytes(struct.pack("<4i", d6m.MAGIC, d6m.VERSION, 15_000, 15_000))
    zeros(4 * 15_000**2)(relief)


def planes(path):
    runs = repeated("#pb 1 1 1 1\n", limits.MAX_MAP_BYTES, _MAP)
    for name in ["a", *(f"a_plane{number}" for number in range(2, 9))]:
        runs(path.with_stem(name))


def world_with(change):
    def write(path):
        preset = {"players": 0, "layout": {"free": {"total": 24, "pitch": 64}}}
        document = json.loads(world_json(mapgen.build(preset, seed=1, write=False)))
        change(document["planes"][0]["ground"])
        path.write_text(json.dumps(document))

    return write


def zipped(count, write):
    def write_zip(path):
        write(member := path.with_name("member"))
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for number in range(count):
                archive.write(member, f"a{number or ''}.map")

    return write_zip


def as_sketch(path):
    mapgen.build({"players": 2, "layout": {"free": {"sketch": str(path)}}}, write=False)


def as_mods(count):
    return lambda path: mapgen.build({"players": 2, "mods": [str(path)] * count}, write=False)


def as_import(path):
    import_map(path, write=False)


def as_upload(route):
    def upload(path):
        size = path.stat().st_size
        manifest = json.dumps({"files": [{"name": path.name, "bytes": size}]}) + "\n"

        def body():  # of no declared length, so that the server has to count
            yield manifest.encode() * (route == "imports")
            with path.open("rb") as file:
                yield from iter(lambda: file.read(MEGABYTE), b"")

        with opened(path.parent) as studio:
            response = studio.http.post(f"/api/{route}", content=body())
            answer = studio.wait(response) if "state" in response.json() else response.json()
        if answer.get("error") and response.status_code < 500:
            raise mapgen.InputError(answer["error"])

    return upload


_FULL_MOD, _FULL_MAP = mods.MAX_BYTES, limits.MAX_MAP_BYTES
CASES = {  # the file's name, what writes it, and what reads it
    "sketch: pixels": ("a.png", blank(14_000, 14_000, mode="RGBA"), as_sketch),
    "sketch: length": ("a.png", blank(10_500, 1_900, mode="RGBA"), as_sketch),
    "sketch: no land": ("a.png", blank(5_000, 4_000, mode="RGBA"), as_sketch),
    "sketch: no land, WebP": ("a.webp", blank(5_000, 4_000, mode="RGBA"), as_sketch),
    "sketch: no land, 16 bits": ("a.png", blank(5_000, 4_000, mode="I;16"), as_sketch),
    "sketch: bytes": ("a.webp", padded_picture, as_sketch),
    "mod: bytes": ("a.dm", zeros(1000 * MEGABYTE), as_mods(1)),
    "mod: commands": ("a.dm", repeated(_NATION, MEGABYTE), as_mods(1)),
    "mod: commands, last": (
        "a.dm",
        repeated("#a\n", 3 * (mods.MAX_ALL_COMMANDS - 40_000), "", _NATION * 11_000),
        as_mods(1),
    ),
    "mod: all commands": ("a.dm", repeated("#a\n", _FULL_MOD), as_mods(1)),
    "mod: files": (
        "a.dm",
        repeated('#descr "A long tale"\n', _FULL_MOD),
        as_mods(mods.MAX_MODS + 1),
    ),
    "import: bytes": ("a.map", zeros(1000 * MEGABYTE), as_import),
    "import: commands": ("a.map", repeated("#terrain 1 0\n", _FULL_MAP), as_import),
    "import: planes": ("a.map", planes, as_import),
    "import: #mapsize": (
        "a.map",
        repeated("#pb 1 1 1 1\n", _FULL_MAP, _MAP, "#mapsize 30000 30000"),
        as_import,
    ),
    "import: picture's pixels": ("a.map", beside_a_map(vast_tga(17_000**2 * 3 + 18)), as_import),
    "import: picture's bytes": ("a.map", beside_a_map(zeros(pictures.MAX_BYTES + 1)), as_import),
    "import: pictures' bytes": ("a.map", two_seasons, as_import),
    "import: relief's pixels": ("a.map", vast_relief, as_import),
    "world: bytes": ("a.json", zeros(reader.MAX_BYTES + 1), mapgen.load),
    "world: heights' cells": (
        "a.json",
        world_with(lambda ground: ground.update(cells=[10**5] * 2)),
        mapgen.load,
    ),
    "world: heights' bytes": (
        "a.json",
        world_with(
            lambda ground: ground.update(
                cells=[MAX_CELLS] * 2, levels=deflated(bytes(600 * MEGABYTE))
            )
        ),
        mapgen.load,
    ),
    "upload: sketch's bytes": ("a.png", zeros(sketching.MAX_BYTES + 1), as_upload("sketches")),
    "upload: sketch's pixels": ("a.png", blank(14_000, 14_000, mode="RGBA"), as_upload("sketches")),
    "upload: mod": ("a.dm", zeros(mods.MAX_BYTES + 1), as_upload("mods")),
    "upload: world": ("a.json", zeros(reader.MAX_BYTES + 1), as_upload("imports")),
    "upload: battle map": ("a.png", zeros(grid_routes.MAX_IMAGE_BYTES + 1), as_upload("images")),
    "upload: map's bytes": ("a.map", zeros(unpacking.MAX_BYTES + 1), as_upload("imports")),
    "upload: long .map": ("a.map", zeros(unpacking.MAX_BYTES - MEGABYTE), as_upload("imports")),
    "upload: zip's files": ("a.zip", zipped(20_000, zeros(1)), as_upload("imports")),
    "upload: zip's bytes": (
        "a.zip",
        zipped(1, zeros(unpacking.MAX_UNPACKED_BYTES + 1)),
        as_upload("imports"),
    ),
    "upload: zip's long .map": (
        "a.zip",
        zipped(1, zeros(unpacking.MAX_UNPACKED_BYTES)),
        as_upload("imports"),
    ),
}


def refusal(case, path):
    """Its message or None, its seconds and its megabytes."""
    began, message = time.process_time(), None
    try:
        CASES[case][2](path)
    except mapgen.InputError as error:
        message = str(error).replace(f"{path.parent}/", "")
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return message, time.process_time() - began, int(peak[1]) / 1000


def main():
    failures = 0
    for case, (name, write, _) in CASES.items():
        if sys.argv[1:] and not any(word in case for word in sys.argv[1:]):
            continue
        with tempfile.TemporaryDirectory() as folder:
            write(path := Path(folder, name))
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                message, seconds, megabytes = pool.submit(refusal, case, path).result()
        is_good = message and seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
        failures += not is_good
        verdict = "ok" if is_good else "FAILED"
        print(f"{verdict:7}{case:26}{seconds:6.2f} s{megabytes:6.0f} MB  {message}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
