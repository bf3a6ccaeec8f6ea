"""Replacing an imported world's starts and throne sites, with regard for what its text says."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from mapgen.balancing.packing import RING_GAP
from mapgen.balancing.request import Move, Search, SeatingRules
from mapgen.balancing.seating_costs import WIDEST_SPREAD
from mapgen.balancing.start_sites import LEAST_RING, NoRoom
from mapgen.dominions import masks, scripting
from mapgen.dominions.imported.patching import bars_thrones_everywhere, write_masks
from mapgen.dominions.imported.reading import files_of, read
from mapgen.dominions.imported.starts import remove_starts
from mapgen.dominions.imported.text import MapText, parsed
from mapgen.dominions.joined_map import sealed_observers
from mapgen.errors import InputError, Remedy
from mapgen.fairness.graph import MoveGraph, is_island
from mapgen.fairness.limits import span
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.worlds import move_graph
from mapgen.geography.homelands import liked_terrain
from mapgen.importing.economy import BALANCING, run_search
from mapgen.importing.request import Request
from mapgen.model.imported.plane import imported_planes
from mapgen.model.kinds import Medium, Realm
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import Player, World
from mapgen.pipeline.running.calling import stage_random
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
    people = {capital: capital.population for capital in world.starts}
    yield from _clear_starts(world)
    for warning in lobby.warnings:
        world.warn(warning)
    world.players, everywhere = players, world.provinces
    # The old capitals are judged as the ordinary provinces that `follow_starts` will make of them.
    for capital in people:
        capital.population = None
    _seat(world, request, rng)
    yield from _make_cave_capitals(world)
    for capital, had in people.items():
        capital.population = had
    count = lobby.preset.get("thrones", len(players))
    shunned = {everywhere[site] for site in _barred_to_thrones(world)}
    run_search(world, Search(Move.THRONES, thrones=count, no_thrones=shunned), rng)
    world.preset["players"] = lobby.preset["players"]
    starts = [everywhere.index(capital) + 1 for capital in world.starts]
    thrones = [number for number, each in enumerate(everywhere, 1) if each.throne]
    yield (
        f"replaced {old} with the starts {', '.join(map(str, starts))} and the throne sites "
        f"{', '.join(map(str, thrones)) or 'none'}"
    )


def _seat(world: World, request: Request, rng: Random) -> None:
    everywhere, graph = world.provinces, move_graph(world, with_starts=False)
    cleared, settled = _scripted(world)
    closed = (
        set() if request.ignore_nostart else {n for n, p in enumerate(everywhere) if p.no_start}
    )
    allowed, suitable = {}, set()
    for index, player in enumerate(world.players):
        sites = _suitable_sites(world, graph, player, closed | cleared)
        allowed[index] = [everywhere[site] for site in sites if site not in closed | cleared]
        suitable.update(sites)
    seating = SeatingRules(allowed, avoided={everywhere[site] for site in settled})
    later = BALANCING if request.balance else Move(0)
    try:
        run_search(world, Search(Move.STARTS, later=later, seating=seating), rng)
    except NoRoom as error:
        raise _refusal(world, error, len(closed & suitable)) from error
    for capital in world.starts:
        capital.no_start = False


def _suitable_sites(world: World, graph: MoveGraph, player: Player, barred: set[int]) -> list[int]:
    """The games give a capital the terrain that its nation needs, but put none under water."""

    def suits(site: int, province: Province) -> bool:
        if not player.realm.holds(province.terrain):
            return False
        if player.realm == Realm.ISLAND:
            return is_island(graph, site) and bool(graph.landings(site))
        if graph.sites[site].underground and player.realm != Realm.CAVE:
            return False
        has_its_sea = player.realm != Realm.COAST or graph.shores(site, Medium.SEA)
        return bool(has_its_sea and graph.moves_from(site))

    sites = [site for site, province in enumerate(world.provinces) if suits(site, province)]
    if player.realm == Realm.CAVE and barred.issuperset(sites):
        return _suitable_sites(world, graph, replace(player, realm=Realm.LAND), barred)
    if player.realm == Realm.ISLAND and barred.issuperset(sites):
        raise InputError(
            f"the map has no island open to {player.nation or 'the island player'}. "
            "Give that player 'realm: coast' in the lobby",
            Remedy("Or open the islands that its author closed", "--ignore-nostart")
            if sites
            else None,
        )
    return sites


def _make_cave_capitals(world: World) -> Iterator[str]:
    """Where no cave was open. The game does the same for a nation that lives in caves."""
    for player, capital in zip(world.players, world.starts, strict=True):
        if player.realm == Realm.CAVE and not capital.terrain.is_cave:
            capital.terrain = liked_terrain(player)[0]
            number, nation = world.provinces.index(capital) + 1, player.nation or "a cave player"
            yield f"made province {number} a cave, as the capital of {nation}"


def _refusal(world: World, error: NoRoom, closed: int) -> InputError:
    message = str(error)
    if any(each.realm != Realm.LAND for each in world.players):
        lacking = (counted(count, f"{realm} start") for realm, count in error.lacking.items())
        message += f". It lacks {' and '.join(lacking)}"
    action = f"Open {counted(closed, 'province')} that its author closed"
    return InputError(message, Remedy(action, "--ignore-nostart") if closed else None)


def shortfalls(fairness: Fairness) -> Iterator[str]:
    """Of what seating alone aims for. A build meets narrower limits, since it shapes the land."""
    rings = fairness.known("ring", chain(*fairness.groups("ring").values()))
    if rings and (min(rings) < LEAST_RING or max(rings) - min(rings) > RING_GAP):
        yield f"the best starts that were found have rings of {span(rings)} provinces"
    for name in ("territory", "worth"):
        if (spread := fairness.spread(name)) > WIDEST_SPREAD:
            yield (
                f"the best starts that were found differ by {spread:.0%} in {name}; "
                "another number of players may suit the map better"
            )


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


def _barred_to_thrones(world: World) -> set[int]:
    game_map = files_of(world).game_map(pictures=False)
    return {
        plane.offset + number - 1
        for plane in game_map.planes
        if not bars_thrones_everywhere(plane.file.terrain, plane.game)
        for number, mask in plane.file.terrain.items()
        if mask & masks.HIGH_BITS[plane.game].bad_throne
    }
