"""Where a range must run to stop two starts from being each other's front.

Several ways of one length usually lead between them, so no single change makes the trip longer.
"""

from mapgen.balancing.state import SearchState
from mapgen.balancing.territories import distances_within
from mapgen.fairness.graph import Link, link


def wall_between(state: SearchState, capitals: Link, moves: int) -> list[Link]:
    """The borders halfway between two sites that cut every way of so many moves, or fewer."""
    graph, mesh = state.graph, state.meshes[capitals[0]]
    from_a, from_b = (distances_within(state.open.moves, capital, moves) for capital in capitals)

    def is_nearer_a(site: int) -> bool:
        return from_a.get(site, moves + 1) < from_b.get(site, moves + 1)

    wall = [
        link(here, there)
        for here in sorted(from_a)
        for there in sorted(state.open.moves[here])
        if from_a[here] + 1 + from_b.get(there, moves) <= moves
        if is_nearer_a(here) and not is_nearer_a(there)
    ]
    if len(wall) == 1 and wall[0] in graph.borders:  # one border alone is no range
        for third in mesh.flanks(*wall[0])[:1]:
            wall += [link(end, third) for end in wall[0] if is_nearer_a(end) != is_nearer_a(third)]
    return wall
