"""A list of players as it is typed or pasted, as one entry for each."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from mapgen.documents.nodes import Node, mistake
from mapgen.dominions.roster import Roster, squashed
from mapgen.pipeline.presets.settings import MAX_PLAYERS

BESIDE_A_NAME = re.compile(r" [-\N{EN DASH}\N{EM DASH}]+ |[:=()\t]")
"""What parts a nation from its player's name."""
_BULLET = re.compile(r"^\s*(?:[0-9]{1,3}[.)]|[-*\N{BULLET}])\s+")
_MOST_PIECES = 1000


def seat_entries(players: Node, keys: Collection[str], roster: Roster) -> Node:
    """Entries become mappings with those `keys`. A count, or a mistake, is left as it is."""
    entries: list[Node] = []
    for item in _items(players):
        if item.value is None or item.value == "":
            entries.append(Node({}, item.place))
        elif isinstance(item.value, str):
            for piece in _pieces(item.value, roster):
                _add_piece(entries, Node(piece, item.place), roster)
        elif isinstance(item.value, dict):
            entries.append(_with_player_named(item, keys, roster))
        else:
            entries.append(item)
        if len(entries) > 2 * MAX_PLAYERS:  # a shorter list is counted when it is seated
            raise mistake(players.place, ["players"], f"more than {MAX_PLAYERS} are listed")
    return Node(entries, players.place) if entries else players


def _items(players: Node) -> list[Node]:
    value = players.value
    if isinstance(value, dict):
        return [Node({name: node}, node.place) for name, node in value.items()]
    if isinstance(value, str) and re.search(r"[,;\n]", value.strip()):
        return [players]
    return value if isinstance(value, list) else []


def _pieces(text: str, roster: Roster) -> Iterator[str]:
    if "," in text and roster.matches(text):  # such as 'Ulm, MA'
        yield text
        return
    for piece in re.split(r"[,;\n]", text, maxsplit=_MOST_PIECES):
        if piece := _BULLET.sub("", piece).strip():
            yield piece


def _add_piece(entries: list[Node], piece: Node, roster: Roster) -> None:
    """The game writes a comma before an epithet, so one may arrive as an entry of its own."""
    before = entries[-1].value if entries else None
    words = squashed(BESIDE_A_NAME.split(piece.value)[0])
    if isinstance(before, str) and words in roster.epithets and not roster.matches(words):
        entries[-1] = Node(f"{before}, {piece.value}", entries[-1].place)
    else:
        entries.append(piece)


def _with_player_named(entry: Node, keys: Collection[str], roster: Roster) -> Node:
    """`Red: MA Ulm` is `{player: Red, nation: MA Ulm}`."""
    names = [
        key
        for key, node in entry.value.items()
        if not _is_meant_as_key(key, node.value, keys, roster)
    ]
    if len(names) != 1 or "player" in entry.value:
        return entry
    seat = dict(entry.value)
    given = seat.pop(names[0])
    details = given.value if isinstance(given.value, dict) else {"nation": given}
    if details.keys() & seat.keys():
        return entry
    return Node({"player": Node(names[0], given.place)} | seat | details, entry.place)


def _is_meant_as_key(word: str, value: object, keys: Collection[str], roster: Roster) -> bool:
    """A misspelt key must be refused, and not become somebody's name."""
    if word.partition(":")[0].lower() in keys:  # without a space, YAML reads a:b as one word
        return True
    near = get_close_matches(word[:40].lower(), keys, 1, 0.75)
    if near == ["nation"]:
        return True
    is_a_nation = isinstance(value, dict) or (isinstance(value, str) and roster.matches(value))
    return bool(near) and not is_a_nation
