"""The search as whole operations on a fresh map, for built-in stages and plugins alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from mapgen.balancing.request import USUAL_EFFORT, Move, Search, SeatingRules
from mapgen.balancing.search import run_search
from mapgen.balancing.starts import place_starts
from mapgen.errors import InputError
from mapgen.fairness.populations import has_balanced_populations
from mapgen.fairness.worlds import measure_world
from mapgen.model.kinds import Realm
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import World

_OF_A_BUILD = Move.SHAPE | Move.START_STEPS | Move.THRONES | Move.ECONOMY
_ROUGH_EFFORT = 160


def seat_players(
    world: World,
    rng: Random,
    allowed: Mapping[int, Sequence[Province]] | None = None,
    allies: int | None = None,
) -> int:
    """Give the players capitals that lie about equally well, for `balance` to finish.

    Args:
        allowed: By player, the provinces where it may start. Other players keep any capital
            that they have. By default all start on the surface, and on land unless they are sea
            players and there is sea.
        allies: The moves from each capital to its nearest ally's.

    Returns:
        How many starts are still badly placed. With none, balancing nearly always succeeds.
    """
    if allowed is None:
        allowed = {index: _suitable(world, each.realm) for index, each in enumerate(world.players)}
    if not allowed:
        return 0
    seating = SeatingRules(allowed, ally_moves=allies)
    return place_starts(world, Search(Move.STARTS, later=_OF_A_BUILD, seating=seating), rng)


def _suitable(world: World, realm: Realm) -> list[Province]:
    free = [each for each in world.surface.provinces if not (each.no_start or each.throne)]
    sea = [each for each in free if each.terrain.is_water]
    return sea if realm == Realm.SEA and sea else [each for each in free if each.terrain.is_land]


def rough_out(world: World, rng: Random) -> None:
    """Even out the shape of a bare graph, which is easier before rivers and ranges hold it."""
    moves = Move.SHAPE | Move.START_STEPS
    run_search(world, Search(moves, effort=_ROUGH_EFFORT, later=_OF_A_BUILD), rng)


def place_thrones(world: World, rng: Random, count: int | None = None) -> None:
    """Add throne sites on the surface, or remove some, until the map has `count` in all.

    By default that is one for each player. The preset's `thrones` overrules it.
    """
    count = world.preset.get("thrones", len(world.players) if count is None else count)
    search = Search(Move.THRONES, later=_OF_A_BUILD, thrones=count)
    run_search(world, search, rng)
    _refuse_other_count(world, count if world.players else 0)


def balance(
    world: World, rng: Random, effort: int = USUAL_EFFORT, populations: bool = True
) -> None:
    """Move borders, thrones and terrains, and fix populations, until all starts are alike."""
    moves = _OF_A_BUILD if populations else _OF_A_BUILD & ~Move.POPULATIONS
    count = world.preset.get("thrones", sum(each.throne for each in world.provinces))
    search = Search(moves, effort=effort, thrones=count)
    if any(connection.border for connection in world.surface.connections):
        # People may have seen a map that is drawn, so what is fair in it should stay.
        search = replace(search, moves=moves & ~Move.START_STEPS, change_cost=1)
    run_search(world, search, rng)
    if world.players:
        _refuse_other_count(world, count)
        _warn_of_unreached_thrones(world)


def even_out_incomes(world: World, rng: Random) -> None:
    """After populations were typed: change a few of the others, if mapgen fixed any."""
    if has_balanced_populations(world):
        run_search(world, Search(Move.POPULATIONS, change_cost=1), rng)


def _warn_of_unreached_thrones(world: World) -> None:
    """The search puts one there only when no other province is left."""
    shares = measure_world(world).tables.open.shares
    thrones = [site for site, each in enumerate(world.provinces) if each.throne and not each.pinned]
    if count := sum(not shares[:, site].any() for site in thrones):
        world.warn(
            f"for lack of room, no player can walk to {count} of the throne sites. "
            "Ask for fewer thrones, or for more provinces"
        )


def _refuse_other_count(world: World, count: int) -> None:
    placed = sum(each.throne for each in world.provinces)
    if placed < count:
        raise InputError(
            f"there is room for {placed} of the {count} throne sites outside the capitals' "
            "rings. Ask for fewer thrones, or for more provinces"
        )
    if placed > count:
        raise InputError(f"{placed} throne sites are pinned, so there cannot be just {count}")
