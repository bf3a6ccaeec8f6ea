"""Carrying a preset's scenario out. What it does is kept on the provinces and the world."""

from collections.abc import Iterator
from contextlib import contextmanager

from mapgen.dominions.numbering import scan_order
from mapgen.dominions.scenario.checks import forbidden_in
from mapgen.dominions.scenario.entries import Entry, entries_of
from mapgen.dominions.scenario.picking import lines_of, picked, players_meant
from mapgen.dominions.scripting import CLEAR, MAX_LINES
from mapgen.errors import ChanceError, InputError, OptionError
from mapgen.model.kinds import MagicPath
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import World

_NO_PROVINCE = "no province of this map meets the 'pick'. Widen it"

Mistakes = dict[int, list[str]]
"""By the index of their entry."""


def check_scenario(world: World) -> None:
    """Refuse what is wrong on any map. An OptionError's key is the index of the entry."""
    mistakes: Mistakes = {}
    for index, entry in enumerate(entries_of(world)):
        with _collecting(mistakes, index):
            lines = lines_of(world, entry)
            if world.game == "dom5" and MagicPath.GLAMOUR in (entry.site_paths or []):
                raise InputError("Dominions 5 has no glamour sites")
            if entry.pick:
                players_meant(world, entry.pick)
                if "capitals" in entry.pick.place:
                    _refuse_on_a_start(entry, lines, "a capital")
    _refuse_all(mistakes)


def apply_scenario(world: World, rng: Random) -> None:
    mistakes: Mistakes = {}
    unmet: list[int] = []
    sources: dict[tuple[Province | None, str], int] = {}
    for index, entry in enumerate(entries_of(world)):
        with _collecting(mistakes, index):
            lines = lines_of(world, entry)
            if entry.pick is None:
                _extend(world.commands, lines)
                sources |= {(None, line): index for line in lines}
                continue
            provinces = picked(world, entry.pick, rng)
            if not provinces and (entry.pick.name or entry.pick.number):
                raise InputError(_NO_PROVINCE)
            if not provinces and entry.pick.count:
                unmet.append(index)
            elif not provinces:
                world.warn(f"scenario entry {index + 1} picks no province on this map")
            for province in provinces:
                apply_entry(province, entry, lines)
                sources |= {(province, line): index for line in lines}
    for each in forbidden_in(world):
        owner = scan_order(world.planes[each.plane])[each.province - 1] if each.province else None
        if (owner, each.line) in sources:  # a plugin's lines are refused by the export
            mistakes.setdefault(sources[owner, each.line], []).append(
                f"'{each.line}': {each.reason}"
            )
    refusal = OptionError if mistakes else ChanceError
    _refuse_all(mistakes | {index: [_NO_PROVINCE] for index in unmet}, refusal)


@contextmanager
def _collecting(mistakes: Mistakes, index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        mistakes.setdefault(index, []).append(str(error))


def _refuse_all(mistakes: Mistakes, refusal: type[OptionError] = OptionError) -> None:
    found = [(index, text) for index in sorted(mistakes) for text in dict.fromkeys(mistakes[index])]
    if found:
        (first, message), *others = found
        lines = [f"scenario entry {index + 1}: {text}" for index, text in others]
        raise refusal(str(first), "\n".join([message, *lines]))


def _refuse_on_a_start(entry: Entry, lines: list[str], capital: str) -> None:
    if CLEAR in lines:
        raise InputError(f"'clear' (#land) on {capital} would kill that nation's army and god")
    if entry.no_start:
        raise InputError(f"'no_start' on {capital} would keep its own player from starting there")


def apply_entry(province: Province, entry: Entry, lines: list[str]) -> None:
    if province.start is not None:
        _refuse_on_a_start(entry, lines, f"the capital {province.name}".strip())
    for mark in ("climate", "many_sites", "no_start", "population"):
        if (value := getattr(entry, mark)) is not None:
            setattr(province, mark, value)
    if entry.population is not None:
        province.balanced_population = None
    if entry.site_paths is not None:
        province.site_paths = tuple(dict.fromkeys(entry.site_paths))
    _extend(province.commands, lines)
    if province.throne:
        province.pinned = True  # or rebalancing could move the throne away from its guards


def _extend(commands: list[str], lines: list[str]) -> None:
    if len(commands) + len(lines) > MAX_LINES:
        raise InputError(f"a province, or the map as a whole, takes at most {MAX_LINES} commands")
    commands += lines
