"""Giving each mountain nation a range beside its ring."""

from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World


def add_capital_ranges(world: World, rng: Random) -> None:
    """Put a pass on the far side of the ring of each capital that must lie near a range."""
    plane = world.surface
    for capital in plane.provinces:
        if capital.start is None or not world.players[capital.start].near_range:
            continue
        sides = _far_sides(plane, capital)
        if not sides:
            world.warn(f"there is no room for a range near player {capital.start + 1}")
            continue
        shuffled = [sides[index] for index in rng.permutation(len(sides))]
        link, side = max(shuffled, key=lambda pair: pair[1].kind.has_mountains)
        # A cliff could cut the land in two. Pinned, both stay through balancing.
        side.kind, side.pinned, link.pinned = BorderKind.PASS, True, True


def _far_sides(plane: Plane, capital: Province) -> list[tuple[Connection, Connection]]:
    """Each border that leads out of the ring, after the capital's link to its inner end."""
    inside = {capital, *plane.neighbours(capital)}
    return [
        (link, side)
        for link in plane.around(capital)
        for side in plane.around(link.other(capital))
        if link.on_land and side.on_land and not side.kind.has_river
        if (beyond := side.other(link.other(capital))) not in inside and beyond.start is None
    ]
