"""What the lobby and the balancer need of a surface, whichever layout makes it."""

import math
from typing import Any

from mapgen.model.kinds import Realm
from mapgen.model.world import World
from mapgen.stages.layout.underworld import CaveOptions, surface_players

_DWELLERS_PER_SHARE = 3


def surface_shares(world: World, options: CaveOptions) -> int:
    """One for each player on it. Dwellers get none, since their neighbours would inherit it.

    Where no neighbour has land, their gates still need some to open on.
    """
    above = len(surface_players(world, options))
    for_gates = math.ceil((len(world.players) - above) / _DWELLERS_PER_SHARE)
    seas = sum(player.realm in (Realm.SEA, Realm.ISLAND) for player in world.players)
    return max(above, seas + for_gates)


def balance_options(world: World) -> dict[str, Any]:
    """Those of the preset's `balance` stage; none if it leaves the map unbalanced."""
    stages = world.preset.get("populate", [])
    return next((dict(each["balance"]) for each in stages if "balance" in each), {})


def wants_exact_symmetry(world: World) -> bool:
    """Without players, `balance` refuses it in better words than a layout could."""
    return bool(world.players) and balance_options(world).get("symmetry") == "exact"
