"""Adjusting starts on any triangulated plane: their rings, and which lie near which."""

from itertools import combinations

import numpy as np

from mapgen.geography.walking import moves_from
from mapgen.geometry.triangulation import Triangulation
from mapgen.model.kinds import Realm
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.rules import USUAL_RING
from mapgen.model.stage import Random
from mapgen.model.world import World

_SWAPS_PER_START = 20
_ROOM_FOR_FOUR_MOVES = 13.5  # provinces a start; the densest packing takes 12
_RIGHT_AND_DOWN = np.array([1, 0.4])


def capitals_of(plane: Plane) -> list[Province]:
    return [province for province in plane.provinces if province.start is not None]


def least_moves_apart(plane: Plane, starts: int | None = None) -> int:
    """How far from each other the capitals on a plane's land have room to be: 4, or else 3."""
    # On a lattice, the seas are flooded between starts that were placed without them.
    room = [each for each in plane.provinces if each.terrain.is_land or not plane.ground]
    if starts is None:
        starts = sum(each.start is not None for each in room)
    return 4 if len(room) >= _ROOM_FOR_FOUR_MOVES * starts else 3


def fit_rings(world: World, plane: Plane, rng: Random) -> None:
    """Flip diagonals until each capital has its ring, and touches no other and no throne."""
    mesh = Triangulation(plane)
    kept_apart = {p.id for p in plane.provinces if p.start is not None or p.throne}

    def is_neck_or_strait(a: int, b: int) -> bool:
        corners = (a, b, *mesh.flanks(a, b))
        one, other, *flanks = (plane.provinces[each].terrain.medium for each in corners)
        return one is other and one not in flanks

    def flip(a: int, b: int) -> None:
        if (
            mesh.is_loose(a, b)
            and mesh.can_flip(a, b)
            and not is_neck_or_strait(a, b)
            and not kept_apart.issuperset(mesh.flanks(a, b))
        ):
            mesh.flip(a, b)

    for capital in capitals_of(plane):
        # One neighbour of a coastal capital will be sea.
        is_coastal = world.players[capital.start or 0].realm == Realm.COAST
        wanted, own_id = (world.rules.ring or USUAL_RING) + is_coastal, capital.id
        ring = rng.permutation(mesh.neighbours(own_id)).tolist()
        for other in sorted(ring, key=lambda each: each not in kept_apart):
            if other in kept_apart or len(mesh.neighbours(own_id)) > wanted:
                flip(own_id, other)
        for a, b in combinations(ring, 2):
            if own_id in mesh.flanks(a, b) and len(mesh.neighbours(own_id)) < wanted:
                flip(a, b)
    mesh.apply()


def group_sea_nations(world: World, plane: Plane, together: bool, rng: Random) -> None:
    """Swap capitals within teams until the sea nations lie side by side, or far apart.

    Islands keep away from them, and from each other, either way.
    """
    capitals = capitals_of(plane)
    realm = {index: player.realm for index, player in enumerate(world.players)}
    if sum(realm[capital.start or 0] in (Realm.SEA, Realm.ISLAND) for capital in capitals) < 2:
        return
    moves = {capital: moves_from(plane, [capital]) for capital in capitals}

    def cost() -> float:
        at_sea = [c for c in capitals if realm[c.start or 0] in (Realm.SEA, Realm.ISLAND)]
        return sum(
            moves[a][b]
            if together and realm[a.start or 0] == realm[b.start or 0] == Realm.SEA
            else 1 / moves[a][b] ** 2
            for a, b in combinations(at_sea, 2)
        )

    least = cost()
    for first, second in rng.integers(len(capitals), size=(_SWAPS_PER_START * len(capitals), 2)):
        a, b = capitals[first], capitals[second]
        one, other = world.players[a.start or 0], world.players[b.start or 0]
        if one.team == other.team and one.realm != other.realm:
            a.start, b.start = b.start, a.start
            if (now := cost()) <= least:
                least = now
            else:
                a.start, b.start = b.start, a.start


def move_allies_closer(world: World, plane: Plane, moves: int) -> None:
    """Step capitals towards their nearest allies, until one is that many moves away.

    Those with an ally to the right or below go first, so that teams of one shape keep one shape.
    """

    def pulls(capital: Province) -> list[tuple[Province, Province]]:
        team, steps = world.players[capital.start or 0].team, moves_from(plane, [capital])
        others = [other for other in capitals_of(plane) if other is not capital]
        allies = [other for other in others if world.players[other.start or 0].team == team]
        nearest = min((steps[ally] for ally in allies), default=0)
        return [(capital, ally) for ally in allies if moves < steps[ally] == nearest]

    def direction(pull: tuple[Province, Province]) -> float:
        return float(plane.torus.displacement(pull[0].centre, pull[1].centre) @ _RIGHT_AND_DOWN)

    while pending := [pull for capital in capitals_of(plane) for pull in pulls(capital)]:
        capital, ally = max(pending, key=direction)
        to_ally = moves_from(plane, [ally])
        nearer = [p for p in plane.neighbours(capital) if to_ally[p] < to_ally[capital]]
        if not (free := [province for province in nearer if province.start is None]):
            return
        step = min(
            free, key=lambda each: plane.distance(capital, each) + plane.distance(each, ally)
        )
        step.start, capital.start = capital.start, None
