"""Places after an edit."""

import pytest

from mapgen import InputError, Terrain
from mapgen.geography.places.mending import mend_places, move_town
from mapgen.model import invariants
from mapgen.pipeline.worldfile.writer import world_json
from tests.places.atlases import atlas, own_atlas


def test_mending_changes_nothing_where_nothing_was_edited():
    world = own_atlas()
    mend_places(world)
    assert world_json(world) == world_json(atlas())


def test_a_flooded_capital_is_replaced_and_the_other_names_stay():
    world = own_atlas()
    plane, country = world.surface, world.surface.countries[0]
    drowned, names = country.capital, {place.name for place in world.surface.places}
    drowned.province.terrain = Terrain.SEA
    invariants.tidy(world)
    mend_places(world)
    assert list(invariants.structure_problems(world)) == []
    assert drowned not in plane.towns and drowned.province not in country.provinces
    assert country.capital.province in country.provinces
    assert len(names - {place.name for place in plane.places}) <= 4


def test_a_moved_town_takes_its_roads_along():
    world = own_atlas()
    plane, town = (
        world.surface,
        next(r.a for r in world.surface.roads if r.a in world.surface.towns),
    )
    settled = {each.province for each in plane.towns}
    target = next(
        p for p in plane.neighbours(town.province) if p.terrain.is_land and p not in settled
    )
    move_town(world, town, target.centre)
    assert town.province is target
    ends = [r.line[0 if r.a is town else -1].tolist() for r in plane.roads if town in (r.a, r.b)]
    assert ends and all(end == [target.x, target.y] for end in ends)
    with pytest.raises(InputError, match="land"):
        move_town(world, town, next(p for p in plane.provinces if p.terrain.is_water).centre)
