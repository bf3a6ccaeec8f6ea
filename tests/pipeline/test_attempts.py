"""Which refusals a build answers with another attempt."""

import pytest

import mapgen
from tests.making import SMALL


def built(scenario, terrains, balanced_from=None):
    """A world whose attempts have these terrains in turn on one province, and their number."""
    attempts = []

    @mapgen.stage("populate", provides=["balance"] if balanced_from else [])
    def by_turns(world: mapgen.World, options: mapgen.Options, rng: mapgen.Random):
        attempts.append(world)
        if balanced_from and len(attempts) >= balanced_from:
            mapgen.balance(world, rng)
        province = next(each for each in world.provinces if each.start is None)
        province.name = f"Try {len(attempts)}"
        if terrains:
            province.terrain = mapgen.Terrain(terrains[len(attempts) - 1])
        return world

    preset = SMALL | {"populate": ["terrain", "by_turns"], "style": [], "scenario": [scenario]}
    try:
        return mapgen.build(preset, plugins=[by_turns], write=False), len(attempts)
    except mapgen.InputError as error:
        return str(error), len(attempts)


A_CAVE = {"pick": {"terrain": "cave", "count": 1}, "lab": True}


def test_a_pick_that_a_map_lacks_by_chance_is_tried_again():
    world, attempts = built(A_CAVE, ["farm", "farm", "cave"])
    assert attempts == 3
    assert [each.name for each in world.provinces if each.commands] == ["Try 3"]


def test_a_pick_that_no_attempt_meets_is_refused():
    message, attempts = built(A_CAVE, ["farm"] * 4)
    assert "meets the 'pick'" in message and attempts == 4


@pytest.mark.parametrize("balanced_from", [None, 1])
def test_a_name_that_the_map_lacks_is_refused_at_once(balanced_from):
    message, attempts = built({"pick": {"name": "Try 2"}, "lab": True}, [], balanced_from)
    assert "no province is called" in message and attempts == 1


def test_a_scenario_finds_the_names_of_the_attempt_that_the_host_saw():
    world, attempts = built({"pick": {"name": "Try 2"}, "lab": True}, [], balanced_from=2)
    assert attempts == 2
    assert [each.name for each in world.provinces if each.commands] == ["Try 2"]
