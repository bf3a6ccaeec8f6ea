"""What balancing must keep of the caves: their shape, and each start's way down."""

import math

from mapgen.balancing.state import SearchState
from mapgen.balancing.territories import members
from mapgen.fairness.entrances import HOME_REACH, cave_mouths
from mapgen.fairness.graph import MoveGraph
from mapgen.model.kinds import Medium


def fixed_caves(graph: MoveGraph) -> set[int]:
    """The caves and walls that stay as they were dug: all but the dry ones near a cave capital."""
    below = {number for number, site in enumerate(graph.sites) if site.underground}
    near = below.intersection(start.site for start in graph.starts)
    for _ in range(HOME_REACH):
        near |= {b for a in near for b in graph.touching[a] if graph.border(a, b)}
    wet = {site for site in below if graph.sites[site].medium is Medium.SEA}
    return (below - near).union(wet, *(graph.touching[site] & below for site in wet))


def entrances_of(state: SearchState, start: int) -> dict[str, float]:
    """The quick form of the figures in `fairness.entrances`."""
    territories = state.open
    if state.graph.sites[territories.capitals[start]].underground:
        return {"entrance": math.nan, "entrances": math.nan}
    own = [mouth for mouth in cave_mouths(state.graph) if territories.claimants[mouth] >> start & 1]
    return {
        "entrance": min((territories.distance[mouth] - 1 for mouth in own), default=math.nan),
        "entrances": sum(1 / len(members(territories.claimants[mouth])) for mouth in own),
    }
