"""What each shipped plugin does."""

import ast
import csv
import json
import sys

import networkx as nx
import numpy as np
import pytest
import pytiled_parser
import shapely
from PIL import Image

import mapgen
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.presets.registry import shipped_plugins
from mapgen.stages import BUILT_IN
from tests.making import BARE, SMALL, figures_of, populated
from tests.stages.test_geometry import touching_pairs

WRAPS = ("both", "x", "y", "none")


def build(name, out=None, **changes):
    preset = {"plugins": [name], "players": 2, "seed": 3, "name": "Map", "theme": BARE}
    preset |= {"layout": {"chunks": {"pitch": 64}}, "populate": [], "style": [], "validate": []}
    return mapgen.build(preset | changes, out=out or "out", write=bool(out))


def assert_borders_match_connections(plane):
    assert touching_pairs(plane) == {(c.a.id, c.b.id) for c in plane.connections}
    owners = plane.ownership()
    assert all(owners[province.y, province.x] == province.id for province in plane.provinces)


@pytest.mark.parametrize(
    ("name", "path"), [each for each in shipped_plugins().items() if each[0] not in BUILT_IN]
)
def test_it_has_a_preset_and_uses_only_the_public_api(name, path):
    plan = plan_build(draft_of(name))
    assert name in [each.name for each in (*(s.stage for s in plan.steps), *plan.world.figures)]
    libraries = {"numpy", "scipy", "pydantic", "shapely", "networkx", "PIL", "anyascii"}
    libraries |= sys.stdlib_module_names
    for file in path.glob("*.py") if path.is_dir() else [path]:
        for module in imported_by(file):
            assert module == "mapgen" or module.partition(".")[0] in libraries


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


@pytest.mark.parametrize("name", ["fan", "quarter_tiles"])
@pytest.mark.parametrize(
    ("wrap", "players", "jitter"),
    [
        ("both", 4, 0),
        ("x", 4, 0.25),
        ("y", 4, 0),
        ("none", 4, 0.25),
        ("both", 2, 0),
        ("both", 5, 0.25),
    ],
)
def test_tessellations_share_a_border_exactly_when_connected(name, wrap, players, jitter):
    layout = {"chunks": {"pitch": 64, "jitter": jitter, "caves": wrap == "x"}}
    world = build(name, tessellate=name, wrap=wrap, players=players, layout=layout)
    assert world.surface.lattice.upright == (players == 4)
    for plane in world.planes:
        assert_borders_match_connections(plane)


@pytest.mark.parametrize("name", ["fan", "quarter_tiles"])
def test_borders_pass_through_the_midpoints_of_lattice_sides(name):
    plane = build(name, tessellate=name).surface
    for side in (connection for connection in plane.connections if not connection.diagonal):
        middle = side.a.centre + np.divide(plane.step(side.a, side), 2)
        assert middle.tolist() in side.border.points.tolist()


def test_quarter_tiles_give_many_shapes_without_jitter():
    layout = {"chunks": {"pitch": 64, "jitter": 0}}
    plane = build("quarter_tiles", tessellate="quarter_tiles", layout=layout).surface
    # Of 32 provinces, two may be alike by chance. Measured: none are.
    assert len({(plane.polygon(p) - p.centre).tobytes() for p in plane.provinces}) >= 30


def test_quarter_tiles_refuse_a_honeycomb():
    with pytest.raises(mapgen.InputError, match=r"quarter_tiles: .* layout of squares"):
        build("", plugins=["hex", "quarter_tiles"], layout="hex", tessellate="quarter_tiles")


@pytest.mark.parametrize("wrap", WRAPS)
def test_hex_is_a_honeycomb_that_passes_validation(wrap, tmp_path):
    layout = {"hex": {"pitch": 64, "jitter": 0.25}}
    checked = {"export": ["svg"], "validate": ["readback", "grid"]}
    plane = build("hex", tmp_path, layout=layout, wrap=wrap, **checked).surface
    degrees = {len(plane.neighbours(province)) for province in plane.provinces}
    assert max(degrees) == 6
    assert (degrees == {6}) == (wrap == "both")
    assert sum(province.throne for province in plane.provinces) == 2
    assert_borders_match_connections(plane)


@pytest.mark.parametrize(("teams", "size", "most_moves"), [(4, 2, 4), (2, 4, 6), (3, 3, 4)])
def test_hex_seats_allies_together(teams, size, most_moves):
    players = [{"team": index % teams} for index in range(teams * size)]
    bare = {"layout": {"hex": {"pitch": 64}}, "populate": [], "style": []}
    world = build("hex", players=players, **bare)
    assert max(figures_of(world)["allies"]) <= most_moves


def test_hex_says_when_chunks_stay_empty_or_do_not_fit():
    assert "1 of 6 chunks" in build("hex", layout="hex", players=5).warnings[0]
    with pytest.raises(mapgen.InputError, match=r"layout\.hex\.size.*smaller chunks"):
        build("hex", layout={"hex": {"size": 12}}, players=36)


def land_masses(plane):
    land = plane.graph.subgraph(p.id for p in plane.provinces if p.terrain.is_land)
    return [[plane.provinces[i] for i in mass] for mass in nx.connected_components(land)]


@pytest.mark.parametrize("seed", [1, 2])
def test_each_player_keeps_an_equal_island_with_a_throne_through_balancing(seed):
    masses = land_masses(populated(extends="islands", players=4, seed=seed).surface)
    assert len(masses) == 4
    for mass in masses:
        assert len(mass) == 13  # the option's default
        assert sum(p.start is not None for p in mass) == sum(p.throne for p in mass) == 1


def test_islands_part_teams_and_leave_other_realms_their_homes():
    players = [{"team": 1}, {"team": 1}, {"team": 2}, {"team": 2, "realm": "sea"}]
    players.append({"team": 2, "realm": "cave"})
    players[0]["nation"], players[1]["nation"] = "EA Ur", "EA Ermor"  # so that the teams may differ
    layout = {"chunks": {"pitch": 64, "size": [5, 5]}}
    world = build("islands", players=players, layout=layout, populate=["terrain", "islands"])
    for mass in land_masses(world.surface):
        assert len({world.players[p.start].team for p in mass if p.start is not None}) <= 1
    assert all(p.realm.holds(c.terrain) for p, c in zip(world.players, world.starts, strict=True))
    assert world.gates
    assert all(end.terrain.is_land for gate in world.gates for end in gate)


def test_the_compass_shows_in_the_svg_and_the_games_picture(tmp_path):
    style = [{"compass": {"paper": "#f000f0", "radius": 1}}]
    build("compass", tmp_path, style=style, export=["svg", "dominions"])
    assert "#f000f0" in (tmp_path / "Map/Map.svg").read_text(encoding="utf-8")
    with Image.open(tmp_path / "Map/Map.tga") as picture:
        # More than a speck: 907 pixels are measured.
        assert (np.array(picture.convert("RGB")) == (240, 0, 240)).all(axis=2).sum() > 200


@pytest.mark.parametrize(("units", "scale"), [("pixels", 1), ("degrees", 1 / 512)])
def test_geojson_tiles_the_picture_with_north_up(tmp_path, units, scale):
    export = {"geojson": {"units": units}}
    plane = build("geojson", tmp_path, players=5, style="bezier", export=export).surface
    features = json.loads((tmp_path / "Map/Map.geojson").read_text())["features"]
    shapes = [shapely.geometry.shape(feature["geometry"]) for feature in features]
    area = plane.torus.width * plane.torus.height * scale**2
    assert sum(shape.area for shape in shapes) == pytest.approx(area)
    assert shapely.union_all(shapes).envelope.area == pytest.approx(area)
    assert any(len(shape.geoms) > 1 for shape in shapes)
    top = shapely.total_bounds(shapes)[3]
    for province, feature, shape in zip(plane.provinces, features, shapes, strict=True):
        facts = feature["properties"]
        assert shape.is_valid
        assert all(part.exterior.is_ccw for part in shape.geoms)
        assert shape.intersects(shapely.Point(facts["centre"]))
        assert facts["centre"][1] == pytest.approx(top - province.y * scale)
        assert facts["neighbours"] == sorted(plane.graph[province.id])


@pytest.mark.parametrize("export", [["tiled"], ["svg", {"tiled": {"picture": False}}]])
def test_tiled_holds_every_province_and_connection_of_each_plane(tmp_path, export):
    world = build("tiled", tmp_path, export=export, layout={"chunks": {"pitch": 64, "caves": True}})
    for stem, plane in zip(["Map", "Map_plane2"], world.planes, strict=True):
        document = json.loads((tmp_path / f"Map/{stem}.tmj").read_text())
        parsed = pytiled_parser.parse_map(tmp_path / f"Map/{stem}.tmj")
        assert len(parsed.layers[-2].tiled_objects) == len(plane.provinces)
        assert len(parsed.layers[-1].tiled_objects) == len(plane.connections)
        *pictures, provinces, connections = document["layers"]
        assert [picture["image"] for picture in pictures] == [f"{stem}_tiled.png"] * (
            export == ["tiled"]
        )
        assert all((tmp_path / "Map" / picture["image"]).is_file() for picture in pictures)
        assert all(layer["visible"] and layer["opacity"] == 1 for layer in document["layers"])
        ids = [each["id"] for each in provinces["objects"] + connections["objects"]]
        assert ids == list(range(1, document["nextobjectid"]))
        assert len(connections["objects"]) == len(plane.connections)
        for province, entry in zip(plane.provinces, provinces["objects"], strict=True):
            points = [[entry["x"] + p["x"], entry["y"] + p["y"]] for p in entry["polygon"]]
            assert points == plane.polygon(province).tolist()
            assert {"name": "terrain", "type": "string", "value": province.terrain} in entry[
                "properties"
            ]


def test_data_reaches_the_geojson(tmp_path):
    @mapgen.stage("populate")
    def annotate(world, options, rng):
        world.data["age"], world.surface.data["moons"] = "iron", 2
        world.provinces[0].data["ore"] = np.array([1, 2])
        world.surface.around(world.provinces[0])[0].data["toll"] = np.int64(3)
        return world

    preset = SMALL | {"name": "Map", "populate": ["annotate"], "export": ["geojson"]}
    mapgen.build(preset, plugins=[annotate], out=tmp_path)
    collection = json.loads((tmp_path / "Map/Map.geojson").read_text())
    facts = collection["features"][0]["properties"]
    assert collection["data"] == {"world": {"age": "iron"}, "plane": {"moons": 2}}
    assert (facts["data"], [*facts["border_data"].values()]) == ({"ore": [1, 2]}, [{"toll": 3}])


@pytest.mark.parametrize("wrap", ["both", "none"])
def test_realms_are_countries_named_after_their_nations(wrap):
    players = ["EA Ulm", "EA Ur", "EA R'lyeh", "EA Agartha"]
    world = build("realms", players=players, wrap=wrap, populate=["terrain"], style=["realms"])
    names = [player.nation for player in world.players]
    assert [capital.data["realm"] for capital in world.starts] == names
    countries = [country for plane in world.planes for country in plane.countries]
    assert sorted(country.name for country in countries) == sorted(names)
    held = {province: country.name for country in countries for province in country.provinces}
    assert held == {each: each.data["realm"] for each in world.provinces if "realm" in each.data}
    assert len(held) > 0.6 * world.province_count


def test_bitmap_tables_agree_with_its_pictures(tmp_path):
    layout = {"chunks": {"pitch": 64, "caves": True}}
    world = build("bitmap", tmp_path, export=["bitmap"], layout=layout, populate=["terrain"])
    for name, plane in zip(["bitmap", "bitmap/plane2"], world.planes, strict=True):
        folder = tmp_path / "Map" / name
        provinces, links = (
            list(csv.DictReader((folder / f"{table}.csv").read_text("utf-8").splitlines()))
            for table in ("provinces", "adjacencies")
        )
        colours = np.array([[int(row[c]) for c in ("red", "green", "blue")] for row in provinces])
        assert len(np.unique(colours, axis=0)) == len(plane.provinces)
        assert (np.array(Image.open(folder / "provinces.png")) == colours[plane.ownership()]).all()
        assert {(int(r["from"]) - 1, int(r["to"]) - 1) for r in links} == touching_pairs(plane)
        wet = np.array([province.terrain.is_water for province in plane.provinces])
        sunk = np.array(Image.open(folder / "heightmap.png")) < 2**15
        assert (sunk == (mapgen.heights(world, plane) < 0)).all()
        # Only islets and ponds differ from their provinces, and none lies on a centre.
        assert np.mean(sunk == wet[plane.ownership()]) > 0.99
        assert [sunk[each.y, each.x] for each in plane.provinces] == wet.tolist()
