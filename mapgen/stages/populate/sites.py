"""The `sites` stage: provinces with many magic sites."""

from collections import Counter

from pydantic import Field

from mapgen import OptionError, Options, Province, Random, World, stage
from mapgen.fairness.worlds import measure_world

_BEST_DISTANCE = 2  # near enough to hold, and beyond the ring


class SiteOptions(Options):
    each: int = Field(1, ge=1, le=20)
    """The many-sites provinces that each start gets."""


@stage("populate", requires=["terrain", "players"], provides=["sites"])
def sites(world: World, options: SiteOptions, rng: Random) -> World:
    """Give each start as many provinces with many magic sites, as many moves away."""
    territories = _own_provinces(world, rng)
    shared = Counter(territories[0].values())
    for territory in territories[1:]:
        shared &= Counter(territory.values())
    distances = sorted(shared.elements(), key=lambda moves: (abs(moves - _BEST_DISTANCE), moves))
    if len(distances) < options.each:
        raise OptionError(
            "each",
            f"this map has only {len(distances)} provinces that every start can get at the same "
            f"distances, not {options.each}. Ask for fewer, or for more provinces a player",
        )
    for moves in distances[: options.each]:
        for territory in territories:
            province = next(each for each, away in territory.items() if away == moves)
            province.many_sites = True
            del territory[province]
    return world


def _own_provinces(world: World, rng: Random) -> list[dict[Province, int]]:
    """For each start, the moves to what is nearer to it than to any other, in a random order."""
    provinces, distances = world.provinces, measure_world(world).tables.open
    order = [site for site in rng.permutation(len(provinces)) if _is_free(provinces[site])]
    return [
        {provinces[site]: int(moves[site]) for site in order if shares[site] == 1}
        for moves, shares in zip(distances.moves, distances.shares, strict=True)
    ]


def _is_free(province: Province) -> bool:
    return province.start is None and not province.throne and not province.many_sites
