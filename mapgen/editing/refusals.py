"""What the game needs of a map, beyond what every world must satisfy."""

from collections.abc import Hashable, Iterator

from mapgen.dominions.limits import MAX_NEIGHBOURS
from mapgen.errors import InputError
from mapgen.fairness.graph import MoveGraph
from mapgen.fairness.playable import is_shut_in, land_masses, rivals_next_door
from mapgen.fairness.worlds import move_graph
from mapgen.model.kinds import FLOODED, Medium, Realm, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.world import Player, World

_WHERE = {
    Realm.LAND: "on land",
    Realm.COAST: "on land beside the sea",
    Realm.SEA: "in the sea",
    Realm.CAVE: "in a cave",
    Realm.ISLAND: "on an island",
}
_NAMED = 3


class Refusal(InputError):
    """An edit would break the map. The message is a sentence for the person who tried it."""


def label(province: Province) -> str:
    return province.name or f"the province at {province.x}, {province.y}"


def border_label(connection: Connection | Lane) -> str:
    return f"{label(connection.a)} and {label(connection.b)}"


def ends(connection: Connection) -> tuple[int, int]:
    return connection.a.id, connection.b.id


def player_label(world: World, player: int) -> str:
    return world.players[player].nation or f"Player {player + 1}"


def who(player: Player) -> str:
    """Such as 'Anna (MA Ulm)'."""
    if player.name and player.nation:
        return f"{player.name} ({player.nation})"
    return player.name or player.nation or "A player"


def words(terrain: str) -> str:
    return terrain.replace("_", " ")


def terrains_of(plane: Plane) -> list[Terrain]:
    """The terrains that the user may give a province of this plane."""
    if plane.underground:
        return [each for each in Terrain if each.is_cave or each in (Terrain.WALL, *FLOODED)]
    return [each for each in Terrain if each != Terrain.WALL]


def refuse_new_faults(before: World, after: World) -> None:
    """A plugin may have wanted an island or an odd start, so only what is new counts."""
    old_graph, new_graph = move_graph(before), move_graph(after)
    known = dict(_faults(before, old_graph))
    for key, reason in _faults(after, new_graph):
        if key not in known:
            raise Refusal(reason)
    if after.game == "none" and not after.players:  # it has no armies
        return
    old_lands, new_lands = land_masses(old_graph), land_masses(new_graph)
    if len(new_lands) > max(len(old_lands), 1):
        cut_off = min((land for land in new_lands if land not in old_lands), key=len)
        provinces = after.provinces
        names = ", ".join(label(provinces[site]) for site in sorted(cut_off)[:_NAMED])
        more = f" and {len(cut_off) - _NAMED} more" if len(cut_off) > _NAMED else ""
        raise Refusal(f"No army could reach {names}{more} over land.")


def _faults(world: World, graph: MoveGraph) -> Iterator[tuple[Hashable, str]]:
    """Each with a key that stays the same when a province is renamed or a player renumbered."""
    provinces = world.provinces
    planes = [plane for plane in world.planes for _ in plane.provinces]
    for site, (plane, province) in enumerate(zip(planes, provinces, strict=True)):
        name = label(province)
        if province.throne and province.terrain == Terrain.WALL:
            yield ("throne", site), f"{name} cannot be both a wall and a throne site."
        if province.gate is not None and not province.terrain.is_land:
            yield ("gate", site), f"{name} has a gate, so it must stay land."
        links = len(plane.neighbours(province)) + (province.gate is not None)
        if links > MAX_NEIGHBOURS and world.game != "none":
            yield ("crowd", site), f"{name} would have more neighbours than the game takes."
    yield from _start_faults(world, graph)


def _start_faults(world: World, graph: MoveGraph) -> Iterator[tuple[Hashable, str]]:
    next_door = rivals_next_door(graph)
    for number, (start, capital) in enumerate(zip(graph.starts, world.starts, strict=True)):
        realm, name = world.players[number].realm, label(capital)
        player = player_label(world, number)
        misplaced = {
            Realm.COAST: not graph.shores(start.site, Medium.SEA),
            Realm.ISLAND: bool(graph.shores(start.site, Medium.LAND)),
        }
        if not realm.holds(capital.terrain) or misplaced.get(realm):
            reason = f"{player} must start {_WHERE[realm]}, which {name} would not be."
            yield ("realm", start.site, realm), reason
        if is_shut_in(graph, start):
            yield ("shut in", start.site), f"{player} could not move out of {name}."
        for rival in next_door[start]:
            other = player_label(world, graph.starts.index(rival))
            yield ("rival", start.site), f"{player} would start next to {other}."
