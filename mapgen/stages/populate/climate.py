"""The `climate` stage: a colder zone and a warmer one."""

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from mapgen import Climate, Options, Plane, Player, Province, Random, World, stage

_PULL = 3.0  # of a capital on the zone that it likes, against a latitude of -1 to 1
_REACH = 2.5  # moves over which that pull falls to a third
_RAGGEDNESS = 0.1


class ClimateOptions(Options):
    colder: float = Field(0.2, ge=0, le=0.5)
    """The share of the surface that is colder. Cold nations' capitals and rings always are."""
    warmer: float = Field(0.2, ge=0, le=0.5)
    """The share of the surface that is warmer. Hot nations' capitals and rings always are."""


@stage("populate", requires=["graph"], provides=["climate"])
def climate(world: World, options: ClimateOptions, rng: Random) -> World:
    """Lay out colder and warmer zones, with each nation's capital and ring as it likes them."""
    fixed = _capitals_and_rings(world)
    for province, liked in fixed.items():
        province.climate = liked
    plane = world.surface
    cold = _coldness(world, plane, rng)
    free = sorted((p for p in plane.provinces if p not in fixed), key=lambda p: -cold[p.id])
    zones = [
        (_zone(plane, free, Climate.COLDER, options.colder), Climate.COLDER),
        (_zone(plane, free[::-1], Climate.WARMER, options.warmer), Climate.WARMER),
    ]
    for wanted, zone in zones:
        if wanted:
            world.warn(f"the {zone} zone is {wanted} provinces short, to keep clear of capitals")
    return world


def _liked_by(player: Player) -> Climate:
    if not player.ideal_cold:
        return Climate.NORMAL
    return Climate.COLDER if player.ideal_cold > 0 else Climate.WARMER


def _capitals_and_rings(world: World) -> dict[Province, Climate]:
    rings = {
        neighbour: _liked_by(world.players[capital.start])
        for plane in world.planes
        for capital in plane.provinces
        if capital.start is not None
        for neighbour in plane.neighbours(capital)
    }
    return rings | dict(zip(world.starts, map(_liked_by, world.players), strict=True))


def _coldness(world: World, plane: Plane, rng: Random) -> NDArray[np.float64]:
    """Latitude, turned to suit the nations, and bent towards those that it still does not."""
    pull = np.zeros(len(plane.provinces))
    for capital in plane.provinces:
        if capital.start is not None:
            liking = np.sign(world.players[capital.start].ideal_cold)
            for id, moves in nx.shortest_path_length(plane.graph, capital.id).items():
                pull[id] += liking * _PULL * np.exp(-((moves / _REACH) ** 2))
    latitude = max(_latitudes(plane), key=lambda each: float(each @ pull))
    coldness: NDArray[np.float64] = latitude + pull + rng.normal(0, _RAGGEDNESS, len(pull))
    return coldness


def _latitudes(plane: Plane) -> list[NDArray[np.float64]]:
    """The ways to lay cold and warmth from top to bottom, with cold at the top first."""
    down = np.array([province.y for province in plane.provinces]) / plane.torus.height
    if not plane.torus.wraps[1]:
        return [1 - 2 * down, 2 * down - 1]
    return [np.cos(2 * np.pi * (down - eighth / 8)) for eighth in range(8)]


def _zone(plane: Plane, ranked: list[Province], zone: Climate, share: float) -> int:
    """Mark the first provinces that do not touch the other zone. Returns how many are lacking."""
    wanted = round(share * len(plane.provinces)) - sum(p.climate == zone for p in plane.provinces)
    for province in ranked:
        near = {each.climate for each in (province, *plane.neighbours(province))}
        if wanted > 0 and province.climate != zone and near <= {zone, Climate.NORMAL}:
            province.climate = zone
            wanted -= 1
    return max(wanted, 0)
