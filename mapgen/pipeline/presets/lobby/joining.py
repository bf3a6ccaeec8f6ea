"""Joining the lines that a chat or YAML has broken up."""

from mapgen.documents.nodes import Node
from mapgen.dominions.roster import Roster, name_key
from mapgen.pipeline.presets.lobby.entry import Entry
from mapgen.pipeline.presets.lobby.markup import DASH, is_time, plain_text
from mapgen.pipeline.presets.lobby.mentions import nations_in
from mapgen.pipeline.presets.lobby.words import fields_of, words_of


def whole_lines(lines: list[Node | Entry], roster: Roster) -> list[Node | Entry]:
    """As plain text, and without those that have no word."""
    return _with_epithets_joined(_with_times_joined(lines), roster)


def _with_times_joined(lines: list[Node | Entry]) -> list[Node | Entry]:
    """Copied from a browser, a message's name, dash and time are three lines."""
    joined: list[Node | Entry] = []
    for line in lines:
        if isinstance(line, Entry):
            joined.append(line)
            continue
        text, before = plain_text(line.value), joined[-1] if joined else None
        follows_dash = isinstance(before, Node) and before.value.endswith(DASH)
        belongs_above = text.strip() == DASH or (is_time(text) and (DASH in text or follows_dash))
        if isinstance(before, Node) and belongs_above:
            joined[-1] = Node(f"{before.value} {text.strip()}", before.place)
        else:
            joined.append(Node(text, line.place))
    return joined


def _with_epithets_joined(lines: list[Node | Entry], roster: Roster) -> list[Node | Entry]:
    """YAML parts `[Ulm, Forges of Ulm]` at its comma."""
    joined: list[Node | Entry] = []
    for line in lines:
        if isinstance(line, Entry):
            joined.append(line)
        elif words := words_of(line.value):
            before = joined[-1] if joined else None
            key = "".join(word.key for word in fields_of(words)[0])
            if isinstance(before, Node) and key in _epithets_in(before.value, roster):
                joined[-1] = Node(f"{before.value}, {line.value}", before.place)
            else:
                joined.append(line)
    return joined


def _epithets_in(text: str, roster: Roster) -> set[str]:
    """Those of the line's nations, as keys, and in parts where they have commas."""
    nations = [each for m in nations_in(text, words_of(text), roster) for each in m.nations]
    return {name_key(part) for each in nations for part in each.epithet.split(",")} - {""}
