"""What differs between two versions of a map, in words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from mapgen.dominions.imported.patching import patched
from mapgen.dominions.nations import GAME_TITLES
from mapgen.dominions.numbering import province_numbers
from mapgen.editing.copies import without_added_commands
from mapgen.editing.differences import Difference, differences
from mapgen.editing.place_changes import place_changes
from mapgen.editing.refusals import player_label, words
from mapgen.model.kinds import BorderKind
from mapgen.model.places import Lane, Town
from mapgen.model.world import Player, World
from mapgen.report.cells import counted

# What these lines say is a field of a province or of a border, and is told there.
_MODELLED_LINES = re.compile(
    rb"#(pb|terrain|neighbour|neighbourspec|landname|gate|population|setland)\b"
)
_MOST_QUOTED = 200  # characters of a line
_FLAGS = {
    "throne": "a throne site",
    "gate": "a gate",
    "many_sites": "rich in sites",
    "no_start": "closed to starts",
}


@dataclass(frozen=True)
class Change:
    plane: int
    provinces: tuple[int, ...]
    """One id, the two of a border, or none."""
    text: str


def changes_between(
    before: World, after: World, was_asked: Callable[[Difference], bool] = lambda each: False
) -> list[Change]:
    """All that differs and was not asked for: of the whole map, its places, and its parts."""
    found = [each for each in differences(before, after) if not was_asked(each)]
    general = [text for each in found if each.is_of_map for text in _of_map(each)]
    changes = [Change(0, (), text) for text in (*general, *_of_authors_text(before, after))]
    for plane, group in groupby((each for each in found if each.place), lambda each: each.plane):
        for place, text in place_changes(list(group)):
            ids: tuple[int, ...] = (place.province.id,) if isinstance(place, Town) else ()
            changes.append(Change(plane, ids, text))
    numbers = province_numbers(after)
    of_parts = (each for each in found if each.provinces)
    for (plane, ids), of_part in groupby(of_parts, lambda each: (each.plane, each.provinces)):
        named = [after.planes[plane].provinces[each] for each in ids]
        title = " and ".join(each.name or f"Province {numbers[each]}" for each in named)
        phrases = dict.fromkeys(_of_part(each, after) for each in of_part)
        changes.append(Change(plane, ids, f"{title}: {', '.join(phrases)}"))
    return changes


def tally(changes: list[Change]) -> str:
    """Such as '3 provinces and 1 border'."""
    sizes = Counter(len(ids) for _, ids in {(each.plane, each.provinces) for each in changes})
    counts = {"province": sizes[1], "border": sizes[2]}
    return " and ".join(counted(n, noun) for noun, n in counts.items() if n) or "nothing"


def _of_map(difference: Difference) -> list[str]:
    _, _, field, old, new, _ = difference
    match field:
        case "warnings":
            return [each for each in new if each not in old]
        case "origin":
            return list(new.changes[len(old.changes) :])
        case "plane":
            size = counted(len((new or old).provinces), "province")
            return [f"plane {difference.plane + 1}, with {size}, is {'added' if new else 'gone'}"]
        case "players":
            return list(_of_players(old, new))
        case "commands":
            return [f"the whole map {_of_lines(old, new)}"]
        case "lattice":
            lost = "chunks" if new else "a lattice"
            return [f"the map no longer declares {lost}, which only the grid check uses"]
        case "preset":
            keys = [key for key in old | new if old.get(key) != new.get(key)]
            return [f"the map's settings changed: {', '.join(keys)}"]
        case "game":
            return [f"the map is now for {GAME_TITLES.get(new, 'no game')}"]
        case "name" | "title" | "provinces":
            return [f"the map's {field}: {old or 'none'} to {new or 'none'}"]
    return [f"the map's {field} changed"]


def _of_players(old: list[Player], new: list[Player]) -> Iterator[str]:
    if len(old) != len(new):
        yield f"the map has {counted(len(new), 'player')}, and had {len(old)}"
    for players, others, fate in ((old, new, "left"), (new, old, "joined")):
        nations = {each.nation for each in players} - {each.nation for each in others}
        if named := sorted(filter(None, nations)):
            yield f"{', '.join(named)} {fate}"
    for number, (was, now) in enumerate(zip(old, new, strict=False), 1):
        if was.nation == now.nation and was != now:
            keys = [key.replace("_", " ") for key in vars(now) if vars(now)[key] != vars(was)[key]]
            yield f"{now.nation or f'player {number}'} has another {', '.join(keys)}"


def _of_part(difference: Difference, after: World) -> str:
    _, _, field, old, new, _ = difference
    match field:
        case "terrain" | "size" | "kind" | "climate":
            return f"{words(old)} to {words(new)}"
        case "start":
            return (
                "no longer a capital"
                if new is None
                else f"now the capital of {player_label(after, new)}"
            )
        case "population":
            was, now = ("the game's own" if each is None else f"{each:,}" for each in (old, new))
            return f"population {was} to {now}"
        case "name":
            return f"was called {old}" if old else "now has a name"
        case "x" | "y":
            return "centre moved"
        case "commands":
            return _of_lines(old, new)
        case "site_paths":
            return f"now leans to {', '.join(new) or 'no path'}"
        case "link" if isinstance(new or old, Lane):
            return f"{'now' if new else 'no longer'} joined by a lane"
        case "link":
            kind = (new or old).kind
            if new:
                return "now neighbours" + ("" if kind == BorderKind.OPEN else f", with a {kind}")
            return "no longer neighbours" + (
                "" if kind == BorderKind.OPEN else f", so their {kind} is gone"
            )
    if field in _FLAGS and bool(old) != bool(new):
        return f"{'now' if new else 'no longer'} {_FLAGS[field]}"
    return f"its {field} changed"


def _of_lines(old: Iterable[str], new: Iterable[str]) -> str:
    was, now = Counter(old), Counter(new)
    moves = {"loses": was - now, "gains": now - was}
    phrases = [f"{verb} {_with_counts(lines)}" for verb, lines in moves.items() if lines]
    return " and ".join(phrases) or "has its commands in another order"


def _with_counts(lines: Counter[str]) -> str:
    return ", ".join(line if n == 1 else f"{line} ({n} times)" for line, n in lines.items())


def _of_authors_text(before: World, after: World) -> Iterator[str]:
    """An imported map's text follows its edits only as it is written, so compare it as written."""
    if before.origin:
        planes = min(len(before.planes), len(after.planes))
        old, new = _authors_lines(before, planes), _authors_lines(after, planes)
        if Counter(old) != Counter(new):
            yield f"the author's text {_of_lines(old, new)}"


def _authors_lines(world: World, planes: int) -> list[str]:
    lines = (
        line.strip()
        for text in patched(without_added_commands(world))[:planes]
        for line in text.finished().text.splitlines()
    )
    return [
        line[:_MOST_QUOTED].decode(errors="replace")
        for line in lines
        if line.startswith(b"#") and not _MODELLED_LINES.match(line)
    ]
