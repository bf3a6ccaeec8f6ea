"""Faults that show in play: land that no army reaches, and starts that spoil a game."""

from collections.abc import Iterator

from mapgen.dominions import limits, masks
from mapgen.dominions.faults.fault import Fault, fault, listed, provinces
from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.joined_map import JoinedMap, MapStart, sealed_observers
from mapgen.dominions.nations import nation_of
from mapgen.fairness.graph import MoveGraph, is_island
from mapgen.fairness.playable import is_shut_in, land_masses, rivals_next_door
from mapgen.model.kinds import Medium, Realm


def faults(joined: JoinedMap) -> Iterator[Fault]:
    graph = joined.graph()
    meant = _island_starts(joined, graph) | sealed_observers(graph)
    yield from _unreachable_land(joined, graph, meant)
    next_door = rivals_next_door(graph)
    for start, in_graph in zip(joined.starts, graph.starts, strict=True):
        plane, number = joined.map.locate(start.province)
        problems = [*_mark_problems(joined, start), *_nation_problems(joined, start)]
        if is_shut_in(graph, in_graph) and in_graph.site not in meant:
            problems.append("has no neighbour that an army can move to")
        if rivals := [
            rival.site + 1 for rival in next_door[in_graph] if rival.site > in_graph.site
        ]:
            own = [joined.map.locate(rival)[1] for rival in rivals]
            problems.append(f"is next to a rival's, in {provinces(own)}")
        for problem in problems:
            yield fault("bad-start", plane, f"the start in province {number} {problem}", [number])


def _island_starts(joined: JoinedMap, graph: MoveGraph) -> set[int]:
    """Capitals that only the sea touches, pinned to a nation of the coast: those are meant."""
    game = joined.map.game
    if game == "dom4":
        return set()
    return {
        start.province - 1
        for start in joined.starts
        for nation_id in start.nations
        if is_island(graph, start.province - 1)
        if (player := nation_of(nation_id, game)) and player.realm == Realm.COAST
    }


def notes(joined: JoinedMap) -> Iterator[str]:
    """Land that no army walks to, where that looks like design."""
    graph = joined.graph()
    for plane in joined.map.planes:
        if scenery := sorted(n for n in plane.scenery if not plane.is_wall(n)):
            yield f"{plane.file.name}: {provinces(scenery)}: scenery, without links or starts"
    for site in sorted(sealed_observers(graph)):
        plane, own = _numbers_of(joined, [site])
        yield f"{plane.file.name}: {provinces(own)}: an observer's start, sealed off"
    for land in _outlying_land(joined, graph):
        if _is_free_island(graph, land):
            plane, own = _numbers_of(joined, land)
            yield f"{plane.file.name}: {provinces(own)}: an island, reached only by sea"


def _outlying_land(joined: JoinedMap, graph: MoveGraph) -> list[list[int]]:
    """All land masses but the largest, without walls and scenery."""
    lands = []
    for land in map(sorted, land_masses(graph)):
        plane, first = joined.map.locate(land[0] + 1)
        is_open = graph.shores(land[0], Medium.LAND) or graph.shores(land[0], Medium.SEA)
        # A province that is sealed off and closed to starts is a wall, as before Dominions 6.
        is_wall = not is_open and plane.mask(first) & masks.NO_START
        if not is_wall and first not in plane.scenery:
            lands.append(land)
    return lands[1:]


def _is_free_island(graph: MoveGraph, land: list[int]) -> bool:
    has_start = not {start.site for start in graph.starts}.isdisjoint(land)
    return not has_start and any(graph.shores(site, Medium.SEA) for site in land)


def _numbers_of(joined: JoinedMap, land: list[int]) -> tuple[GamePlane, list[int]]:
    """The first plane that a land mass lies on, and its provinces there."""
    plane, _ = joined.map.locate(land[0] + 1)
    return plane, [site + 1 - plane.offset for site in land if site < plane.offset + plane.count]


def _unreachable_land(joined: JoinedMap, graph: MoveGraph, meant: set[int]) -> Iterator[Fault]:
    for land in _outlying_land(joined, graph):
        if not meant.issuperset(land) and not _is_free_island(graph, land):
            plane, own = _numbers_of(joined, land)
            what = f"{provinces(own)} cannot be reached over land from the largest land mass"
            yield fault("unreachable-land", plane, what, own)


def _mark_problems(joined: JoinedMap, start: MapStart) -> Iterator[str]:
    plane, number = joined.map.locate(start.province)
    mask = plane.mask(number)
    if not start.nations and (mask & masks.NO_START or number in plane.file.no_starts):
        yield "is also marked nostart, which wins"
    if number in plane.file.emptied:
        yield "has a #land line, which kills the nation's army and god"
    if plane.is_wall(number):
        yield "is a cave wall"
    if mask & masks.HIGH_BITS[plane.game].throne:
        yield "is also marked as a throne site"


def _nation_problems(joined: JoinedMap, start: MapStart) -> Iterator[str]:
    game, at_sea = joined.map.game, joined.sites[start.province - 1].medium is Medium.SEA
    if game == "dom4":
        return
    eras: dict[str, list[str]] = {}
    for nation_id in start.nations:
        if nation_id not in limits.NATION_IDS:
            yield f"is pinned to nation {nation_id}, which nobody can play"
        if (player := nation_of(nation_id, game)) and player.nation:
            eras.setdefault(player.nation[:2], []).append(player.nation)
            if (player.realm == Realm.SEA) != at_sea:
                yield f"is {'at sea' if at_sea else 'on land'}, but pinned to {player.nation}"
    # Nations of different eras never meet, so a map for every era may give them one start.
    for names in eras.values():
        if len(names) > 1:
            yield f"is shared by {listed(names)}"
