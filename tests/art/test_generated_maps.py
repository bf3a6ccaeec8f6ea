"""The art on maps from the generator, through the pipeline."""

import json

import numpy as np
import pytest
import shapely
from click.testing import CliRunner

import mapgen
from mapgen.art.painters.raster import paint
from mapgen.art.scene.compose import context_for
from mapgen.art.scene.roads import routes
from mapgen.cli import main
from mapgen.model.kinds import BorderKind
from tests.making import made


def test_a_saved_world_gives_the_same_pictures(tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--json"])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)["name"]

    (tmp_path / "dusk.yaml").write_text("colours: {plains: '#998866'}")
    preset = tmp_path / "caves.yaml"
    preset.write_text(
        "players: [{}, {}, {realm: cave}]\ntheme: dusk.yaml\nexport: [svg, preview]\n"
        "layout: {chunks: {pitch: 64}}\npopulate: [terrain, features, names]"
    )
    name = run("build", preset, "--seed", 3, "--out", tmp_path / "built")
    (tmp_path / "dusk.yaml").unlink()
    run("export", tmp_path / "built" / name / "world.json", "--out", tmp_path / "again")
    for ending in (".svg", "_preview.png", "_plane2.svg", "_plane2_preview.png"):
        built, again = (tmp_path / each / name / f"{name}{ending}" for each in ("built", "again"))
        assert built.read_bytes() == again.read_bytes()
    assert 'fill="#998866"' in (tmp_path / "again" / name / f"{name}.svg").read_text("utf-8")


def test_nothing_comes_round_an_open_edge():
    world = made(players=2, wrap="x", populate=["terrain"], layout={"chunks": {"pitch": 64}})
    plane = world.surface
    before = np.asarray(paint(world, plane))
    plane.draw(mapgen.Shape.circle((200, 0), 30, "#ff00ff", "#ff00ff", 12))
    rows = np.flatnonzero((np.asarray(paint(world, plane)) != before).any(axis=(1, 2)))
    assert rows.min() == 0 and rows.max() < 40  # the radius and half the stroke make 36


@pytest.mark.parametrize("seed", [1, 2])
def test_a_road_stays_within_its_two_provinces(seed):
    world = made(players=4, seed=seed, populate=["terrain", "features"])
    plane, ways = world.surface, routes(context_for(world, world.surface))
    roads = [way for way in ways if way.connection.kind == BorderKind.ROAD]
    assert roads
    for connection, line in roads:
        beside = plane.polygon(connection.b) + plane.torus.shift(connection.offset)
        both = shapely.MultiPolygon([(plane.polygon(connection.a), []), (beside, [])])
        # The pixel closes the hairline between the two outlines.
        assert both.buffer(1).contains(shapely.LineString(line))
