"""Finding the nations and the team that a line's words mention."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from mapgen.dominions.nations import Era, Nation
from mapgen.dominions.roster import Roster, era_named, name_key
from mapgen.pipeline.presets.lobby.words import (
    ANYONE,
    BEFORE_A_NATION,
    Word,
    fields_of,
    written,
)

_LONGEST_NAME = 10  # words


class Form(IntEnum):
    """How a nation is written. The later forms are less likely to be a player's name."""

    SHORT = 1
    """A nickname, the start of a name, or a word such as 'any'."""
    NAME = 2
    """Its name or its epithet."""
    FULL = 3
    """With its era, or with both name and epithet."""


@dataclass(frozen=True)
class Mention:
    words: list[Word]
    text: str
    nations: list[Nation]
    """Those that it can mean."""
    form: Form
    era: Era | None = None

    @property
    def is_anyone(self) -> bool:
        return "".join(word.key for word in self.words) in ANYONE and not self.nations

    def of_era(self, era: Era) -> "Mention":
        nations = [each for each in self.nations if each.era in (era, None)]
        return replace(self, nations=nations, era=era)

    def query(self, roster: Roster) -> str | int | None:
        """What a preset's `nation` would say."""
        if self.is_anyone:
            return None
        if len(self.nations) != 1:
            return f"{self.era} {self.text}" if self.era else self.text
        (nation,) = self.nations
        return nation.title if roster.matches(nation.title) == [nation] else nation.id or self.text


@dataclass(frozen=True)
class TeamMention:
    words: list[Word]
    team: str | int
    as_name: str | None
    """The same words, if they could be a player's name."""


def nations_in(line: str, words: list[Word], roster: Roster) -> list[Mention]:
    mentions: list[Mention] = []
    index = 0
    while index < len(words):
        mention = _longest_at(line, words[index : index + _LONGEST_NAME], roster)
        if mention and mentions and _is_epithet_of(mention, mentions[-1], words, roster):
            named = mentions.pop()
            nations = [each for each in named.nations if each in mention.nations]
            mentions.append(Mention(named.words + mention.words, named.text, nations, Form.FULL))
        elif mention:
            mentions.append(mention)
        index += len(mention.words) if mention else 1
    free = set(words).difference(*(each.words for each in mentions))
    for is_before in (True, False):
        mentions = [_with_era(each, words, free, is_before) for each in mentions]
    return mentions


def _longest_at(line: str, words: list[Word], roster: Roster) -> Mention | None:
    for length in range(len(words), 0, -1):
        span = words[:length]
        if not all(word.key for word in span):
            continue
        key = "".join(word.key for word in span)
        if nations := roster.named(key) or roster.with_epithet(key):
            has_both = key not in (name_key(nations[0].name), name_key(nations[0].epithet))
            form = Form.FULL if has_both else Form.NAME
            return Mention(span, written(line, span), nations, form)
        is_another_word = key in BEFORE_A_NATION or era_named(key)  # 'and' begins Andramania
        if span[0].field == span[-1].field and not is_another_word:
            nations = [] if key in ANYONE else roster.shortened_to(key)
            if nations or key in ANYONE:
                return Mention(span, written(line, span), nations, Form.SHORT)
    return None


def _is_epithet_of(epithet: Mention, named: Mention, words: list[Word], roster: Roster) -> bool:
    between = words[words.index(named.words[-1]) + 1 : words.index(epithet.words[0])]
    owners = roster.with_epithet("".join(word.key for word in epithet.words))
    return any(each in named.nations for each in owners) and (not between or bool(era_of(between)))


def _with_era(mention: Mention, words: list[Word], free: set[Word], is_before: bool) -> Mention:
    """Take an era that stands beside the name, in its field, out of the `free` words."""
    if mention.era:
        return mention
    first, last = words.index(mention.words[0]), words.index(mention.words[-1])
    field = mention.words[0 if is_before else -1].field
    for length in (2, 1):
        span = words[max(first - length, 0) : first] if is_before else words[last + 1 :][:length]
        if all(word in free and word.field == field for word in span) and (era := era_of(span)):
            free.difference_update(span)
            joined = span + mention.words if is_before else mention.words + span
            if mention.is_anyone:
                return mention
            return replace(mention.of_era(era), words=joined, form=Form.FULL)
    return mention


def era_of(words: list[Word]) -> Era | None:
    return era_named(" ".join(word.key or "x" for word in words))


def teams_in(line: str, words: list[Word], roster: Roster) -> list[TeamMention]:
    """'Team 1', 'Team: Red', 'Red team' and 'T1'."""
    teams = []
    fields = fields_of(words)
    for field, following in zip(fields, [*fields[1:], []], strict=False):
        keys = [word.key for word in field]
        if keys == ["team"] and following:
            teams.append(_team_named(line, field[0], following, roster))
        elif "team" in keys[:-1]:
            index = keys.index("team")
            teams.append(_team_named(line, field[index], field[index + 1 :], roster))
        elif keys[-1] == "team" and len(keys) > 1 and not _has_nation(line, field, roster):
            teams.append(TeamMention(field, written(line, field[:-1]), written(line, field)))
        elif marks := [word for word in field if re.fullmatch(r"t[0-9]{1,2}", word.key)]:
            name = None if _has_nation(line, field, roster) else written(line, field)
            teams.append(TeamMention(marks[:1], int(marks[0].key[1:]), name))
    return teams


def _team_named(line: str, label: Word, after: list[Word], roster: Roster) -> TeamMention:
    first = after[0]
    if first.number is not None:
        return TeamMention([label, first], first.number, None)
    if len(first.text) == 1:
        return TeamMention([label, first], first.text, None)
    name = [first] if _has_nation(line, after[1:], roster) else after
    return TeamMention([label, *name], written(line, name), written(line, [label, *name]))


def _has_nation(line: str, words: list[Word], roster: Roster) -> bool:
    return any(each.form > Form.SHORT for each in nations_in(line, words, roster))
