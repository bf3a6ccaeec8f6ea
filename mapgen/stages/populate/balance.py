"""The `balance` stage."""

import random
from typing import Literal

from pydantic import Field

from mapgen.balancing.economy import even_out_economy
from mapgen.balancing.shape import reshape
from mapgen.balancing.symmetry import repeat_chunk
from mapgen.balancing.thrones import place_thrones
from mapgen.errors import OptionError
from mapgen.fairness.options import FairnessOptions
from mapgen.fairness.worlds import site_of
from mapgen.model.invariants import MAX_POPULATION
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.stage import Random, stage
from mapgen.model.world import World

_PLAINS_POPULATION = 11_000


class BalanceOptions(FairnessOptions):
    symmetry: Literal["none", "exact"] = "none"
    """With exact, every player gets the same graph and terrain, in different shapes."""
    populations: bool = False
    """Fix each province's population by its weight, so that the game does not roll it."""
    effort: int = Field(400, ge=1, le=5000)
    """The most rounds that the search may take before it reports what it missed."""


def _check(world: World, options: BalanceOptions) -> None:
    realms = {player.realm for player in world.players}
    if Realm.COAST in realms and world.rules.ring == 8:
        raise OptionError(
            "ring",
            "a capital has at most 8 neighbours and a coastal nation needs one to be sea, "
            "so with a coastal nation the ring is 4 to 7",
        )
    if options.symmetry == "exact":
        if not world.players:
            raise OptionError("symmetry", "exact needs players")
        if world.wrap != "both":
            raise OptionError("symmetry", "exact needs a map with wrap: both")
        if realms & {Realm.SEA, Realm.CAVE, Realm.ISLAND}:
            raise OptionError("symmetry", "exact allows land and coastal starts, and no others")


@stage("populate", requires=["terrain"], provides=["balance"], check=_check)
def balance(world: World, options: BalanceOptions, rng: Random) -> World:
    """Move borders, coasts, rivers, thrones and terrains until all starts are alike."""
    if options.symmetry == "exact" and not any(each.pinned for each in _parts(world)):
        repeat_chunk(world, rng)
    elif world.players:
        # This search draws one number at a time, at which Python's generator is far quicker.
        reshape(world, options.effort, random.Random(int(rng.integers(2**63))))
        place_thrones(world, rng)
        even_out_economy(world, rng)
    if options.populations:
        _pin_populations(world)
    return world


def _parts(world: World) -> list[Province | Connection]:
    return [*world.provinces, *(c for plane in world.planes for c in plane.connections)]


def _pin_populations(world: World) -> None:
    weights = world.rules.weights.in_game(world.game)
    for plane in world.planes:
        for province in plane.provinces:
            if province.start is None and province.terrain != Terrain.WALL:
                people = _PLAINS_POPULATION * weights.of(site_of(plane, province).traits)
                province.population = min(int(round(people, -1)), MAX_POPULATION)
