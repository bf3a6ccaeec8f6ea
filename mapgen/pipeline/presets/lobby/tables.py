"""Rows under a header: from a spreadsheet, a Markdown table or a bot's columns."""

import csv
import re
from dataclasses import dataclass

from mapgen.documents.nodes import Node
from mapgen.dominions.nations import ERAS
from mapgen.dominions.roster import Roster, name_key
from mapgen.pipeline.presets import synonyms
from mapgen.pipeline.presets.lobby.entry import Entry, quoted
from mapgen.pipeline.presets.lobby.markup import without_markup
from mapgen.pipeline.presets.lobby.mentions import Form, nations_in
from mapgen.pipeline.presets.lobby.phrases import LobbyStyle, Phrase
from mapgen.pipeline.presets.lobby.words import NOT_PLAYING, words_of

_ALIGNED = "  "
_DELIMITERS = ("\t", "|", "\N{BOX DRAWINGS LIGHT VERTICAL}", ";", ",", _ALIGNED)
# For each kind of column, the headings that name it, and then those that only mention it.
_HEADINGS = {
    "id": [r"(nation)?id|nation(number|no|nr)"],
    "nation": [
        r"(nation|faction|pick)s?(name)?",
        r"(?!.*(second|2|third|3|backup|alt|ban)).*(nation|faction).*",
    ],
    "team": [r"(team|side|alliance|group)s?(name|number|no|nr|id)?", r".*(?<!s)team(?!mate).*"],
    "era": [r"era|age"],
    "realm": [r"realm"],
    "player": [
        r"(player|user|nick)?s?(name)?",
        r".*(player|name|nick|handle|discord|who|played).*",
    ],
    "ally": [r"ally|allies|partner|teammates?"],
}


@dataclass(frozen=True)
class Header:
    delimiter: str
    headings: list[str]
    columns: dict[str, int]
    """By what they hold."""

    @property
    def unused(self) -> list[str]:
        used = self.columns.values()
        return [
            each for index, each in enumerate(self.headings) if index not in used and name_key(each)
        ]

    @property
    def problem(self) -> str | None:
        if name_key(self.headings[self.columns["nation"]]) in map(name_key, self.unused):
            return "has two columns of nations. Give each player a row of its own"
        if "ally" in self.columns and "team" not in self.columns:
            return "names allies. Give a column 'Team' instead"
        return None

    def cells(self, line: str) -> list[str] | None:
        """None for a line that is no row of this table."""
        cells = _cells(line, self.delimiter)
        if len(cells) < 2 or (self.delimiter == _ALIGNED and len(cells) != len(self.headings)):
            return None
        return cells + [""] * (len(self.headings) - len(cells))


def header_in(line: str, roster: Roster) -> Header | None:
    for delimiter in _DELIMITERS:
        headings = _cells(line, delimiter)
        # 'Player: Ann, Nation: Ulm' is a player's line.
        if len(headings) < 2 or any(re.search(r":\s*\w", heading) for heading in headings):
            continue
        columns = _columns([name_key(re.sub(r"\(.*\)", "", heading)) for heading in headings])
        if "nation" in columns and not any(_holds_a_choice(each, roster) for each in headings):
            return Header(delimiter, headings, columns)
    return None


def _holds_a_choice(cell: str, roster: Roster) -> bool:
    """As a row does, in which a note or a name may have the word 'nation' too."""
    words = words_of(cell)
    return any(m.form > Form.SHORT or m.words == words for m in nations_in(cell, words, roster))


def _columns(keys: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for role, patterns in _HEADINGS.items():
        free = [(index, key) for index, key in enumerate(keys) if index not in columns.values()]
        found = [i for each in patterns for i, key in free if key and re.fullmatch(each, key)]
        if found:
            columns[role] = found[0]
    return columns


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == _ALIGNED:
        return re.split(r"\s{2,}", line.strip())
    if delimiter not in "\t;,":  # drawn, with or without a frame
        line = re.sub(r"\\\|", "/", line.strip()).removeprefix(delimiter).removesuffix(delimiter)
        return [cell.strip() for cell in line.split(delimiter)]
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def read_row(entry: Entry, cells: list[str], header: Header, roster: Roster) -> None:
    cell = {role: without_markup(cells[index]).strip() for role, index in header.columns.items()}
    if team := cell.get("team", "").strip("*`- "):
        entry.team = synonyms.team(team)
    name = cells[header.columns["player"]] if "player" in cell else ""
    entry.player = _name(name) or None
    others = [text for index, text in enumerate(cells) if index not in header.columns.values()]
    if any(cells[len(header.headings) :]):
        entry.refuse("has more cells than the header. Put quotes round a cell that has a comma")
    elif said := [text for text in others if name_key(text) in NOT_PLAYING]:
        entry.refuse(f"says {quoted(said[0])}, so it may be no player. Delete the row or that cell")
    elif words_of(cell["nation"]):
        _read_nation(entry, cell, roster)
    elif entry.team is not None and not entry.player:
        entry.opens_team = entry.is_heading = True
    else:
        entry.refuse("has no nation. For a player who has not chosen, write 'any'")
    if realm := cell.get("realm"):
        entry.keys["realm"] = Node(realm, entry.place)


def _name(cell: str) -> str:
    """A cell is all name, even if it looks like a time or a nation."""
    name = re.sub(r"~~.+?~~|^[*`]+|[*`]+$", "", cell)
    return " ".join(name.split()).removeprefix("@").strip("-")


def _read_nation(entry: Entry, cell: dict[str, str], roster: Roster) -> None:
    text = cell["nation"]
    era = synonyms.era(cell["era"]) if cell.get("era") else None
    if era not in (*ERAS, None):
        entry.refuse(f"has the era {quoted(cell['era'])}. Write EA, MA or LA")
        return
    number = int(cell["id"]) if re.fullmatch(r"[0-9]{1,3}", cell.get("id", "")) else None
    read_nation(entry, f"{text} ({era})" if era else text, roster, number)


def read_nation(entry: Entry, text: str, roster: Roster, number: int | None = None) -> None:
    """From text that stands where only a nation can, though its player may be beside it."""
    alone = Entry(entry.place, entry.text or text)
    if not (words := words_of(text)):
        entry.error = roster.missing(text)
        return
    phrase = Phrase(alone, text, words, roster)
    phrase.number = number
    remarks = phrase.read(LobbyStyle())
    is_longer_name = any(map(phrase.has_no_separator, phrase.candidates))
    if remarks or is_longer_name or (alone.player and entry.player):
        alone.error = roster.missing(" ".join(text.split()))
    entry.nation, entry.error = alone.nation, alone.error
    entry.player = entry.player or alone.player
