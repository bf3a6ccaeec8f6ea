"""The landmasses and seas of an outline, and how many provinces and players each one gets."""

from collections import Counter

import numpy as np

from mapgen.geography.land.grid import Labels, LandGrid, Mask
from mapgen.geography.land.sea_starts import ISLAND_LAKE, SeaStart
from mapgen.geography.land.spec import LandSpec
from mapgen.geography.shares import quotas
from mapgen.geometry.fields import Field
from mapgen.model.torus import Points

_SEA_EXTENTS = (1.15, 1.9)  # of a province in a strait, and in the open ocean
_FEWEST_ACROSS = 4.5  # provinces across the picture, lest two meet on both sides of a seam
_DEEPEST = 2  # in pitches: nothing here depends on greater distances from the shore
_LEAST_HOMELAND = 0.6  # of a player's share, for a landmass to be settled


class Regions:
    """Numbered with the landmasses first. Those that necks join still count as one each."""

    def __init__(
        self,
        grid: LandGrid,
        land: Mask,
        zones: Labels,
        sea_starts: list[SeaStart],
        uplift: Field | None = None,
        altered: Mask | None = None,
        rivers: Mask | None = None,
    ) -> None:
        self.grid, self.land, self.sea_starts = grid, land, sea_starts
        self.uplift = uplift
        """Where a generated land has its mountains."""
        self.altered = altered
        """Where the land differs from a sketch's, for necks, bays and islands."""
        lands, land_areas = grid.pieces(land)
        bodies = np.where(land, lands, grid.pieces(~land)[0] + len(land_areas))
        keys = bodies * (zones.max() + 1) + np.where(lands == 0, zones, 0)
        _, firsts, self.labels = np.unique(keys, return_index=True, return_inverse=True)
        self.bodies = bodies.ravel()[firsts]
        """For each region, the unbroken land or sea of which it is part."""
        self.masses = int((self.bodies < len(land_areas)).sum())
        self.areas = np.bincount(self.labels.ravel()) * (grid.size.prod() / land.size)
        self.depth = np.abs(grid.inland(land, _DEEPEST))
        """How far each cell lies from the shore."""
        self.clearance = np.minimum(self.depth, grid.from_the_frame(grid.open_axes))
        """Likewise from all that a centre keeps away from: also open edges and drawn rivers."""
        if rivers is not None and rivers.any():
            self.clearance = np.minimum(self.clearance, grid.depth(~rivers, _DEEPEST))
        widest = max(min(_SEA_EXTENTS[1], grid.size.min() / _FEWEST_ACROSS), _SEA_EXTENTS[0])
        width = grid.highest_near(np.where(land, 0, self.depth), 1.2)
        self.extents = np.where(land, 1, np.clip(0.8 + 0.8 * width, _SEA_EXTENTS[0], widest))
        """How wide a province should be at each cell."""
        self.room = np.bincount(self.labels.ravel(), self.extents.ravel() ** -2.0)
        self.room *= grid.size.prod() / land.size
        """The provinces of such widths that each region has room for."""

    def at(self, points: Points) -> list[int]:
        return [int(label) for label in self.grid.at(self.labels, points.reshape(-1, 2))]

    def players_by_landmass(self, players: int, marks: Points) -> dict[int, int]:
        """The players of each landmass: as starts are marked, and the rest by area."""
        marked = Counter(self.at(marks))
        if len(marks) >= players:
            return {mass: n for mass, n in quotas(marked, players).items() if n} if players else {}
        areas = {mass: float(self.areas[mass]) for mass in range(self.masses)}
        least = min(_LEAST_HOMELAND * sum(areas.values()) / players, max(areas.values()))
        due = quotas({mass: area for mass, area in areas.items() if area >= least}, players)
        lacking = {mass: max(count - marked[mass], 0) for mass, count in due.items()}
        return dict(marked + Counter(quotas(lacking, players - len(marks))))

    def counts(self, players: dict[int, int], spec: LandSpec, stretch: float) -> list[int] | None:
        """The provinces of each region. None if the total that is allowed leaves some without.

        To keep their number fair, a sea player's may be up to `stretch` times as large as usual.
        """
        owed = self._owed(players, spec, stretch)
        settled = sum(owed[mass] for mass in players)
        unit = sum(self.areas[mass] for mass in players) / settled if players else spec.enlargement
        # Enlarged land has no more provinces, but its seas have, to follow their narrower waters.
        units = np.where(np.arange(len(self.room)) < self.masses, unit, unit / spec.enlargement)
        others = {r: max(round(n), 1) for r, n in enumerate(self.room / units) if r not in owed}
        usual = sum(owed.values()) + sum(others.values())
        total = spec.total or min(usual, spec.most)
        has_enough = others and total - sum(owed.values()) >= len(others)
        flexible = others if has_enough else owed | others
        spare = total - usual + sum(flexible.values()) - len(flexible)
        if spare < 0:
            return None
        extras = quotas({region: count - 0.99 for region, count in flexible.items()}, spare)
        counts = owed | {region: 1 + extra for region, extra in extras.items()}
        return [counts[region] for region in range(len(self.areas))]

    def _owed(self, players: dict[int, int], spec: LandSpec, stretch: float) -> dict[int, int]:
        """The provinces of the regions in which players start."""
        owed = {mass: count * spec.land_each for mass, count in players.items()}
        sea_players = Counter(self.at(s.centre)[0] for s in self.sea_starts if not s.is_island)
        for sea, count in sea_players.items():
            owed[sea] = count * spec.sea_each
            # Too few provinces would lose the coast, so fairness gives way.
            fewest = self.room[sea] + count * spec.ring if spec.sketch else self.room[sea] / stretch
            owed[sea] = max(owed[sea], round(fewest))
        for start in self.sea_starts:
            if start.is_island:
                island, sea = self.at(start.centre + np.array([(0, 0), (start.radius, 0)]))
                owed[island] = 1
                if sea not in sea_players:
                    is_its_lake = self.areas[sea] < 1.5 * ISLAND_LAKE
                    owed[sea] = spec.ring if is_its_lake else max(round(self.room[sea]), spec.ring)
        return owed
