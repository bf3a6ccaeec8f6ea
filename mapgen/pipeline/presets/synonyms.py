"""The words that people use for a setting. What is not understood is passed on, to be refused."""

import re
from typing import Any

from mapgen.dominions.roster import era_named, name_key

_WRAPS = {
    "both": "both true yes on all xy bothways torus wraparound",
    "x": "x horizontal horizontally eastwest westeast ew leftright hwraparound",
    "y": "y vertical vertically northsouth southnorth ns topbottom vwraparound",
    "none": "none false no off neither",
}
_REALMS = {
    "sea": "water underwater uw ocean",
    "cave": "caves underground",
    "coast": "coastal",
    "land": "surface",
}
_TERRAINS = {
    "mountains": "mountain",
    "plains": "plain",
    "farm": "farms farmland",
    "forest": "forests",
    "highland": "highlands hills",
    "swamp": "swamps",
    "waste": "wastes wasteland",
    "kelp": "kelpforest",
    "cave": "caves",
}


def game(value: Any) -> Any:
    if isinstance(value, str) and name_key(value) in ("none", "no", "nogame"):
        return "none"
    match = re.fullmatch(r"(?:d|dom|dominions?)?([56])", name_key(str(value)))
    return f"dom{match[1]}" if match and isinstance(value, str | int) else value


def wrap(value: Any) -> Any:
    return _meaning(str(value), _WRAPS) if isinstance(value, str | bool) else value


def era(value: Any) -> Any:
    numbered = {"1": "EA", "2": "MA", "3": "LA"}
    return numbered.get(str(value)) or era_named(str(value)) or value


def realm(value: Any) -> Any:
    return _meaning(value, _REALMS) if isinstance(value, str) else value


def terrain(value: Any) -> Any:
    return _meaning(value, _TERRAINS) if isinstance(value, str) else value


def team(value: Any) -> Any:
    """A number, however it is written, or else a name without the word 'team'."""
    if isinstance(value, bool):
        return str(value)
    if not isinstance(value, str):
        return value
    match = re.fullmatch(r"(?:team|t)? *#?([0-9]{1,9})(?:[.,]0+)?", value.strip().lower())
    return int(match[1]) if match else re.sub(r"(?i)^team +(?=\S)", "", value.strip())


def _meaning(word: str, meanings: dict[str, str]) -> str:
    for meaning, words in meanings.items():
        if name_key(word) in words.split():
            return meaning
    return re.sub(r"[ -]+", "_", word.strip().lower())
