import math
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from mapgen import Terrain
from mapgen.dominions.limits import SAFE_IMAGE_SIDE
from mapgen.fairness.worlds import measure_world
from mapgen.geography.arrangement import arrange
from tests.making import lobby, populated


def laid_out(players, wrap="both", game="dom6", **options):
    return populated(players=players, wrap=wrap, game=game, layout={"chunks": options}, populate=[])


def test_eight_players_get_16_by_8_provinces_with_starts_at_the_bottom_left():
    world = laid_out(8, jitter=0)
    plane = world.surface
    assert plane.torus.size == (3072, 1536)
    assert isinstance(plane.graph, nx.Graph)
    assert (len(plane.graph), plane.graph.number_of_edges()) == (128, 384)
    assert sum(connection.diagonal for connection in plane.connections) == 128
    starts = {(p.x // 192, p.y // 192) for p in plane.provinces if p.start is not None}
    assert starts == {(column, row) for column in (0, 4, 8, 12) for row in (3, 7)}
    assert sum(province.throne for province in plane.provinces) == 8
    assert measure_world(world).values("throne") == [2] * 8


def test_every_player_count_has_an_exact_lattice_near_a_right_angle():
    for count in range(2, 101):
        grid = arrange(count, (4, 4), 0, (True, True), upright=False).grid
        assert grid.count == len(grid.cells()) == 16 * count
        cosine = np.dot(grid.u, grid.v) / math.hypot(*grid.u) / math.hypot(*grid.v)
        assert math.degrees(math.asin(abs(cosine))) <= 19  # as docs/architecture.md says
        assert max(grid.torus(192).size) <= SAFE_IMAGE_SIDE


@pytest.mark.parametrize(
    ("players", "options", "each"),
    [(2, {}, 16), (5, {}, 16), (13, {"size": [4, 3]}, 12), (7, {"size": [5, 5], "stagger": 2}, 25)],
)
def test_chunks_are_equal_and_the_graph_is_a_triangulation(players, options, each):
    plane = laid_out(players, **options).surface
    assert Counter(p.chunk for p in plane.provinces) == dict.fromkeys(range(players), each)
    assert len(plane.triangles()) == 2 * players * each


def test_staggered_rows_stay_upright_when_they_can():
    plane = laid_out(12, stagger=2, jitter=0).surface
    assert plane.lattice.across == (192, 0)
    rows = {(p.y // 192, p.x // 192 % 4) for p in plane.provinces if p.start is not None}
    assert rows == {(3, 0), (7, 2), (11, 0), (15, 2)}


def test_upright_fills_up_with_neutral_chunks():
    world = laid_out(5, upright=True)
    assert world.surface.lattice.upright
    assert (len(world.provinces), len(world.starts)) == (96, 5)


@pytest.mark.parametrize("wrap", ["x", "y", "none"])
def test_starts_keep_away_from_open_edges(wrap):
    world = laid_out(6, wrap)
    assert all(len(world.surface.neighbours(start)) == 5 for start in world.starts)
    open_axes = [axis for axis in (0, 1) if not world.wraps[axis]]
    assert not any(c.offset[axis] for c in world.surface.connections for axis in open_axes)


def test_a_custom_lattice_keeps_its_cells_through_balancing():
    custom = {"size": [9, 7], "starts": [[1, 1], [6, 4]], "thrones": [[3, 5]]}
    world = populated(players=2, layout={"chunks": {"custom": custom, "jitter": 0}})
    assert [(p.x // 192, p.y // 192) for p in world.starts] == [(1, 1), (6, 4)]
    assert [(p.x // 192, p.y // 192) for p in world.provinces if p.throne] == [(3, 5)]


@pytest.mark.parametrize(("teams", "size"), [(2, 2), (4, 2), (3, 3), (2, 5), (3, 4), (7, 2)])
def test_allies_are_side_by_side(teams, size):
    world = laid_out([{"team": index % teams} for index in range(teams * size)], jitter=0)
    plane = world.surface
    beside = nx.Graph((c.a.chunk, c.b.chunk) for c in plane.connections if not c.diagonal)
    for team in range(teams):
        assert nx.is_connected(beside.subgraph(start.chunk for start in world.starts[team::teams]))


def test_a_cave_player_has_a_chunk_below_and_none_above():
    world = laid_out(lobby("land land land land cave"))
    surface, caves = world.planes
    assert len(surface.provinces) == 64
    assert world.starts[4] in caves.provinces
    assert {p.terrain for p in caves.provinces} == {Terrain.CAVE, Terrain.WALL}
    assert world.gates
    assert all(a in surface.provinces and b in caves.provinces for a, b in world.gates)
    assert [sum(p.throne for p in plane.provinces) for plane in world.planes] == [4, 1]
    above = laid_out(lobby("land land land land cave"), cave_thrones=False)
    assert [sum(p.throne for p in plane.provinces) for plane in above.planes] == [5, 0]


def test_caves_on_request_with_thrones():
    caves = laid_out(4, caves=True, cave_thrones=True).planes[1]
    assert sum(p.throne for p in caves.provinces) == 1


def test_in_dominions_5_caves_are_a_terrain():
    world = populated(players=["EA Agartha", "EA Ulm"], game="dom5")
    assert len(world.planes) == 1
    assert world.starts[0].terrain.is_cave


@pytest.mark.parametrize("cave_thrones", ["auto", False])
def test_a_lobby_of_cave_nations_alone(cave_thrones):
    world = laid_out(lobby("cave cave cave cave"), cave_thrones=cave_thrones)
    assert sum(province.throne for province in world.provinces) == 4


@pytest.mark.parametrize("players", [2, 5, 8, 11])
def test_capitals_keep_clear_of_the_pictures_edge(players):
    world = laid_out(players)
    centres = np.array([capital.centre for capital in world.starts])
    room = np.minimum(centres, world.surface.torus.size - centres).min()
    # A start in a cell at the edge could be 0.26 pitches from it. The least here measures 0.46.
    assert room > 0.3 * world.surface.pitch
