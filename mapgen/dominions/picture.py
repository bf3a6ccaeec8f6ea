"""What the game learns from a map's image or .d6m."""

from dataclasses import dataclass

from mapgen.dominions.ownership import Integers, Ownership


class Unreadable(Exception):
    """An image or .d6m is damaged. The message completes a sentence about the file."""


@dataclass(frozen=True, eq=False)
class Picture:
    size: tuple[int, int]
    centres: Integers
    """Rows of x and y, with y up, in the order that numbers the provinces."""
    ownership: Ownership | None = None
    """Only a .d6m has this and the following."""
    heights: Integers | None = None
    """At each centre."""
    flags: Integers | None = None
