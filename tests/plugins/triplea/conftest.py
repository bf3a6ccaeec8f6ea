import pytest

import mapgen
from tests.making import BARE

QUICK = {
    "extends": "triplea",
    "name": "Map",
    "seed": 1,
    "players": 2,
    "theme": BARE,
    "layout": {"chunks": {"pitch": 96}},
    "populate": ["terrain", "features", "triplea_incomes", "names"],
    "export": {"triplea": {"pitch": 96}},
}
AWKWARD_NAMES = [
    "R'lyeh (old) <b>&amp;</b>",
    "Þórsmörk",
    "Thorsmork",
    "THORSMORK",
    "Sea Zone 3",
    "東京",
    "?!",
    "con",
    'a "b"\tc, d=e/f\\g',
    "Long " * 60,
]


@mapgen.stage("populate", requires=["names"])
def awkward_names(world, options, rng):
    land = [each for each in world.provinces if each.terrain.is_land]
    for province, name in zip(land, AWKWARD_NAMES, strict=False):
        province.name = name
    return world


@pytest.fixture
def build(tmp_path):
    """Builds a small game, and returns its world and the folder that holds polygons.txt."""

    def run(awkward=False, **changes):
        preset = QUICK | changes
        if awkward:
            preset["populate"] = [*preset["populate"], "awkward_names"]
        world = mapgen.build(preset, plugins=[awkward_names], out=tmp_path, force=True)
        return world, tmp_path / world.name / "map"

    return run
