"""The kinds of limit that a figure can have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from pydantic import Field

Item = TypeVar("Item")

_ROUNDING = 1e-9


def spread(values: Sequence[float]) -> float:
    total = sum(values)
    return (max(values) - min(values)) * len(values) / abs(total) if total else 0.0


def span(values: Sequence[float]) -> str:
    low, high = round(min(values), 2), round(max(values), 2)
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"


class Conditions(NamedTuple):
    """What a map's usual limits depend on."""

    mixed: bool = False
    """Some start lies in the sea or in the caves."""
    duel: bool = False
    rolled: bool = False
    """The game rolls the population of some province beside a capital."""


@dataclass(frozen=True)
class Gap:
    """The values differ by at most a width."""

    usual: float
    mixed: float
    """The width in a lobby with sea or cave starts."""
    by_team: bool = False
    """Teams are compared with each other, each as the sorted list of its players' values."""
    across_sizes: bool = True
    """The lowest values of teams of different sizes are compared too."""
    in_moves: bool = False
    duel: float | None = None
    rolled: float | None = None

    def option(self) -> tuple[Any, Any] | None:
        """The type and field with which a preset sets it, if it can."""
        text = f"Largest difference: {self.defaults()}."
        return int | None, Field(None, ge=0, le=100, description=text)

    def exceptions(self) -> dict[str, float]:
        """The widths that replace the usual one, by when they do."""
        widths = {
            "with sea or cave starts": self.mixed,
            "in a duel": self.duel,
            "where the game rolls populations": self.rolled,
        }
        return {when: w for when, w in widths.items() if w is not None and w != self.usual}

    def defaults(self) -> str:
        widths = {"": self.usual} | self.exceptions()
        texts = [f"{'none' if math.isinf(w) else f'{w:g}'} {when}" for when, w in widths.items()]
        return ", or ".join(text.strip() for text in texts)

    def width(self, setting: float | None, conditions: Conditions) -> float:
        if setting is not None:
            return setting
        if conditions.duel and self.duel is not None:
            return self.duel
        if conditions.rolled and self.rolled is not None:
            return self.rolled
        return self.mixed if conditions.mixed else self.usual

    def text(self, width: float) -> str:
        return f"differ by at most {width:g}" if width else "be equal"

    def compared(self, teams: list[list[Item]]) -> list[list[Item]]:
        """Which values are compared with each other, given each team's in rising order."""
        if not self.by_team:
            return [[item for team in teams for item in team]]
        places: dict[tuple[int, int], list[Item]] = {}
        for team in teams:
            for place, item in enumerate(team):
                size = 0 if self.across_sizes and place == 0 else len(team)
                places.setdefault((place, size), []).append(item)
        return list(places.values())

    def shown(self, values: Sequence[float]) -> str:
        if not self.in_moves:
            return span(values)
        return "1 move away" if set(values) == {1} else f"{span(values)} moves away"

    def complaint(self, teams: list[list[float]], width: float) -> str | None:
        values = [value for team in teams for value in team]
        compared = self.compared([sorted(team) for team in teams])
        if all(max(each) - min(each) <= width + _ROUNDING for each in compared):
            return None
        return f"is {self.shown(values)}; it should {self.text(width)}"


@dataclass(frozen=True)
class Equal(Gap):
    """The values are equal, whatever the preset says."""

    usual: float = 0
    mixed: float = 0

    def option(self) -> tuple[Any, Any] | None:
        return None

    def width(self, setting: float | None, conditions: Conditions) -> float:
        return 0


@dataclass(frozen=True)
class EqualAndAtLeast(Equal):
    """What a preset sets is the least value."""

    least: int = 0

    def option(self) -> tuple[Any, Any] | None:
        return int, Field(self.least, ge=self.least, le=6, description="Fewest moves to one.")

    def floor(self, setting: float | None) -> int:
        return int(setting or self.least)


@dataclass(frozen=True)
class Spread(Gap):
    """(max - min) / mean is at most a width."""

    def option(self) -> tuple[Any, Any] | None:
        text = f"Largest spread: {self.defaults()}."
        return float | None, Field(None, ge=0, le=2, description=text)

    def text(self, width: float) -> str:
        return f"have a spread of at most {100 * width:g}%"

    def complaint(self, teams: list[list[float]], width: float) -> str | None:
        measured = spread([value for team in teams for value in team])
        if measured <= width + _ROUNDING:
            return None
        # With as many decimals as it takes to show that the two differ.
        digits = next((n for n in range(1, 9) if f"{measured:.{n}%}" != f"{width:.{n}%}"), 9)
        return f"has a spread of {measured:.{digits}%}; the limit is {width:.{digits}%}"
