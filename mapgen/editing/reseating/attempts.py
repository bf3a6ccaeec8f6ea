"""One try at a changed lobby: the new starts, and then the search in a scope round them."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from mapgen.balancing.operations import even_out_incomes
from mapgen.balancing.request import Move, Search
from mapgen.balancing.search import run_search
from mapgen.dominions.moved_starts import follow_starts
from mapgen.dominions.scenario.following import follow_scenario
from mapgen.dominions.scenario.rules import VICTORY_BY_THRONES
from mapgen.editing.copies import copy_of
from mapgen.editing.mirroring import has_exact_symmetry
from mapgen.editing.refusals import refuse_new_faults
from mapgen.editing.reseating.ground import plane_of
from mapgen.editing.reseating.starts import Seating
from mapgen.fairness.populations import fill_in_populations, has_balanced_populations
from mapgen.fairness.worlds import move_graph
from mapgen.geography.homelands import ring_recipe
from mapgen.geography.walking import moves_from
from mapgen.model.kinds import Medium, Realm
from mapgen.model.parts import Province
from mapgen.model.rules import Rules
from mapgen.model.stage import Random
from mapgen.model.world import Player, World

_SHAPE = Move.SHAPE | Move.SIDE_FLIPS
_STEPS_OF_A_TERRITORY = 2
_EFFORT = 40  # a few short searches do better than a long one


@dataclass(frozen=True)
class Approach:
    steps: float
    """How far from the changed ground the search may change more."""
    limits_seas: bool = True
    """Leave land dry where flooding it would make a sea start's waters too large."""
    furnishes_rings: bool = True
    """Give each new nation's ring the terrains that it likes."""


def attempt(
    before: World, players: list[Player], successors: Mapping[int, int], how: Approach, rng: Random
) -> World:
    """A copy with these players, whose changed borders are not yet drawn, or a Refusal.

    `successors` has the index in `players` of whoever takes each old player's start.
    """
    world = copy_of(before)
    players = [replace(each) for each in players]
    capitals = {new: world.starts[old] for old, new in successors.items()}
    seating = Seating(world, how.limits_seas, rng)
    seating.seat(players, capitals)
    refuse_new_faults(before, world)
    follow_starts(before, world, successors)
    _follow_with_populations(before, world)
    _forget_missing_seas(before, world)

    reshaped = _reshaped(before, world)
    rings = (
        _rings_to_furnish(before, world) if seating.may_reshape and how.furnishes_rings else set()
    )
    moves = _allowed_moves(before, seating.may_reshape)
    if reshaped or _has_other_teams(before, world, successors):
        steps = how.steps if reshaped else math.inf
        near = _near(world, reshaped, steps)
        run_search(world, Search(moves & _SHAPE, near, change_cost=1, effort=_EFFORT), rng)
        # The territories that the shape has changed reach further than its changes do.
        scope = rings | _near(world, reshaped, steps + _STEPS_OF_A_TERRITORY)
        rules, world.rules = world.rules, _without_the_year(world.rules)
        thrones = _throne_count(before, world)
        run_search(world, Search(moves & ~_SHAPE, scope, change_cost=1, thrones=thrones), rng)
        world.rules = rules
    elif rings:
        run_search(world, Search(moves & Move.ECONOMY, rings, change_cost=1), rng)

    typed = _typed_populations(world)
    follow_scenario(before, world, successors)
    if typed != _typed_populations(world):
        even_out_incomes(world, rng)
    return world


def with_even_year(before: World, reseated: World, rng: Random) -> World | None:
    """A copy whose populations also meet the limit of `opening`, which may change many of them."""
    if not (has_balanced_populations(reseated) and _reshaped(before, reseated)):
        return None
    world = copy_of(reseated)
    even_out_incomes(world, rng)
    return world


def _without_the_year(rules: Rules) -> Rules:
    return rules.model_copy(update={"ignore": (*rules.ignore, "opening")})


def _follow_with_populations(before: World, world: World) -> None:
    """Land that became sea, and the like, begins with the usual population of its terrain."""
    for old, new in zip(before.provinces, world.provinces, strict=False):
        if old.terrain.medium is not new.terrain.medium and not new.has_typed_population:
            new.set_balanced_population(None)
    if has_balanced_populations(before):
        fill_in_populations(world)


def _forget_missing_seas(before: World, world: World) -> None:
    """A nation that sails is a land nation, for which no more than a ring changes."""
    graph = move_graph(world)
    for player, start in zip(world.players, graph.starts, strict=True):
        if player.near_sea and player.realm == Realm.LAND and player not in before.players:
            ring = graph.moves_from(start.site)
            player.near_sea = any(graph.shores(site, Medium.SEA) for site in ring)


def _reshaped(before: World, world: World) -> set[Province]:
    """The provinces that are new or of another medium, or that gained or lost a capital or gate."""

    def essence(province: Province) -> tuple[object, ...]:
        return province.terrain.medium, province.start is None, province.gate

    pairs = zip(before.provinces, world.provinces, strict=False)
    return set(world.provinces) - {new for old, new in pairs if essence(old) == essence(new)}


def _rings_to_furnish(before: World, world: World) -> set[Province]:
    """Those of the capitals whose new nation wants other terrains round it."""
    if has_exact_symmetry(before):
        return set()  # every player has the same ring
    old_players = {
        world.provinces[before.provinces.index(capital)]: player
        for capital, player in zip(before.starts, before.players, strict=True)
    }
    rings: set[Province] = set()
    for capital, player in zip(world.starts, world.players, strict=True):
        ring, recipe = plane_of(world, capital).neighbours(capital), ring_recipe(player)
        is_new = capital not in old_players or ring_recipe(old_players[capital]) != recipe
        if is_new and Counter(recipe) - Counter(each.terrain for each in ring):
            rings.update(ring)
    return rings


def _has_other_teams(before: World, world: World, successors: Mapping[int, int]) -> bool:
    def allies(players: list[Player], indexes: Mapping[int, int]) -> set[tuple[int, int]]:
        teams = {key: players[index].team for key, index in indexes.items()}
        return {(a, b) for a, b in combinations(teams, 2) if teams[a] == teams[b] is not None}

    same = {old: old for old in successors}
    return allies(before.players, same) != allies(world.players, successors)


def _allowed_moves(before: World, may_reshape: bool) -> Move:
    """Populations stay with the game where they were left to it."""
    moves = Move.THRONES
    if has_balanced_populations(before):
        moves |= Move.POPULATIONS | Move.SIZES
    if may_reshape:
        moves |= Move.TERRAIN | Move.SIZES
    if not before.origin:
        moves |= _SHAPE
    return moves


def _near(world: World, provinces: set[Province], steps: float) -> set[Province]:
    if math.isinf(steps):
        return set(world.provinces)
    found: set[Province] = set()
    for plane in world.planes:
        moves = moves_from(plane, [each for each in plane.provinces if each in provinces])
        found.update(each for each, count in moves.items() if count <= steps)
    return found


def _throne_count(before: World, world: World) -> int:
    """As many for each player as before, unless the preset or a victory condition counts on all."""
    count = sum(each.throne for each in before.provinces)
    victory = f"#victorycondition {VICTORY_BY_THRONES} "
    if (
        "thrones" in before.preset
        or before.origin
        or any(victory in each for each in before.commands)
    ):
        return count
    return count + (len(world.players) - len(before.players)) * (count // len(before.players))


def _typed_populations(world: World) -> dict[Province, int | None]:
    return {each: each.population for each in world.provinces if each.has_typed_population}
