"""A preset's `players`, in any of its forms, as one entry for each player."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from mapgen.documents.nodes import Node, mistake
from mapgen.dominions.roster import Roster
from mapgen.errors import Remedy
from mapgen.pipeline.presets.lobby.entry import Entry
from mapgen.pipeline.presets.lobby.mentions import Form, nations_in, teams_in
from mapgen.pipeline.presets.lobby.tables import read_nation
from mapgen.pipeline.presets.lobby.text import Lobby, read_lines
from mapgen.pipeline.presets.lobby.words import words_of
from mapgen.pipeline.presets.settings import MAX_PLAYERS, MIN_PLAYERS, PlayerSettings

MAX_LINES = 1000
MAX_WORDS = 600
"""Of a line. It holds all the nations of an era with their epithets and players."""
MAX_CHARACTERS = 50_000
_KEYS = PlayerSettings.model_fields


def is_count(players: Node) -> bool:
    """Or else a mistake that is no list either."""
    if isinstance(players.value, str):
        return not players.lines and not re.search(
            r"[^\W\d].*[ ,;\n]|[,;\n]", players.value.strip()
        )
    return not isinstance(players.value, dict | list)


def read_players(players: Node, roster: Roster) -> Lobby:
    lines = [line for item in _items(players) for line in _lines(item, roster)]
    texts = [line for line in lines if isinstance(line, Node)]
    if len(lines) > MAX_LINES or sum(len(line.value) for line in texts) > MAX_CHARACTERS:
        limits = f"{MAX_PLAYERS} players, {MAX_LINES} lines and {MAX_CHARACTERS:,} characters"
        raise mistake(players.place, ["players"], f"a lobby has at most {limits}")
    for line in texts:
        if len(words_of(line.value)) > MAX_WORDS:
            raise mistake(line.place, ["players"], f"a line has at most {MAX_WORDS} words")
    return read_lines(lines, roster)


def _items(players: Node) -> list[Node]:
    if isinstance(players.value, dict):
        return [Node({name: node}, node.place) for name, node in players.value.items()]
    return players.entries()


def _lines(item: Node, roster: Roster) -> Iterator[Node | Entry]:
    if item.value is None and item.typed == "":  # a dash with nothing after it
        return
    if item.value is None or item.value == "":
        yield Entry(item.place)
    elif isinstance(item.value, str):
        lines = item.lines or [Node(text, item.place) for text in item.value.split("\n")]
        yield from (line for line in lines if line.value.strip())
    elif isinstance(item.value, dict):
        yield from _of_a_mapping(item, roster)
    else:
        yield Entry(item.place, keys={"nation": item})


def _of_a_mapping(item: Node, roster: Roster) -> Iterator[Node | Entry]:
    """To YAML, any line with a colon is a mapping."""
    names = [key for key, node in item.value.items() if not _is_key(key, node.value, roster)]
    if len(names) != 1 or "player" in item.value:
        yield _entry(item.value, item.place, roster)
        return
    others = dict(item.value)
    name, given = names[0], others.pop(names[0])
    words = words_of(name)
    is_team = any(each.words == words for each in teams_in(name, words, roster))
    if is_team and not others and (given.value is None or isinstance(given.value, list)):
        yield Node(name, item.place)
        for member in given.entries():
            yield from _lines(member, roster)
    elif not others and _is_a_line(name, given, is_team, roster):
        first, *more = given.lines or [given]
        yield Node(f"{name}: {first.value}", item.place)
        yield from more
    else:
        details = given.value if isinstance(given.value, dict) else {"nation": given}
        is_repeated = details.keys() & others.keys()
        keys = item.value if is_repeated else {"player": Node(name, given.place)} | others | details
        yield _entry(keys, item.place, roster)


def _is_a_line(name: str, given: Node, is_team: bool, roster: Roster) -> bool:
    """Unless it is `Red: MA Ulm`, where the key is the player's name however it looks."""
    if not isinstance(given.value, str | int) or (roster.game == "none" and not is_team):
        return False
    is_nation = any(each.form == Form.FULL for each in nations_in(name, words_of(name), roster))
    return is_team or is_nation or not roster.matches(given.value)


def _entry(keys: dict[str, Node], place: str, roster: Roster) -> Entry:
    entry = Entry(place, keys=dict(keys))
    nation = keys["nation"].value if "nation" in keys else None
    is_literal = any(key in keys and keys[key].value for key in ("id", "modded"))
    if isinstance(nation, str) and not is_literal and roster.game != "none":
        if not nation:
            del entry.keys["nation"]
        elif not roster.meanings(nation) and len(nation) < MAX_WORDS:
            named = Entry(place, player="given" if "player" in keys else None)
            read_nation(named, nation, roster)
            del entry.keys["nation"]
            entry.nation, entry.error = named.nation, named.error
            entry.player = None if "player" in keys else named.player
    return entry


def _is_key(word: str, value: object, roster: Roster) -> bool:
    """A misspelt key must be refused, and not become somebody's name."""
    if word.partition(":")[0].lower() in _KEYS:  # without a space, YAML reads a:b as one word
        return True
    near = get_close_matches(word[:40].lower(), _KEYS, 1, 0.75)
    if near == ["nation"]:
        return True
    if re.match(r"team\b", word, re.IGNORECASE):
        return False
    is_a_nation = isinstance(value, dict) or (isinstance(value, str) and roster.meanings(value))
    return bool(near) and not is_a_nation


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
