"""The `balance` stage."""

from typing import Literal

from pydantic import Field

from mapgen.balancing import operations
from mapgen.balancing.symmetry import repeat_chunk
from mapgen.errors import OptionError
from mapgen.fairness.options import FairnessOptions
from mapgen.model.kinds import Realm
from mapgen.model.parts import Connection, Province
from mapgen.model.stage import Random, stage
from mapgen.model.world import World


class BalanceOptions(FairnessOptions):
    symmetry: Literal["none", "exact"] = "none"
    """With exact, every player gets the same graph and terrain, in different shapes."""
    populations: bool = True
    """Fix the populations so that incomes are equal. With false, the game rolls them."""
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
        if world.preset.get("thrones", 0) % len(world.players):
            raise OptionError("symmetry", "exact needs as many thrones for each player")
        if world.wrap != "both":
            raise OptionError("symmetry", "exact needs a map with wrap: both")
        if realms & {Realm.SEA, Realm.CAVE, Realm.ISLAND}:
            raise OptionError("symmetry", "exact allows land and coastal starts, and no others")


@stage("populate", requires=["terrain"], provides=["balance"], check=_check)
def balance(world: World, options: BalanceOptions, rng: Random) -> World:
    """Move borders, thrones and terrains, and fix populations, until all starts are alike."""
    if options.symmetry == "exact" and not any(each.pinned for each in _parts(world)):
        repeat_chunk(world, rng, options.populations)
    else:
        operations.balance(world, rng, options.effort, options.populations)
    return world


def _parts(world: World) -> list[Province | Connection]:
    return [*world.provinces, *(c for plane in world.planes for c in plane.connections)]
