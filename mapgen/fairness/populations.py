"""Keeping the populations that mapgen fixed in line with the map. Typed ones never change."""

from collections.abc import Sequence
from statistics import median

from mapgen.fairness.worlds import mean_populations
from mapgen.model.invariants import MAX_POPULATION
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.world import World

_OWN_SCALE = 0.15  # a map whose populations are further than this from the means has its own scale
_UNUSUAL = 2  # times the usual population, or that part of it: balancing never goes so far


def has_balanced_populations(world: World) -> bool:
    return any(p.population is not None and not p.has_typed_population for p in world.provinces)


def usual_populations(world: World) -> list[float]:
    """The mean of each province's terrain, on the scale of the populations that the map has."""
    means = mean_populations(world)
    factors = [
        province.population / mean
        for province, mean in zip(world.provinces, means, strict=True)
        if mean and province.population and not province.has_typed_population
    ]
    scale = median(factors or [1])
    has_own_scale = world.origin or abs(scale - 1) > _OWN_SCALE
    return [mean * scale for mean in means] if has_own_scale else means


def fill_in_populations(world: World) -> None:
    """Give the usual population to each province that lacks one. The game fills capitals itself."""
    for province, people in zip(world.provinces, usual_populations(world), strict=True):
        if province.has_typed_population:
            continue
        if province.start is not None or province.terrain == Terrain.WALL:
            province.set_balanced_population(None)
        elif province.population is None:
            set_population(province, people)


def follow_terrain(world: World, earlier_means: Sequence[float]) -> None:
    """After terrains, sizes or borders changed, scale each balanced population with its mean."""
    if not has_balanced_populations(world):
        return
    changes = zip(world.provinces, earlier_means, mean_populations(world), strict=True)
    for province, before, now in changes:
        if province.population and not province.has_typed_population and before not in (0, now):
            set_population(province, province.population * now / before)
    fill_in_populations(world)


def set_population(province: Province, people: float) -> None:
    province.set_balanced_population(min(int(round(people, -1)), MAX_POPULATION))


def adopt_generated_populations(world: World) -> None:
    """Where most provinces have a fixed population, a program chose those, and not a person."""
    others = [p for p in world.provinces if p.start is None and p.terrain != Terrain.WALL]
    if 2 * sum(bool(each.population) for each in others) > len(others):
        for province in others:
            if province.population and not province.pinned:
                province.set_balanced_population(province.population)


def pin_unusual_populations(world: World) -> None:
    """In a map that mapgen wrote, one far from its terrain's mean was typed afterwards."""
    for province, usual in zip(world.provinces, usual_populations(world), strict=True):
        people = province.population
        if people is not None and not usual / _UNUSUAL <= people <= usual * _UNUSUAL:
            province.balanced_population = None
