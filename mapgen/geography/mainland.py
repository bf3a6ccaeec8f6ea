"""Keeping the land in one piece where the sea nations' rings, which must be water, have cut it."""

import networkx as nx

from mapgen.errors import InputError
from mapgen.geography.walking import moves_from
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane

_ADVICE = "Use larger chunks (layout.chunks.size), or fewer sea nations"


def keep_one_mainland(plane: Plane, islands: list[Province]) -> None:
    """Flood the land that no capital can walk to, and bring its gates to the mainland."""
    land = [p.id for p in plane.provinces if p.terrain.is_land and p not in islands]
    components = nx.connected_components(plane.graph.subgraph(land))
    pieces = [{plane.provinces[each] for each in piece} for piece in components]
    settled = [piece for piece in pieces if any(p.start is not None for p in piece)]
    if len(settled) > 1:
        raise InputError(f"the sea nations' rings part the land capitals. {_ADVICE}")
    mainland = max(settled or pieces, key=len, default=set())
    for province in plane.provinces:
        if province not in mainland and province not in islands and not province.pinned:
            province.terrain = Terrain.SEA if province.terrain.is_land else province.terrain
            if province.gate is not None:
                _move_gate(plane, province, mainland)


def _move_gate(plane: Plane, flooded: Province, mainland: set[Province]) -> None:
    free = [p for p in moves_from(plane, [flooded]) if p in mainland]
    free = [p for p in free if p.gate is None and p.start is None and not p.throne]
    if not free:
        raise InputError(f"the sea nations' rings leave too little land for the gates. {_ADVICE}")
    nearest = min(free, key=lambda p: any(o.start is not None for o in plane.neighbours(p)))
    nearest.gate, flooded.gate = flooded.gate, None
