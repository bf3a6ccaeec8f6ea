"""Giving an imported world new players, starts and throne sites, and saying how fair they are."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from mapgen.documents.nodes import Node
from mapgen.dominions import masks, scripting
from mapgen.dominions.faults.fault import listed, provinces
from mapgen.dominions.imported.patching import shuns_thrones_everywhere, write_masks
from mapgen.dominions.imported.reading import files_of, read
from mapgen.dominions.imported.starts import remove_starts
from mapgen.dominions.imported.text import MapText, parsed
from mapgen.dominions.limits import LOADABLE_PROVINCES
from mapgen.errors import InputError
from mapgen.fairness.worlds import measure_world
from mapgen.importing.request import Request
from mapgen.importing.seating import aims
from mapgen.importing.seating.places import Places
from mapgen.importing.seating.starts import fairest_starts
from mapgen.importing.seating.thrones import fairest_thrones
from mapgen.model.imported.plane import imported_planes
from mapgen.model.stage import Random
from mapgen.model.world import Player, World
from mapgen.pipeline.presets.layers import Override, draft_of
from mapgen.pipeline.presets.plan import Plan, plan_build
from mapgen.pipeline.presets.settings import MIN_PLAYERS
from mapgen.pipeline.running.runner import stage_random
from mapgen.report.cells import counted
from mapgen.report.survey import survey_world

_TOO_FEW = f"a lobby has at least {MIN_PLAYERS} players"
_UNEVEN = "with these starts, "
_SETTLED = ("#commander", "#owner", "#fort")


def reseated(world: World, request: Request) -> World:
    """A copy with the request's `players` or `lobby` seated and, if it asks, balanced."""
    world = copy.deepcopy(world)
    world.seed = world.seed if request.seed is None else request.seed
    apply(world, request)
    return world


def rebalanced(world: World) -> World:
    """A copy with the same starts, whose sizes and populations are evened out but where pinned."""
    return reseated(world, Request(balance=True))


def apply(world: World, request: Request) -> list[str]:
    """Change the world as the request asks. Returns the notices of reading its lobby."""
    assert world.origin
    plan = _lobby_plan(world, request)
    seats = request.seats or any(key == "players" for key, _ in request.overrides)
    if seats or request.overrides:
        world.rules = plan.world.rules.model_copy(update={"ring": None})
        world.figures = plan.world.figures
    if not (seats or request.balance):
        return plan.notices
    if len(world.provinces) > (most := LOADABLE_PROVINCES["dom6"]):
        raise InputError(
            f"the map has {len(world.provinces)} provinces; starts are sought on {most}"
        )
    before, changes = world.origin.before or _spreads(world), list(world.origin.changes)
    world.warnings = [each for each in world.warnings if not each.startswith(_UNEVEN)]
    if seats:
        changes += _seat(world, plan.world, request)
    if request.balance:
        from mapgen.importing import economy  # with its solver, which is slow to load

        changes += economy.even_out(world)
        for shortfall in economy.shortfalls(world):
            world.warn(_UNEVEN + shortfall)
    elif fixed := [
        n for n, p in enumerate(world.provinces, 1) if p in world.starts and p.population
    ]:
        world.warn(
            f"the map fixes the population of the new capitals, {provinces(fixed)}, and of the old "
            "ones; --balance sets those right"
        )
    for shortfall in aims.shortfalls(measure_world(world)) if seats else ():
        world.warn(shortfall)
    world.origin = replace(world.origin, changes=tuple(changes), before=before)
    return plan.notices


def _lobby_plan(world: World, request: Request) -> Plan:
    """Only the players and rules of a preset apply. Its nations are those of the map's game."""
    overrides = [Override("game", Node(world.game, "the map")), *request.overrides]
    if request.players == 0:
        raise InputError(_TOO_FEW)
    if request.players is not None:
        overrides.append(Override("players", Node(request.players, f"--players {request.players}")))
    draft = draft_of(
        {"players": MIN_PLAYERS} if request.lobby is None else request.lobby, overrides
    )
    if draft.settings.pop("scenario", None):
        draft.notices.append("the lobby's scenario is not used on an imported map")
    return plan_build(draft, request.plugins)


def _spreads(world: World) -> dict[str, str]:
    columns = survey_world(world).facts()["figures"] if world.players else []
    return {column["name"]: column["summary"] for column in columns}


def _seat(world: World, lobby: World, request: Request) -> Iterator[str]:
    assert world.origin
    players, rng = lobby.players, stage_random(world.seed, "seating")
    if not players:
        raise InputError(_TOO_FEW)
    if world.origin.game == "dom4" and any(player.nation_id for player in players):
        raise InputError(
            "the nation ids of Dominions 4 are not known. Give a number of players, or convert "
            "the map with --set game=dom5 or game=dom6"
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
    _warn_of_absent_nations(world, players)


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
    for province, bare in zip(world.provinces, chain(*as_read), strict=True):
        province.no_start |= province.start is not None and bare.no_start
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


def _warn_of_absent_nations(world: World, players: list[Player]) -> None:
    gods = {
        nation
        for plane in imported_planes(world)
        for statement in parsed(plane.original).statements
        for nation in statement.numbers[:1]
        if statement.command == "god"
    }
    if absent := sorted(gods - {player.nation_id for player in players}):
        world.warn(
            f"the map has a #god line for nation {listed(absent)}; the game refuses to start "
            "without such a nation, so have it play or remove its lines"
        )
