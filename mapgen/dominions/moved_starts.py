"""What else must change when a world's starts have moved or been replaced.

The world's own parts change here. An imported map's text follows when it is written.
"""

from collections.abc import Iterator, Mapping

from mapgen.dominions import scripting
from mapgen.dominions.faults.fault import listed, provinces
from mapgen.dominions.imported.counts import counts_changed, update_counts
from mapgen.dominions.imported.outdated import HOLDINGS, outdated_lines
from mapgen.dominions.imported.reading import files_of, read
from mapgen.dominions.imported.text import MapText, parsed
from mapgen.dominions.numbering import province_numbers
from mapgen.fairness.populations import fill_in_populations, has_balanced_populations
from mapgen.model.imported.plane import imported_planes
from mapgen.model.parts import Province
from mapgen.model.world import World


def move_problem(world: World, old: Province, new: Province) -> str | None:
    """Why a capital cannot move from `old` to `new`, where its lines could not follow it."""
    if old is new:
        return None
    if new.start is None:
        lines = [*authors_lines(world, new), *new.commands]
        if scripting.CLEAR in lines:
            return "it has had its defenders removed, which would kill the nation's army and god"
        if held := holdings(lines):
            return f"it has {listed(held)} of its own"
    if held := holdings([*authors_lines(world, old), *authors_lines(world, new)]):
        return f"the map's author gave the present capital {listed(held)}, which cannot move"
    return None


def can_be_capital(world: World, province: Province) -> bool:
    """Nothing closes it to starts, and no player would lose by its lines."""
    lines = [*authors_lines(world, province), *province.commands]
    return not (province.no_start or province.gate or any(map(_is_unfit_for_a_capital, lines)))


def follow_starts(
    before: World, after: World, successors: Mapping[int, int] | None = None
) -> list[str]:
    """Change `after`, a copy of `before` with other starts. Returns what was done, in sentences.

    `successors` has, for old players, the new one who gets what their capital had.
    """
    twins = dict(zip(before.provinces, after.provinces, strict=False))  # a plane may be new
    old_capitals = [twins[each] for each in before.starts]
    if successors is None:
        moves = _moves(before, after, old_capitals)
    else:
        moves = {old_capitals[old]: after.starts[new] for old, new in successors.items()}
    told = after.origin.changes if after.origin else ()
    return [
        *_follow_with_commands(before, after, old_capitals, moves),
        *_follow_with_populations(before, after, old_capitals, moves),
        *(each for each in _changes_to_the_text(after) if each not in told),
    ]


def _moves(before: World, after: World, old_capitals: list[Province]) -> dict[Province, Province]:
    """From each old capital to its player's new one. Empty if the players are others."""
    if [each.nation_id for each in before.players] != [each.nation_id for each in after.players]:
        return {}
    return dict(zip(old_capitals, after.starts, strict=True))


def _follow_with_commands(
    before: World, after: World, old_capitals: list[Province], moves: dict[Province, Province]
) -> Iterator[str]:
    numbers, capitals = province_numbers(after), after.starts
    if not moves:  # a nation that still plays takes its capital's commands along
        by_nation = {p.nation_id: c for p, c in zip(after.players, capitals, strict=True)}
        moves = {
            capital: by_nation[player.nation_id]
            for player, capital in zip(before.players, old_capitals, strict=True)
            if player.nation_id is not None and player.nation_id in by_nation
        }
    carried = {old: old.commands for old in old_capitals if moves.get(old) is not old}
    for old in carried:
        old.commands = []
    for new in capitals:
        if new not in old_capitals:
            going = [i for i, line in enumerate(new.commands) if _is_unfit_for_a_capital(line)]
            yield from _remove(new, going, f"from the new capital, province {numbers[new]}")
    for old, lines in carried.items():
        if lines and old in moves:
            moves[old].commands = [*moves[old].commands, *lines]
            yield f"moved the commands of province {numbers[old]} to {numbers[moves[old]]}"
        elif lines:
            yield f"removed {listed(lines)} from the former capital, province {numbers[old]}"
    left = {each.nation_id for each in before.players} - {each.nation_id for each in after.players}
    owners: list[World | Province] = [after, *after.provinces]
    for owner in owners:
        yield from _remove(owner, _about_nations(owner.commands, left), "of a nation that has left")


def _is_unfit_for_a_capital(line: str) -> bool:
    return line == scripting.CLEAR or scripting.name_of(line) in HOLDINGS


def _about_nations(lines: list[str], nations: set[int | None]) -> list[int]:
    return [i for i, line in enumerate(lines) if nations.intersection(scripting.nations_in(line))]


def _remove(owner: World | Province, indexes: list[int], whence: str) -> Iterator[str]:
    lines = owner.commands
    if going := scripting.with_followers(lines, indexes):
        owner.commands = [line for index, line in enumerate(lines) if index not in going]
        yield f"removed {listed(lines[index] for index in sorted(going))} {whence}"


def _follow_with_populations(
    before: World, world: World, old_capitals: list[Province], moves: dict[Province, Province]
) -> Iterator[str]:
    """A capital's fixed population moves with its player. New players get the game's own."""
    capitals, numbers = world.starts, province_numbers(world)
    had = {each: each.population for each in (*old_capitals, *capitals)}
    for province in had:
        province.set_balanced_population(None)
    for was, old in zip(before.starts, old_capitals, strict=True):
        if old in moves:
            moves[old].population = was.population
    if has_balanced_populations(world):
        fill_in_populations(world)
    changed: dict[str, list[int]] = {}
    for province in had:
        if (people := province.population) != had[province]:
            which = "new" if province in capitals else "former"
            amount = "the game's own population" if people is None else f"{people:,} people"
            changed.setdefault(f"as a {which} capital, {amount}", []).append(numbers[province])
    for what, where in changed.items():
        yield f"gave {provinces(sorted(where))}, {what}"


def _changes_to_the_text(world: World) -> Iterator[str]:
    if not world.origin:
        return
    reading = read(files_of(world).game_map(pictures=False))
    by_reason: dict[str, list[str]] = {}
    for lines in outdated_lines(world, reading):
        for statement, reason in lines.items():
            by_reason.setdefault(reason, []).append(f"'{statement.text}'")
    for reason, texts in by_reason.items():
        yield f"made comments of {listed(dict.fromkeys(texts))}: {reason}"
    text = MapText(imported_planes(world)[0].original)
    if counts_changed(world, reading):
        update_counts(text, world)
    if text.finished() is not text.original:
        yield "put the new counts of players and thrones in the description"


def authors_lines(world: World, province: Province) -> list[str]:
    """The commands that an imported map's own text gives a province."""
    for plane in imported_planes(world) if world.origin else []:
        if province in plane.provinces:
            file, number = parsed(plane.original), province.id + 1
            cleared = [scripting.CLEAR] if number in file.emptied else []
            return [*cleared, *file.commands.get(number, [])]
    return []


def holdings(lines: list[str]) -> list[str]:
    return list(
        dict.fromkeys(f"#{name}" for name in map(scripting.name_of, lines) if name in HOLDINGS)
    )
