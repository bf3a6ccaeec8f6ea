"""All the faults of a map, and all that is only worth a note."""

from collections import Counter
from dataclasses import asdict
from itertools import chain
from typing import Any

from mapgen.dominions.faults import commands, movement, pixels
from mapgen.dominions.faults.fault import Fault
from mapgen.dominions.joined_map import JoinedMap

MOST_OF_A_KIND = 1000


def find_faults(joined: JoinedMap) -> list[Fault]:
    """Faults of the text first, then of the pictures, then of play: causes before effects."""
    game_map = joined.map
    found, seen = [], Counter[str]()
    for fault in chain(
        commands.faults(joined), *map(pixels.faults, game_map.planes), movement.faults(joined)
    ):
        seen[fault.code] += 1
        if seen[fault.code] <= MOST_OF_A_KIND:
            found.append(fault)
    return found + [
        Fault(code, f"and {count - MOST_OF_A_KIND} more of this kind", plane=1)
        for code, count in seen.items()
        if count > MOST_OF_A_KIND
    ]


def find_notes(joined: JoinedMap) -> list[str]:
    return [*commands.notes(joined.map), *movement.notes(joined)]


def as_json(faults: list[Fault]) -> list[dict[str, Any]]:
    return [asdict(each) | {"provinces": list(each.provinces)} for each in faults]
