"""The TripleA plugin, without the engine."""

from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
import shapely
from PIL import Image

import mapgen
from mapgen import BorderKind, InputError
from mapgen.testing import sample_world
from plugins.triplea import names, rules
from plugins.triplea.game import game_of
from plugins.triplea.readback import faults, read_points
from plugins.triplea.shapes import territory_parts, without_holes


@pytest.mark.parametrize("wrap", ["both", "x", "y", "none"])
def test_the_polygons_tile_the_picture_as_the_provinces_do(build, wrap):
    world, folder = build(wrap=wrap, players=3)
    torus, owners = world.surface.torus, world.surface.ownership()
    text = (folder / "map.properties").read_text()
    properties = dict(line.split("=") for line in text.splitlines())
    assert [properties[f"map.scrollWrap{axis}"] == "true" for axis in "XY"] == list(torus.wraps)
    size = int(properties["map.width"]), int(properties["map.height"])
    parts = [[*map(shapely.Polygon, t)] for t in read_points(folder / "polygons.txt").values()]
    shapes = [shapely.union_all(each) for each in parts]
    assert shapely.area(shapes).sum() == pytest.approx(size[0] * size[1], rel=1e-3)
    assert shapely.union_all(shapes).area == pytest.approx(size[0] * size[1], rel=1e-3)
    assert wrap == "none" or max(map(len, parts)) > 1
    for index, [[(x, y)]] in enumerate(read_points(folder / "centers.txt").values()):
        assert owners[y * torus.height // size[1], x * torus.width // size[0]] == index


def test_an_enclave_is_cut_out_of_the_province_round_it():
    parts = list(without_holes(shapely.box(10, 10, 200, 200) - shapely.box(50, 50, 90, 90)))
    assert not any(part.interiors for part in parts)
    assert sum(part.area for part in parts) == 190**2 - 40**2


def test_a_painted_cape_joins_its_province_and_an_islet_stays_in_the_sea():
    plane = sample_world(preset={"wrap": "none", "style": []}).surface
    painted = np.array([each.terrain.is_land for each in plane.provinces])[plane.ownership()]
    coast = max((c for c in plane.connections if c.is_coast), key=lambda c: c.border.length)
    land, sea = sorted((coast.a, coast.b), key=lambda each: each.terrain.is_water)
    shore = shapely.LineString(coast.border.line).centroid
    cape = shore.buffer(12) & shapely.Polygon(plane.polygon(sea))
    rows, columns = np.indices(painted.shape)
    for shape in (cape, shapely.Point(sea.centre).buffer(4)):
        painted |= shapely.contains_xy(shape, columns + 0.5, rows + 0.5)
    shapes = [*map(shapely.union_all, territory_parts(plane, painted, plane.torus.size))]
    assert [i for i, each in enumerate(shapes) if each.contains(cape.centroid)] == [land.id]
    assert shapes[sea.id].contains(shapely.Point(sea.centre))


def test_a_small_map_is_enlarged_until_stacks_fit_without_overlap(build):
    _, folder = build(export="triplea", style="bezier")
    polygons = read_points(folder / "polygons.txt")
    for name, [corners] in read_points(folder / "place.txt").items():
        shape = shapely.union_all([*map(shapely.Polygon, polygons[name])])
        boxes = [shapely.box(x, y, x + 42, y + 42) for x, y in corners]
        assert len(boxes) >= 3
        assert all(shape.contains(box.centroid) for box in boxes)
        assert all((a & b).area < 0.1 * a.area for a, b in combinations(boxes, 2))


def test_the_owners_colour_shows_through_on_land_only(build):
    world, folder = build(options={"terrain": {"shares": {"sea": "30%"}}})
    centres = read_points(folder / "centers.txt").values()
    for province, [[(x, y)]] in zip(world.provinces, centres, strict=True):
        with Image.open(folder / f"reliefTiles/{x // 256}_{y // 256}.png") as tile:
            assert (tile.getpixel((x % 256, y % 256))[3] == 255) == province.terrain.is_water


def test_names_become_plain_and_stay_apart(build):
    world, folder = build(awkward=True, name="<i>War</i> & Peace")
    written = list(read_points(folder / "centers.txt"))
    assert len({name.lower() for name in written}) == len(world.provinces)
    assert {"Thorsmork", "Thorsmork 2", "THORSMORK 3", "con 2", "Sea 3"} <= set(written)
    xml = ElementTree.parse(folder / f"games/{world.name}.xml")
    notes = xml.findtext("propertyList/property[@name='notes']/value")
    assert "&lt;i&gt;War&lt;/i&gt; &amp; Peace" in notes


def test_a_hundred_nations_have_their_own_names_and_colours():
    players = [mapgen.Player("Azure"), mapgen.Player(name="Ann Lee")] + [mapgen.Player()] * 98
    ids = names.nation_names(players, [])
    assert ids[:3] == ["Azure", "Ann_Lee", "Gold"]
    assert len(set(ids)) == len(set(names.nation_colours(ids))) == 100


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("seed", [1, 2])
def test_starts_have_equal_incomes_at_first_and_from_their_territories(players, seed):
    preset = {"extends": "triplea", "layout": {"chunks": {"pitch": 64}}, "wrap": "both"}
    world = mapgen.build(preset | {"style": []}, players=players, seed=seed, write=False)
    game = game_of(world)
    assert len({game.income(nation) for nation in game.nations}) == 1
    land = game.links.subgraph(p.id for p in world.provinces if p.terrain.is_land)
    tables = [nx.single_source_shortest_path_length(land, start.id) for start in world.starts]
    moves = np.array([[table[node] for node in land] for table in tables])
    nearest = moves == moves.min(axis=0)
    incomes = nearest / nearest.sum(axis=0) @ [game.territories[node].production for node in land]
    assert np.abs(incomes - incomes.mean()).max() < 1, "more than rounding explains"


def test_an_island_start_gets_ships_and_a_whole_income(build):
    game = game_of(build(players=[{}, {}, {"realm": "island"}])[0])
    assert game.income(game.nations[2]) == max(map(game.income, game.nations[:2]))
    assert [t.owner for t in game.territories if "transport" in t.units] == [game.nations[2]]


def test_teams_take_turns():
    players = [{"team": team} for team in (1, 1, 2, 2)]
    game = game_of(sample_world("populate", {"players": players}))
    assert [nation.alliance for nation in game.nations] == ["Team_1", "Team_2"] * 2


def test_a_victory_is_always_possible_and_never_shared_or_held_from_the_start():
    for players in range(2, 14):
        for members in range(1, players):
            for cities in range(players, 4 * players):
                needed = rules.cities_to_win(cities, members, players)
                assert max(cities / 2, members) < needed <= cities


def test_what_cliffs_enclose_is_no_victory_city_and_no_capital():
    world = sample_world("populate", {"options": {"terrain": {"shares": {"plains": "100%"}}}})
    cities = game_of(world).victory_cities
    for connection in world.surface.around(next(p for p in world.provinces if p.throne)):
        connection.kind = BorderKind.CLIFF
    assert game_of(world).victory_cities == cities - 1
    for connection in world.surface.around(world.starts[1]):
        connection.kind = BorderKind.CLIFF
    with pytest.raises(InputError, match="nobody could win"):
        game_of(world)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"players": [{}, {"realm": "sea"}]}, "player 2 starts at sea"),
        ({"game": "dom6", "layout": {"chunks": {"pitch": 96, "caves": True}}}, "cave plane"),
        (
            {"extends": None, "plugins": ["triplea"], "players": 0, "layout": "free"},
            "at least 2 players",
        ),
    ],
)
def test_what_triplea_cannot_hold_is_refused(build, tmp_path, changes, reason):
    with pytest.raises(InputError, match=reason):
        build(**changes)
    assert not (tmp_path / "Map").exists()


def test_reading_back_finds_a_lost_link_and_a_stray_centre(build):
    world, folder = build()
    game = game_of(world)
    game.links.remove_edge(*next(iter(game.links.edges)))
    first, second, *rest = (folder / "centers.txt").read_text().splitlines()
    moved = first.partition("(")[0] + "(" + second.partition("(")[2]
    (folder / "centers.txt").write_text("\n".join([moved, second, *rest]))
    link, centre = faults(folder, game)
    assert "other connections" in link
    assert game.territories[0].name in centre
