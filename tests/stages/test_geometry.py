"""The tessellations and the style, judged by shapely and by pixels rather than by the model."""

import numpy as np
import pytest
import shapely
from hypothesis import given, settings, strategies as st

from mapgen.geometry.flat_triangles import bow_short_borders
from mapgen.geometry.mesh import Mesh
from mapgen.model.border import MIN_BORDER_LENGTH, SUBPIXELS
from mapgen.model.invariants import tiling_problems
from mapgen.stages.tessellate.centroid import CornerOptions, centroid
from tests.making import made, populated

TESSELLATIONS = ["centroid", "voronoi"]
ROUGHEST = {"bezier": {"roughness": 1}}


def touching_pairs(plane):
    owners, pairs = plane.ownership(), set()
    for axis, wraps in ((1, plane.torus.wrap_x), (0, plane.torus.wrap_y)):
        here, there = owners, np.roll(owners, -1, axis)
        if not wraps:
            here, there = np.delete(here, -1, axis), np.delete(there, -1, axis)
        differ = here != there
        pairs |= set(zip(here[differ].tolist(), there[differ].tolist(), strict=True))
    return {(min(pair), max(pair)) for pair in pairs}


def shapes(plane):
    return [shapely.Polygon(plane.polygon(province)) for province in plane.provinces]


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10**6),
    players=st.integers(2, 7),
    size=st.tuples(st.integers(3, 5), st.integers(3, 5)),
    jitter=st.sampled_from([0, 0.1, 0.2, 0.25, 0.25]),
    pitch=st.sampled_from([64, 101]),
    wrap=st.sampled_from(["both", "both", "x", "y", "none"]),
    tessellation=st.sampled_from(TESSELLATIONS),
    even=st.booleans(),
    style=st.sampled_from([[], "bezier", ROUGHEST]),
)
def test_provinces_tile_the_map_and_touch_exactly_when_connected(
    seed, players, size, jitter, pitch, wrap, tessellation, even, style
):
    plane = made(
        seed=seed,
        players=players,
        wrap=wrap,
        layout={"chunks": {"size": size, "jitter": jitter, "pitch": pitch}},
        populate="terrain",
        tessellate={tessellation: {"even": even}},
        style=style,
    ).surface
    assert_it_tiles(plane)


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10**6),
    players=st.sampled_from([0, 2, 3, 5]),
    shape=st.sampled_from(["wilds", "continent", "continents", "inland_sea", "archipelago"]),
    wrap=st.sampled_from(["both", "x", "y", "none"]),
    tessellation=st.sampled_from(TESSELLATIONS),
    style=st.sampled_from([[], "bezier", ROUGHEST]),
)
def test_so_do_those_of_a_free_layout(seed, players, shape, wrap, tessellation, style):
    layout = {"free": {"shape": shape, "pitch": 64, "total": None if players else 90}}
    preset = {"layout": layout, "populate": "terrain", "tessellate": tessellation, "style": style}
    assert_it_tiles(made(seed=seed, players=players, wrap=wrap, **preset).surface)


def assert_it_tiles(plane):
    polygons, (width, height) = shapes(plane), plane.torus.size
    assert all(polygon.is_valid for polygon in polygons)
    assert sum(polygon.area for polygon in polygons) == pytest.approx(width * height)
    copies = [
        shapely.Polygon(points + shift)
        for points in map(plane.polygon, plane.provinces)
        for shift in plane.torus.ghosts(points)
    ]
    uncovered = shapely.box(0, 0, width, height).difference(shapely.union_all(copies))
    assert uncovered.area < 1e-6  # rounding alone
    owners = plane.ownership()
    for province, polygon in zip(plane.provinces, polygons, strict=True):
        assert polygon.contains(shapely.Point(province.x, province.y))
        assert owners[province.y, province.x] == province.id
    assert touching_pairs(plane) == {(c.a.id, c.b.id) for c in plane.connections}
    lengths = [shapely.LineString(c.border.line).length for c in plane.connections]
    assert min(lengths) >= MIN_BORDER_LENGTH


@pytest.mark.parametrize(
    ("tessellation", "players", "wrap"),
    [
        ("centroid", 30, "both"),
        ("centroid", 7, "both"),
        ("centroid", 6, "none"),
        ("voronoi", 8, "both"),
        ("voronoi", 7, "both"),
        ("voronoi", 6, "x"),
    ],
)
def test_by_default_the_largest_province_is_within_three_times_the_smallest(
    tessellation, players, wrap
):
    plane = made(players=players, wrap=wrap, tessellate=tessellation, populate="terrain").surface
    areas = [polygon.area for polygon in shapes(plane)]
    # Without evening, links alone give 3.5 times (docs/architecture.md). Measured: 1.9 to 2.4.
    assert max(areas) / min(areas) <= 3


def test_without_evening_the_corners_are_the_true_centroids():
    plane = centroid(populated(players=4, populate=[]), CornerOptions(even=False), rng=None).surface
    for triangle in plane.triangles():
        first = triangle.provinces[0]
        corner = triangle.beside(first, triangle.points.mean(axis=0))
        miss = np.abs(plane.polygon(first) - corner).max(axis=1).min()
        assert miss <= 0.5 / SUBPIXELS  # corners are rounded to subpixels


def test_a_border_between_corners_that_cannot_part_is_bowed_to_its_least_length():
    plane = populated(players=4, populate=[]).surface
    mesh = Mesh(plane)
    corners, (left, right) = mesh.centroids.copy(), mesh.chords(mesh.centroids)[0]
    way = (right - left) / np.linalg.norm(right - left)
    corners[mesh.ends[0, 0]] += right - 3 * way - left
    mesh.set_borders(corners)
    assert ["shorter" in problem.message for problem in tiling_problems(plane)] == [True]
    bow_short_borders(plane)
    assert not list(tiling_problems(plane))


def test_voronoi_gives_pixels_to_the_nearest_centre_or_connector():
    def agreement(tessellation):
        uneven = {tessellation: {"even": False}}
        plane = made(players=4, populate=[], tessellate=uneven, style=[]).surface
        seeds = [(p.id, p.centre) for p in plane.provinces] + [
            (p.id, p.centre + 0.45 * np.array(plane.step(p, connection)))
            for p in plane.provinces
            for connection in plane.around(p)
        ]
        owners, points = map(np.array, zip(*seeds, strict=True))
        pixels = np.random.default_rng(1).integers(0, plane.torus.size, (3000, 2))
        nearest = plane.torus.distance(pixels[:, None] + 0.5, points).argmin(axis=1)
        return np.mean(plane.ownership()[pixels[:, 1], pixels[:, 0]] == owners[nearest])

    # The limit parts the two tessellations. Measured: 0.97, and 0.85 for centroid.
    assert agreement("voronoi") > 0.95 > agreement("centroid")


def test_bezier_borders_are_smooth_with_more_knots_on_longer_ones_and_on_coasts():
    connections = made(players=8, populate="terrain").surface.connections
    assert all(connection.border.bezier for connection in connections)
    for points in (connection.border.points for connection in connections):
        # A knot lies midway between its handles, but for four roundings of half a subpixel.
        assert np.abs(points[2:-2:3] + points[4::3] - 2 * points[3:-1:3]).max() <= 2 / SUBPIXELS
    inland = [(c.border.length, len(c.border.points)) for c in connections if not c.is_coast]
    coast = [(c.border.length, len(c.border.points)) for c in connections if c.is_coast]
    # Knots come in whole numbers; measured: 0.96.
    assert np.corrcoef(np.transpose(inland))[0, 1] > 0.9
    # Clearly more: coasts measure 2.5 times the knots a pixel.
    assert np.mean([n / px for px, n in coast]) > 1.5 * np.mean([n / px for px, n in inland])
