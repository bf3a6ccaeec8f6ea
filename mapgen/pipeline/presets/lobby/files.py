"""A lobby that is given apart from a preset: a pasted text, a table or another preset."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from mapgen.documents.nodes import Node, mistake
from mapgen.documents.text import MEGABYTE, read_text
from mapgen.errors import InputError
from mapgen.pipeline.presets.layers import Draft, Override, PresetSource, draft_of
from mapgen.pipeline.presets.shipped import find_preset

_PRESET_SUFFIXES = (".yaml", ".yml", ".json")
_PRESET_KEY = re.compile(r"^(?:players|extends):", re.MULTILINE)
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


def draft_with_lobby(
    preset: PresetSource, lobby: PresetSource | None, overrides: Iterable[Override] = ()
) -> Draft:
    """The preset, with the lobby's players, era and mods, and then with the overrides."""
    draft = draft_of(preset)
    overrides = list(overrides)
    if lobby is not None:
        if any(key == "players" for key, _ in overrides):
            raise InputError("give the players or a lobby, not both")
        given = lobby_draft(lobby)
        if "players" not in given.settings:
            raise mistake(given.place, ["players"], "missing. A lobby must list its players")
        draft.take_lobby(given)
    for key, value in overrides:
        draft.override(key, value)
    return draft


def lobby_draft(source: PresetSource) -> Draft:
    """A string of several lines is the text itself. A text is a preset with only `players`."""
    if isinstance(source, Mapping):
        return draft_of(source)
    if isinstance(source, str) and "\n" in source:
        return _text_draft(source, "lobby")
    path = Path(source)
    if not os.path.lexists(path) and _names_a_preset(path):
        return draft_of(source)
    if path.suffix.lower() in _SPREADSHEETS:
        raise InputError(f"{path} is a workbook. Save its sheet as CSV, or paste it into a text")
    text = read_text(path, MEGABYTE)
    if path.suffix.lower() in _PRESET_SUFFIXES or _PRESET_KEY.search(text):
        return draft_of(path)
    return _text_draft(text, str(path))


def _names_a_preset(path: Path) -> bool:
    try:
        return bool(find_preset(str(path)))
    except InputError:
        return False


def _text_draft(text: str, place: str) -> Draft:
    if not text.strip():
        raise InputError(f"{place} is empty. Paste the nations into it, one on each line")
    draft = Draft(place)
    draft.settings["players"] = Node(text, place, lines=tuple(_numbered_lines(text, place)))
    return draft


def _numbered_lines(text: str, place: str) -> Iterable[Node]:
    """A spreadsheet's cell in quotes may hold line ends, and stays in its row."""
    row = r'(?:(?<![^,;\t\n])"(?:[^"]|"")*+"(?![^,;\t\n])|[^\n])++'
    text = text.replace("\r\n", "\n")
    number, end = 1, 0
    for match in re.finditer(row, text):
        number += text.count("\n", end, match.start())
        end = match.start()
        is_one_cell = re.fullmatch(r'"[^"]*"', match.group())  # a whole lobby, copied from a cell
        for line in match.group().split("\n") if is_one_cell else [match.group()]:
            yield Node(line.replace("\n", " "), f"{place}:{number}")
