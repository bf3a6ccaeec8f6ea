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
# With any marks of a chat's bold type round them.
_HEADING = re.compile(r"[#* ]*team +(?P<team>\w+)[:* ]*", re.IGNORECASE)
_NOBODYS_NAME = re.compile(r"[#* ]*team +([0-9]+|[a-z])[* ]*", re.IGNORECASE)
"""A heading even with a nation beside it, where 'Team Rocket' would be that nation's player."""
_MOST_PIECES = 1000


def seat_entries(players: Node, keys: Collection[str], roster: Roster) -> Node:
    """Entries become mappings with those `keys`. A count, or a mistake, is left as it is."""
    entries: list[Node] = []
    headings: dict[int, Node] = {}  # the team that begins at each of these entries
    for item in _single_items(players, roster):
        if item.value is None or item.value == "":
            entries.append(Node({}, item.place))
        elif isinstance(item.value, str) and (heading := _HEADING.fullmatch(item.value)):
            headings[len(entries)] = Node(heading["team"], item.place)
        elif isinstance(item.value, str):
            _add_piece(entries, item, roster)
        elif isinstance(item.value, dict):
            entries.append(_with_player_named(item, keys, roster))
        else:
            entries.append(item)
        if len(entries) > 2 * MAX_PLAYERS:  # a shorter list is counted when it is seated
            raise mistake(players.place, ["players"], f"more than {MAX_PLAYERS} are listed")
    return Node(list(_in_teams(entries, headings)), players.place) if entries else players


def _single_items(players: Node, roster: Roster) -> Iterator[Node]:
    """Each is one player, an epithet, or a team's heading."""
    for item in _items(players):
        for part in _heading_and_members(item):
            if isinstance(part.value, str) and part.value:
                yield from (Node(piece, part.place) for piece in _pieces(part.value, roster))
            else:
                yield part


def _heading_and_members(item: Node) -> list[Node]:
    """To YAML, a heading with a colon is a mapping. Any other item stays as it is."""
    if not isinstance(item.value, dict) or len(item.value) != 1:
        return [item]
    ((key, members),) = item.value.items()
    is_a_list = members.value is None or isinstance(members.value, list)
    if (_HEADING if is_a_list else _NOBODYS_NAME).fullmatch(key):
        return [Node(key, item.place), *members.entries()]
    return [item]


def _in_teams(entries: list[Node], headings: dict[int, Node]) -> Iterator[Node]:
    team = None
    for index, entry in enumerate(entries):
        team = headings.get(index, team)
        seat = entry.value if isinstance(entry.value, dict) else {"nation": entry}
        yield Node({"team": team} | seat, entry.place) if team else entry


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
        piece = _BULLET.sub("", piece).strip()
        label, _, member = piece.partition(":")
        parts = [label, member.strip("* ")] if _NOBODYS_NAME.fullmatch(label) else [piece]
        yield from filter(None, parts)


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
