"""Faults of the .map text, and notes on what is legal but likely unmeant."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from mapgen.dominions import limits, scripting
from mapgen.dominions.faults.fault import Fault, fault, listed, provinces
from mapgen.dominions.gamemap import GameMap, GamePlane
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.map_reader import COMMANDS
from mapgen.dominions.nations import GAME_TITLES
from mapgen.dominions.scenario.rules import Forbidden, forbidden_lines
from mapgen.errors import did_you_mean

_UNKNOWN_COMMANDS_NOTED = 10


def faults(joined: JoinedMap) -> Iterator[Fault]:
    for plane in joined.map.planes:
        yield from (fault("syntax", plane, line) for line in plane.file.bad_lines)
        yield from _header(plane)
        yield from _unknown_provinces(joined.map, plane)
    yield from _planes(joined.map)
    yield from _limits(joined)
    for each in forbidden_lines(joined.map):
        if each.spoils_game:
            yield fault("scenario", joined.map.planes[each.plane], str(each))
    for gate, ends in joined.gates.items():
        if len(ends) == 1:
            plane, number = joined.map.locate(ends[0])
            yield fault("gate", plane, f"gate {gate} in province {number} leads nowhere", [number])


def _header(plane: GamePlane) -> Iterator[Fault]:
    file = plane.file
    # The game's own editor leaves the title out of the files of later planes.
    if file.first_command != "dom2title" and "_plane" not in file.name.lower():
        yield fault("header", plane, "the first command must be #dom2title")
    if not file.image:
        yield fault("header", plane, "there is no #imagefile")
    if not file.size and plane.game != "dom4":
        yield fault("header", plane, "there is no #mapsize")


def _unknown_provinces(game_map: GameMap, plane: GamePlane) -> Iterator[Fault]:
    file = plane.file
    start_limit = plane.count if plane.index else game_map.count
    ownership = plane.ownership
    uses = {
        "#neighbour": ([b for _, b in file.links], plane.count),
        "#landname": (list(file.names), plane.count),
        "#gate": ([number for number, _ in file.gates], plane.count),
        "#nostart": (list(file.no_starts), start_limit),
        "#start": (file.starts, start_limit),
        "#teamstart": (list(file.team_starts), start_limit),
        "#specstart": (list(file.nation_starts.values()), game_map.count),
        "pixel ownership": (ownership.provinces if ownership else [], plane.count),
    }
    for command, (numbers, most) in uses.items():
        if unknown := sorted({number for number in numbers if not 1 <= number <= most}):
            what = f"{command} names {provinces(unknown)}, but there are only {most}"
            yield fault("unknown-province", plane, what)


def _planes(game_map: GameMap) -> Iterator[Fault]:
    first = game_map.planes[0]
    if game_map.beyond_gap:
        what = f"the game will not find {listed(game_map.beyond_gap)}: the plane before is missing"
        yield fault("planes", first, what)
    for plane in game_map.planes[1:]:
        kinds = {PurePath(each.file.image or "").suffix.lower() for each in (first, plane)}
        if kinds == {".tga", ".d6m"}:
            yield fault("planes", plane, "all planes must use .tga, or all .d6m")


def _limits(joined: JoinedMap) -> Iterator[Fault]:
    game_map = joined.map
    if game_map.count > (most := limits.LOADABLE_PROVINCES[game_map.game]):
        what = f"there are {game_map.count} provinces; {GAME_TITLES[game_map.game]} takes {most}"
        yield fault("limit", game_map.planes[0], what)
    links = Counter(end for pair in joined.borders.keys() | joined.gate_links for end in pair)
    for running, count in sorted(links.items()):
        if count > limits.MAX_NEIGHBOURS:
            plane, number = game_map.locate(running)
            what = (
                f"province {number} has {count} neighbours; the game keeps {limits.MAX_NEIGHBOURS}"
            )
            yield fault("limit", plane, what, [number])


def notes(game_map: GameMap) -> Iterator[str]:
    first = game_map.planes[0]
    if game_map.game == "dom6" and (problem := limits.name_problem(PurePath(first.file.name).stem)):
        yield f"{first.file.name}: {problem}"
    for plane in game_map.planes:
        yield from (f"{plane.file.name}: {note}" for note in _plane_notes(plane))
    yield from _scenario_notes(game_map)


def _scenario_notes(game_map: GameMap) -> Iterator[str]:
    """One for each reason. #land on a start is a fault of that start."""
    by_reason: dict[str, list[Forbidden]] = {}
    for each in forbidden_lines(game_map):
        if not each.spoils_game and each.line != scripting.CLEAR:
            by_reason.setdefault(each.reason, []).append(each)
    for first, *others in by_reason.values():
        more = f" ({len(others)} more like it)" if others else ""
        yield f"{game_map.planes[first.plane].file.name}: {first}{more}"


def _plane_notes(plane: GamePlane) -> Iterator[str]:
    file = plane.file
    for command, line in islice(file.unknown_commands.items(), _UNKNOWN_COMMANDS_NOTED):
        hint = did_you_mean(f"#{command}", sorted(f"#{known}" for known in COMMANDS))
        yield f"line {line}: #{command} is not a known command, and was skipped.{hint}"
    yield from file.doubts
    if bare := [number for number in range(1, plane.count + 1) if number not in file.terrain]:
        yield f"there is no #terrain line for {provinces(bare)}; plains are assumed"
    if plane.game == "dom6" and "nodeepcaves" not in file.settings:
        yield "without #nodeepcaves the game may add a random cave plane, which is not measured"
    if plane.size and max(plane.size) > limits.SAFE_IMAGE_SIDE:
        yield f"the picture is over {limits.SAFE_IMAGE_SIDE} pixels a side, more than most maps use"
    if file.lanes:
        yield f"lanes join provinces {listed(f'{a}-{b}' for a, b in sorted(file.lanes))}"
    if plane.ownership is None:
        yield "nothing says which province owns each pixel, so borders were not checked"
        return
    for axis, edges in enumerate(("left and right", "top and bottom")):
        if not file.wraps[axis] and plane.ownership.runs_on_across(axis):
            yield f"provinces run on across the {edges} edges, but no command wraps the map there"
