"""What a change of lobby did to a map, in words, for the terminal and the report."""

from collections.abc import Iterator, Mapping

from mapgen.dominions.numbering import province_numbers
from mapgen.editing.changes import changes_between
from mapgen.editing.differences import Difference, differences
from mapgen.editing.refusals import who
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.world import Player, World
from mapgen.report.cells import counted
from mapgen.report.reseated import RECORD
from mapgen.report.survey import survey_world

# Told once, of the player; or a mere consequence of another change.
_NOT_LISTED = ("players", "start", "preset", "warnings", "elevation", "lattice")


def is_not_listed(difference: Difference) -> bool:
    is_the_record = difference.field == "data" and difference.is_of_map
    return difference.field in _NOT_LISTED or is_the_record


def changed_sites(before: World, after: World) -> list[int]:
    """The provinces that are new or that differ in anything of their own, be it only population."""
    found = {
        after.planes[each.plane].provinces[each.provinces[0]]
        for each in differences(before, after)
        if len(each.provinces) == 1 and not is_not_listed(each)
    }
    added = after.provinces[len(before.provinces) :]
    found.update(each for each in added if each.terrain != Terrain.WALL)
    return [site for site, province in enumerate(after.provinces) if province in found]


def record_changes(
    before: World, after: World, asked: list[Player], successors: Mapping[int, int]
) -> None:
    """Kept with the world, so that the report of a later export still has it."""
    of_players = list(_of_players(before, after, asked, successors))
    of_map = changes_between(before, after, is_not_listed)
    after.data.pop(RECORD, None)
    if not (of_players or of_map):
        return
    sites, borders = changed_sites(before, after), sum(len(c.provinces) == 2 for c in of_map)
    summary = f"{len(sites)} of {after.province_count} provinces and {counted(borders, 'border')}"
    after.data[RECORD] = {
        "players": [*of_players, f"{summary} changed"],
        "map": [each.text for each in of_map],
        "sites": sites,
        "before": {c["name"]: c["summary"] for c in survey_world(before).facts()["figures"]},
    }


def _of_players(
    before: World, after: World, asked: list[Player], successors: Mapping[int, int]
) -> Iterator[str]:
    numbers = province_numbers(before) | province_numbers(after)

    def place(capital: Province) -> str:
        return (
            f"{capital.name} ({numbers[capital]})"
            if capital.name
            else f"province {numbers[capital]}"
        )

    for index, (was, old) in enumerate(zip(before.players, before.starts, strict=True)):
        if index not in successors:
            yield f"{who(was)} has left {place(old)}"
            continue
        now, new = after.players[successors[index]], after.starts[successors[index]]
        if before.provinces.index(old) != after.provinces.index(new):
            yield f"{who(now)} starts in {place(new)}, in place of {who(was)} in {place(old)}"
        elif who(was).casefold() != who(now).casefold():
            instead = f", in place of {who(was)}" if was.name or was.nation else ""
            yield f"{who(now)} starts in {place(new)}{instead}"
        elif was.realm != now.realm:
            yield f"{who(now)} starts in {place(new)}, now as a {now.realm} nation"
        if was.team_label != now.team_label:
            team = f"team {now.team_label}" if now.team_label else "no team"
            yield f"{who(now)} in {place(new)} is now in {team}"
    for index, (player, capital) in enumerate(zip(after.players, after.starts, strict=True)):
        if index not in successors.values():
            yield f"{who(player)} joins, in {place(capital)}"
        if asked[index].near_sea and not player.near_sea:
            yield f"{who(player)} sails, but no sea is near its capital; a coast start adds a bay"
