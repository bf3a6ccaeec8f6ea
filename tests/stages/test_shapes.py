"""Spikes, stray pixels and smooth corners, measured on pixels and not by the code under test."""

import math
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
import shapely
from scipy import ndimage

import mapgen
from mapgen.geometry import tessellation
from mapgen.geometry.bending import _pinched
from mapgen.geometry.flat_triangles import bow_short_borders
from mapgen.geometry.framing import clear_the_seams
from mapgen.geometry.juts import juts
from mapgen.geometry.mesh import Mesh, broken_provinces
from mapgen.geometry.strays import _without, join_strays, piece_counts
from mapgen.geometry.triangulation import Triangulation
from mapgen.model.border import Border
from mapgen.model.invariants import tiling_problems
from mapgen.pipeline.running import runner
from mapgen.testing import sample_world
from tests.making import SMALL, lobby, made, populated, run

QUICK = ["terrain", "features"]
WET = [{"terrain": {"shares": {"sea": 0.45}}}, "features"]
MAPS = [
    {"players": 8, "seed": 7, "populate": QUICK},
    {"players": 5, "seed": 8, "populate": QUICK},
    {"players": 6, "seed": 9, "wrap": "none", "populate": WET},
    {"players": [{}, {}, {"realm": "cave"}], "seed": 1, "wrap": "x", "populate": QUICK},
    {"players": 4, "seed": 2, "wrap": "none", "extends": "continents", "populate": QUICK},
]
# True centroids make the sharpest corners that a preset can.
SHARP = SMALL | {"players": 4, "tessellate": {"centroid": {"even": False}}, "style": []}
SHARP |= {"populate": []}


def masks(plane):
    """Each province's pixels, in a box of their own that no seam cuts."""
    owners = plane.ownership()
    for province in plane.provinces:
        outline = plane.polygon(province)
        low, high = np.floor(outline.min(axis=0)) - 2, np.ceil(outline.max(axis=0)) + 2
        x, y = (np.arange(low[axis], high[axis], dtype=int) for axis in (0, 1))
        yield owners.take(y, axis=0, mode="wrap").take(x, axis=1, mode="wrap") == province.id


def pixel_jut(mask):
    radius = np.sqrt(mask.sum() / np.pi)
    body = ndimage.distance_transform_edt(mask) > 0.2 * radius
    return ndimage.distance_transform_edt(~body)[mask].max() / radius - 0.2


def pieces(plane):
    return [ndimage.label(mask)[1] for mask in masks(plane)]


@cache
def planes_of(number, tessellation, is_curved):
    return made(**MAPS[number], tessellate=tessellation, style="bezier" if is_curved else []).planes


@pytest.mark.parametrize(
    ("tessellation", "is_curved", "numbers"),
    [
        ("centroid", True, range(len(MAPS))),
        ("centroid", False, [1]),
        ("voronoi", True, [1, 4]),
        ("voronoi", False, [2, 3]),
    ],
)
def test_provinces_have_no_spikes_and_are_one_piece(tessellation, is_curved, numbers):
    for number in numbers:
        planes = planes_of(number, tessellation, is_curved)
        measured = np.array([pixel_jut(mask) for plane in planes for mask in masks(plane)])
        # A jut of 0.3 is a corner of 47 degrees, which few may have, and 0.5 is a
        # spike. The largest here measures 0.27.
        assert np.mean(measured > 0.3) <= 0.02 and measured.max() <= 0.5
        assert {count for plane in planes for count in pieces(plane)} == {1}


def test_the_jut_of_a_disc_a_square_and_a_crossed_outline():
    turns = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    disc, square = np.c_[np.cos(turns), np.sin(turns)], np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    crossed = np.array([(0, 0), (3, 0), (0, 1), (1, 1)])
    measured = [reaches.max() for reaches in juts([disc, square, crossed])]
    # A right angle juts 0.2 * (sqrt(2) - 1). The tolerance is far below a spike, at 0.3.
    assert measured == pytest.approx([0, 0.083, np.inf], abs=0.005)


@pytest.mark.parametrize("number", range(len(MAPS)))
def test_coasts_and_rivers_run_smoothly_through_corners(number):
    turns = []
    for plane in planes_of(number, "centroid", True):
        leaving = defaultdict(list)
        for connection in plane.connections:
            if connection.is_coast or connection.kind.has_river:
                for points in (connection.border.points, connection.border.points[::-1]):
                    corner = tuple(plane.torus.wrap(points[0]))
                    leaving[corner].append((connection.is_coast, complex(*points[1] - points[0])))
        for ways in leaving.values():
            headings = [way for coast, way in ways if coast] or [way for _, way in ways]
            if len(headings) == 2:
                turns.append(abs(np.angle(-headings[0] / headings[1], deg=True)))
    assert len(turns) > 20, "too few corners on coasts and rivers to judge by"
    assert max(turns) < 10  # degrees, for handles rounded to subpixels; they measure 0


@pytest.mark.parametrize("wrap", ["both", "none"])
def test_borders_that_are_mended_in_places_are_sound_everywhere(wrap):
    plane = populated(players=4, wrap=wrap, populate=[]).surface
    mesh = Mesh(plane)
    thrown = np.random.default_rng(1).normal(mesh.centroids, 0.2 * plane.pitch)
    mesh.set_borders(thrown)
    broken = {province.id for province in broken_provinces(plane)}
    assert 3 < len(broken) < len(plane.provinces)
    assert all(plane.provinces[id] in broken_provinces(plane, [id]) for id in broken)
    assert mesh.draw(thrown) and not list(tiling_problems(plane))


@pytest.mark.parametrize("wrap", ["both", "none"])
def test_stray_pixels_are_counted_and_joined(wrap):
    split = 0
    for seed in range(3):
        plane = populated(players=4, seed=seed, wrap=wrap, populate=[]).surface
        mesh = Mesh(plane)
        thrown = np.random.default_rng(seed).normal(mesh.centroids, 0.2 * plane.pitch)
        mesh.draw(mesh.held_inside(thrown, 0.08))
        counts = piece_counts(plane.ownership(), plane.torus.wraps).tolist()
        assert counts == pieces(plane)
        split += sum(count > 1 for count in counts)
        join_strays(plane)
        assert set(pieces(plane)) == {1} and not list(tiling_problems(plane))
    assert split > 3, "too few provinces were split to try the joining"


def test_pixels_beyond_a_neck_are_joined():
    """In this cave, the knot nearest to the strays is not the one that cuts them off."""
    preset = {
        "players": lobby("cave land sea cave"),
        "seed": 626351076,
        "fairness": {"play": False},
        "layout": {"free": {"pitch": 64, "provinces": 14, "shape": "inland_sea"}},
        "options": {"balance": {"ring": 4, "effort": 5, "sea_nations": "apart"}},
        "tessellate": "voronoi",
    }
    assert set(pieces(made(**preset).planes[1])) == {1}


def test_a_hook_at_a_corner_is_trimmed():
    plane = made(players=2, layout={"chunks": {"pitch": 64}}, populate=[], style=[]).surface
    border = plane.connections[0].border
    hooked = mapgen.Border(
        np.vstack([border.points[0] + [(0, 0), (1, 1), (-1, 1)], border.points[1:]])
    )
    trimmed = _without(plane, hooked, border.points[0], reach=2)
    assert trimmed.points.tolist() == border.points.tolist()


def test_an_inlet_is_not_pinched_off_its_sea():
    plane = made(players=2, layout={"free": {"pitch": 64}}, populate=[]).surface
    coast = next(each for each in plane.connections if each.is_coast)
    assert _pinched(plane, [coast.a.id, coast.b.id]) == []
    # Drawn out to within a pixel of the far side, this coast nearly cuts its province in two.
    across = shapely.LinearRing(plane.polygon(coast.a))
    ends, middle = coast.border.points[[0, -1]], coast.border.line[len(coast.border.line) // 2]
    way = (coast.a.centre - middle) / np.linalg.norm(coast.a.centre - middle)
    ray = shapely.LineString([coast.a.centre, coast.a.centre + 1000 * way])
    far_side = shapely.get_coordinates(ray.intersection(across))[0]
    coast.border = mapgen.Border([ends[0], far_side - way / 2, ends[1]])
    assert coast.a.id in _pinched(plane, [coast.a.id, coast.b.id])


def test_readback_refuses_a_stray_pixel_in_a_new_map(monkeypatch, tmp_path):
    monkeypatch.setattr(runner, "join_strays", lambda plane: None)
    seed = next(n for n in range(20) if max(pieces(made(**SHARP | {"seed": n}).surface)) > 1)
    preset = SHARP | {"seed": seed, "name": "Sharp", "export": ["dominions"]}
    with pytest.raises(mapgen.CheckFailed, match=r"province \d+ lie in \d pieces"):
        mapgen.build(preset, out=tmp_path)
    mapgen.build(preset | {"validate": []}, out=tmp_path)
    again = run("export", tmp_path / "Sharp", "--out", tmp_path, "--set", "validate=[readback]")
    assert again.exit_code == 0, again.output


@pytest.mark.parametrize("players", [4, 5, 7, 8])
def test_seams_are_slid_clear_of_centres_and_well_clear_of_starts(players):
    plane = populated(players=players, populate=[]).surface
    steps = [plane.step(connection.a, connection) for connection in plane.connections]
    clear_the_seams(plane)
    assert steps == [plane.step(connection.a, connection) for connection in plane.connections]
    rooms = {
        each: min(*each.centre, *(plane.torus.size - each.centre)) / plane.pitch
        for each in plane.provinces
    }
    # The slide aims at 0.2 and 0.7 pitches, which may not be had. Measured: 0.15 and 0.54.
    assert min(rooms.values()) > 0.08
    assert min(room for each, room in rooms.items() if each.start is not None) > 0.3


def test_without_rounding_or_roughness_borders_stay_where_they_were():
    plain = made(players=2, populate=[], style=[]).surface
    bent = made(players=2, populate=[], style={"bezier": {"rounding": 0, "roughness": 0}}).surface
    assert all(connection.border.bezier for connection in bent.connections)
    # But for rounding along the borders. Measured: 0.9996.
    assert np.mean(plain.ownership() == bent.ownership()) > 0.99


def _with_long_links():
    """A free surface in which some provinces reach far between two others."""
    layout = {"free": {"pitch": 64}}
    plane = populated(players=3, layout=layout, populate=[]).surface
    mesh = Triangulation(plane)

    def flipped_length(link):
        ends = link.a.id, link.b.id
        one, other = (mesh.step(ends[0], flank) for flank in mesh.flanks(*ends))
        return math.dist(one, other) if link.on_land and mesh.can_flip(*ends) else 0

    for link in sorted(plane.connections, key=flipped_length)[-12:]:
        if mesh.can_flip(link.a.id, link.b.id):
            mesh.flip(link.a.id, link.b.id)
    mesh.apply()
    return plane


@pytest.mark.parametrize("voronoi", [False, True])
def test_long_links_leave_no_slivers(voronoi, monkeypatch):
    plane = _with_long_links()

    def largest_jut():
        tessellation.tessellate(plane, np.random.default_rng(0), even=True, voronoi=voronoi)
        return max(each.max() for each in juts(list(map(plane.polygon, plane.provinces))))

    assert largest_jut() < 0.6  # a sliver that splits juts over 1
    join_strays(plane)
    assert set(pieces(plane)) == {1} and not list(tiling_problems(plane))
    monkeypatch.setattr(tessellation, "without_slivers", lambda _, *drawn: drawn)
    assert largest_jut() > 0.7, "there was no sliver to shorten"


def test_a_short_border_of_a_broken_province_is_left_for_the_checks():
    plane = sample_world(after="tessellate").surface
    connection = plane.connections[0]
    start = connection.border.points[0]
    connection.border = short = Border([start, np.add(start, 2)])
    bow_short_borders(plane)
    assert connection.border is short and list(tiling_problems(plane))
