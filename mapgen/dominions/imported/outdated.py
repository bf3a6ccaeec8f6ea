"""The lines of an author's text that new starts or thrones make wrong. They become comments."""

from collections.abc import Iterator

from mapgen.dominions import scripting
from mapgen.dominions.imported.reading import Reading
from mapgen.dominions.imported.starts import starts_of
from mapgen.dominions.imported.text import parsed
from mapgen.dominions.limits import NATION_IDS
from mapgen.dominions.mapfile import MapFile, Statement
from mapgen.dominions.scenario.rules import POINTS_OF_BEST_THRONE, VICTORY_BY_THRONES
from mapgen.model.imported.plane import imported_planes
from mapgen.model.world import World

HOLDINGS = ("owner", "commander", "fort", "temple", "lab", "defence")
"""What would give a new capital to someone else, or give its player more than the others have."""


def outdated_lines(world: World, reading: Reading) -> list[dict[Statement, str]]:
    """For each plane, with the reason for each line."""
    planes, as_read = imported_planes(world), [p for plane in reading.provinces for p in plane]
    files = [parsed(plane.original) for plane in planes]
    reseated = starts_of(as_read, reading.players) != starts_of(world.provinces, world.players)
    absent = _absent_nations(world, reading, files) if reseated else set()
    thrones = sum(each.throne for each in world.provinces)
    found = []
    for plane, file, provinces in zip(planes, files, reading.provinces, strict=True):
        pairs = zip(provinces, plane.provinces, strict=True)
        capitals = {new.id + 1 for old, new in pairs if old.start is None and new.start is not None}
        lines = dict(_of_absent_nations(file, absent))
        for each in file.statements:
            if each.land in capitals and each.command in HOLDINGS:
                lines.setdefault(each, "they are in a new capital")
        if 0 < thrones < sum(each.throne for each in as_read):
            lines |= _of_too_many_points(file, thrones)
        found.append(lines)
    return found


def _absent_nations(world: World, reading: Reading, files: list[MapFile]) -> set[int]:
    """While only capitals move, every nation of the author's still plays."""
    before, now = (
        {player.nation_id for player in players} for players in (reading.players, world.players)
    )
    if reading.players and before <= now:
        return set()
    pins = {nation: start for file in files for nation, start in file.nation_starts.items()}
    staying = {start for nation, start in pins.items() if nation in now}
    return {each for each in NATION_IDS if each not in now and pins.get(each) not in staying}


def _of_absent_nations(file: MapFile, absent: set[int]) -> Iterator[tuple[Statement, str]]:
    for each in file.statements:
        is_scripted = each.command in scripting.COMMANDS
        if is_scripted and absent.intersection(scripting.nations_in(each.text)):
            yield each, "their nations are not among the players"


def _of_too_many_points(file: MapFile, thrones: int) -> Iterator[tuple[Statement, str]]:
    for each in file.statements:
        kind, points, *_ = [*each.numbers, 0, 0]
        is_by_thrones = each.command == "victorycondition" and kind == VICTORY_BY_THRONES
        if is_by_thrones and points > POINTS_OF_BEST_THRONE * thrones:
            yield each, f"{thrones} thrones cannot give that many points"
