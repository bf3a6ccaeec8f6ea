"""A number of players that takes the place of a preset's list."""

from collections import Counter

from mapgen.documents.nodes import Node, mistake
from mapgen.errors import Remedy
from mapgen.pipeline.presets.lobby.entry import Entry
from mapgen.pipeline.presets.settings import MAX_PLAYERS, MIN_PLAYERS


def resized(entries: list[Entry], count: Node) -> list[Entry] | None:
    """The list for `count` players, or None if the number says it all."""
    listed = [entry.node().plain() for entry in entries]
    is_usable = type(count.value) is int and MIN_PLAYERS <= count.value <= MAX_PLAYERS
    if not (is_usable and any(listed)):
        return None
    if count.value == len(entries):
        return entries
    sizes = Counter(str(each.get("team")).casefold() for each in listed)
    if any(each.keys() != {"team"} for each in listed) or len(set(sizes.values())) > 1:
        raise mistake(
            count.place,
            ["players"],
            f"the preset lists {len(entries)} players, and a number cannot say which of their "
            "nations, realms and teams stay. Change the list",
            Remedy("Or give another", "--lobby FILE"),
        )
    size = len(entries) // len(sizes)
    if count.value % size or count.value < 2 * size:
        raise mistake(
            count.place,
            ["players"],
            f"the preset has teams of {size}, so it takes {2 * size}, {3 * size}, {4 * size} "
            f"players and so on, not {count.value}",
            Remedy("Give other teams", "--lobby FILE"),
        )
    return [Entry(count.place, team=1 + index // size) for index in range(count.value)]
