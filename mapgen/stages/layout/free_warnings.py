"""What a host should know about a free layout, and no fairness figure shows."""

from collections.abc import Iterator

import networkx as nx

from mapgen.geography.land.brief import Brief
from mapgen.geography.land.making import Land
from mapgen.geography.land.sketches import Sketch
from mapgen.geography.seating import least_moves_apart
from mapgen.geography.walking import moves_from, walkable
from mapgen.model.plane import Plane


def warnings_about(brief: Brief, land: Land) -> Iterator[str]:
    if brief.sketch:
        yield from _of_the_sketch(brief.sketch, land, has_players=bool(brief.settlers))
    masses = _players_by_landmass(land.plane)
    if len(masses) > 1 and (brief.joined or brief.sketch):
        alone = [f"player {players[0] + 1}" for players in masses if len(players) == 1]
        is_unequal = alone and len(alone) < len(masses)
        safe = f" Only sailors and fliers can attack {' or '.join(alone)}." if is_unequal else ""
        advice = "Try another seed" if brief.joined else "'landmasses: joined' adds necks"
        yield (
            f"the players start on {len(masses)} landmasses, between which no army can walk."
            f"{safe} {advice}"
        )
    elif land.flaws and brief.settlers and not (brief.joined or brief.sketch):
        yield (
            "the landmasses may not be apart, equally settled and within sailing distance. "
            "Try another seed"
        )


def _of_the_sketch(sketch: Sketch, land: Land, has_players: bool) -> Iterator[str]:
    if sketch.doubt:
        yield sketch.doubt
    if has_players and (lost := len(sketch.marks) - len(land.marked)):
        yield (
            f"{lost} of the sketch's red dots got no start, for lying at sea, on too small an "
            "island or beside another"
        )
    if land.is_widened:
        yield "the drawn sea was too narrow for a sea nation's capital, so a bay was cut for it"
    if _has_close_marks(land):
        yield "two of the red dots lie so close that every player may get a rival 3 moves away"


def _has_close_marks(land: Land) -> bool:
    capitals, least = [each for each in land.marked if each.pinned], least_moves_apart(land.plane)
    return any(
        0 < moves < least and other in capitals
        for capital in capitals
        for other, moves in moves_from(land.plane, [capital], lambda p: p.terrain.is_land).items()
    )


def _players_by_landmass(plane: Plane) -> list[list[int]]:
    """Without the landmasses that nobody starts on, and the island nations' own."""
    masses = [mass for mass in nx.connected_components(walkable(plane)) if len(mass) > 1]
    starts = [[plane.provinces[each].start for each in mass] for mass in masses]
    players = [sorted(start for start in own if start is not None) for own in starts]
    return sorted(filter(None, players))
