"""Splitting a line that lists several players."""

import re
from itertools import pairwise

from mapgen.dominions.roster import Roster
from mapgen.pipeline.presets.lobby import words as vocabulary
from mapgen.pipeline.presets.lobby.markup import without_markup
from mapgen.pipeline.presets.lobby.mentions import Form, TeamMention, era_of, nations_in, teams_in
from mapgen.pipeline.presets.lobby.words import Word, all_among, words_of


def split_line(text: str, words: list[Word], roster: Roster) -> list[list[Word]]:
    """The words about each player."""
    opener = opening_team(text, words, roster)
    has_teams = len(teams_in(text, words, roster)) > 1
    pieces = _pieces(text, words, r"[,;]|\bvs\b" if has_teams else r"[,;]", roster)
    if opener or len(pieces) > 1:
        pieces = [part for piece in pieces for part in _split_at_and(text, piece, roster)]
    return [part for piece in pieces for part in _split_at_eras(text, piece, opener, roster)]


def opening_team(text: str, words: list[Word], roster: Roster) -> TeamMention | None:
    teams = teams_in(text, words, roster)
    return teams[0] if teams and teams[0].words[0] == words[0] else None


def are_rows(texts: list[str], roster: Roster) -> bool:
    """Whether commas part a player from a nation, as in a spreadsheet without a header."""
    counts = []
    for text in map(without_markup, texts):
        pieces = _pieces(text, words_of(text), r"[,;]", roster)
        nations = sum(bool(nations_in(text, piece, roster)) for piece in pieces)
        if nations:
            counts.append(len(pieces) > 1 and nations == 1)
    return sum(counts) > 1 and 2 * sum(counts) > len(counts)


def _pieces(text: str, words: list[Word], separators: str, roster: Roster) -> list[list[Word]]:
    """A comma before an epithet or an era parts none."""
    mentions = nations_in(text, words, roster)
    within = {word for mention in mentions for word in mention.words[1:]}
    pieces: list[list[Word]] = []
    end = words[0].start if words else 0
    for word in words:
        if word not in within and re.fullmatch(separators, word.text):
            continue
        is_bracketed = text.count("(", 0, word.start) > text.count(")", 0, word.start)
        is_parted = re.search(separators, text[end : word.start]) and not is_bracketed
        if not pieces or (is_parted and word not in within):
            pieces.append([])
        pieces[-1].append(word)
        end = word.end
    joined = pieces[:1]
    for piece in pieces[1:]:
        if era_of(joined[-1]) or _only_adds(text, piece, roster):
            joined[-1] = joined[-1] + piece
        else:
            joined.append(piece)
    return joined


def _split_at_and(text: str, words: list[Word], roster: Roster) -> list[list[Word]]:
    """'Ulm and Man' are two players, but 'Tom and Jerry - Ulm' is one."""
    pieces = _pieces(text, words, r"[&+]|\band\b", roster)
    return pieces if all(nations_in(text, each, roster) for each in pieces) else [words]


def _split_at_eras(
    text: str, words: list[Word], opener: TeamMention | None, roster: Roster
) -> list[list[Word]]:
    """'MA Ulm MA Man' are two players, if nothing else stands there."""
    label = [word for word in words if opener and word in opener.words]
    rest = words[len(label) :]
    mentions = nations_in(text, rest, roster)
    gaps = [text[a.words[-1].end : b.words[0].start] for a, b in pairwise(mentions)]
    is_a_list = gaps and not "".join(gaps).strip(" \t|/" if opener else " \t|")
    if not is_a_list or rest != [w for m in mentions if m.form == Form.FULL for w in m.words]:
        return [words]
    return [label + mentions[0].words, *(each.words for each in mentions[1:])]


def _only_adds(text: str, piece: list[Word], roster: Roster) -> bool:
    """Whether it is only an era, a team or a word such as 'please'."""
    teams = teams_in(text, piece, roster)
    is_team = bool(teams) and teams[0].words == piece
    return bool(era_of(piece)) or is_team or all_among(piece, vocabulary.AFTER_A_NATION)
