"""Giving an island nation its island, where the map can hold a fair one."""

from mapgen.dominions.nations import Nation
from mapgen.model.kinds import Realm
from mapgen.model.world import Player
from mapgen.pipeline.presets.settings import PlayerSettings
from mapgen.pipeline.presets.steps import Step

_LEAST_ON_LAND = 3  # other players, whose coasts it sails to
_LEAST_PROVINCES = 14  # for each player, of which the island and its sea take six


def give_islands(
    players: list[Player], listed: list[PlayerSettings], nations: list[Nation], steps: list[Step]
) -> None:
    """Such a nation stays on a coast if the lobby gives it a realm or a ring of its own."""
    wanting = {nation.title for nation in nations if nation.likes_an_island}
    on_land = sum(player.realm in (Realm.LAND, Realm.COAST) for player in players)
    for player, given in zip(players, listed, strict=True):
        wants_one = player.nation in wanting and not (given.realm or given.ring)
        if wants_one and on_land > _LEAST_ON_LAND and _can_raise_islands(steps):
            player.realm, player.ring = Realm.ISLAND, None


def _can_raise_islands(steps: list[Step]) -> bool:
    """A plugin's layout may not, and a sketch's coasts and a custom lattice are the host's."""
    options = {step.stage.name: dict(step.options) for step in steps}
    layout = options.get("chunks") or options.get("free")
    if not layout or any(layout.get(key) for key in ("sketch", "heightmap", "custom", "total")):
        return False
    each = layout["provinces"] or layout["size"][0] * layout["size"][1]
    is_symmetric = options.get("balance", {}).get("symmetry") == "exact"
    return each >= _LEAST_PROVINCES and "terrain" in options and not is_symmetric
