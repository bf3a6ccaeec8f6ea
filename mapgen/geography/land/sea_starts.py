"""Water for the players who start in it: a sea for each, or an island with sea all round."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geography.land.parting import equal_parts
from mapgen.model.stage import Random
from mapgen.model.torus import Points

SEA_AREAS = (1.1, 4.5)
"""The least and most area that a province of a nation's sea may have."""
DUG_AREA = 1.6  # of such a province, where its sea is dug for it
ISLAND_LAKE = 14  # the area of an island with its lake

_LEAST_DEPTH = 1.45  # at a capital, to have a ring of sea between it and the land
_LEAST_WIDENED = 0.8  # the area for each province, in a drawn sea that is worth widening
_BEYOND_THE_RING = 0.5  # the sea beyond the centres of a capital's ring
_RING_RADII = (0.95, 2.2)
_RIM, _ISLAND_RADIUS, _ISLAND_RING = 1.2, 0.6, 1.35
_ISLAND_WATERS = 1.85  # from an island's middle to any other land


class SeaStart(NamedTuple):
    """Where a capital lies with its ring of sea."""

    player: int
    centre: Points
    radius: float
    is_island: bool = False
    is_widened: bool = False
    """Land was flooded to make room for it."""


def suits(area: float, provinces: int) -> bool:
    """A sea of this area can be cut into so many provinces."""
    return SEA_AREAS[0] <= area / provinces <= SEA_AREAS[1]


class SeaStarts:
    """Unless it `may_dig`, it changes `land` only to widen a narrow sea, and for islands."""

    def __init__(self, grid: LandGrid, land: Mask, may_dig: bool, rng: Random) -> None:
        self.grid, self.land, self.may_dig, self.rng = grid, land, may_dig, rng
        self.placed: list[SeaStart] = []

    def place(self, players: list[int], provinces_each: int, may_widen: bool) -> bool:
        """Find these players one sea, or say that there is none."""
        wanted = provinces_each * len(players)
        seas, areas = self.grid.pieces(~self.land)
        taken = {int(self.grid.at(seas, start.centre)) for start in self.placed}
        free = [sea for sea in range(len(areas)) if sea not in taken]
        if self.may_dig:
            fitting = [sea for sea in free if suits(areas[sea], wanted)]
        else:  # the ocean, or else the largest sea that is left
            fitting = [sea for sea in free if areas[sea] >= _LEAST_WIDENED * wanted][:1]
        if any(self._place_in(seas == sea, players) for sea in fitting):
            return True
        if may_widen and fitting:
            return self._widen(seas == fitting[0], players)
        return self.may_dig and self._place_in(self._dig(wanted * DUG_AREA)[1], players)

    def _parts(self, sea: Mask, count: int) -> Iterator[Mask]:
        cells = np.argwhere(sea)
        for part in equal_parts(self.grid.places[sea], np.ones(len(cells)), count, self.rng):
            own = np.zeros_like(sea)
            own[*cells[part].T] = True
            yield own

    def _place_in(self, sea: Mask, players: list[int]) -> bool:
        grid, starts = self.grid, []
        inside = grid.from_the_frame((True, True))
        for player, own in zip(players, self._parts(sea, len(players)), strict=True):
            depth = np.minimum(grid.depth(own), grid.from_the_frame(grid.open_axes))
            if depth.max() < _LEAST_DEPTH:
                return False
            # Where it can, the ring lies whole in the picture.
            depth = np.where(depth < _LEAST_DEPTH, 0, depth.clip(max=inside.clip(_LEAST_DEPTH)))
            radius = float(np.clip(0.62 * depth.max(), *_RING_RADII))
            starts.append(SeaStart(player, grid.places.reshape(-1, 2)[depth.argmax()], radius))
        self.placed += starts
        return True

    def _widen(self, sea: Mask, players: list[int]) -> bool:
        """Give each a bay of its own, where that floods the least land."""
        grid = self.grid
        for player, own in zip(players, self._parts(sea, len(players)), strict=True):
            has_room = own & (self._clear_of_starts() >= _LEAST_DEPTH)
            if not has_room.any():
                return False
            flooded = np.where(has_room, grid.blurred(self.land, _LEAST_DEPTH / 2), np.inf)
            centre = grid.places.reshape(-1, 2)[flooded.argmin()]
            self.land = self.land & (grid.distance(grid.places, centre) > _LEAST_DEPTH)
            self.placed.append(SeaStart(player, centre, _RING_RADII[0], is_widened=True))
        return True

    def raise_island(self, player: int, in_a_lake: bool) -> bool:
        """Raise this player's island, or say that there is no room.

        In a lake it has land on every side to sail to, as the others have to walk to.
        """
        grid = self.grid
        centre = self._dig(ISLAND_LAKE)[0] if in_a_lake else self._offshore()
        if centre is None:
            return False
        away = grid.distance(grid.warped(self.rng, 1.2, 0.09), centre)
        is_flooded = self.land & (away < _ISLAND_WATERS)
        self.land = (self.land & ~is_flooded) | (away < _ISLAND_RADIUS)
        self.placed.append(SeaStart(player, centre, _ISLAND_RING, True, bool(is_flooded.any())))
        return True

    def _offshore(self) -> Points | None:
        """A place with room for an island's ring, and the most land within sailing distance."""
        grid = self.grid
        depth = grid.depth(grid.pieces(~self.land)[0] == 0)
        has_room = (self._clear_of_starts() > _ISLAND_WATERS + 1) & (depth > _ISLAND_RADIUS)
        if not has_room.any():
            return None
        fitness = grid.blurred(self.land, 2.5) - np.maximum(_ISLAND_WATERS - depth, 0)
        best = np.where(has_room, fitness, -np.inf).argmax()
        return np.asarray(grid.places.reshape(-1, 2)[best])

    def _clear_of_starts(self) -> Points:
        clear = self.grid.from_the_frame(self.grid.open_axes)
        for start in self.placed:
            away = self.grid.distance(self.grid.places, start.centre) - start.radius
            clear = np.minimum(clear, away)
        return clear

    def _dig(self, area: float) -> tuple[Points, Mask]:
        """A sea as far inland as can be, with a rim of land between it and any other."""
        grid, radius = self.grid, math.sqrt(area / math.pi)
        crowding = np.maximum(radius + 2 * _RIM - self._clear_of_starts(), 0)
        fitness = grid.blurred(self.land, radius / 2) - crowding
        centre = grid.places.reshape(-1, 2)[fitness.argmax()]
        offsets = grid.displacement(grid.warped(self.rng, 1.2 * radius, 0.1 * radius), centre)
        # Squeezed where a round one would reach across the picture, and part the land.
        squeeze = min(max(grid.size.min() / 2 - _RIM, 2 * _LEAST_DEPTH) / radius, 1)
        scales = np.where(np.arange(2) == grid.size.argmin(), squeeze, 1 / squeeze)
        away = np.linalg.norm(offsets / scales, axis=-1)
        rim = away < radius + _RIM
        for start in self.placed:  # where seas crowd, they run together rather than bury a capital
            rim &= grid.distance(grid.places, start.centre) > start.radius + _BEYOND_THE_RING
        self.land = (self.land | rim) & (away > radius)
        return centre, away <= radius
