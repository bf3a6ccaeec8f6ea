"""Reading a lobby line by line, as it stands in a chat, a forum or a spreadsheet."""

import re
from dataclasses import dataclass, field

from mapgen.documents.nodes import Node, mistake
from mapgen.dominions.nations import Era
from mapgen.dominions.roster import Roster, name_key
from mapgen.pipeline.presets.lobby import words as vocabulary
from mapgen.pipeline.presets.lobby.entry import Entry, quoted, unreadable
from mapgen.pipeline.presets.lobby.joining import whole_lines
from mapgen.pipeline.presets.lobby.markup import (
    DASH,
    ends_with_time,
    struck_out,
    without_markup,
)
from mapgen.pipeline.presets.lobby.mentions import (
    Form,
    TeamMention,
    era_of,
    nations_in,
    teams_in,
)
from mapgen.pipeline.presets.lobby.phrases import Order, Phrase, style_of
from mapgen.pipeline.presets.lobby.splitting import are_rows, opening_team, split_line
from mapgen.pipeline.presets.lobby.tables import Header, header_in, read_row
from mapgen.pipeline.presets.lobby.teams import settle_teams
from mapgen.pipeline.presets.lobby.words import Word, all_among, fields_of, words_of, written
from mapgen.pipeline.presets.settings import MAX_PLAYERS

_MOST_ENTRIES = 2 * MAX_PLAYERS  # with the headings of teams
_LIST_MARK = re.compile(r"[.)]")
_MARKDOWN_HEADING = re.compile(r"\s*#+ ")


@dataclass
class Lobby:
    entries: list[Entry]
    notices: list[str] = field(default_factory=list)
    """Of the text that was left out."""


def read_lines(lines: list[Node | Entry], roster: Roster) -> Lobby:
    """Each node is one line of text. An entry is read already, and only joins its team."""
    return _Reader(lines, roster).lobby()


class _Reader:
    def __init__(self, lines: list[Node | Entry], roster: Roster) -> None:
        self.lines = whole_lines(lines, roster)
        self.roster = roster
        self.entries: list[Entry] = []
        self.phrases: list[Phrase] = []
        self.notices: list[str] = []
        self.rows: list[Entry] = []
        """Those of a table with a column of players, where that cell is empty or has a name."""
        self.header: Header | None = None
        self.author: str | None = None
        self.era: Era | None = None
        self.count = 0
        """The last number of a numbered list."""
        self.may_restart = True
        texts = [each.value for each in self.lines if isinstance(each, Node)]
        self.headers = {text: header_in(text, roster) for text in texts}
        self.commas_part_players = not are_rows(texts, roster)

    def lobby(self) -> Lobby:
        for line, following in zip(self.lines, [*self.lines[1:], None], strict=False):
            if isinstance(line, Entry):
                self.entries.append(line)
            else:
                self._read_line(line, following)
            if len(self.entries) > _MOST_ENTRIES:
                raise mistake(line.place, ["players"], f"more than {MAX_PLAYERS} are listed")
        if len({phrase.author for phrase in self.phrases}) == 1 and len(self.phrases) > 1:
            for phrase in self.phrases:  # a host or a bot has posted the whole list
                phrase.author = None
        style = style_of(self.phrases)
        for phrase in self.phrases:
            phrase.era = phrase.era or self.era  # it may stand below the players
            for remark in phrase.read(style):
                self._leave_out(phrase.entry.place, remark)
        self._refuse_unclaimed_rows()
        return Lobby(settle_teams(self.entries) if self.entries else [], self.notices)

    def _leave_out(self, place: str, text: str) -> None:
        self.notices.append(f"{place}: {quoted(text)} is left out of the lobby")

    def _read_line(self, line: Node, following: Node | Entry | None) -> None:
        for text in struck_out(line.value):
            self._leave_out(line.place, text)
        text = without_markup(line.value)
        words = words_of(text)
        if header := self.headers[line.value]:
            self._begin_table(line, header)
        elif not words:
            return
        elif self.header and (cells := self.header.cells(line.value)):
            self._read_row(line, cells, self.header)
        elif self._is_author(line, following, text, words):
            self.author = written(text, fields_of(words)[0])
        elif not self._is_about_the_game(line, text, words):
            self._read_players(line, text, words)

    def _begin_table(self, line: Node, header: Header) -> None:
        if header.problem:
            self.entries.append(Entry(line.place, error=unreadable(line.value, header.problem)))
        if header.unused and header != self.header:
            columns = ", ".join(map(quoted, header.unused))
            self.notices.append(f"{line.place}: these columns are left out of the lobby: {columns}")
        self.header = header

    def _read_row(self, line: Node, cells: list[str], header: Header) -> None:
        nation = cells[header.columns["nation"]]
        if name_key(cells[0]) == "total" and not self.roster.meanings(nation):
            self._leave_out(line.place, line.value)
            return
        entry = Entry(line.place, line.value)
        read_row(entry, cells, header, self.roster)
        self.entries.append(entry)
        column = header.columns.get("player")
        if column is not None and entry.nation and (entry.player or not cells[column]):
            self.rows.append(entry)

    def _refuse_unclaimed_rows(self) -> None:
        """A sheet for signing up often lists every nation."""
        if any(row.player for row in self.rows):
            for row in self.rows:
                if not row.player:
                    row.refuse("has no player. Delete the row, or write - if the nation plays")

    def _is_author(
        self, line: Node, following: Node | Entry | None, text: str, words: list[Word]
    ) -> bool:
        """A chat puts a name and a time above each message."""
        if not (ends_with_time(line.value) and isinstance(following, Node)):
            return False
        has_dash = text.rstrip().endswith(DASH)
        mentions = nations_in(text, words, self.roster)
        if has_dash and len(fields_of(words)) == 1:
            return not any(each.form == Form.FULL for each in mentions)
        return not (mentions or ends_with_time(following.value))

    def _is_about_the_game(self, line: Node, text: str, words: list[Word]) -> bool:
        """Take in a title, an era or a setting such as 'Timer: 24h'."""
        plain = [word for word in words if word.number is None]
        usual = vocabulary.HEADING | vocabulary.BESIDE_A_HEADING
        unusual = [word for word in plain if word.key not in usual]
        may_have_an_id = len(plain) < len(words) and not _has_heading_word(words)
        if not may_have_an_id and (not unusual or era_of(unusual)):
            self.era = era_of(unusual) or self.era
            return True
        if self._is_setting(text, words) or (not self.entries and self._is_title(text, words)):
            self._leave_out(line.place, line.value)
            return True
        is_versus = [word.key for word in words] in (["vs"], ["versus"])
        return is_versus and any(entry.opens_team for entry in self.entries)

    def _is_setting(self, text: str, words: list[Word]) -> bool:
        """'Map: Pangaea' is no player, but 'Host: Ulm' is."""
        label = fields_of(words)[0]
        if label == words or not text[label[-1].end :].lstrip("* ").startswith(":"):
            return False
        if all_among(label, vocabulary.ROLES):
            return not self._names_a_nation(text, words)
        return all_among(label, vocabulary.SETTINGS)

    def _is_title(self, text: str, words: list[Word]) -> bool:
        if self.roster.game == "none" or teams_in(text, words, self.roster):
            return False
        is_above_a_table = not self.header and any(self.headers.values())
        is_marked = _has_heading_word(fields_of(words)[-1]) or _MARKDOWN_HEADING.match(text)
        return bool(is_above_a_table or is_marked) and not self._names_a_nation(text, words)

    def _names_a_nation(self, text: str, words: list[Word]) -> bool:
        phrase = Phrase(Entry(""), text, words, self.roster)
        return any(
            m.form > Form.SHORT and not phrase.has_no_separator(m) for m in phrase.candidates
        )

    def _read_players(self, line: Node, text: str, words: list[Word]) -> None:
        first = fields_of(words)[0]
        if _has_heading_word(first) and all_among(first, vocabulary.HEADING):
            words = words[len(first) :]  # 'Players: Ulm, Man'
        opener = opening_team(text, words, self.roster)
        pieces = split_line(text, words, self.roster) if self.commas_part_players else [words]
        if len(pieces) > _MOST_ENTRIES:
            raise mistake(line.place, ["players"], f"more than {MAX_PLAYERS} are listed")
        phrases = []
        for piece in pieces:
            entry = Entry(line.place, line.value if len(pieces) == 1 else written(text, piece))
            if _MARKDOWN_HEADING.match(text) and not opener:
                entry.refuse("begins with #, so it may be meant as a comment. Delete it, or the #")
            if opener and piece is not pieces[0] and self.entries:
                entry.team = self.entries[-1].team
            if phrase := self._read_piece(entry, text, piece, is_alone=len(pieces) == 1):
                phrases.append(phrase)
        if len(phrases) > 1 and not opener:
            _refuse_a_list_under_a_name(line, phrases)

    def _read_piece(
        self, entry: Entry, text: str, words: list[Word], is_alone: bool
    ) -> Phrase | None:
        words, number = self._without_list_number(text, words)
        if not words:
            self._leave_out(entry.place, entry.text)
            return None
        self.entries.append(entry)
        if teams := teams_in(text, words, self.roster):
            team = self._take_team(entry, teams, words)
            words = [word for word in words if word not in team.words]
            if not words or (is_alone and self._is_aside(text, words)):
                entry.opens_team = entry.is_heading = True
                self.may_restart = True
                return None
            if entry.opens_team:
                self.may_restart = True
                words, number = self._without_list_number(text, words)
        phrase = Phrase(entry, text, words, self.roster, self.era)
        phrase.author, phrase.number = self.author if is_alone else None, number
        self.phrases.append(phrase)
        return phrase

    def _is_aside(self, text: str, words: list[Word]) -> bool:
        """As in 'Team 1 (2/3)'."""
        is_bracketed = text[: words[0].start].endswith("(") and text.startswith(")", words[-1].end)
        return is_bracketed and not nations_in(text, words, self.roster)

    def _take_team(self, entry: Entry, teams: list[TeamMention], words: list[Word]) -> TeamMention:
        """Of 'Team Rocket - Ulm - Team 1', the first is the player."""
        certain = [each for each in teams if not each.as_name] or teams
        if len(certain) > 1:
            entry.refuse("has more than one team. Give each team a line of its own")
        team = certain[0]
        entry.team, entry.team_as_name = team.team, team.as_name
        entry.opens_team = team.words[0] == words[0]
        return team

    def _without_list_number(self, text: str, words: list[Word]) -> tuple[list[Word], int | None]:
        """The other words, and the number if it is out of sequence and so may be an id."""
        first, *rest = words
        is_marked = bool(_LIST_MARK.match(text, first.end))
        if first.number is None or not (rest or is_marked):
            return words, None
        if (self.may_restart and first.number <= 1) or 0 < first.number - self.count <= 2:
            self.count, self.may_restart = first.number, False
            return rest, None
        return (rest, first.number) if is_marked and rest else (words, None)


def _has_heading_word(words: list[Word]) -> bool:
    return any(word.key in vocabulary.HEADING for word in words)


def _refuse_a_list_under_a_name(line: Node, phrases: list[Phrase]) -> None:
    """'Red: Ulm, Man' may be a team, or one player's wishes."""
    first, *others = phrases
    has_name = [any(each.order(m) for m in each.candidates) for each in others]
    is_named_first = any(first.order(m) == Order.PLAYER_FIRST for m in first.candidates)
    if is_named_first and not any(has_name) and ":" in first.entry.text:
        first.entry.text = line.value
        first.entry.refuse(
            "has several nations after one name. For a team, write 'Team' before the name; "
            "for a player, keep one nation"
        )
