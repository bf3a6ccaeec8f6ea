"""A small world with one place of each kind, whose shapes and facts the tests know."""

from functools import cache

import numpy as np

from mapgen import Lane, Region, River, Road, Town
from mapgen.pipeline.worldfile.writer import world_json
from tests.making import BARE, made, run

MARKUP = "<script>alert(\"x\")</script> & 'more'"
SIZE = (640, 512)


@cache
def world_with_places():
    """Shared, so not to be changed."""
    layout = {"free": {"total": 40, "size": list(SIZE), "shape": "continents"}}
    preset = {"name": "Mine", "players": 0, "game": "none", "theme": BARE, "places": []}
    world = made(**preset, layout=layout)
    plane = world.surface
    land = [each for each in plane.provinces if each.terrain.is_land]
    seas = [each for each in plane.provinces if each.terrain.is_water]
    first = land[0]
    last = next(each for each in land[::-1] if not plane.link(first, each))
    capital = Town(name="Évora", x=first.x, y=first.y, province=first, population=12_500, port=True)
    port = Town(name="Tromsø", x=last.x, y=last.y, province=last, population=800, port=True)
    other = Town(name="東京", x=land[1].x, y=land[1].y, province=land[1], population=90)
    ocean = Region(name="Great Deep", kind="ocean", provinces=seas)
    square = np.array([(600.0, 20), (680, 20), (680, 60), (600, 60)])
    river = River(name="Ἀλφειός", line=np.array([(600.0, 100), (700, 100)]), flow=3.5, into=ocean)
    plane.towns = [port, capital, other]
    plane.regions = [
        ocean,
        Region(name="Álava", kind="country", provinces=land[:-1], capital=capital),
        Region(name="Spine", kind="range", provinces=land[:1], line=np.array([(9, 9), (9, 99.0)])),
        Region(name="Seam Isle", kind="island", provinces=seas[:1], outline=[[square]]),
        Region(name=MARKUP, kind="<b>haunt", provinces=land[1:2], data={"ghosts": 3}),
    ]
    brook = River(name="Brook", line=np.array([(620.0, 150), (620, 100)]), flow=1, into=river)
    plane.rivers = [river, brook]
    plane.roads = [Road(a=capital, b=other, line=np.array([first.centre, land[1].centre]))]
    plane.lanes = [Lane(a=first, b=last, ports=(capital, port))]
    return world


def exported(world, folder, *settings):
    """The folder that `mapgen export` writes."""
    (folder / "world.json").write_bytes(world_json(world))
    overrides = [word for each in settings for word in ("--set", each)]
    result = run("export", folder / "world.json", "--out", folder / "out", *overrides)
    assert result.exit_code == 0, result.output
    return folder / "out" / world.name
