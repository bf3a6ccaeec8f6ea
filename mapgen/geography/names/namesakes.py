"""Provinces that are named after the river or the range along their borders."""

import networkx as nx

from mapgen.geography.names.words import RANGE_STEMS, RIVER_STEMS, place_words
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random

_NAMESAKES = 3  # of one river or range
_FEWEST_BORDERS = 2


def name_after_features(plane: Plane, unnamed: set[Province], taken: set[str], rng: Random) -> None:
    """Some of the `unnamed` beside each river or range share its word, as in Wend Vale."""
    rivers = [each for each in plane.connections if each.kind.has_river]
    ranges = [each for each in plane.connections if each.kind.has_mountains]
    for borders, stems in ((rivers, RIVER_STEMS), (ranges, RANGE_STEMS)):
        beside = nx.Graph((each.a.id, each.b.id) for each in borders)
        chains = [ids for ids in nx.connected_components(beside) if len(ids) > _FEWEST_BORDERS]
        chains.sort(key=lambda ids: (-len(ids), min(ids)))
        for ids, word in zip(chains, rng.permutation(stems.split()), strict=False):
            provinces = [plane.provinces[id] for id in rng.permutation(sorted(ids))]
            for province in [p for p in provinces if p in unnamed and not p.name][:_NAMESAKES]:
                name_after(province, word, taken, rng)


def name_after(province: Province, word: str, taken: set[str], rng: Random) -> bool:
    """With a word for its terrain, unless all such names are `taken`."""
    names = (f"{word} {each}" for each in rng.permutation(place_words(province.terrain)))
    if name := next((each for each in names if each.casefold() not in taken), None):
        province.name = name
        taken.add(name.casefold())
    return name is not None
