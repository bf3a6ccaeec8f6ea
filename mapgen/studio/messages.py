"""Errors as the pages show them: with the studio's own controls as their remedies."""

import logging
from dataclasses import replace
from typing import Any

from mapgen.errors import InputError, MapgenError, Problem
from mapgen.gridfinder import GridError

STORED_PRESET = "The map"
"""The place of a mistake in the preset that a map carries."""
CONTROLS = {
    "--repaint": "Repaint",
    "--players or --lobby": "Seat a lobby",
    "mapgen import --lobby": "Seat a lobby",
    "--ignore-nostart": "Also seat players where the author allows no start",
    "--set game=dom5 or game=dom6": "Game",
    "--force": "Replace an earlier version of this map",
    "mods: [FILE.dm]": "Add mods",
}
"""By a remedy's option. A remedy that has no control here is left out."""


def is_expected(error: Exception) -> bool:
    return isinstance(error, MapgenError | GridError)


def error_view(error: Exception) -> dict[str, Any]:
    """The whole message, and its lines one by one for a form to put at its fields."""
    problems = _problems_of(error)
    return {
        "error": "\n".join(map(_sentences, problems)),
        "problems": [
            {
                "path": each.path,
                "message": _sentences(replace(each, place="") if each.path else each),
                "option": each.remedy and each.remedy.option,
            }
            for each in problems
        ],
    }


def _problems_of(error: Exception) -> list[Problem]:
    """The traceback of an error that nobody meant goes to the terminal."""
    if isinstance(error, MapgenError):
        return error.problems
    if is_expected(error):
        return [Problem(str(error))]
    if isinstance(error, OSError) and error.strerror:
        file = error.filename or "its folder"
        return [Problem(f"The studio cannot use {file}: {error.strerror}.")]
    logging.getLogger(__name__).error("unexpected error", exc_info=error)
    return [
        Problem(f"Something went wrong ({type(error).__name__}). The terminal has the details.")
    ]


def _sentences(problem: Problem) -> str:
    if problem.place.startswith(STORED_PRESET):  # the page shows none of its keys
        problem = replace(problem, place="")
    remedy = problem.remedy
    if remedy and remedy.option in CONTROLS:
        text = str(replace(problem, remedy=replace(remedy, option=f"“{CONTROLS[remedy.option]}”")))
    else:
        text = str(replace(problem, remedy=None))
    begins_with_a_file = "." in text.partition(" ")[0]
    return text if begins_with_a_file else text[:1].upper() + text[1:]


def renamed(error: InputError, stored_name: str, name: str) -> InputError:
    """The error about an uploaded file, which calls it as the user does."""
    return InputError.of(
        replace(
            each,
            place=each.place.replace(stored_name, name),
            message=each.message.replace(stored_name, name),
        )
        for each in error.problems
    )
