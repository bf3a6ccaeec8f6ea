"""Someone else's map, written out by hand: a grid of square provinces with a few oddities."""

from pathlib import Path

from PIL import Image

import mapgen
from mapgen.dominions.gamemap import read_game_map
from tests.dominions.strips import faults_in

COLUMNS, ROWS, SIDE = 8, 6, 48
SIZE = (COLUMNS * SIDE, ROWS * SIDE)
COUNT = COLUMNS * ROWS
START, THRONE, MOUNTAINS = 1 << 25, 1 << 24, 1 << 22  # of Dominions 5
SEAS = (7, 8, 15, 16, 23, 24)
MASKS = dict.fromkeys(range(1, COUNT + 1), 0) | dict.fromkeys(SEAS, 4)
MASKS |= {2: 128 | 16 | MOUNTAINS, 10: START, 12: 256 | THRONE, 19: 1 << 20, 30: 32, 38: START}
MASKS |= {28: 512, 33: 256, 42: 64}
LINKS = [(n, n + 1) for n in range(1, COUNT) if n % COLUMNS]
LINKS += [(n, n + COLUMNS) for n in range(1, COUNT - COLUMNS + 1)]
# Beside the middle of each square, with y up.
WHITES = {n: ((n - 1) % COLUMNS * SIDE + 20, (n - 1) // COLUMNS * SIDE + 22) for n in MASKS}

HEAD = f"""\
-- Drawn at the kitchen table, Café Noir
#dom2title Their land -- second draft
#imagefile Theirs.tga
#mapsize {SIZE[0]} {SIZE[1]}
#domversion 450
#description "Two lines,

and -- a dash."
#frobnicate 7 "times"
"""
TAIL = """\
#neighbourspec 3 4 2
#neighbourspec 11 19 1
#neighbourspec 15 16 4 -- a reef
#landname 12 "Café Fields"
#nostart 20
#allowedplayer 7
#allowedplayer 6
#specstart 7 10
#specstart 6 38
#setland 3
#poptype 30
#land 21
#poptype 44
#commander 1256
#units 6 "Militia"
"""


def text(masks=MASKS, links=LINKS, head=HEAD, tail=TAIL, owner=lambda number: number):
    runs = (
        f"#pb {x * SIDE} {y} {SIDE} {owner(y // SIDE * COLUMNS + x + 1)}\n"
        for y in range(SIZE[1])
        for x in range(COLUMNS)
    )
    terrain = (f"#terrain {number} {mask}\n" for number, mask in masks.items())
    return "".join([head, *terrain, *(f"#neighbour {a} {b}\n" for a, b in links), tail, *runs])


def write(folder, content=None, whites=None, picture="Theirs.tga"):
    folder.mkdir(parents=True, exist_ok=True)
    if picture:
        image = Image.new("RGB", SIZE, (200, 30, 160))
        for x, y in WHITES.values() if whites is None else whites:
            image.putpixel((x, SIZE[1] - 1 - y), (255, 255, 255))
        image.save(folder / picture)
    content = text() if content is None else content
    (folder / "Theirs.map").write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / "Theirs.map"


def imported(source, out, **options):
    """The world and its written .map. It leaves out the preview, which takes most of the time."""
    overrides = {"export": "dominions"} | options.pop("overrides", {})
    world = mapgen.import_map(source, out=out, overrides=overrides, **options)
    return world, Path(out, world.name, f"{world.name}.map")


def file_of(path, plane=0):
    return read_game_map(path).planes[plane].file


def lines_of(path):
    return path.read_bytes().decode().splitlines()


def changed_lines(source, written):
    """Those that went, and those that came."""
    before, after = set(lines_of(source)), set(lines_of(written))
    return before - after, after - before


def codes(path):
    return [fault.code for fault in faults_in(path)]
