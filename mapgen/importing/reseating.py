"""Replacing an imported world's starts and throne sites, with regard for what its text says."""

from collections.abc import Iterator
from itertools import chain

from mapgen.dominions import masks, scripting
from mapgen.dominions.imported.patching import shuns_thrones_everywhere, write_masks
from mapgen.dominions.imported.reading import files_of, read
from mapgen.dominions.imported.starts import remove_starts
from mapgen.dominions.imported.text import MapText, parsed
from mapgen.dominions.joined_map import sealed_observers
from mapgen.errors import InputError, Remedy
from mapgen.fairness.worlds import measure_world, move_graph
from mapgen.importing.request import Request
from mapgen.importing.seating.places import Places
from mapgen.importing.seating.starts import fairest_starts
from mapgen.importing.seating.thrones import fairest_thrones
from mapgen.model.imported.plane import imported_planes
from mapgen.model.stage import Random
from mapgen.model.world import World
from mapgen.pipeline.running.runner import stage_random
from mapgen.report.cells import counted

_SETTLED = ("#commander", "#owner", "#fort")


def replace_starts(world: World, lobby: World, request: Request) -> Iterator[str]:
    """Seat the players of `lobby`, with a throne site for each. Yields what it changed."""
    assert world.origin
    players, rng = lobby.players, stage_random(world.seed, "seating")
    if world.origin.game == "dom4" and any(player.nation_id for player in players):
        raise InputError(
            "the nation ids of Dominions 4 are not known. Give a number of players",
            Remedy("Or convert the map", "--set game=dom5 or game=dom6"),
        )
    old = _count_of_marks(world)
    yield from _clear_starts(world)
    for warning in lobby.warnings:
        world.warn(warning)
    world.players, everywhere = players, world.provinces
    places = Places(world, request.ignore_nostart, *_scripted(world))
    for index, site in enumerate(_starts(places, request.balance, rng)):
        everywhere[site].start, everywhere[site].no_start = index, False
    for site in fairest_thrones(measure_world(world), _shunned_by_thrones(world), rng):
        everywhere[site].throne = True
    world.preset["players"] = lobby.preset["players"]
    starts = [everywhere.index(capital) + 1 for capital in world.starts]
    thrones = [number for number, each in enumerate(everywhere, 1) if each.throne]
    yield (
        f"replaced {old} with the starts {', '.join(map(str, starts))} and the throne sites "
        f"{', '.join(map(str, thrones)) or 'none'}"
    )


def _starts(places: Places, to_balance: bool, rng: Random) -> list[int]:
    if not to_balance:
        return fairest_starts(places, rng)
    from mapgen.importing.seating.for_balance import starts_to_balance  # slow to load

    return starts_to_balance(places, rng)


def _count_of_marks(world: World) -> str:
    thrones = sum(each.throne for each in world.provinces)
    return f"{counted(len(world.players), 'start')} and {counted(thrones, 'throne site')}"


def _clear_starts(world: World) -> Iterator[str]:
    """In the text too, where there may be starts that the world knows nothing of."""
    sealed = sealed_observers(move_graph(world))
    files = files_of(world)
    texts = [MapText(each) for each in files.planes]
    terrains = [dict(text.file.terrain) for text in texts]
    remove_starts(texts, terrains, files.game)
    if any(text.find("allowedplayer") for text in texts):
        yield "removed the #allowedplayer lines, which would shut the new players out"
    for plane, text, terrain in zip(imported_planes(world), texts, terrains, strict=True):
        text.remove(text.find("allowedplayer"))
        write_masks(text, terrain)
        plane.original = text.finished()
    as_read = read(files_of(world).game_map(pictures=False)).provinces
    for site, (province, bare) in enumerate(zip(world.provinces, chain(*as_read), strict=True)):
        province.no_start |= province.start is not None and (bare.no_start or site in sealed)
        province.start, province.throne = None, False


def _scripted(world: World) -> tuple[set[int], set[int]]:
    """The sites that #land clears, and those that have an owner, a fort or defenders."""
    cleared, settled, offset = set(), set(), 0
    for plane in imported_planes(world):
        file = parsed(plane.original)
        for province in plane.provinces:
            lines = [*file.commands.get(province.id + 1, []), *province.commands]
            if province.id + 1 in file.emptied or scripting.CLEAR in lines:
                cleared.add(offset + province.id)
            if any(line.split()[0] in _SETTLED for line in lines):
                settled.add(offset + province.id)
        offset += len(plane.provinces)
    return cleared, settled


def _shunned_by_thrones(world: World) -> set[int]:
    game_map = files_of(world).game_map(pictures=False)
    return {
        plane.offset + number - 1
        for plane in game_map.planes
        if not shuns_thrones_everywhere(plane.file.terrain, plane.game)
        for number, mask in plane.file.terrain.items()
        if mask & masks.HIGH_BITS[plane.game].bad_throne
    }
