"""Taking a chat's or a forum's times and markup out of a line."""

import html
import re
import unicodedata

DASH = "\N{EM DASH}"
"""Between a name and the time, above a message."""
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_CLOCK = r"\d{1,2}:[0-5]\d(?::[0-5]\d)?(?: ?[ap]\.?m\b\.?)?"
_TIME = (
    rf"[\[(]?(?<!\w)(?:(?:(?:today|yesterday|{_DATE})[,T ]{{1,2}}(?:at )?)?{_CLOCK}|{_DATE})"
    r"(?!\d)[\])]?"
)
_REPLACEMENTS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"^\s*```\w*\s*$", ""),
        (r"\\([_*|~.#-])", r"\1"),
        (r"<a?:\w+:\d+>|(?<!\w):(?-i:[a-z_][a-z0-9_]*):(?!\w)|\[x\]", "\t"),  # emoji, check boxes
        (r"\d\N{VARIATION SELECTOR-16}?\N{COMBINING ENCLOSING KEYCAP}", "\t"),
        (r"<@!?(\d+)>", r"@\1"),
        (r"\[(color|size|url)=[^\]]*\]|\[/(color|size|url|list)\]|\[list\]", "\t"),
        (r"(?<!\w)(_{1,2})([^\W_](?:.*?[^\W_])?)(:?)\1(?!\w)", r"\2\3"),
        (r"\b(EA|MA|LA|early|mid|late)_([a-z]+)(?:\.2h)?\b", r"\1 \2"),
        (r"\bteam(\d)", r"Team \1"),
        (_TIME, "\t"),
    ]
]
_PAIRED_TAG = re.compile(r"[\[<]([biu]|em|strong|li)[\]>](.*?)[\[<]/\1[\]>]", re.IGNORECASE)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Not the two joiners, which are part of emoji and of names in some scripts.
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_ENTITY = re.compile(r"&(?:nbsp|amp|lt|gt|quot|apos|#[0-9]{1,5});")
_STRUCK_OUT = re.compile(r"~~.+?~~|\[s\].+?\[/s\]", re.IGNORECASE)
_ENDS_WITH_TIME = re.compile(rf"{_TIME}\s*$", re.IGNORECASE)


def plain_text(line: str) -> str:
    """Without colours, tags and marks of writing direction, and with plain spaces."""
    line = _PAIRED_TAG.sub(r"*\2*", _COLOUR_CODE.sub("", line))
    line = _ENTITY.sub(lambda match: html.unescape(match.group()), line)
    line = unicodedata.normalize("NFC", line.replace("\N{ACUTE ACCENT}", "'"))
    line = _INVISIBLE.sub("", line)
    return re.sub(r"[^\S\t]", " ", line)


def without_markup(line: str) -> str:
    """Marks such as ** stay: like all punctuation, they only part the words."""
    line = _STRUCK_OUT.sub("\t", line)
    for pattern, replacement in _REPLACEMENTS:
        line = pattern.sub(replacement, line)
    return line


def struck_out(line: str) -> list[str]:
    return _STRUCK_OUT.findall(line)


def is_time(line: str) -> bool:
    return bool(_ENDS_WITH_TIME.match(line.lstrip(f" {DASH}")))


def ends_with_time(line: str) -> bool:
    return bool(_ENDS_WITH_TIME.search(line))
