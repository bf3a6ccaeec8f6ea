"""Water for the nations that start in it: a sea that suits each, or an island in a lake."""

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
_OFFING = 0.5  # the sea beyond the centres of a capital's ring
_RING_RADII = (0.95, 1.7)
_RIM, _ISLAND_RADIUS, _ISLAND_RING = 1.2, 0.6, 1.35


class Berth(NamedTuple):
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


class Harbours:
    """Unless it `may_dig`, it changes `land` only to widen a narrow sea, and to raise islands."""

    def __init__(self, grid: LandGrid, land: Mask, may_dig: bool, rng: Random) -> None:
        self.grid, self.land, self.may_dig, self.rng = grid, land, may_dig, rng
        self.berths: list[Berth] = []

    def moor(self, players: list[int], provinces_each: int, may_widen: bool) -> bool:
        """Find these players one sea, or say that there is none."""
        wanted = provinces_each * len(players)
        seas, areas = self.grid.pieces(~self.land)
        taken = {int(self.grid.at(seas, berth.centre)) for berth in self.berths}
        free = [sea for sea in range(len(areas)) if sea not in taken]
        suited = [sea for sea in free if suits(areas[sea], wanted)]
        if any(self._moor_in(seas == sea, players) for sea in suited):
            return True
        if not self.may_dig and any(self._moor_in(seas == sea, players) for sea in free):
            return True
        large = [sea for sea in free if areas[sea] >= _LEAST_WIDENED * wanted]
        if may_widen and (narrow := suited if self.may_dig else large):
            return self._widen(seas == narrow[0], players)
        return self.may_dig and self._moor_in(self._dig(wanted * DUG_AREA)[1], players)

    def _parts(self, sea: Mask, count: int) -> Iterator[Mask]:
        cells = np.argwhere(sea)
        for part in equal_parts(self.grid.places[sea], np.ones(len(cells)), count, self.rng):
            own = np.zeros_like(sea)
            own[*cells[part].T] = True
            yield own

    def _moor_in(self, sea: Mask, players: list[int]) -> bool:
        grid, berths = self.grid, []
        for player, own in zip(players, self._parts(sea, len(players)), strict=True):
            depth = np.minimum(grid.depth(own), grid.from_the_frame(grid.open_axes))
            if depth.max() < _LEAST_DEPTH:
                return False
            radius = float(np.clip(0.62 * depth.max(), *_RING_RADII))
            berths.append(Berth(player, grid.places.reshape(-1, 2)[depth.argmax()], radius))
        self.berths += berths
        return True

    def _widen(self, sea: Mask, players: list[int]) -> bool:
        """Give each a bay of its own, where that floods the least land."""
        grid = self.grid
        for player, own in zip(players, self._parts(sea, len(players)), strict=True):
            has_room = own & (self._clear_of_berths() >= _LEAST_DEPTH)
            if not has_room.any():
                return False
            flooded = np.where(has_room, grid.blurred(self.land, _LEAST_DEPTH / 2), np.inf)
            centre = grid.places.reshape(-1, 2)[flooded.argmin()]
            self.land = self.land & (grid.distance(grid.places, centre) > _LEAST_DEPTH)
            self.berths.append(Berth(player, centre, _RING_RADII[0], is_widened=True))
        return True

    def raise_island(self, player: int) -> bool:
        """Raise this player's island, or say that there is no room."""
        centre = self._dig(ISLAND_LAKE)[0] if self.may_dig else self._offshore()
        if centre is None:
            return False
        self.land = self.land | (self.grid.distance(self.grid.places, centre) < _ISLAND_RADIUS)
        self.berths.append(Berth(player, centre, _ISLAND_RING, is_island=True))
        return True

    def _offshore(self) -> Points | None:
        """The nearest to a coast that an island has room for its ring."""
        room = np.minimum(self.grid.depth(~self.land), self._clear_of_berths() - _ISLAND_RING)
        if room.max() < _ISLAND_RING + 0.4:
            return None
        best = np.abs(room - _ISLAND_RING - 0.7).argmin()
        return np.asarray(self.grid.places.reshape(-1, 2)[best])

    def _clear_of_berths(self) -> Points:
        clear = self.grid.from_the_frame(self.grid.open_axes)
        for berth in self.berths:
            away = self.grid.distance(self.grid.places, berth.centre) - berth.radius
            clear = np.minimum(clear, away)
        return clear

    def _dig(self, area: float) -> tuple[Points, Mask]:
        """A sea as far inland as can be, with a rim of land between it and any other."""
        grid, radius = self.grid, math.sqrt(area / math.pi)
        crowding = np.maximum(radius + 2 * _RIM - self._clear_of_berths(), 0)
        fitness = grid.blurred(self.land, radius / 2) - crowding
        centre = grid.places.reshape(-1, 2)[fitness.argmax()]
        offsets = grid.displacement(grid.warped(self.rng, 1.2 * radius, 0.1 * radius), centre)
        # Squeezed where a round one would reach across the picture, and part the land.
        squeeze = min(max(grid.size.min() / 2 - _RIM, 2 * _LEAST_DEPTH) / radius, 1)
        scales = np.where(np.arange(2) == grid.size.argmin(), squeeze, 1 / squeeze)
        away = np.linalg.norm(offsets / scales, axis=-1)
        rim = away < radius + _RIM
        for berth in self.berths:  # where seas crowd, they run together rather than bury a capital
            rim &= grid.distance(grid.places, berth.centre) > berth.radius + _OFFING
        self.land = (self.land | rim) & (away > radius)
        return centre, away <= radius
