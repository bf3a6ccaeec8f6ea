"""Countries, which grow from their capitals until they meet or are stopped by the land."""

import heapq
import math
from collections import Counter
from dataclasses import replace

import numpy as np

from mapgen.errors import OptionError, Remedy
from mapgen.geography.places.countryside import groups_of
from mapgen.geography.places.given import GivenName, give_in_order
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.places import COUNTRY, Region, Town
from mapgen.model.plane import Plane
from mapgen.model.stage import Random

# Costs are in pitches of open country.
_BORDER_COSTS = {
    BorderKind.CLIFF: 14,
    BorderKind.PASS: 8,
    BorderKind.RIVER: 6,
    BorderKind.BRIDGE: 6,
}
_TERRAIN_COSTS = {Terrain.FOREST: 1.4, Terrain.HIGHLAND: 2, Terrain.SWAMP: 1.8, Terrain.WASTE: 1.8}
_SEA_COST, _LANDING_COST = 3, 5
_STRONGEST, _WEAKEST = 1.45, 0.6


def found_countries(
    plane: Plane, count: int | None, names: list[GivenName], tongues: list[str], rng: Random
) -> None:
    """In place of the plane's countries. One that a person named keeps its name and capital."""
    land = [each for each in plane.provinces if each.terrain.is_land]
    towns = _one_in_each_province(plane.towns)
    if count is None:
        count = min(max(round(math.sqrt(len(land)) / 1.9), len(names), 1), len(towns))
    _check_count(count, len(land), len(towns))
    earlier = {province: each for each in plane.countries for province in each.provinces}
    countries = _named_countries(plane, names, towns)[:count]
    countries += _new_countries(plane, towns, countries, count, rng)
    # Those that have the most room become the strong ones, so that sizes differ on any land.
    _grow(plane, countries, [1.0] * count)
    countries.sort(key=lambda country: -len(country.provinces))
    _grow(plane, countries, list(np.geomspace(_STRONGEST, _WEAKEST, count)))
    _give_up_footholds(plane, countries)
    countries.sort(key=lambda country: -len(country.provinces))
    give_in_order(names, list(countries))
    if left := [each for each in names if each.name not in {c.name for c in countries}]:
        message = f"there are {count} countries, so none is left for '{left[0].name}'"
        raise OptionError("names", f"{message}. Raise count, or give fewer names")
    _choose_tongues(plane, countries, earlier, tongues, rng)
    plane.regions = countries + [region for region in plane.regions if region.kind != COUNTRY]


def _one_in_each_province(towns: list[Town]) -> list[Town]:
    largest_last = sorted(towns, key=lambda town: town.population)
    return list({town.province: town for town in largest_last}.values())


def _check_count(count: int, land: int, towns: int) -> None:
    if count > land:
        message = f"{count} countries are more than the map's {land} land provinces"
        raise OptionError("count", message)
    if count > towns:
        message = f"{count} countries need as many capitals, and {towns} provinces have a town"
        raise OptionError("count", message, Remedy("Add towns", f"options.towns.count={count}"))


def _named_countries(plane: Plane, names: list[GivenName], towns: list[Town]) -> list[Region]:
    """Those that the preset puts somewhere, and then those that a person named earlier."""
    countries: list[Region] = []
    free = {town.province: town for town in towns}
    for given in names:
        if given.at and free:
            spots = [(town.x, town.y) for town in free.values()]
            nearest = list(free)[plane.torus.distance(spots, given.pixel(plane)).argmin()]
            countries.append(Region(kind=COUNTRY, provinces=[], capital=free.pop(nearest)))
            given.give_to(countries[-1])
    placed = {country.name for country in countries}
    for old in plane.countries:
        if old.pinned and old.name not in placed and old.capital and old.capital.province in free:
            del free[old.capital.province]
            countries.append(replace(old, provinces=[], label_at=None))
    return countries


def _new_countries(
    plane: Plane, towns: list[Town], others: list[Region], count: int, rng: Random
) -> list[Region]:
    """Their capitals are large towns, which keep apart."""
    if count == len(others):
        return []
    spots = np.array([(town.x, town.y) for town in towns])
    sizes = np.array([town.population + 1 for town in towns]) ** 0.35
    sizes *= np.exp(rng.normal(0, 0.3, len(towns)))
    land = sum(each.terrain.is_land for each in plane.provinces)
    room = np.full(len(towns), 0.8 * plane.pitch * math.sqrt(land / count))
    capitals = [country.capital for country in others if country.capital]
    for number in range(count):
        if number == len(capitals):
            capitals.append(towns[int((sizes * room**2).argmax())])
        capital = capitals[number]
        room = np.minimum(room, plane.torus.distance(spots, (capital.x, capital.y)))
        room[[town.province is capital.province for town in towns]] = 0
    return [Region(kind=COUNTRY, provinces=[], capital=town) for town in capitals[len(others) :]]


def _grow(plane: Plane, countries: list[Region], strengths: list[float]) -> None:
    """A province goes to the country that reaches it first. Seas are crossed, but not owned.

    A country slows down as it nears its share of the land, which goes by its strength squared.
    """
    queue = [(0.0, each.capital.province.id, n) for n, each in enumerate(countries) if each.capital]
    heapq.heapify(queue)
    reached: set[int] = set()
    for country in countries:
        country.provinces = []
    land = sum(each.terrain.is_land for each in plane.provinces)
    unit = land / (sum(strength**2 for strength in strengths) or 1)
    while queue:
        time, id, number = heapq.heappop(queue)
        if id in reached:
            continue
        reached.add(id)
        province = plane.provinces[id]
        if province.terrain.is_land:
            countries[number].provinces.append(province)
        fullness = len(countries[number].provinces) / (unit * strengths[number] ** 2)
        slowness = (0.5 + fullness**2) / strengths[number]
        for connection in plane.around(province):
            cost = _cost(plane, connection, province) * slowness
            heapq.heappush(queue, (time + cost, connection.other(province).id, number))


def _give_up_footholds(plane: Plane, countries: list[Region]) -> None:
    """A piece of a country that has no town goes to the country that surrounds it most."""
    owners = {province: country for country in countries for province in country.provinces}
    settled = {town.province for town in plane.towns}
    for country in countries:
        for piece in groups_of(plane, country.provinces):
            around = Counter(owners.get(other) for p in piece for other in plane.neighbours(p))
            others = [other for other, _ in around.most_common() if other and other is not country]
            if others and settled.isdisjoint(piece):
                owners |= dict.fromkeys(piece, others[0])
    for country in countries:
        country.provinces = []
    for province in sorted(owners, key=lambda province: province.id):
        owners[province].provinces.append(province)


def _cost(plane: Plane, connection: Connection, origin: Province) -> float:
    target = connection.other(origin)
    length = math.hypot(*plane.step(origin, connection)) / plane.pitch
    if connection.on_land:
        return length * _TERRAIN_COSTS.get(target.terrain, 1) + _BORDER_COSTS.get(
            connection.kind, 0
        )
    return length * _SEA_COST + _LANDING_COST * connection.is_coast


def _choose_tongues(
    plane: Plane,
    countries: list[Region],
    earlier: dict[Province, Region],
    tongues: list[str],
    rng: Random,
) -> None:
    """That of its capital's earlier country, whose names stay; or else one that is rare nearby."""
    owners = {province: country for country in countries for province in country.provinces}
    tongues = [str(tongues[index]) for index in rng.permutation(len(tongues))]
    for country in [each for each in countries if not each.tongue]:
        before = earlier.get(country.capital.province) if country.capital else None
        if before and before.tongue in tongues:
            country.tongue = before.tongue
            continue
        around = {owners.get(other) for p in country.provinces for other in plane.neighbours(p)}
        beside = [other.tongue for other in around if other and other is not country]
        used = [other.tongue for other in countries]
        country.tongue = min(tongues, key=lambda tongue: (tongue in beside, used.count(tongue)))
