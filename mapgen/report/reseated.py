"""What the report of a map has beyond the usual, once its lobby has changed."""

from typing import Any

from mapgen.dominions.numbering import province_numbers
from mapgen.model.world import World

RECORD = "mapgen.reseat"
"""The key in `world.data` of what the last change of lobby did."""


def facts(world: World, earlier_changes: list[str]) -> dict[str, Any]:
    """`earlier_changes` are those of an import. A record that was damaged by hand is left out."""
    match world.data.get(RECORD):
        case {
            "players": list(players),
            "map": list(of_map),
            "sites": list(sites),
            "before": dict(before),
        }:
            numbers = province_numbers(world)
            changed = [numbers[each] for site, each in enumerate(world.provinces) if site in sites]
            return {
                "lobby_changes": list(map(str, players)),
                "changes": [*earlier_changes, *map(str, of_map)],
                "changed_provinces": sorted(changed),
                "before": {name: str(spread) for name, spread in before.items()},
            }
    return {}
