"""The operations that plugins are offered."""

import numpy as np
import pytest

import mapgen
from mapgen import Torus, noise, triangulate
from mapgen.fairness.worlds import measure_world
from mapgen.geometry.tessellation import tessellate
from mapgen.model.invariants import tiling_problems
from mapgen.testing import sample_world

SIZE = (640, 560)
ANYWHERE = np.random.default_rng(1).random((40, 2)) * SIZE
POINTS = {
    "anywhere": ANYWHERE,
    "crowded": np.random.default_rng(2).normal(0.5, 0.15, (40, 2)).clip(0, 1) * SIZE,
    "repeated": np.concatenate([ANYWHERE, ANYWHERE[:3]]),
    "in rows": np.mgrid[0:640:80, 0:560:80].reshape(2, -1).T,
}


@pytest.mark.parametrize("wraps", [(True, True), (True, False), (False, False)])
@pytest.mark.parametrize("kind", POINTS)
def test_triangulated_points_can_be_given_borders(kind, wraps):
    plane = triangulate(Torus(*SIZE, *wraps), POINTS[kind])
    assert len(plane.provinces) == len(POINTS[kind])
    assert all(each.diagonal and not each.border for each in plane.connections)
    tessellate(plane, np.random.default_rng(0), even=True)
    assert list(tiling_problems(plane)) == []


def test_evenly_spread_points_stay_where_they_are():
    plane = triangulate(Torus(*SIZE, False, False), points := POINTS["in rows"] + 40)
    assert [[each.x, each.y] for each in plane.provinces] == points.tolist()


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([], "at least 3 points"),
        ([(1, 2), (3, 4), (5, np.nan)], "at least 3 points"),
        ([(1, 2), (3, 4), (5, 900)], "beyond an open edge"),
        ([(10, 20), (300, 40), (50, 400)], "at least 4 across"),
    ],
)
def test_points_that_cannot_be_triangulated_are_refused(points, words):
    with pytest.raises(mapgen.InputError, match=words):
        triangulate(Torus(*SIZE, True, False), points)


def test_noise_is_smooth_also_across_a_seam():
    row = [(x, 100) for x in range(-20, 660)]
    values = noise(Torus(*SIZE), row, 200, np.random.default_rng(0))
    assert values[:40] == pytest.approx(values[640:])
    assert np.abs(np.diff(values)).max() < 0.2 < values.std()


@mapgen.stage("layout", provides=["graph"])
def scatter(world: mapgen.World, options: mapgen.Options, rng: mapgen.Random) -> mapgen.World:
    points = rng.random((16 * len(world.players), 2)) * SIZE
    world.planes = [triangulate(Torus(*SIZE, *world.wraps), points, relax=3)]
    mapgen.seat_players(world, rng)
    mapgen.fit_rings(world, world.surface, rng)
    mapgen.place_thrones(world, rng)
    return world


@pytest.mark.parametrize("wrap", ["both", "none"])
def test_a_plugins_layout_gets_its_rings_and_has_its_thrones_on_land(wrap):
    preset = {"players": 3, "wrap": wrap, "layout": "scatter", "style": []}
    preset["options"] = {"terrain": {"shares": {"sea": "20%"}}}
    world = mapgen.build(preset, plugins=[scatter], seed=1, write=False)
    assert any(each.terrain.is_water for each in world.provinces)
    assert [each.terrain.is_land for each in world.provinces if each.throne] == [True] * 3
    assert measure_world(world).misses(play=False) == []


def test_seating_without_any_allowed_province_is_refused():
    world = sample_world(after="layout")
    nowhere = {player: [] for player in range(len(world.players))}
    with pytest.raises(mapgen.InputError, match=f"room for 0 of these {len(nowhere)} players"):
        mapgen.seat_players(world, np.random.default_rng(1), nowhere)
