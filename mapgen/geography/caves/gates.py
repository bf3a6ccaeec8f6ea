"""Where gates open on the surface, and which cave each leads to."""

import math
from collections.abc import Sequence
from itertools import combinations

import networkx as nx
import numpy as np

from mapgen.geography.seating import capitals_of
from mapgen.geography.walking import moves_from, walkable
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

ENTRANCE_MOVES = 2
"""From a capital to its gates: just outside its ring."""
_SWEEPS = 4


def join(world: World, upper: Province, lower: Province) -> None:
    upper.gate = lower.gate = 1 + max((p.gate or 0 for p in world.provinces), default=0)


def open_way_out(world: World, caves: Plane, floor: Province, rng: Random) -> None:
    """Link a floor to the land roughly above it, outside every capital's ring.

    A capital's own gate opens a move further out, so that its rivals are as far off as anyone's.
    """
    surface, wanted = world.surface, ENTRANCE_MOVES + (floor.start is not None)
    moves = moves_from(surface, capitals_of(surface))
    from_sea = moves_from(surface, _capitals_in(world, Realm.SEA, Realm.ISLAND))
    from_gates = moves_from(surface, [p for p in surface.provinces if p.gate is not None])
    above = floor.centre / caves.torus.size * surface.torus.size
    with_capitals = _land_with_capitals(world)

    def drawbacks(province: Province) -> tuple[bool, bool, bool, bool, int, float]:
        away = surface.torus.distance(province.centre, above) / surface.pitch + rng.random()
        return (
            province not in with_capitals,
            moves.get(province, wanted) < 2,
            from_sea.get(province, math.inf) < 3,
            from_gates.get(province, math.inf) < 3,
            abs(moves.get(province, wanted) - wanted),
            away,
        )

    if free := [p for p in surface.provinces if _is_free(p) and p.terrain.is_land]:
        exit_ = min(free, key=drawbacks)
        if exit_.throne:
            _move_throne_away(surface, exit_, moves)
        join(world, exit_, floor)


def _move_throne_away(surface: Plane, throne: Province, moves: dict[Province, int]) -> None:
    """Gates and thrones both belong far from the capitals, and a throne is easier to move."""
    for province in moves_from(surface, [throne]):
        is_vacant = _is_free(province) and not province.throne and province.terrain.is_land
        if is_vacant and moves.get(province, 2) >= 2:
            province.throne = True
            break
    throne.throne = False


def own_entrances(world: World, capital: Province, count: int, rng: Random) -> list[Province]:
    """Places for gates that are this capital's alone, and apart. A sea nation's are in its sea."""
    surface, realm = world.surface, world.players[capital.start or 0].realm
    through = None if realm in (Realm.SEA, Realm.ISLAND) else lambda p: p.terrain.is_land
    moves = moves_from(surface, [capital], through)
    from_others = moves_from(surface, [c for c in capitals_of(surface) if c is not capital])
    sea_capitals = [c for c in _capitals_in(world, Realm.SEA, Realm.ISLAND) if c is not capital]
    from_sea = moves_from(surface, sea_capitals)
    chosen: list[Province] = []

    def drawbacks(province: Province) -> tuple[bool, bool, int, bool, bool, int, float]:
        beside = surface.neighbours(province)
        return (
            min(moves[province], from_others.get(province, 2)) < 2,
            realm == Realm.SEA and province.terrain.is_land and capital.terrain.is_water,
            moves[province],
            from_sea.get(province, math.inf) < 3,
            from_others.get(province, math.inf) <= moves[province],
            sum(other.gate is not None or other in chosen for other in beside),
            rng.random(),
        )

    free = [p for p in moves if _is_free(p) and not p.throne]
    free = [p for p in free if p.terrain.is_land or realm == Realm.SEA]
    while free and len(chosen) < count:
        chosen.append(min(free, key=drawbacks))
        free.remove(chosen[-1])
        _keep_the_way_open(surface, chosen[-1], moves)
        if realm == Realm.SEA and chosen[-1].terrain.is_land:
            # Its sea is yet to be flooded, which would bring a gate that is not pinned ashore.
            chosen[-1].terrain, chosen[-1].pinned = Terrain.SEA, True
    return chosen


def _keep_the_way_open(surface: Plane, entrance: Province, moves: dict[Province, int]) -> None:
    """A river or a pass before a gate would shut its owner out of all the caves behind it."""
    ways = [way for way in surface.around(entrance) if moves.get(way.other(entrance)) == 1]
    if ways:
        min(ways, key=lambda way: way.diagonal).pinned = True


def paired_far_apart(
    surface: Plane, places: Sequence[Province], caves: nx.Graph, lower_ends: Sequence[Province]
) -> list[Province]:
    """One lower end for each place, so that ends close below serve places far apart above."""
    centres = np.array([place.centre for place in places]).reshape(-1, 2)
    nearness = 1 / (1 + surface.torus.distance(centres[:, None], centres) / surface.pitch)
    walks = [nx.single_source_shortest_path_length(caves, lower_end.id) for lower_end in lower_ends]
    linked = np.array(
        [[1 / (walk.get(m.id) or math.inf) ** 2 for m in lower_ends] for walk in walks]
    )
    np.fill_diagonal(nearness, 0)
    order = list(range(len(lower_ends)))
    for _ in range(_SWEEPS):
        for a, b in combinations(range(len(order)), 2):
            # What each other place adds to the cost, if these two trade their ends.
            rise = (nearness[a] - nearness[b]) * (linked[order[b], order] - linked[order[a], order])
            if rise.sum() - rise[a] - rise[b] < 0:
                order[a], order[b] = order[b], order[a]
    return [lower_ends[index] for index in order]


def _is_free(province: Province) -> bool:
    return province.gate is None and province.start is None and not province.pinned


def _capitals_in(world: World, *realms: Realm) -> list[Province]:
    return [c for c in capitals_of(world.surface) if world.players[c.start or 0].realm in realms]


def _land_with_capitals(world: World) -> set[Province]:
    """The landmasses that have a capital, or else the largest."""
    provinces, on_land = world.surface.provinces, _capitals_in(world, Realm.LAND, Realm.COAST)
    masses = list(nx.connected_components(walkable(world.surface)))
    with_capitals = [mass for mass in masses if any(capital.id in mass for capital in on_land)]
    return {provinces[each] for mass in with_capitals or [max(masses, key=len)] for each in mass}
