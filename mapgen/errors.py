"""The errors that users see as a message and an exit status, never as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class MapgenError(Exception):
    """Base of every error that mapgen raises on purpose."""

    exit_status = 1


class InputError(MapgenError):
    """A preset, file or argument cannot be used."""

    exit_status = 2


class OptionError(InputError):
    """One option of a stage cannot be met. The pipeline adds the preset's file and line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(key, message)
        self.key = key
        self.message = message

    def __str__(self) -> str:
        return f"{self.key}: {self.message}"


class CheckFailed(MapgenError):
    """The written files, or the map's fairness, did not pass a check."""


class StageError(MapgenError):
    """A stage raised, or left the world broken."""


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """A hint to append to a message; empty when nothing is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(str(word)[:80].casefold(), by_folded, n=1, cutoff=0.6)
    return f" Did you mean '{by_folded[near[0]]}'?" if near else ""
