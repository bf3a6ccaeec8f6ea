"""A line as words, and the words that lobbies use beside their nations."""

import re
from dataclasses import dataclass
from itertools import groupby

from mapgen.dominions.roster import name_key

_WORD = re.compile(
    r"@?_*[^\W_]\w*(?:['`\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}]\w+)*"
    r"|(?<![^\s:,(])\?+(?![^\s,)])"
)
_WITHIN_A_FIELD = re.compile(r"[-.# ]|\. | #")
_BRACKETS = {"(": ")", "[": "]", "<": ">", "{": "}"}


def _keys(words: str) -> frozenset[str]:
    return frozenset(words.split())


ANYONE = _keys("any anyone anything anynation random open tbd undecided ?")
BEFORE_A_NATION = _keys(
    "i ill im id am will would like want wants to take takes taking play plays playing pick picks "
    "picked go going with as is in on for me sign up claim claims claimed joined joins has chose "
    "can have get gimme give try the and nation"
)
AFTER_A_NATION = _keys("please pls plz thanks thx ty for me here then it is by played")
STATUS = _keys(
    "ready submitted uploaded pretender claimed unclaimed confirmed done waiting pending human "
    "edited alive turn played finished unfinished not yet open tbd none vacant player nation name "
    "please pls god disciple for 2h file ?"
)
NOT_PLAYING = _keys(
    "ban bans banned dropped withdrawn withdrew waitlist available unavailable remaining excluded "
    "backup reserve reserves vs versus"
)
NEGATIONS = _keys("no not but except out or free")
HEADING = _keys("players nations lobby signups signup roster participants picks teams game lineup")
BESIDE_A_HEADING = _keys("current list of the so far and our final confirmed player nation era age")
SETTINGS = _keys("game title map mod mods timer port server status thrones settings")
ROLES = _keys("host admin")
REALMS = _keys("land coast sea uw underwater cave caves underground")


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    start: int
    end: int
    field: int
    """Words of one field have only a space or a hyphen between them."""
    key: str
    """Without case, accents or punctuation. A chat's @name has none, so it is only a name."""

    @property
    def number(self) -> int | None:
        """Of a list, a team or a nation. A longer one is a name."""
        return int(self.text) if re.fullmatch(r"[0-9]{1,3}", self.text) else None


def words_of(line: str) -> list[Word]:
    words: list[Word] = []
    field = 0
    for match in _WORD.finditer(line):
        if words and not _WITHIN_A_FIELD.fullmatch(line[words[-1].end : match.start()]):
            field += 1
        text = match.group()
        key = {"@": "", "?": "?"}.get(text[0], name_key(text))
        words.append(Word(text, match.start(), match.end(), field, key))
    return words


def fields_of(words: list[Word]) -> list[list[Word]]:
    return [list(field) for _, field in groupby(words, lambda word: word.field)]


def all_among(words: list[Word], keys: frozenset[str]) -> bool:
    return all(word.key in keys for word in words)


def written(line: str, words: list[Word]) -> str:
    """The text from the first word to the last, with any bracket that it leaves open."""
    start, end = words[0].start, words[-1].end
    for opening, closing in _BRACKETS.items():
        text = line[start:end]
        if text.count(closing) > text.count(opening) and line[:start].endswith(opening):
            start -= 1
        elif text.count(opening) > text.count(closing) and line[end:].startswith(closing):
            end += 1
    return " ".join(line[start:end].replace("*", "").removeprefix("@").split())
