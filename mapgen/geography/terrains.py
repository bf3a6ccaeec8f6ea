"""Giving provinces their terrains, in regions by height, rain and warmth, and their sizes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from mapgen.geography.homelands import suit_nations
from mapgen.geography.land import weather
from mapgen.geography.land.crests import crests_on
from mapgen.geography.seas import SeaMaker
from mapgen.geography.shares import quotas
from mapgen.geography.walking import moves_from
from mapgen.model.ground import between_cells
from mapgen.model.kinds import FLOODED, Medium, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

Values = NDArray[np.float64]

_HIGH_GROUND = 3
_OF_ELEVATION = 1.5  # what the greatest height is worth to a highland, in range borders
_CAVE_SHARES = {
    Terrain.CAVE: 0.45,
    Terrain.FOREST_CAVE: 0.25,
    Terrain.DRIP_CAVE: 0.2,
    Terrain.CRYSTAL_CAVE: 0.1,
    **dict(zip(FLOODED, (0.7, 0.3), strict=True)),
}
# Where each terrain thrives, as weights of height, crests, rain, warmth and its own patchiness, in
# the order in which they choose. Plains, plain sea and plain caves take what is left.
_HABITATS = {
    Terrain.HIGHLAND: (0, 1, 0, 0, 0.2),
    Terrain.SWAMP: (-0.9, 0, 0.6, 0, 0.7),
    Terrain.WASTE: (0, 0, -1, 1, 0.3),
    Terrain.FOREST: (0, 0.2, 1, -0.1, 0.5),
    Terrain.FARM: (-0.5, 0, 0.6, 0.1, 1),
    Terrain.GORGE: (-1, 0, 0, 0, 0.5),
    Terrain.DEEP_SEA: (-1, 0, 0, 0, 0.1),
    Terrain.KELP: (1, 0, 0, -0.3, 0.5),
    Terrain.CRYSTAL_CAVE: (0, 0, -1, 0, 0.5),
    Terrain.FOREST_CAVE: (0, 0, 0, 0, 1),
    Terrain.DRIP_CAVE: (0, 0, 1, 0, 0.5),
}
# The row of a condition and the least of it, lest fields lie in the snow or swamps in a desert.
_NEEDS, _UNFIT = {Terrain.FARM: (3, -0.6), Terrain.SWAMP: (2, -0.2)}, 4
# A ground's weather changes so slowly that, left to it, these would each form one vast block.
_SCATTERED = {Terrain.SWAMP: 0.6, Terrain.FOREST: 0.75, Terrain.FARM: 0.6, Terrain.KELP: 0.5}


def give_terrains(
    world: World, plane: Plane, shares: Mapping[Terrain, float], sea_size: int, rng: Random
) -> None:
    """`shares` are the surface's. One that was not cut from a ground gets its seas first."""
    if plane.underground:
        shares = _CAVE_SHARES
    elif not plane.ground:
        water = sum(share for kind, share in shares.items() if kind.is_water) / sum(shares.values())
        SeaMaker(world, plane, world.rules.sea_nations == "together", rng).flood(water, sea_size)
    settled = suit_nations(world, plane, rng) | {p for p in plane.provinces if p.sketched}
    conditions = _conditions(plane, rng)
    for medium in (Medium.LAND, Medium.SEA):
        provinces = [each for each in plane.provinces if each.terrain.medium is medium]
        own = {kind: share for kind, share in shares.items() if kind.medium is medium}
        _spread(plane, provinces, own, settled, conditions, rng)


def move_highlands_to_ranges(plane: Plane, held: Collection[Province]) -> None:
    """Swap terrains while that puts more range borders beside a highland, and on high ground."""
    ranges = [(each.a, each.b) for each in plane.connections if each.kind.has_mountains]
    across: dict[Province, list[Province]] = defaultdict(list)
    for one, other in ranges:
        across[one].append(other)
        across[other].append(one)

    def worth(province: Province) -> float:
        alone = sum(other.terrain != Terrain.HIGHLAND for other in across[province])
        return alone + _OF_ELEVATION * province.elevation

    free = [p for p in plane.provinces if p.terrain.is_land and p not in held]
    free = [p for p in free if not (p.terrain.is_cave or p.pinned or p.sketched)]
    free = [p for p in free if p.start is None]
    for _ in ranges:
        high = min((p for p in free if p.terrain == Terrain.HIGHLAND), key=worth, default=None)
        low = max((p for p in free if p.terrain != Terrain.HIGHLAND), key=worth, default=None)
        if not (high and low) or worth(low) < worth(high) + 0.5:
            return
        high.terrain, low.terrain = low.terrain, high.terrain
        high.name = low.name = ""


def _patches(plane: Plane, rng: Random, smoothing: int = 2) -> Values:
    """Noise over the graph, in patches a few provinces wide. It knows no seams."""
    first, second = np.array([(c.a.id, c.b.id) for c in plane.connections]).reshape(-1, 2).T
    ends, others = np.concatenate([first, second]), np.concatenate([second, first])
    values = rng.standard_normal(len(plane.provinces))
    degrees = np.bincount(ends, minlength=len(values))
    for _ in range(smoothing):
        values = (2 * values + np.bincount(ends, values[others], len(values))) / (degrees + 2)
    patches: Values = values / (values.std() or 1)
    return patches


def _conditions(plane: Plane, rng: Random) -> Values:
    """Rows of each province's height, crest, rain and warmth. Without a ground they are made up."""
    if ground := plane.ground:
        centres = [province.centre for province in plane.provinces]
        rows = [np.array([province.elevation for province in plane.provinces])]
        for field in (crests_on, weather.rainfall_on, weather.warmth_on):
            rows.append(between_cells(field(ground, plane.torus), plane.torus, centres))
        return np.array([_standard(plane, row) for row in rows])
    height, water = _patches(plane, rng), [p for p in plane.provinces if p.terrain.is_water]
    for province, moves in moves_from(plane, water).items():
        height[province.id] += 0.45 * min(moves, 4)
    for province in water:
        ring = plane.neighbours(province)
        height[province.id] = -4 * sum(other.terrain.is_water for other in ring) / len(ring)
    for province in plane.provinces:
        province.elevation = round(float(np.tanh(height[province.id] / _HIGH_GROUND)), 2)
    return np.array([height, height, _patches(plane, rng), np.zeros_like(height)])


def _standard(plane: Plane, values: Values) -> Values:
    """Scaled so that over the land they vary as the patches do."""
    on_land = values[[province.terrain.is_land for province in plane.provinces]]
    scaled: Values = (values - on_land.mean()) / (on_land.std() or 1)
    return scaled


def _spread(
    plane: Plane,
    provinces: list[Province],
    shares: Mapping[Terrain, float],
    settled: set[Province],
    conditions: Values,
    rng: Random,
) -> None:
    """Each terrain takes its quota of the provinces that suit it best."""
    have = Counter(province.terrain for province in provinces if province in settled)
    free = [province for province in provinces if province not in settled]
    wanted = quotas(shares, len(provinces))
    wanted = quotas({kind: max(count - have[kind], 0) for kind, count in wanted.items()}, len(free))
    for kind in [
        *(k for k in _HABITATS if k in wanted),
        *(k for k in wanted if k not in _HABITATS),
    ]:
        *weights, by_patches = _HABITATS.get(kind, (0, 0, 0, 0, 1))
        fitness = weights @ conditions + by_patches * _patches(plane, rng)
        if plane.ground and kind in _NEEDS:
            row, least = _NEEDS[kind]
            fitness -= _UNFIT * np.maximum(least - conditions[row], 0)
        if plane.ground and kind in _SCATTERED:
            fitness += _SCATTERED[kind] * _patches(plane, rng, smoothing=1)
        free.sort(key=lambda province: -fitness[province.id])
        for province in free[: wanted[kind]]:
            province.terrain = kind
        free = free[wanted[kind] :]
