"""What a host should know about the map of a sketch, and no fairness figure shows."""

from collections.abc import Iterator

import networkx as nx

from mapgen.geography.land.surfaces import Surface
from mapgen.geography.seating import least_moves_apart
from mapgen.geography.walking import moves_from, walkable
from mapgen.model.plane import Plane


def sketch_warnings(surface: Surface) -> Iterator[str]:
    if any(start.is_widened for start in surface.regions.sea_starts):
        yield "the drawn sea was too narrow for a capital in it, so some of its coast was flooded"
    if _has_close_marks(surface):
        yield "two of the red dots lie so close that every player may get a rival 3 moves away"
    for capital in surface.marked:
        has_barrier = any(each.kind.is_barrier for each in surface.plane.around(capital))
        if has_barrier and capital.start is not None:
            yield (
                f"the red dot of player {capital.start + 1} lies by a river or a strait, "
                "which closes a border of its capital for most of the year. Move the dot inland"
            )
    if len(masses := _players_by_landmass(surface.plane)) > 1:
        alone = [f"player {players[0] + 1}" for players in masses if len(players) == 1]
        is_unequal = alone and len(alone) < len(masses)
        safe = f" Only sailors and fliers can attack {' or '.join(alone)}." if is_unequal else ""
        yield (
            f"the players start on {len(masses)} landmasses, between which no army can walk."
            f"{safe} 'landmasses: joined' adds necks"
        )


def _has_close_marks(surface: Surface) -> bool:
    plane = surface.plane
    capitals, least = [each for each in surface.marked if each.pinned], least_moves_apart(plane)
    return any(
        0 < moves < least and other in capitals
        for capital in capitals
        for other, moves in moves_from(plane, [capital], lambda p: p.terrain.is_land).items()
    )


def _players_by_landmass(plane: Plane) -> list[list[int]]:
    """Without the landmasses that nobody starts on, and the island nations' own."""
    masses = [mass for mass in nx.connected_components(walkable(plane)) if len(mass) > 1]
    starts = [[plane.provinces[each].start for each in mass] for mass in masses]
    players = [sorted(start for start in own if start is not None) for own in starts]
    return sorted(filter(None, players))
