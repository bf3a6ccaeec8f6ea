"""Telling a forgotten link from provinces that only happen to touch."""

import numpy as np

from mapgen.dominions import limits
from mapgen.dominions.faults.fault import listed
from mapgen.dominions.faults.pixels import unlinked_borders
from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.ownership import Ownership, Pair

_REAL_BORDER = 0.15  # of the side of a square as large as the smaller province
_SWOLLEN = 4  # times the median province's area
_FLOODED = 0.25  # of the picture


def missing_links(plane: GamePlane) -> tuple[list[Pair], list[str]]:
    """The links to add, and for the other unlinked borders why they are left."""
    owners, pairs = plane.ownership, unlinked_borders(plane)
    if not owners or not pairs:
        return [], []
    areas, is_flooded = _areas(plane, owners), has_flooded_margins(plane, owners)
    neighbours: dict[int, set[int]] = {number: set() for pair in pairs for number in pair}
    for a, b in plane.file.links:
        neighbours.setdefault(a, set()).add(b)
        neighbours.setdefault(b, set()).add(a)
    borderless = plane.file.links.keys() - plane.contacts.keys() - plane.file.lanes
    links, left = [], dict[str, list[str]]()
    for a, b in pairs:
        flanks = neighbours[a] & neighbours[b]
        if is_flooded:
            why = "the #pb areas flood the picture's margins, and do not show its borders"
        elif plane.contacts[a, b] < _REAL_BORDER * min(areas[a], areas[b]) ** 0.5:
            why = "they meet at little more than a corner"
        elif any(flanks.issuperset(link) for link in borderless):
            why = "the author linked the two provinces beside them instead"
        elif max(len(neighbours[a]), len(neighbours[b])) >= limits.MAX_NEIGHBOURS:
            why = "the game would drop a further link"
        else:
            links.append((a, b))
            neighbours[a].add(b)
            neighbours[b].add(a)
            continue
        left.setdefault(why, []).append(f"{a}-{b}")
    return links, [
        f"provinces {listed(ends)} touch without a link; {why}" for why, ends in left.items()
    ]


def _areas(plane: GamePlane, owners: Ownership) -> np.ndarray:
    """By province number."""
    return np.bincount(owners.owners.clip(0, plane.count + 1), owners.lengths, plane.count + 2)


def has_flooded_margins(plane: GamePlane, owners: Ownership) -> bool:
    """The game's editor can give every pixel to some province, over mountains and empty sea."""
    columns, rows = np.arange(owners.width), np.arange(owners.height)
    edges = [
        *([] if plane.file.wraps[0] else [owners.at(x, rows) for x in (0, owners.width - 1)]),
        *([] if plane.file.wraps[1] else [owners.at(columns, y) for y in (0, owners.height - 1)]),
    ]
    at_edges = {number for edge in edges for number in np.unique(edge).tolist()}
    at_edges = {
        n for n in at_edges - plane.scenery if 1 <= n <= plane.count and not plane.is_wall(n)
    }
    areas = _areas(plane, owners)
    usual = np.median(areas[1 : plane.count + 1])
    swollen = sum(areas[number] for number in at_edges if areas[number] > _SWOLLEN * usual)
    return bool(swollen > _FLOODED * owners.width * owners.height)
