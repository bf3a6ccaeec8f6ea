"""The `names` stage."""

from typing import Annotated

from pydantic import Field

from mapgen import Options, Random, Terrain, World, stage
from mapgen.geography.names.naming import name_provinces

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
    """The share of names that are invented, in languages that differ from region to region.
    Whatever the built-in word lists are too short for is invented too."""


@stage("populate", requires=["terrain"], provides=["names"])
def names(world: World, options: NameOptions, rng: Random) -> World:
    """Give every unnamed province a name of its own that fits its terrain."""
    own = {terrain: (each.stems, each.endings or [""]) for terrain, each in options.words.items()}
    name_provinces(world, rng, own, options.invented)
    return world
