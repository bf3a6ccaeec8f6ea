"""What a map's text says, in the model's terms.

The model is stricter than the games, so some things are left out here, such as the throne mark of
a capital. An export patches only what differs from this reading, so they stay in the text.
"""

from collections import Counter
from dataclasses import dataclass

from mapgen.dominions import limits, masks
from mapgen.dominions.gamemap import GameMap, GamePlane
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.joined_map import OBSERVER, JoinedMap, MapStart
from mapgen.dominions.nations import nation_of
from mapgen.model.imported.origin import AsRead, Ends
from mapgen.model.imported.plane import imported_planes
from mapgen.model.invariants import MAX_NAME
from mapgen.model.kinds import BorderKind, Realm, Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.world import Player, World

MAX_STARTS = 100
"""More are kept in the text, but are not taken for players."""
_MAX_LABEL = 1_000_000  # of a gate or a team


@dataclass(frozen=True)
class Reading:
    provinces: list[list[Province]]
    """By plane, without their centres."""
    planes: list[AsRead]
    players: list[Player]
    title: str | None


def files_of(world: World) -> MapFiles:
    assert world.origin
    return MapFiles(world.origin.game, [plane.original for plane in imported_planes(world)])


def read(game_map: GameMap) -> Reading:
    joined = JoinedMap(game_map)
    by_plane = [
        [_province(game_map, plane, number) for number in range(1, plane.count + 1)]
        for plane in game_map.planes
    ]
    provinces = [province for plane in by_plane for province in plane]
    further_gates = _mark_gates(joined, provinces)
    starts = [
        each for each in joined.starts if provinces[each.province - 1].terrain != Terrain.WALL
    ]
    players: list[Player] = []
    for start in starts if len(starts) <= MAX_STARTS else []:
        capital = provinces[start.province - 1]
        capital.start, capital.throne, capital.no_start = len(players), False, False
        players.append(_player(start, capital, game_map.game, players))
    planes = [_as_read(plane, further_gates) for plane in game_map.planes]
    title = (game_map.planes[0].file.title or "")[: limits.MAX_TITLE]
    return Reading(by_plane, planes, players, title or None)


def _province(game_map: GameMap, plane: GamePlane, number: int) -> Province:
    mask, file, game = plane.mask(number), plane.file, plane.game
    terrain, population = plane.terrain(number), file.population.get(number)
    closed = number in file.no_starts or number + plane.offset in game_map.planes[0].file.no_starts
    return Province(
        number - 1,
        x=0,
        y=0,
        terrain=terrain,
        size=next((size for size, bit in masks.SIZE_BITS.items() if mask & bit), Size.NORMAL),
        name=file.names.get(number, "")[:MAX_NAME],
        throne=bool(mask & masks.HIGH_BITS[game].throne) and terrain != Terrain.WALL,
        population=population if 0 <= (population or 0) <= limits.MAX_POPULATION else None,
        climate=masks.climates(mask, game)[0],
        many_sites=bool(mask & masks.MANY_SITES),
        site_paths=tuple(path for path, bit in masks.path_bits(game).items() if mask & bit),
        no_start=closed or bool(mask & masks.NO_START),
    )


def _mark_gates(joined: JoinedMap, provinces: list[Province]) -> list[Ends]:
    """Returns the links of the gates that provinces cannot hold."""
    uses = Counter(end for ends in joined.gates.values() for end in ends)
    marked = set()
    for gate, ends in joined.gates.items():
        plain = all(uses[end] == 1 and provinces[end - 1].terrain != Terrain.WALL for end in ends)
        if plain and len(ends) == 2 and 1 <= gate <= _MAX_LABEL:
            provinces[ends[0] - 1].gate = provinces[ends[1] - 1].gate = gate
            marked.add((ends[0], ends[1]))
    return [(a - 1, b - 1) for a, b in sorted(joined.gate_links - marked)]


def _player(
    start: MapStart, capital: Province, game: masks.Edition, earlier: list[Player]
) -> Player:
    """Its realm is where the author put it. The nation ids of Dominions 4 are not known."""
    player, taken = Player(), {each.nation_id for each in earlier}
    nations = [each for each in start.nations if each in limits.NATION_IDS and each not in taken]
    if nations and game != "dom4":
        player = nation_of(nations[0], game) or Player(nation_id=nations[0])
    realms = (Realm.LAND, Realm.SEA, Realm.CAVE)
    player.realm = next(realm for realm in realms if realm.holds(capital.terrain))
    player.team = start.team if 0 <= (start.team or 0) <= _MAX_LABEL else None
    return player


def _as_read(plane: GamePlane, further_gates: list[Ends]) -> AsRead:
    numbers = range(1, plane.count + 1)
    kinds = {
        (a - 1, b - 1): BorderKind.OPEN
        if plane.is_wall(a) or plane.is_wall(b)
        else masks.border_kind(mask)
        for (a, b), mask in sorted(plane.file.links.items())
        if b <= plane.count
    }
    return AsRead(
        terrains=[plane.terrain(number) for number in numbers],
        traits=[tuple(masks.traits(plane.mask(number), plane.game)) for number in numbers],
        kinds=kinds,
        further_gates=[] if plane.index else further_gates,
        observers=frozenset({OBSERVER}),
    )
