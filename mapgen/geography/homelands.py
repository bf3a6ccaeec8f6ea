"""Giving each nation the land that it likes."""

from collections.abc import Callable

from mapgen.fairness.figures import FULL_VARIETY, REACH
from mapgen.fairness.worlds import measure_world
from mapgen.geography.seating import capitals_of
from mapgen.geography.walking import moves_from
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import Player, World

MayChange = Callable[[Province], bool]

_SUITED_IN_RING = 2
_CAVE_FORMS = {
    Terrain.FOREST: Terrain.FOREST_CAVE,
    Terrain.SWAMP: Terrain.DRIP_CAVE,
    Terrain.HIGHLAND: Terrain.CRYSTAL_CAVE,
}


def _in_realm(terrains: tuple[Terrain, ...], player: Player) -> list[Terrain]:
    forms = _CAVE_FORMS if player.realm == Realm.CAVE else {}
    formed = [forms.get(each, each) for each in terrains]
    return [each for each in formed if player.realm.holds(each)]


def liked_terrain(player: Player) -> list[Terrain]:
    """What a nation likes, in the forms that its realm has."""
    liked = _in_realm(player.terrain, player)
    if not liked and player.realm == Realm.CAVE:
        return [Terrain.CAVE]
    return liked


def ring_recipe(player: Player) -> list[Terrain]:
    """The terrains that a nation's ring must hold."""
    if player.realm == Realm.ISLAND:
        return []
    if player.ring is None:
        return (liked_terrain(player) * _SUITED_IN_RING)[:_SUITED_IN_RING]
    return _in_realm(player.ring, player)


def suit_nations(world: World, plane: Plane, rng: Random) -> set[Province]:
    """Give capitals and their rings what their nations like. Returns those provinces."""
    settled: set[Province] = set()
    for capital in capitals_of(plane):
        player = world.players[capital.start or 0]
        capital.terrain = next(iter(liked_terrain(player)), capital.terrain)
        suited = dict(zip(_ring(plane, capital, rng), ring_recipe(player), strict=False))
        for province, terrain in suited.items():
            province.terrain = terrain
        settled.update([capital, *suited])
    return settled


def keep_wanted_terrains(world: World, may_change: MayChange, rng: Random) -> set[Province]:
    """Give rings their recipes and starts their variety. Returns the provinces to keep."""
    held = _restore_ring_terrains(world, may_change, rng)
    # A ring of one terrain cannot be made like the others by sizes alone.
    rings = {p for capital in capitals_of(world.surface) for p in world.surface.neighbours(capital)}
    held |= {each for each in world.provinces if each.sketched and each not in rings}
    _vary_surroundings(world, may_change, held)
    return held


def _vary_surroundings(world: World, may_change: MayChange, held: set[Province]) -> None:
    """Hold enough kinds of terrain near each capital to meet the limit of `variety`."""
    fairness, provinces = measure_world(world), world.provinces
    planes = {province: plane for plane in world.planes for province in plane.provinces}
    for medium, starts in fairness.groups("variety").items():
        kinds = {each.terrain for each in provinces if each.terrain.medium is medium}
        least = min(len(kinds), FULL_VARIETY) - fairness.width("variety")
        for start in starts:
            moves = fairness.graph.distances(fairness.tables.capitals[start], within=REACH)
            # The farthest first, since the ring has limits of its own to meet.
            near = [provinces[site] for site in sorted(moves, key=lambda n: (-moves[n], n))[:-1]]
            while len(kept := {p.terrain for p in near if p in held or not may_change(p)}) < least:
                free = [p for p in near if p not in held and may_change(p) and p.start is None]
                if not free:
                    break
                chosen = next((each for each in free if each.terrain not in kept), free[0])
                if chosen.terrain in kept:
                    lacking = {k for k in kinds - kept if k.is_cave == chosen.terrain.is_cave}
                    _swap_in(planes[chosen], chosen, lacking, held, may_change)
                held.add(chosen)


def _restore_ring_terrains(world: World, may_change: MayChange, rng: Random) -> set[Province]:
    """Bring back what rings lost of their recipes when borders moved. Returns those provinces."""
    held: set[Province] = set()
    for plane in world.planes:
        for capital in capitals_of(plane):
            ring, lacking = _ring(plane, capital, rng), []
            for terrain in ring_recipe(world.players[capital.start or 0]):
                if have := [p for p in ring if p.terrain == terrain and p not in held]:
                    held.add(have[0])
                else:
                    lacking.append(terrain)
            free = [province for province in ring if province not in held and may_change(province)]
            for province, terrain in zip(free, lacking, strict=False):
                _swap_in(plane, province, {terrain}, held, may_change)
                if province.terrain != terrain:
                    province.terrain, province.name = terrain, ""
                held.add(province)
    return held


def _ring(plane: Plane, capital: Province, rng: Random) -> list[Province]:
    ring = [
        other
        for other in plane.neighbours(capital)
        if other.terrain.medium is capital.terrain.medium and other.start is None
    ]
    return [ring[index] for index in rng.permutation(len(ring))]


def _swap_in(
    plane: Plane,
    province: Province,
    terrains: set[Terrain],
    held: set[Province],
    may_change: MayChange,
) -> None:
    """Swap with the nearest province of one of these terrains, so that shares hold."""
    for other in moves_from(plane, [province]):
        is_free = other.start is None and may_change(other) and other not in held
        if is_free and other.terrain in terrains:
            other.terrain, province.terrain = province.terrain, other.terrain
            other.name = province.name = ""
            return
