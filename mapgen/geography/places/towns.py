"""Towns, where rivers, harbours and good land would draw people."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mapgen.errors import OptionError
from mapgen.geography.land.grid import Mask
from mapgen.geography.places.countryside import Countryside, countryside_of
from mapgen.geography.places.given import GivenName, give_in_order
from mapgen.geometry.fields import Field, ramp
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.places import Town
from mapgen.model.stage import Random
from mapgen.model.torus import Points
from mapgen.model.world import World

_PROVINCES_A_TOWN = 4
_FERTILITY = {
    Terrain.FARM: 1.0,
    Terrain.PLAINS: 0.7,
    Terrain.FOREST: 0.45,
    Terrain.HIGHLAND: 0.3,
    Terrain.SWAMP: 0.15,
    Terrain.WASTE: 0.05,
}
_HARBOUR_REACH = 2  # in cells
_OVERSEAS = 2.5  # a town on another landmass competes as if it were this much further away
_FIRST_PORT = 1.5  # the appeal that a port gains where its landmass has none
_SMALL_ISLAND = 6  # in provinces: its towns lie on its coast
_SMALLEST, _RANK_POWER = 900, 0.95  # the nth town has about 1/n of the people of the first
_FARTHEST_LAND = 1.5  # in pitches, from where a preset puts a town


def found_towns(world: World, count: int | None, names: list[GivenName], rng: Random) -> None:
    """Bring the surface to `count` towns. Those that it has stay, unless there are too many."""
    countryside = countryside_of(world)
    plane, land = countryside.plane, list(countryside.landmasses)
    if count is not None and count > len(land):
        message = f"the map has {len(land)} land provinces, and each can hold one town"
        raise OptionError("count", f"{count} towns are too many: {message}")
    if count is None:
        count = min(max(math.ceil(len(land) / _PROVINCES_A_TOWN), len(names)), len(land))
    for index, given in enumerate(names):
        if given.at:
            _place_given(countryside, given, index)
    _remove_the_smallest(countryside, len(plane.towns) - count)
    plane.towns += _new_towns(countryside, count - len(plane.towns), rng)
    _give_populations(plane.towns, rng)
    plane.towns.sort(key=lambda town: -town.population)
    if left := give_in_order(names, list(plane.towns)):
        message = f"there are {len(plane.towns)} towns, so none is left for '{left[0].name}'"
        raise OptionError("names", f"{message}. Raise count, or give fewer names")


def _place_given(countryside: Countryside, given: GivenName, index: int) -> None:
    plane, wanted = countryside.plane, given.pixel(countryside.plane)
    spots = countryside.middles(np.flatnonzero(_habitable(countryside)))
    distances = plane.torus.distance(spots, wanted)
    if distances.min(initial=np.inf) > _FARTHEST_LAND * plane.pitch:
        raise OptionError(f"names.{index}.at", f"'{given.name}' would lie in the open sea")
    town = next((each for each in plane.towns if each.name == given.name), None)
    if not town:
        plane.towns.append(town := Town(x=0, y=0, province=plane.provinces[0]))
    given.give_to(town)
    put_town(countryside, town, spots[distances.argmin()])


def put_town(countryside: Countryside, town: Town, pixel: Points) -> None:
    town.x, town.y = (int(each) for each in countryside.plane.torus.wrap(pixel))
    town.province = countryside.province_at((town.x, town.y))
    town.port = harbour_of(countryside, town.x, town.y) is not None


def harbour_of(countryside: Countryside, x: float, y: float) -> int | None:
    """The nearest cell that ships can reach, if there is one close by."""
    side = np.arange(-_HARBOUR_REACH, _HARBOUR_REACH + 1)
    steps = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    steps = steps[np.argsort(np.hypot(*steps.T), kind="stable")]
    cells = countryside.cells_at((x, y) + steps * countryside.cell_size)
    return next(iter(cells[countryside.navigable.take(cells)].tolist()), None)


def _remove_the_smallest(countryside: Countryside, surplus: int) -> None:
    """Capitals and towns that a person named always stay."""
    plane = countryside.plane
    capitals = {region.capital for region in plane.regions}
    spare = [town for town in plane.towns if not town.pinned and town not in capitals]
    plane.remove_towns(sorted(spare, key=lambda town: town.population)[: max(surplus, 0)])


def _new_towns(countryside: Countryside, count: int, rng: Random) -> list[Town]:
    """In turn, the best site that lies apart from the others. A landmass gets a port first."""
    if count <= 0:
        return []
    plane, settled = countryside.plane, {town.province for town in countryside.plane.towns}
    appeal = _appeal(countryside)
    provinces = [each for each in countryside.landmasses if each not in settled]
    spots, scores = _best_spots(countryside, appeal, provinces)
    scores = scores**0.7 * np.exp(rng.normal(0, 0.15, len(scores)))
    landmasses = np.array([countryside.landmasses[each] for each in provinces])
    is_port = countryside.beside(countryside.navigable, _HARBOUR_REACH).take(
        countryside.cells_at(spots)
    )
    firsts = np.where(is_port, _FIRST_PORT, 1e-3)
    land_area = len(countryside.landmasses) * plane.pitch**2
    nearest, served = np.full(len(spots), np.inf), np.zeros(len(spots), dtype=bool)
    towns: list[Town] = []

    def note(town: Town) -> None:
        is_same_land = landmasses == countryside.landmasses.get(town.province)
        distances = plane.torus.distance(spots, (town.x, town.y))
        np.minimum(nearest, distances * np.where(is_same_land, 1, _OVERSEAS), out=nearest)
        served[is_same_land] |= town.port

    for town in plane.towns:
        note(town)
    for _ in range(count):
        # The first towns become the largest, so they keep further apart than the last.
        spacing = 0.75 * math.sqrt(land_area / (len(plane.towns) + len(towns) + 1))
        worth = scores * np.minimum(nearest / spacing, 1) ** 2 * np.where(served, 1, firsts)
        best = int(worth.argmax())
        scores[best] = -1
        towns.append(town := Town(x=0, y=0, province=provinces[best]))
        put_town(countryside, town, spots[best])
        note(town)
    return towns


def _habitable(countryside: Countryside) -> Mask:
    return countryside.dry & countryside.in_land_provinces


def _appeal(countryside: Countryside) -> Field:
    """How good a site each cell is."""
    plane, grid, dry = countryside.plane, countryside.grid, countryside.dry
    fertility = countryside.by_province([_FERTILITY.get(p.terrain, 0.3) for p in plane.provinces])
    farmland = grid.blurred(fertility * dry, 0.5) / np.maximum(grid.blurred(dry, 0.5), 0.05)
    rivers = countryside.along([river.line for river in plane.rivers])
    flow = grid.highest_near(countryside.sampled(countryside.land.flow) * dry, 0.15)
    fresh_water = 0.4 * countryside.beside(rivers, 2) + 0.12 * np.log1p(3 * flow)
    # A bay has more land round it than a cape.
    shelter = ramp(grid.blurred(dry, 0.45), 0.35, 0.8)
    is_harbour = countryside.beside(countryside.navigable, _HARBOUR_REACH)
    harbour = is_harbour * (0.2 + 0.45 * shelter)
    appeal = (0.25 + farmland) * (1 + fresh_water + harbour)
    appeal *= np.exp(0.08 * countryside.noise("towns", 0.8, 0.2) - 1.2 * countryside.height.clip(0))
    sizes = Counter(countryside.landmasses.values())
    is_small = [sizes[countryside.landmasses.get(p, -1)] <= _SMALL_ISLAND for p in plane.provinces]
    appeal *= np.where(countryside.by_province(is_small) & ~is_harbour, 0.2, 1)
    # A town's own picture needs room.
    crowded = (
        countryside.beside(~dry | rivers) | (countryside.ranges > 0.3) | countryside.at_an_edge(0.5)
    )
    return np.asarray(appeal * np.where(crowded, 0.3, 1) * _habitable(countryside), np.float32)


def _best_spots(
    countryside: Countryside, appeal: Field, provinces: list[Province]
) -> tuple[Points, NDArray[np.float64]]:
    """For each province a pixel and its appeal; its centre, where no cell of it is dry."""
    ids = [province.id for province in provinces]
    rows, columns = np.transpose(ndimage.maximum_position(appeal, countryside.owners, ids))
    is_found = (countryside.owners[rows, columns] == ids) & (appeal[rows, columns] > 0)
    middles = countryside.middles(rows * countryside.grid.cells.width + columns)
    spots = np.where(is_found[:, None], middles, [province.centre for province in provinces])
    return spots, np.where(is_found, appeal[rows, columns], 0.01).astype(float)


def _give_populations(towns: list[Town], rng: Random) -> None:
    """To those that have none, by their rank, in two significant digits."""
    for rank, town in enumerate(towns, 1):
        people = _SMALLEST * (len(towns) / rank) ** _RANK_POWER * rng.uniform(0.85, 1.2)
        town.population = town.population or int(float(f"{people:.2g}"))
