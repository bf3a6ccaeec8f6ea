"""An exporter: provinces as colours, adjacencies as a table, and heights as a grey picture."""

import csv
import io
from collections.abc import Iterable

import numpy as np
from PIL import Image

from mapgen import Options, Plane, Random, World, heights, paint, stage

# An odd step through all 24-bit colours never repeats, and sets neighbours far apart.
COLOUR_STEP = 0x9E3779


@stage("export", requires=["borders"], provides=["bitmap"])
def bitmap(world: World, options: Options, rng: Random) -> World:
    """Write each plane into a folder, as the pictures and tables that strategy games take."""
    for number, plane in enumerate(world.planes, 1):
        folder = "bitmap" if number == 1 else f"bitmap/plane{number}"
        codes = np.arange(1, len(plane.provinces) + 1) * COLOUR_STEP
        colours = (codes[:, None] >> (16, 8, 0)).astype(np.uint8)
        grey = np.rint((heights(world, plane) + 1) * 32767.5).astype(np.uint16)
        pictures = {
            "provinces.png": Image.fromarray(colours[plane.ownership()]),
            "heightmap.png": Image.fromarray(grey),
            "terrain.png": paint(world, plane),
        }
        for name, picture in pictures.items():
            picture.save(world.output.path(f"{folder}/{name}"), compress_level=3)
        world.output.write(f"{folder}/provinces.csv", definitions(plane, colours.tolist()))
        world.output.write(f"{folder}/adjacencies.csv", adjacencies(plane))
    return world


def definitions(plane: Plane, colours: list[list[int]]) -> str:
    rows = [
        [each.id + 1, *colour, inert(each.name), each.terrain, each.x, each.y, each.gate]
        for each, colour in zip(plane.provinces, colours, strict=True)
    ]
    return table("id red green blue name terrain x y gate", rows)


def adjacencies(plane: Plane) -> str:
    rows = [[c.a.id + 1, c.b.id + 1, c.kind, int(c.impassable)] for c in plane.links]
    return table("from to kind impassable", rows)


def inert(name: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def table(columns: str, rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([columns.split(), *rows])
    return text.getvalue()
