"""Keeping a scenario true when the lobby changes, and capitals, rings and thrones with it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from mapgen.dominions.scenario.applying import apply_entry
from mapgen.dominions.scenario.entries import Entry, Pick, entries_of
from mapgen.dominions.scenario.picking import lines_of, picked, players_meant
from mapgen.dominions.scripting import nations_in
from mapgen.errors import InputError
from mapgen.model.kinds import Climate
from mapgen.model.parts import Province
from mapgen.model.world import World

_UNMARKED = {"climate": Climate.NORMAL, "many_sites": False, "no_start": False, "population": None}


def follow_scenario(before: World, after: World, successors: Mapping[int, int]) -> None:
    """Take each entry from the provinces that it no longer picks, and give it to its new ones.

    `after` is a changed copy of `before`, and `successors` has the new index of each old player.
    """
    twins = dict(zip(before.provinces, after.provinces, strict=False))
    left = {p.nation_id for p in before.players} - {p.nation_id for p in after.players}
    for entry, pick, lines in _entries_that_follow(before):
        had = {twins[each] for each in _candidates(before, pick, pick.of)}
        has = set(_candidates(after, pick, _renumbered(pick.of, successors)))
        for province in had - has:
            _take_back(province, entry, lines)
        if pick.count or any(left.intersection(nations_in(line)) for line in lines):
            continue
        for province in has - had:
            has_them = _place_of(lines, province.commands) is not None  # they moved with a capital
            apply_entry(province, entry, [] if has_them else lines)
    if stored := after.preset.get("scenario"):
        after.preset["scenario"] = list(_with_new_numbers(stored, successors))


def _entries_that_follow(world: World) -> Iterator[tuple[Entry, Pick, list[str]]]:
    """A province that was picked by its name or number stays the one that was meant."""
    for entry in entries_of(world):
        if entry.pick and not (entry.pick.name or entry.pick.number):
            with suppress(InputError):  # an earlier release allowed it, or its nation has left
                yield entry, entry.pick, lines_of(world, entry)


def _renumbered(players: list[str | int], successors: Mapping[int, int]) -> list[str | int]:
    return [
        who if isinstance(who, str) else successors[who - 1] + 1
        for who in players
        if isinstance(who, str) or who - 1 in successors
    ]


def _with_new_numbers(
    stored: list[dict[str, Any]], successors: Mapping[int, int]
) -> Iterator[dict[str, Any]]:
    for entry in stored:
        if not (players := (entry.get("pick") or {}).get("of")):
            yield entry
        elif staying := _renumbered(players, successors):
            yield entry | {"pick": entry["pick"] | {"of": staying}}


def _candidates(world: World, pick: Pick, players: list[str | int]) -> list[Province]:
    """All that a pick may draw from, for those of `players` who play."""
    playing = []
    for who in players:
        with suppress(InputError):
            players_meant(world, pick.model_copy(update={"of": [who]}))
            playing.append(who)
    if pick.of and not playing:
        return []
    whole = pick.model_copy(update={"of": playing, "count": None})
    return picked(world, whole, np.random.default_rng(0))


def _place_of(lines: list[str], commands: list[str]) -> int | None:
    """Where these lines stand in a row."""
    return next((n for n in range(len(commands)) if commands[n : n + len(lines)] == lines), None)


def _take_back(province: Province, entry: Entry, lines: list[str]) -> None:
    if (place := _place_of(lines, province.commands)) is not None:
        del province.commands[place : place + len(lines)]
    for mark, unmarked in _UNMARKED.items():
        if getattr(province, mark) == getattr(entry, mark):
            setattr(province, mark, unmarked)
    if set(province.site_paths) == set(entry.site_paths or ()):
        province.site_paths = ()
