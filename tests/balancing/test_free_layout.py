"""A layout without a lattice, on which any edge may flip."""

import random

import numpy as np
import pytest
from scipy.spatial import Delaunay

import mapgen
from mapgen import Options, Plane, Random, Torus, World, stage
from mapgen.balancing.operations import place_thrones, seat_players
from mapgen.fairness.worlds import measure_world
from mapgen.geography.caves.compact import dig_caves
from mapgen.geography.seating import fit_rings
from mapgen.geometry.triangulation import Triangulation
from tests.making import BARE


def blue_noise(count, rng):
    plane = Plane(Torus(1024, 768))
    points = [rng.random(2) * plane.torus.size]
    while len(points) < count:
        tries = rng.random((30, 2)) * plane.torus.size
        points.append(max(tries, key=lambda at: plane.torus.distance(points, at).min()))
    centres = np.array([plane.add_province(*point).centre for point in points])
    tiled = np.vstack([centres + plane.torus.shift(offset) for offset in plane.torus.offsets()])
    for triangle in Delaunay(tiled).simplices:
        for a, b in zip(triangle, np.roll(triangle, 1), strict=True):
            ends = plane.provinces[a % count], plane.provinces[b % count]
            if a < count and not plane.connection(*ends):
                plane.connect(*ends, diagonal=True)
    return plane


@stage("layout", provides=["graph"])
def scattered(world: World, options: Options, rng: Random) -> World:
    plane = blue_noise(18 * len(world.players), rng)
    world.planes = [plane]
    seat_players(world, rng)
    fit_rings(world, plane, rng)
    place_thrones(world, rng)
    return world


@pytest.mark.parametrize(("seed", "tessellate"), [(1, "centroid"), (2, "voronoi")])
def test_it_builds_and_balances(seed, tessellate, tmp_path):
    preset = {"players": 4, "layout": "scattered", "tessellate": tessellate, "theme": BARE}
    world = mapgen.build(preset | {"export": "svg"}, seed=seed, plugins=[scattered], out=tmp_path)
    assert measure_world(world).misses() == []


def test_caves_are_dug_on_its_graph():
    rng = np.random.default_rng(1)
    world = World("", 1, [], planes=[blue_noise(60, rng), caves := blue_noise(60, rng)])
    systems = dig_caves(world, caves, caves.provinces[:2], 16, rng)
    assert len(world.gates) == 4
    first, second = map(set, systems)
    assert first and second
    assert all(second.isdisjoint(caves.neighbours(floor)) for floor in first)


def test_any_run_of_flips_leaves_a_triangulation_and_can_be_undone():
    plane, chance = blue_noise(60, np.random.default_rng(3)), random.Random(3)
    first = [(c.a.id, c.b.id, c.offset) for c in plane.connections]
    mesh, flipped = Triangulation(plane), []
    for _ in range(600):
        a = chance.randrange(60)
        if mesh.can_flip(a, b := chance.choice(mesh.neighbours(a))):
            flipped.append(mesh.flip(a, b))
    assert len(mesh.apply()) > 30, "too few links were flipped to try the mesh"
    sides = np.array([triangle.points[1:] - triangle.points[0] for triangle in plane.triangles()])
    assert np.linalg.det(sides).sum() / 2 == pytest.approx(1024 * 768)
    for edge in reversed(flipped):
        mesh.flip(*edge)
    mesh.apply()
    assert [(c.a.id, c.b.id, c.offset) for c in plane.connections] == first
