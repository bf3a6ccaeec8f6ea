"""Names for more provinces than the word lists hold."""

import re

import numpy as np
import pytest

from mapgen import Plane, Terrain, Torus, World
from mapgen.dominions.limits import MAX_PROVINCE_NAME
from mapgen.geography.names.invented import OFFENSIVE
from mapgen.stages.populate.names import NameOptions, names


def named(terrains, **options):
    plane, rng = Plane(Torus(4096, 4096)), np.random.default_rng(1)
    for terrain in terrains:
        plane.add_province(*rng.random(2) * 4096, terrain=terrain)
    names(World("", 1, [], planes=[plane]), NameOptions(**options), rng)
    return [province.name for province in plane.provinces]


@pytest.mark.parametrize("terrain", [Terrain.PLAINS, Terrain.SEA])
def test_5000_of_one_terrain_differ_without_numbers_or_qualifiers(terrain):
    found = named([terrain] * 5000)
    assert len({name.casefold() for name in found}) == 5000
    assert all(re.fullmatch(r"[A-Z][a-z]+(( of)? [A-Z][a-z]+)?", name) for name in found)
    assert max(map(len, found)) <= MAX_PROVINCE_NAME


def test_invented_names_tell_of_their_terrain_and_spell_nothing_unfit():
    found = named([Terrain.HIGHLAND] * 1000, invented=1)
    words = [re.sub(r"\b(Heights|Hills|Uplands|of)\b", "", name).strip() for name in found]
    assert all(word != name for word, name in zip(words, found, strict=True))
    assert len(set(words)) == 1000
    assert not any(OFFENSIVE.search(word.casefold()) for word in words)
