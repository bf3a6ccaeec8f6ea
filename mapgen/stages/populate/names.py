"""The `names` stage."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from pydantic import Field

from mapgen.model.kinds import Terrain
from mapgen.model.stage import Options, Random, stage
from mapgen.model.world import World
from mapgen.stages.populate.words import WORDS

Word = Annotated[str, Field(min_length=1, max_length=30)]
Words = Annotated[list[Word], Field(min_length=1, max_length=2000)]

_QUALIFIERS = ("Upper", "Lower", "Great", "Little", "Far", "Old")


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
            supplies[province.terrain] = _supply(stems, endings or [""], rng)
        if not province.name:
            province.name = next(n for n in supplies[province.terrain] if n.casefold() not in taken)
            taken.add(province.name.casefold())
    return world


def _supply(stems: list[str], endings: list[str], rng: Random) -> Iterator[str]:
    """Names without end, using every stem before any comes again."""
    order = [(stems[i], int(rng.integers(len(endings)))) for i in rng.permutation(len(stems))]
    made = []
    for lap in range(len(endings)):
        for stem, first in order:
            ending = endings[(first + lap) % len(endings)]
            made.append(f"{stem} {ending}" if ending[:1].isupper() else stem + ending)
            yield made[-1]
    yield from (f"{qualifier} {name}" for qualifier in _QUALIFIERS for name in made)
    yield from (f"{name} {number}" for number in count(2) for name in made)
