import numpy as np
import pytest

from mapgen.art.scene.compose import context_for
from mapgen.art.scene.rivers import river_layer
from mapgen.geography.land.reaches import reaches
from mapgen.model.kinds import BorderKind, Terrain
from tests.art.sampler import RIVER, between, sampler


def test_a_river_runs_down_to_the_sea_and_widens():
    world = sampler()
    plane, found = world.surface, reaches(world.surface)
    assert [each.connection for each in found] == [between(plane, cells) for cells in RIVER]
    assert [each.end for each in found] == ["river", "river", "sea"]
    water = river_layer(context_for(world, plane)).strokes[1]
    (river,) = water.lines
    upper, middle, lower = (part.mean() for part in np.array_split(river.width, 3))
    assert upper < middle < lower


def test_a_tributary_adds_its_flow():
    plane = sampler().surface
    alone = reaches(plane)[-1].upstream
    tributary = between(plane, ((3, 0), (3, 1)))
    tributary.kind = BorderKind.RIVER
    assert reaches(plane)[-1].upstream - alone == pytest.approx(tributary.border.length)


def test_a_river_that_finds_no_water_ends_in_one_pond():
    plane = sampler().surface
    for province in plane.provinces:
        province.terrain = Terrain.PLAINS
    assert [each.end for each in reaches(plane)] == ["river", "river", "pond"]


def test_a_ring_of_rivers_is_drawn_whole():
    plane = sampler().surface
    for connection in plane.connections:
        connection.kind = BorderKind.OPEN
    moat = plane.around(plane.provinces[0])
    for connection in moat:
        connection.kind = BorderKind.RIVER
    assert {each.connection for each in reaches(plane)} == set(moat)
