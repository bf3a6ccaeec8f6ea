"""Reading the provinces back from an exported SVG."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from mapgen.dominions.mapfile import plane_stem
from mapgen.dominions.ownership import Ownership
from mapgen.errors import CheckFailed
from mapgen.model.border import Border
from mapgen.model.outlines import rasterise, signed_area
from mapgen.model.torus import Points, Torus
from mapgen.model.world import World
from mapgen.report.readback.written_plane import WrittenPlane

_WRAPS = {"both": (True, True), "x": (True, False), "y": (False, True), "none": (False, False)}
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-rt-z]*)")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


class WrittenSvg(NamedTuple):
    plane: WrittenPlane
    attributes: list[dict[str, str]]
    """Of each province's path, by number less one."""


def written_svg(world: World, index: int) -> WrittenSvg | None:
    """The SVG of the plane at `index`; None when no SVG was exported."""
    if not world.output.path(f"{world.name}.svg").exists():
        return None
    path = world.output.path(f"{plane_stem(world.name, index)}.svg")

    def read() -> WrittenSvg:
        try:
            return _read(path)
        except KeyError as error:
            raise CheckFailed(f"{path.name} cannot be read back: it lacks {error}") from error
        except (OSError, ValueError, ElementTree.ParseError) as error:
            raise CheckFailed(f"{path.name} cannot be read back: {error}") from error

    return world.output.once(("written svg", index), read)


def _read(path: Path) -> WrittenSvg:
    root = ElementTree.parse(path).getroot()
    sides = root.get("data-size", "").split() or [root.attrib["width"], root.attrib["height"]]
    width, height = (int(side.removesuffix("px")) for side in sides)
    wraps = _WRAPS[root.attrib["data-wrap"]]
    paths = root.findall(".//*[@id='provinces']//{*}path[@data-number]")
    attributes = sorted((each.attrib for each in paths), key=lambda each: int(each["data-number"]))
    numbers = [int(each["data-number"]) for each in attributes]
    if not numbers or numbers != list(range(1, len(numbers) + 1)):
        raise ValueError("its provinces are not numbered from 1 without a gap")
    neighbours = {
        (number, int(other))
        for number, each in enumerate(attributes, 1)
        for other in each["data-neighbours"].split()
    }
    for a, b in sorted(neighbours):
        if (b, a) not in neighbours:
            raise ValueError(f"province {a} lists {b} as a neighbour, but {b} does not list {a}")
    # Filled with ids from 1, so that a gap between the shapes shows as nobody's.
    polygons = [np.zeros((1, 2)), *(_polygon(each["d"]) for each in attributes)]
    owners = Ownership.from_rows(rasterise(Torus(width, height, *wraps), polygons)[::-1])
    centres = np.array([(float(each["data-x"]), float(each["data-y"])) for each in attributes])
    starts = [number for number, each in enumerate(attributes, 1) if "data-start" in each]
    links = {(a, b) for a, b in neighbours if a < b}
    plane = WrittenPlane(path.name, width, height, wraps, centres, starts, links, owners)
    return WrittenSvg(plane, attributes)


def _polygon(data: str) -> Points:
    """A path of M, L, l, C, c (with any s) and Z commands, as a clockwise polygon."""
    pieces: list[Points] = []
    for command, arguments in _COMMAND.findall(data):
        points = np.array(_NUMBER.findall(arguments), dtype=float).reshape(-1, 2)
        if command == "c" and "s" in arguments:  # each further curve begins as the last one ended
            pairs = points[1:].reshape(-1, 2, 2)
            later = np.column_stack([np.diff(pairs[:-1], axis=1), pairs[1:]])
            points = np.concatenate([points[:3], later.reshape(-1, 2)])
        if command in "cl" and pieces:
            steps = points.reshape(-1, 3 if command == "c" else 1, 2)
            origins = pieces[-1][-1] + np.cumsum(steps[:, -1], axis=0) - steps[:, -1]
            command, points = command.upper(), (steps + origins[:, None]).reshape(-1, 2)
        if command == "C" and pieces:
            pieces.append(_flattened(np.concatenate([pieces[-1][-1:], points]))[1:])
        elif command in "ML" and len(points):
            pieces.append(points)
        elif command not in "Zz":
            raise ValueError(f"a province's path has the unexpected command {command}")
    polygon = np.concatenate(pieces)
    return polygon if signed_area(polygon) > 0 else polygon[::-1]


def _flattened(curve: Points) -> Points:
    """The same polyline from either end and either side of a seam, so that no sliver opens."""
    if curve[0].tolist() > curve[-1].tolist():
        return _flattened(curve[::-1])[::-1]
    origin: Points = np.floor(curve[0])
    return Border(curve - origin, bezier=True).line + origin
