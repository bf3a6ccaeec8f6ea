"""The land that is fitted to any drawn plane."""

from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from mapgen import BorderKind, Terrain
from mapgen.geography.land.fitted import STREAM, Land
from mapgen.geography.land.reaches import reaches
from tests.making import made

SMALL = {"players": 4, "options": {"chunks": {"pitch": 64}}, "populate": ["terrain", "features"]}


def land_of(plane):
    return Land(plane, 1, plane.ownership())


@pytest.fixture(scope="module")
def plane():
    return made(**SMALL).surface


def test_heights_are_above_zero_exactly_on_land_and_each_centre_keeps_its_medium(plane):
    land = land_of(plane)
    heights = land.pixel_heights()
    assert np.array_equal(heights > 0, land.shore.dry)
    assert np.abs(heights).max() <= 1
    assert all((heights[p.y, p.x] < 0) == p.terrain.is_water for p in plane.provinces)


def test_all_rain_runs_off_into_water(plane):
    land = land_of(plane)
    assert np.array_equal(land.downstream >= 0, land.dry.ravel())
    cell = land.grid.per_pitch**-2
    assert (land.flow[~land.dry] - cell).sum() == pytest.approx(land.dry.sum() * cell, rel=1e-3)


def test_ranges_stand_high_and_rivers_lie_low(plane):
    land = land_of(plane)
    usual = np.median(land.height[land.dry])
    assert np.median(land.height[land.dry & (land.ranges > 0.6)]) > 4 * usual
    assert np.median(land.height[land.dry & land.rivers]) < usual


def test_the_land_has_no_seam(plane):
    height = land_of(plane).height
    for lines in (height, height.T):
        steps = np.abs(lines - np.roll(lines, 1, axis=0)).mean(axis=1)
        assert steps[0] <= steps[1:].max()


def test_a_new_terrain_changes_the_land_only_nearby(plane):
    edited = deepcopy(plane)
    province = next(p for p in edited.provinces if p.terrain == Terrain.PLAINS)
    province.terrain = Terrain.HIGHLAND
    before, after = land_of(plane), land_of(edited)
    away = before.grid.distance(before.grid.places, province.centre / plane.pitch)
    assert np.array_equal(before.downstream, after.downstream)
    assert (after.height - before.height)[away < 0.4].mean() > 0.03
    assert np.abs(after.height - before.height)[away > 2].max() < 1e-3


def test_cave_walls_stand_above_their_floors():
    caves = made(**SMALL | {"players": [{}, {}, {"realm": "cave"}]}).planes[1]
    heights = land_of(caves).pixel_heights()
    walls = [heights[p.y, p.x] for p in caves.provinces if p.terrain == Terrain.WALL]
    floors = [heights[p.y, p.x] for p in caves.provinces if p.terrain.is_land]
    assert min(walls) > max(floors) > min(floors) > 0


@pytest.mark.parametrize("layout", [{"chunks": {"pitch": 64}}, {"free": {"pitch": 64}}])
def test_every_river_falls_along_each_of_its_borders(layout):
    plane = made(players=6, layout=layout, populate=["terrain", "features"]).surface
    land, found = land_of(plane), reaches(plane)
    assert len(found) > 15, "too few rivers to judge by"
    for reach in found:
        head, foot = land.grid.at(
            land.height, reach.line[[0, -1]] / plane.torus.size * land.grid.size
        )
        assert head > foot or (head < 0 and not reach.is_spring)  # it may run through a lake


def test_streams_leave_by_an_open_edge():
    plane = made(players=0, wrap="none", layout={"free": {"pitch": 64, "total": 60}}).surface
    land = land_of(plane)
    outlets = land.dry & (land.downstream < 0).reshape(land.grid.shape)
    assert land.flow[outlets].max() > STREAM and not outlets[1:-1, 1:-1].any()


def test_a_land_that_reuses_an_earlier_one_equals_a_fresh_one(plane):
    earlier, edited = land_of(plane), deepcopy(plane)
    river = next(each for each in edited.connections if each.kind == "river")
    for change in ("terrain", "river"):
        assert earlier.height.any()
        if change == "terrain":
            river.a.terrain = Terrain.HIGHLAND
        else:
            river.kind = BorderKind.OPEN
        reusing, fresh = Land(edited, 1, edited.ownership(), earlier), land_of(edited)
        assert np.array_equal(reusing.height, fresh.height)
        assert np.array_equal(reusing.rain, fresh.rain)
        assert (reusing.flow is earlier.flow) == (change == "terrain")


def test_a_flooded_province_shows_water_whatever_the_size_of_the_shores_grid():
    plane = made(players=0, layout={"free": {"pitch": 64, "total": 40}}).surface
    plane.ground = replace(plane.ground, shore=plane.ground.shore[:-3])
    flooded = next(each for each in plane.provinces if each.terrain.is_land)
    flooded.terrain = Terrain.SEA
    shore = land_of(plane).shore
    assert shore.dry[shore.owners == flooded.id].mean() < 0.2


def test_a_centre_keeps_its_medium_where_the_shores_cells_are_wider_than_a_flag():
    plane = deepcopy(made(players=0, layout={"free": {"total": 40, "pitch": 64}}).surface)
    all_water = np.full((40, 60), -127, dtype=np.int8)
    plane.ground = replace(plane.ground, shore=all_water)
    dry = Land(plane, 1, plane.ownership()).shore.dry
    assert [dry[p.y, p.x] for p in plane.provinces] == [p.terrain.is_land for p in plane.provinces]
