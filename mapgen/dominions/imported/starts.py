"""The lines and bits of someone else's map that say who starts where."""

from typing import NamedTuple

from mapgen.dominions import masks
from mapgen.dominions.from_world import team_groups
from mapgen.dominions.imported.reading import Reading
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.masks import Edition
from mapgen.dominions.nations import era_of
from mapgen.model.parts import Province
from mapgen.model.world import Player, World


class Seat(NamedTuple):
    province: int
    """Its running number."""
    nation: int | None
    team: int | None


def seats_of(provinces: list[Province], players: list[Player]) -> set[Seat]:
    return {
        Seat(number, players[each.start].nation_id, players[each.start].team)
        for number, each in enumerate(provinces, 1)
        if each.start is not None
    }


def patch_starts(
    world: World, reading: Reading, texts: list[MapText], terrains: list[dict[int, int]]
) -> None:
    """A start that has not changed keeps its own lines, with any further nations in them."""
    assert world.origin
    old = seats_of([each for plane in reading.provinces for each in plane], reading.players)
    new, game = seats_of(world.provinces, world.players), world.origin.game
    if old == new:
        return
    regrouped = {seat.team for seat in old} != {seat.team for seat in new}
    kept = set() if regrouped else old & new
    remove_starts(texts, terrains, game, {seat.province for seat in old - kept})
    groups = dict(zip(world.starts, team_groups(world), strict=False))
    lines = []
    for number, nation, team in sorted(new - kept, key=lambda seat: seat.province):
        index, own = _locate(texts, number)
        terrain, bits = terrains[index], masks.HIGH_BITS[game]
        terrain[own] = terrain.get(own, 0) & ~bits.throne | bits.start
        team = groups.get(world.provinces[number - 1]) if regrouped else team
        lines += [f"#start {number}"] if index == 0 else []
        lines += [f"#specstart {nation} {number}"] if nation is not None else []
        lines += [f"#teamstart {number} {team}"] if team is not None else []
    allowed = _allowed_nations(world, texts[0], anew=not old)
    lines = [f"#allowedplayer {nation}" for nation in allowed] + sorted(lines, key=_by_command)
    texts[0].add_beside(lines, "specstart", "start", "terrain")


def _by_command(line: str) -> int:
    return ("#start", "#specstart", "#teamstart").index(line.partition(" ")[0])


def _allowed_nations(world: World, text: MapText, anew: bool) -> list[int]:
    """Those to add. As in a build, a new list is begun only for a whole lobby of one era."""
    nations = sorted(each.nation_id for each in world.players if each.nation_id is not None)
    if listed := text.file.allowed_nations:
        return [nation for nation in nations if nation not in listed]
    eras = {era_of(player) for player in world.players} - {None}
    return nations if anew and len(nations) == len(world.players) and len(eras) <= 1 else []


def remove_starts(
    texts: list[MapText],
    terrains: list[dict[int, int]],
    game: Edition,
    only: set[int] | None = None,
) -> None:
    """All, or those at some running numbers."""
    offset = 0
    for text, terrain in zip(texts, terrains, strict=True):
        for statement in text.find("start", "teamstart", "specstart"):
            numbers = statement.numbers
            is_pin = statement.command == "specstart"
            named = numbers[1:2] if is_pin else [each + offset for each in numbers[:1]]
            if only is None or only.intersection(named):
                text.remove([statement])
        for number in terrain:
            if only is None or number + offset in only:
                terrain[number] &= ~masks.HIGH_BITS[game].start
        offset += text.file.count


def _locate(texts: list[MapText], running: int) -> tuple[int, int]:
    index = 0
    while running > texts[index].file.count:
        running -= texts[index].file.count
        index += 1
    return index, running
