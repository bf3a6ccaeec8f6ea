"""The names of maps: made from a title, or drawn for a map that the preset leaves unnamed."""

import hashlib
import json
import re
import secrets
from typing import Any

from mapgen.documents.spelling import in_ascii
from mapgen.dominions import limits
from mapgen.geography.names.invented import OFFENSIVE

_ONSETS = "b br c d dr f g gl h k l m n p r s st t th v z"
_VOWELS = "a a e e i o o u"
_CODAS = "d l m n nd r rk s th x"
_PARTS = [sounds.split() for sounds in [_ONSETS, _VOWELS] * 4 + [_CODAS]]


def file_name(title: str, game: str = "dom6") -> str:
    """A title as the game's files can be called. What cannot be mended comes back as it is."""
    words = re.findall(r"[A-Za-z0-9]+", re.sub(r"['`]", "", in_ascii(title[:200])))
    if game == "none":
        return _free_file_name(title, words)
    is_path = "/" in title or "\\" in title
    if re.fullmatch(r"(?!\d)\w*", title, re.ASCII) or is_path or not words:
        return title
    if not words[0][0].isalpha() or limits.name_problem(words[0][: limits.MAX_NAME]):
        words.insert(0, "Map")
    name = limits.RESERVED_SUFFIX.sub(lambda match: match[1], "_".join(words))
    return name[: limits.MAX_NAME].rstrip("_")


def _free_file_name(title: str, words: list[str]) -> str:
    """Any title will do. Its files are named in ASCII, as far as it has Latin letters."""
    if " " not in title and not limits.name_problem(title, "none"):
        return title
    name = "_".join(words)[: limits.MAX_FREE_NAME].rstrip("_")
    return drawn_name(0, {"title": title}) if limits.name_problem(name, "none") else name


def drawn_seed() -> int:
    """Of 15 digits. A billion seeds could all be tried against a map's name or its picture."""
    return 10**14 + secrets.randbelow(9 * 10**14)


def drawn_name(seed: int, preset: dict[str, Any]) -> str:
    """One of a few billion pronounceable names."""
    digest = json.dumps([seed, preset], sort_keys=True).encode()
    while True:
        digest = hashlib.sha256(digest).digest()
        name = "".join(part[digest[i] % len(part)] for i, part in enumerate(_PARTS))
        if not OFFENSIVE.search(name):
            return name.capitalize()
