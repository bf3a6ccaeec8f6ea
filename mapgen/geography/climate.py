"""Spreading terrains in regions, by height and moisture."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from mapgen.geography.shares import quotas
from mapgen.geography.walking import moves_from
from mapgen.model.ground import Ground
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random

Values = NDArray[np.float64]

_HIGH_GROUND = 3
_UPWIND = np.arange(0.5, 5, 0.5)  # pitches, at which the wind's way is looked at
# Where each terrain thrives, as weights of height, moisture and its own patchiness, in the order
# in which they choose. Plains, plain sea and plain caves take what is left.
_HABITATS = {
    Terrain.HIGHLAND: (1, 0, 0.3),
    Terrain.SWAMP: (-0.8, 0.8, 0.4),
    Terrain.WASTE: (0, -1, 0.3),
    Terrain.FOREST: (0.2, 1, 0.4),
    Terrain.FARM: (-0.5, 0, 1),
    Terrain.GORGE: (-1, 0, 0.5),
    Terrain.DEEP_SEA: (-1, 0, 0.1),
    Terrain.KELP: (0.5, 1, 0),
    Terrain.CRYSTAL_CAVE: (0, -1, 0.5),
    Terrain.FOREST_CAVE: (0, 0, 1),
    Terrain.DRIP_CAVE: (0, 1, 0.5),
}


def _patches(plane: Plane, rng: Random) -> Values:
    """Noise over the graph, in patches a few provinces wide. It knows no seams."""
    first, second = np.array([(c.a.id, c.b.id) for c in plane.connections]).reshape(-1, 2).T
    ends, others = np.concatenate([first, second]), np.concatenate([second, first])
    values = rng.standard_normal(len(plane.provinces))
    degrees = np.bincount(ends, minlength=len(values))
    for _ in range(2):
        values = (2 * values + np.bincount(ends, values[others], len(values))) / (degrees + 2)
    patches: Values = values / (values.std() or 1)
    return patches


def climate_of(plane: Plane, water: list[Province], rng: Random) -> tuple[Values, Values]:
    """Height, which rises inland and falls offshore, and moisture, for each province."""
    if plane.ground:
        height = np.array([province.elevation for province in plane.provinces])
        return _standard(plane, height), _standard(plane, _rainfall(plane, plane.ground, rng))
    height = _patches(plane, rng)
    for province, moves in moves_from(plane, water).items():
        height[province.id] += 0.45 * min(moves, 4)
    for province in water:
        ring = plane.neighbours(province)
        height[province.id] = -4 * sum(other.terrain.is_water for other in ring) / len(ring)
    for province in plane.provinces:
        province.elevation = round(float(np.tanh(height[province.id] / _HIGH_GROUND)), 2)
    return height, _patches(plane, rng)


def _rainfall(plane: Plane, ground: Ground, rng: Random) -> Values:
    """One wind brings rain from the sea, and drops it on the way up to the heights."""
    turn = rng.uniform(0, 2 * np.pi)
    upwind = _UPWIND[:, None] * plane.pitch * (np.cos(turn), np.sin(turn))
    centres = np.array([province.centre for province in plane.provinces])
    here, passed = (ground.heights(plane.torus, at) for at in (centres, centres[:, None] + upwind))
    from_the_sea = np.average(passed < 0, axis=1, weights=_UPWIND**-0.5)
    shadow = np.maximum(passed.max(axis=1) - np.maximum(here, 0), 0)
    inland = np.zeros(len(centres))
    for province, moves in moves_from(
        plane, [p for p in plane.provinces if p.terrain.is_water]
    ).items():
        inland[province.id] = min(moves, 5)
    rain: Values = from_the_sea - 1.6 * shadow - 0.08 * inland + 0.22 * _patches(plane, rng)
    return rain


def _standard(plane: Plane, values: Values) -> Values:
    """Scaled so that over the land they vary as the patches do."""
    on_land = values[[province.terrain.is_land for province in plane.provinces]]
    scaled: Values = (values - on_land.mean()) / (on_land.std() or 1)
    return scaled


def spread_terrains(
    plane: Plane,
    provinces: list[Province],
    shares: Mapping[Terrain, float],
    settled: set[Province],
    climate: tuple[Values, Values],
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
        by_height, by_moisture, by_patches = _HABITATS.get(kind, (0, 0, 1))
        fitness = by_height * climate[0] + by_moisture * climate[1]
        fitness += by_patches * _patches(plane, rng)
        free.sort(key=lambda province: -fitness[province.id])
        for province in free[: wanted[kind]]:
            province.terrain = kind
        free = free[wanted[kind] :]
