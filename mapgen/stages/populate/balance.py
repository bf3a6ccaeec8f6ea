"""The `balance` stage."""

from typing import Literal

from pydantic import Field

import mapgen
from mapgen import OptionError, Options, Random, Realm, World, stage
from mapgen.balancing.symmetry import repeat_chunk
from mapgen.geography.capital_ranges import add_capital_ranges


class BalanceOptions(Options):
    symmetry: Literal["none", "exact"] = "none"
    """With exact, every player gets the same graph and terrain, in different shapes."""
    populations: bool = True
    """Fix the populations so that incomes are equal. With false, the game rolls them."""
    effort: int = Field(400, ge=1, le=5000)
    """The most rounds that the search may take before it reports what it missed."""


def _check(world: World, options: BalanceOptions) -> None:
    realms = {player.realm for player in world.players}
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
    if options.symmetry == "exact":
        _make_symmetric(world, options, rng)
    else:
        add_capital_ranges(world, rng)
        mapgen.balance(world, rng, options.effort, options.populations)
    return world


def _make_symmetric(world: World, options: BalanceOptions, rng: Random) -> None:
    cells = {province.cell for province in world.provinces}
    if None in cells or len(world.provinces) != len(cells) * len(world.players):
        raise OptionError("symmetry", "exact needs one equal chunk a player, and no cave plane")
    if any(player.near_range for player in world.players):
        world.warn("exact symmetry gives all the same land, so no capital gets a range")
    if any(p.pinned for p in world.provinces) or any(c.pinned for c in world.surface.connections):
        world.warn("parts of the map are pinned, so it is balanced without exact symmetry")
        mapgen.balance(world, rng, options.effort, options.populations)
    else:
        repeat_chunk(world, rng, options.populations)
