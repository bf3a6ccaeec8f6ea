"""Giving each unnamed province a name of its own that fits its terrain."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from mapgen.geography.names.invented import Tongue, invented_name, tongues_of
from mapgen.geography.names.namesakes import name_after_features
from mapgen.geography.names.words import name_supply, place_words, words_for
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import World


def name_provinces(
    world: World,
    rng: Random,
    own_words: Mapping[Terrain, tuple[list[str], list[str]]],
    invented: float,
) -> None:
    """`own_words` has stems and endings. `invented` is the share of other names to invent."""
    taken = {province.name.casefold() for province in world.provinces}
    tongues: dict[Province, Tongue] = {}
    if not invented:
        free = {each for each in world.provinces if each.terrain not in own_words}
        name_after_features(world.surface, free, taken, rng)
    for (terrain, is_flooded), provinces in _unnamed(world).items():
        if terrain in own_words:
            _name_from(name_supply(*own_words[terrain], rng), provinces, taken)
            continue
        stems, endings = words_for(terrain, is_flooded)
        listed = min(round((1 - invented) * len(provinces)), len(stems) * len(endings))
        if listed < len(provinces):
            provinces = [provinces[index] for index in rng.permutation(len(provinces))]
            tongues = tongues or tongues_of(world, rng)
        _name_from(name_supply(stems, endings, rng), provinces[:listed], taken)
        places = place_words(terrain, is_flooded)
        for province in provinces[listed:]:
            province.name = invented_name(terrain, tongues[province], places, taken, rng)
            province.invented_name = province.name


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
