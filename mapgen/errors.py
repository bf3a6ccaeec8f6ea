"""The errors that users see as a message and an exit status, never as a traceback."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Self


@dataclass(frozen=True)
class Remedy:
    """A way out that each front end offers differently. The studio names its own control for
    `option`, and leaves the remedy out if it has none."""

    action: str
    """The start of a sentence, such as 'Paint a new picture'."""
    option: str
    """The flag or preset key that does it, such as '--repaint'."""

    def __str__(self) -> str:
        return f"{self.action} with {self.option}"


@dataclass(frozen=True)
class Problem:
    """One line of an error, in parts."""

    message: str
    remedy: Remedy | None = None
    place: str = ""
    """Where a file has the mistake, such as 'duel.yaml:12: populate.terrain'."""
    path: tuple[str | int, ...] = ()
    """The keys that lead to the mistaken value."""

    def __str__(self) -> str:
        text = f"{self.place}: {self.message}" if self.place else self.message
        stop = "" if text.endswith((".", "?")) else "."
        return f"{text}{stop} {self.remedy}" if self.remedy else text


class MapgenError(Exception):
    """Base of every error that mapgen raises on purpose."""

    exit_status = 1

    def __init__(self, message: object = "", remedy: Remedy | None = None) -> None:
        self.problems = [Problem(str(message), remedy)]
        super().__init__(str(self.problems[0]))

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> Self:
        """An error with a line for each problem."""
        problems = list(problems)
        error = cls("\n".join(map(str, problems)))
        error.problems = problems
        return error


class InputError(MapgenError):
    """A preset, file or argument cannot be used."""

    exit_status = 2


class OptionError(InputError):
    """One option of a stage cannot be met. The pipeline adds the preset's file and line."""

    def __init__(self, key: str, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(f"{key}: {message}", remedy)
        self.key, self.message, self.remedy = key, message, remedy

    def __reduce__(self) -> tuple[type[Self], tuple[str, str, Remedy | None]]:
        return type(self), (self.key, self.message, self.remedy)


class ChanceError(OptionError):
    """This map cannot meet an option, but another one may. The build tries again."""


class CheckFailed(MapgenError):
    """The written files, or the map's fairness, did not pass a check."""


class StageError(MapgenError):
    """A stage raised, or left the world broken."""


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """A hint to append to a message; empty when nothing is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(str(word)[:80].casefold(), by_folded, n=1, cutoff=0.6)
    return f" Did you mean '{by_folded[near[0]]}'?" if near else ""
