"""Remake the pictures in docs/images with the commands that docs/themes.md gives.

Run `python tests/benchmarks/paint_gallery.py [NAME.jpg]...` after a change to the pictures.
"""

import math
import re
import shlex
import subprocess
import sys
import tempfile
from functools import cache
from itertools import product
from pathlib import Path

from PIL import Image

import mapgen

DOCS = Path(__file__).parents[2] / "docs"
SCRATCH = tempfile.TemporaryDirectory()
WIDEST, DETAIL, COLUMNS = 1800, (1200, 700), 3
ENTRY = re.compile(r"\(images/(\w+\.jpg)\)\n\n((?:.+\n)+)")
SOURCE = re.compile(r"`NAME(\S+)` from `mapgen (.+?)`")


def richest_part(plane):
    """The part of the picture with the most kinds of terrain and border."""

    def variety(corner):
        left, top = corner
        inside = [
            each
            for each in plane.provinces
            if 50 < each.x - left < DETAIL[0] - 50 and 50 < each.y - top < DETAIL[1] - 50
        ]
        kinds = {each.kind for each in plane.connections if each.a in inside and each.b in inside}
        return len({each.terrain for each in inside}) + len(kinds)

    steps = (range(0, side - part, 64) for side, part in zip(plane.torus.size, DETAIL, strict=True))
    left, top = max(product(*steps), key=variety)
    return left, top, left + DETAIL[0], top + DETAIL[1]


@cache
def built(command):
    """The folder that a command writes. Several pictures come from the same one."""
    out = tempfile.mkdtemp(dir=SCRATCH.name)
    arguments = [sys.executable, "-m", "mapgen", *shlex.split(command), "--out", out]
    subprocess.run(arguments, check=True, capture_output=True)
    (folder,) = (path.parent for path in Path(out).glob("*/world.json"))
    return folder


def picture(words, ending, command):
    folder = built(command)
    with Image.open(folder / f"{folder.name}{ending}") as written:
        image = written.convert("RGB")
    if "full size" in words:
        return image.crop(richest_part(mapgen.load(folder / "world.json").surface))
    return image


def side_by_side(images):
    width, height = WIDEST // COLUMNS, WIDEST // COLUMNS * 2 // 3
    sheet = Image.new("RGB", (WIDEST, height * math.ceil(len(images) / COLUMNS)), "white")
    for number, image in enumerate(images):
        row, column = divmod(number, COLUMNS)
        tile = image.resize((width - 6, height - 6), Image.Resampling.LANCZOS)
        sheet.paste(tile, (column * width + 3, row * height + 3))
    return sheet


def main():
    (DOCS / "images").mkdir(exist_ok=True)
    for name, caption in ENTRY.findall((DOCS / "themes.md").read_text("utf-8")):
        if sys.argv[1:] and name not in sys.argv:
            continue
        images = [picture(caption, *source) for source in SOURCE.findall(caption)]
        image = side_by_side(images) if len(images) > 1 else images[0]
        image.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
        image.save(DOCS / "images" / name, quality=80, optimize=True, progressive=True)
        print(name, image.size, (DOCS / "images" / name).stat().st_size)


if __name__ == "__main__":
    with SCRATCH:
        main()
