"""What one .map file says. It describes one plane, by that plane's own province numbers."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mapgen.dominions.ownership import Integers, Pair

INTEGER = re.compile(r"[+-]?[0-9]{1,20}")
_COMMENT = re.compile(r"--.*")
LANE_MARK = "-- lane"
"""A comment on the line before a `#neighbour`, which says that the link needs no border."""
WRAP_COMMANDS = {
    "wraparound": (True, True),
    "hwraparound": (True, False),
    "vwraparound": (False, True),
}


class Statement(NamedTuple):
    """A command other than `#pb`, where it stands in its file."""

    command: str
    arguments: str
    """Without any comment."""
    lines: range
    """Counted from 0. Only a description takes more than one."""
    land: int | None
    """The province of the last `#land` or `#setland`."""

    @property
    def text(self) -> str:
        return f"#{self.command} {self.arguments}".rstrip()

    @property
    def numbers(self) -> list[int]:
        """The whole numbers with which the arguments begin."""
        words = takewhile(INTEGER.fullmatch, self.arguments.split(maxsplit=4))
        return [int(word) for word in words]


@dataclass(eq=False)
class MapFile:
    name: str
    """The file's name, without its folder."""
    title: str | None = None
    image: str | None = None
    size: tuple[int, int] | None = None
    wraps: tuple[bool, bool] = (False, False)
    settings: dict[str, str] = field(default_factory=dict)
    """Other commands that come once, such as `domversion`, each with the rest of its line."""
    description: str | None = None
    terrain: dict[int, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    population: dict[int, int] = field(default_factory=dict)
    links: dict[Pair, int] = field(default_factory=dict)
    """The border mask of each link."""
    lanes: set[Pair] = field(default_factory=set)
    """The links that have a `LANE_MARK`."""
    gates: list[tuple[int, int]] = field(default_factory=list)
    """Province and gate number."""
    allowed_nations: list[int] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    """In the first plane's file, this and the next two hold running numbers."""
    nation_starts: dict[int, int] = field(default_factory=dict)
    """The province of each nation."""
    team_starts: dict[int, int] = field(default_factory=dict)
    """The team of each province."""
    no_starts: set[int] = field(default_factory=set)
    emptied: set[int] = field(default_factory=set)
    """Provinces whose units `#land` kills."""
    commands: dict[int | None, list[str]] = field(default_factory=dict)
    """The scenario commands of each province, and under None those for the whole map."""

    # Known only of a file that was read.
    statements: list[Statement] = field(default_factory=list)
    run_lines: list[str] = field(default_factory=list)
    """Blocks of sound `#pb` lines, which are parsed only when `runs` is asked for."""
    saved_by: str | None = None
    """The game whose editor left its name in the opening comment."""
    doubts: list[str] = field(default_factory=list)
    """Lines that are read or skipped without harm, but were probably meant otherwise."""
    bad_lines: list[str] = field(default_factory=list)
    unknown_commands: dict[str, int] = field(default_factory=dict)
    """Each with the line of its first use."""

    @cached_property
    def runs(self) -> Integers:
        """The `#pb` lines: x, y, length, owner."""
        digits = (_COMMENT.sub("", block).replace("#pb", "") for block in self.run_lines)
        numbers = [np.fromstring(each, dtype=np.int64, sep=" ") for each in digits]
        return np.concatenate([np.zeros(0, dtype=np.int64), *numbers]).reshape(-1, 4)

    @property
    def first_command(self) -> str | None:
        return self.statements[0].command if self.statements else None

    @property
    def count(self) -> int:
        """The highest province number; a province without a `#terrain` line is plains."""
        return max(self.terrain or (b for _, b in self.links), default=0)


def plane_stem(name: str, index: int) -> str:
    """The base name of the files of a map's plane; the first has the index 0."""
    return f"{name}_plane{index + 1}" if index else name
