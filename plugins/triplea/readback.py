"""Reading the written files as the engine does, and comparing them with the game."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import shapely

from .game import Game


def faults(folder: Path, game: Game) -> Iterator[str]:
    """`folder` is the one that holds polygons.txt."""
    names = [territory.name for territory in game.territories]
    xml = ElementTree.parse(folder / "games" / f"{game.map_name}.xml")
    if [each.get("name") for each in xml.iterfind("map/territory")] != names:
        yield "the game's XML lists other territories than the map has"
    links = {frozenset((c.get("t1"), c.get("t2"))) for c in xml.iterfind("map/connection")}
    if links != {frozenset((names[a], names[b])) for a, b in game.links.edges}:
        yield "the game's XML has other connections than the map"
    polygons, centres, stacks = (
        read_points(folder / f"{file}.txt") for file in ("polygons", "centers", "place")
    )
    if missing := [n for n in names if not (n in polygons and n in centres and n in stacks)]:
        yield f"these territories lack a shape, a centre or a place for units: {', '.join(missing)}"
        return
    owners = [name for name in names for _ in polygons[name]]
    shapes = shapely.STRtree([shapely.Polygon(part) for name in names for part in polygons[name]])
    for name in names:
        hit = shapes.query(shapely.Point(centres[name][0][0]), "intersects")
        if {owners[each] for each in hit} != {name}:
            yield f"a click on the centre of {name} does not select it alone"


def read_points(path: Path) -> dict[str, list[list[tuple[int, int]]]]:
    """For each territory, the points of each part. Only polygons have several parts."""
    found = {}
    for line in path.read_text(encoding="ascii").splitlines():
        parts = (re.findall(r"\((\d+),(\d+)\)", part) for part in line.split(">"))
        name = re.split("[(<]", line)[0].strip()
        found[name] = [[(int(x), int(y)) for x, y in part] for part in parts if part]
    return found
