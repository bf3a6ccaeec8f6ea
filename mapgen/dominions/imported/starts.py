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


class FileStart(NamedTuple):
    province: int
    """Its running number."""
    nation: int | None
    team: int | None


def starts_of(provinces: list[Province], players: list[Player]) -> set[FileStart]:
    return {
        FileStart(number, players[each.start].nation_id, players[each.start].team)
        for number, each in enumerate(provinces, 1)
        if each.start is not None
    }


def patch_starts(
    world: World, reading: Reading, texts: list[MapText], terrains: list[dict[int, int]]
) -> None:
    """A start that stays or moves keeps its own lines, with any further nations in them."""
    assert world.origin
    old = starts_of([each for plane in reading.provinces for each in plane], reading.players)
    new, game = starts_of(world.provinces, world.players), world.origin.game
    if old == new:
        return
    regrouped = {start.team for start in old} != {start.team for start in new}
    moves = _moves(old, new)
    remove_starts(texts, terrains, game, {start.province for start in old - moves.keys()})
    kept = {start for before, start in moves.items() if start == before and not regrouped}
    moved = {
        before.province: start.province for before, start in moves.items() if start not in kept
    }
    remove_starts(texts, terrains, game, set(moved), with_pins=False)
    for text in texts:
        for statement in text.find("specstart"):
            if len(numbers := statement.numbers) > 1 and numbers[1] in moved:
                text.set_number(statement, 1, moved[numbers[1]])
    groups = dict(zip(world.starts, team_groups(world), strict=False))
    lines = []
    for number, nation, team in sorted(new - kept, key=lambda start: start.province):
        index, own = _locate(texts, number)
        terrain, bits = terrains[index], masks.HIGH_BITS[game]
        terrain[own] = terrain.get(own, 0) & ~bits.throne | bits.start
        team = groups.get(world.provinces[number - 1]) if regrouped else team
        lines += [f"#start {number}"] if index == 0 else []
        lines += (
            [f"#specstart {nation} {number}"]
            if nation is not None and number not in moved.values()
            else []
        )
        lines += [f"#teamstart {number} {team}"] if team is not None else []
    allowed = _allowed_nations(world, texts[0], anew=not old)
    lines = [f"#allowedplayer {nation}" for nation in allowed] + sorted(lines, key=_by_command)
    texts[0].add_beside(lines, "specstart", "start", "terrain")


def _moves(old: set[FileStart], new: set[FileStart]) -> dict[FileStart, FileStart]:
    """What became of each old start that is still there. Starts without a nation are told apart
    by their provinces, and then by their order."""
    by_nation = {start.nation: start for start in new if start.nation is not None}
    moves = {start: by_nation[start.nation] for start in old if start.nation in by_nation}
    was, now = (
        {start.province: start for start in starts if start.nation is None} for starts in (old, new)
    )
    moves |= {was[number]: now[number] for number in was.keys() & now.keys()}
    if len(was) == len(now):
        pairs = zip(sorted(was.keys() - now), sorted(now.keys() - was), strict=True)
        moves |= {was[left]: now[reached] for left, reached in pairs}
    return moves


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
    with_pins: bool = True,
) -> None:
    """All, or those at some running numbers."""
    offset = 0
    for text, terrain in zip(texts, terrains, strict=True):
        for statement in text.find("start", "teamstart", "specstart"):
            numbers = statement.numbers
            is_pin = statement.command == "specstart"
            named = numbers[1:2] if is_pin else [each + offset for each in numbers[:1]]
            if (only is None or only.intersection(named)) and (with_pins or not is_pin):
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
