"""The `names` stage."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from mapgen.geography.tongues import Tongue, invented_name, tongues_of
from mapgen.geography.words import name_supply, words_for
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Options, Random, stage
from mapgen.model.world import World

Word = Annotated[str, Field(min_length=1, max_length=100)]
Words = Annotated[list[Word], Field(min_length=1, max_length=2000)]


class WordList(Options):
    stems: Words
    """Beginnings of names or, without endings, whole names."""
    endings: list[Word] = Field(default_factory=list, max_length=200)
    """One in lower case is joined to the stem; a capitalised one is a word of its own."""


class NameOptions(Options):
    words: dict[Terrain, WordList] = Field(default_factory=dict)
    """Word lists by terrain, each in place of the built-in one."""
    invented: float = Field(0, ge=0, le=1)
    """The share of names that are invented, in tongues that differ from region to region.
    Whatever the built-in word lists are too short for is invented too."""


@stage("populate", requires=["terrain"], provides=["names"])
def names(world: World, options: NameOptions, rng: Random) -> World:
    """Give every unnamed province a name of its own that fits its terrain."""
    taken = {province.name.casefold() for province in world.provinces}
    tongues: dict[Province, Tongue] = {}
    for (terrain, is_flooded), provinces in _unnamed(world).items():
        if own := options.words.get(terrain):
            _name_from(name_supply(own.stems, own.endings or [""], rng), provinces, taken)
            continue
        stems, endings = words_for(terrain, is_flooded)
        listed = min(round((1 - options.invented) * len(provinces)), len(stems) * len(endings))
        if listed < len(provinces):
            provinces = [provinces[index] for index in rng.permutation(len(provinces))]
            tongues = tongues or tongues_of(world, rng)
        _name_from(name_supply(stems, endings, rng), provinces[:listed], taken)
        places = [ending for ending in endings if ending[0].isupper()]
        for province in provinces[listed:]:
            province.name = invented_name(terrain, tongues[province], places, taken, rng)
    return world


def _unnamed(world: World) -> dict[tuple[Terrain, bool], list[Province]]:
    """By their terrain, and by whether they are flooded caves."""
    groups = defaultdict(list)
    for plane in world.planes:
        for province in plane.provinces:
            if not province.name:
                is_flooded = plane.underground and province.terrain.is_water
                groups[province.terrain, is_flooded].append(province)
    return groups


def _name_from(supply: Iterator[str], provinces: list[Province], taken: set[str]) -> None:
    for province in provinces:
        province.name = next(name for name in supply if name.casefold() not in taken)
        taken.add(province.name.casefold())
