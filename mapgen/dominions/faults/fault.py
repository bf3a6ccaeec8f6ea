"""A finding, and the words that findings share."""

from collections.abc import Iterable
from dataclasses import dataclass

from mapgen.dominions.gamemap import GamePlane

CODES = {
    "syntax": "A command's arguments cannot be used.",
    "header": "`#dom2title`, `#imagefile` or `#mapsize` is missing or out of place.",
    "unknown-province": "A command names a province that the map does not have.",
    "planes": "A plane's file is missing before a later one, or the planes mix .tga and .d6m.",
    "gate": "A gate has only one end.",
    "limit": "There are more provinces, or neighbours of one province, than the game takes.",
    "scenario": "A victory condition is unknown or out of reach, or a god's nation is shut out.",
    "image-missing": "An image that the map names is not there.",
    "image-path": "An image's name leads out of the folder, or differs in case from its file.",
    "image-unreadable": "An image or .d6m is damaged, or of a type that the game does not take.",
    "image-size": "An image differs from `#mapsize`, or is under 256 pixels a side.",
    "white-missing": "A province has no white pixel.",
    "white-stray": "There is a white pixel too many.",
    "numbering": "The centres do not number the provinces as the pixel owners do.",
    "pixels": "`#pb` runs overlap or leave the picture, or a province owns no pixel.",
    "relief": "A .d6m disagrees with the .map about what is under water, or with its `#pb` lines.",
    "link-without-border": "Two provinces are linked, but neither touch nor have a marked lane.",
    "border-without-link": "Two provinces touch along 3 pixels or more, but are not linked.",
    "unreachable-land": "No army can walk to some land, other than scenery or a startless island.",
    "bad-start": "A start is missing, shared, cut off, next to a rival or on the wrong ground.",
}
_LISTED = 8


@dataclass(frozen=True)
class Fault:
    """Something that will go wrong in the game."""

    code: str
    message: str
    plane: int
    """Counted from 1."""
    provinces: tuple[int, ...] = ()
    """By that plane's own numbers."""


def fault(code: str, plane: GamePlane, what: str, provinces: Iterable[int] = ()) -> Fault:
    """A fault in a plane's .map file."""
    return Fault(code, f"{plane.file.name}: {what}", plane.index + 1, tuple(provinces))


def listed(items: Iterable[object]) -> str:
    """'3', '3 and 5', or the first few and how many more."""
    words = [str(item) for item in items]
    if len(words) > _LISTED:
        words[_LISTED - 1 :] = [f"{len(words) - _LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def provinces(numbers: list[int]) -> str:
    return f"{'provinces' if len(numbers) > 1 else 'province'} {listed(numbers)}"
