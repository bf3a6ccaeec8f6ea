"""An exporter: the map for the Tiled editor, and for the game engines that read its JSON."""

import json
import math
from typing import Any

from pydantic import Field

from mapgen import Options, Plane, Random, World, paint, stage

Entry = dict[str, Any]
TYPES = {bool: "bool", int: "int", str: "string"}


class TiledOptions(Options):
    tile: int = Field(32, ge=1, le=1024)
    """The side of Tiled's grid cells, in pixels."""
    picture: bool = True
    """Paint the map as a layer under the objects."""


@stage("export", requires=["borders"], provides=["tiled"])
def tiled(world: World, options: TiledOptions, rng: Random) -> World:
    """Write each plane as a Tiled map of province and connection objects, over its picture."""
    for number, plane in enumerate(world.planes, 1):
        stem = world.name if number == 1 else f"{world.name}_plane{number}"
        layers: list[Entry] = [
            {"type": "objectgroup", "name": "provinces", "objects": provinces(plane)},
            {"type": "objectgroup", "name": "connections", "objects": connections(plane)},
        ]
        objects = [each for layer in layers for each in layer["objects"]]
        for layer in layers:
            layer["draworder"] = "topdown"
        for each in objects:
            each.update(width=0, height=0, rotation=0)
        if options.picture:
            # A PNG, since Tiled draws an SVG without its sprites.
            image = f"{stem}_tiled.png"
            paint(world, plane).save(world.output.path(image), compress_level=3)
            layers.insert(0, {"type": "imagelayer", "name": "picture", "image": image})
        for group in (layers, objects):
            for count, entry in enumerate(group, 1):
                entry.update(id=count, visible=True)
        document = {
            "type": "map",
            "version": "1.8",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "infinite": False,
            "width": math.ceil(plane.torus.width / options.tile),
            "height": math.ceil(plane.torus.height / options.tile),
            "tilewidth": options.tile,
            "tileheight": options.tile,
            "nextlayerid": len(layers) + 1,
            "nextobjectid": len(objects) + 1,
            "tilesets": [],
            "layers": [{"x": 0, "y": 0, "opacity": 1} | layer for layer in layers],
            "properties": properties(wrap_x=plane.torus.wrap_x, wrap_y=plane.torus.wrap_y),
        }
        world.output.write(f"{stem}.tmj", json.dumps(document) + "\n")
    return world


def provinces(plane: Plane) -> list[Entry]:
    """Each at its centre and in one piece, so that one on a seam reaches out of the map."""
    return [
        {
            "type": "province",
            "name": each.name,
            "x": int(each.x),
            "y": int(each.y),
            "polygon": [{"x": x, "y": y} for x, y in (plane.polygon(each) - each.centre).tolist()],
            "properties": properties(
                province=each.id,
                terrain=each.terrain.value,
                size=each.size.value,
                start=None if each.start is None else int(each.start),
                throne=bool(each.throne),
                gate=None if each.gate is None else int(each.gate),
            ),
        }
        for each in plane.provinces
    ]


def connections(plane: Plane) -> list[Entry]:
    lines = [("connection", c, [(0, 0), plane.step(c.a, c)]) for c in plane.connections]
    lanes = [("lane", each, (plane.course(each) - each.a.centre).tolist()) for each in plane.lanes]
    return [
        {
            "type": kind,
            "name": "",
            "x": int(link.a.x),
            "y": int(link.a.y),
            "polyline": [{"x": int(x), "y": int(y)} for x, y in line],
            "properties": properties(a=link.a.id, b=link.b.id, kind=link.kind.value),
        }
        for kind, link, line in (*lines, *lanes)
    ]


def properties(**values: bool | int | str | None) -> list[Entry]:
    return [
        {"name": name, "type": TYPES[type(value)], "value": value}
        for name, value in values.items()
        if value is not None
    ]
