"""What the search for a shape asks of the others when one start cannot have enough."""

import random

import pytest

from mapgen.balancing.request import Move, Search
from mapgen.balancing.shape import ShapeSearch
from tests.making import made


@pytest.fixture(scope="module")
def unbalanced():
    layout = {"free": {"shape": "continent", "pitch": 64}}
    return made(players=6, seed=1, layout=layout, populate=["terrain"])


@pytest.mark.parametrize("name", ["reach", "territory", "fronts"])
def test_a_band_is_lowered_for_a_start_that_has_too_little_and_keeps_its_limit(unbalanced, name):
    shape = ShapeSearch(unbalanced, Search(Move.SHAPE), random.Random(1))
    targets, distances = shape.targets, shape.distances[0]
    low, high = targets.bands[name][0]
    targets.bands[name][0] = -1, 0
    assert not targets.lower_band(name, 0, distances)  # too much is no reason

    targets.bands[name][0] = low + 2, high + 2
    assert targets.lower_band(name, 0, distances)
    starts, (lowest, highest) = targets.lowered_bands[name]
    assert starts == list(range(6)) and lowest < low + 2
    width = (highest - lowest) / (lowest if name == "territory" else 1)
    assert width == pytest.approx(targets.fairness.width(name))
