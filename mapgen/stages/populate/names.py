"""The `names` stage."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from mapgen.geography.words import WORDS, name_supply
from mapgen.model.kinds import Terrain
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


@stage("populate", requires=["terrain"], provides=["names"])
def names(world: World, options: NameOptions, rng: Random) -> World:
    """Give every unnamed province a name of its own that fits its terrain."""
    taken = {province.name.casefold() for province in world.provinces}
    supplies: dict[Terrain, Iterator[str]] = {}
    for province in world.provinces:
        if province.terrain not in supplies:
            stems, endings = (words.split() for words in WORDS[province.terrain])
            if own := options.words.get(province.terrain):
                stems, endings = own.stems, own.endings
            supplies[province.terrain] = name_supply(stems, endings or [""], rng)
        if not province.name:
            province.name = next(n for n in supplies[province.terrain] if n.casefold() not in taken)
            taken.add(province.name.casefold())
    return world
