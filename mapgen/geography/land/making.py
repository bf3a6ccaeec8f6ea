"""A free plane from start to end: outline, heights, centres, links and a first seating."""

from collections import Counter
from typing import NamedTuple

import networkx as nx
import numpy as np

from mapgen.fairness.graph import SAILING_RANGE
from mapgen.geography.land.brief import Brief
from mapgen.geography.land.centres import spread_centres
from mapgen.geography.land.cutting import cut_plane, land_pitch, regions_gone_astray
from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geography.land.heights import levels_of
from mapgen.geography.land.outlining import outlined
from mapgen.geography.land.palette import PAINTS
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.sketches import Sketch
from mapgen.geography.walking import within_sailing
from mapgen.geometry.fields import sampled
from mapgen.model.ground import Ground
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points, Torus

_HILLS = [paint.terrain for paint in PAINTS].index(Terrain.HIGHLAND)
_LEAST_MARKED = 0.3  # of a player's land, which has to fit on the landmass of a marked start
_MARK_ROOM = 0.4  # pitches of land round a marked start


class Land(NamedTuple):
    plane: Plane
    """Its sea nations and islanders have their starts, and no others do."""
    homelands: list[tuple[list[Province], int]]
    """Each settled landmass, and how many players it is for."""
    marked: list[Province]
    """Where the sketch marks starts."""
    flaws: int
    """The ways in which its graph is not what was asked for."""
    is_parted: bool
    """One of those is that land which should be joined is not."""
    is_widened: bool
    """Land was flooded to make room for a sea nation."""

    @property
    def standing(self) -> tuple[bool, int]:
        """The lower, the better."""
        return self.is_parted, self.flaws


def make_land(brief: Brief, torus: Torus, masses: int, rng: Random) -> Land | None:
    """None where chance gave nothing usable: try again."""
    grid = LandGrid.of_area(brief.area, brief.aspect, brief.wraps)
    regions = outlined(brief, grid, masses, rng)
    if not regions or not regions.masses:
        return None
    marks = _marks_on_land(brief.sketch, regions)
    marks = marks[regions.areas[regions.at(marks)] >= _LEAST_MARKED * brief.land_each]
    settlers = regions.settlers(brief.settlers, marks)
    if not (counts := regions.counts(settlers, brief)):
        return None
    levels = levels_of(grid, regions.land, _hills_on(grid, brief.sketch), rng)
    ground = Ground(levels, land_pitch(regions, counts, torus), drawn=bool(brief.sketch))
    asked = np.concatenate([marks, *_berths(regions, brief.ring, rng)])
    if any(wanted > counts[region] for region, wanted in Counter(regions.at(asked)).items()):
        return None
    centres = spread_centres(regions, counts, asked, rng)
    if not (plane := cut_plane(regions, centres, torus, ground)):
        return None

    fixed = [plane.provinces[each] for each in centres.fixed]
    marked, moored = fixed[: len(marks)], fixed[len(marks) :: 1 + brief.ring]
    for berth, capital in zip(regions.berths, moored, strict=True):
        if capital.terrain.is_water == berth.is_island:
            return None
        capital.start = berth.player
    homelands = [
        ([plane.provinces[each] for each in np.flatnonzero(centres.regions == mass)], count)
        for mass, count in settlers.items()
    ]
    flaws = regions_gone_astray(plane, regions.bodies[centres.regions].tolist())
    is_parted = brief.joined and _pieces_of_land(plane) > 1 + len(brief.islanders)
    if brief.settlers and not brief.sketch:
        bodies = len(set(regions.bodies[list(settlers)].tolist()))
        flaws += bodies != (1 if brief.joined else masses)
        flaws += not (brief.joined or _are_fairly_apart(plane, homelands))
    is_widened = any(berth.is_widened for berth in regions.berths)
    return Land(plane, homelands, marked, flaws + is_parted, is_parted, is_widened)


def _pieces_of_land(plane: Plane) -> int:
    land = [province.id for province in plane.provinces if province.terrain.is_land]
    return int(nx.number_connected_components(plane.graph.subgraph(land)))


def _are_fairly_apart(plane: Plane, homelands: list[tuple[list[Province], int]]) -> bool:
    lands, players = zip(*homelands, strict=True)
    return len(set(players)) == 1 and within_sailing(plane, list(lands), SAILING_RANGE)


def _hills_on(grid: LandGrid, sketch: Sketch | None) -> Mask:
    if not sketch:
        return np.zeros(grid.cells.size[::-1], dtype=bool)
    return sampled(sketch.paints == _HILLS, grid.cells.size)


def _marks_on_land(sketch: Sketch | None, regions: Regions) -> Points:
    """Each as near to where it was drawn as leaves room for a capital."""
    grid = regions.grid
    marks: list[Points] = []
    for mark in sketch.marks if sketch else []:
        away = grid.distance(grid.places, mark * grid.size)
        room = np.minimum(regions.depth * regions.land, grid.from_the_frame(grid.open_axes))
        place = grid.places.reshape(-1, 2)[(away + 3 * np.maximum(_MARK_ROOM - room, 0)).argmin()]
        if away[regions.land].min() < _MARK_ROOM and all(
            grid.distance(place, m) > 1 for m in marks
        ):
            marks.append(place)
    return np.array(marks).reshape(-1, 2)


def _berths(regions: Regions, ring: int, rng: Random) -> list[Points]:
    """For each, its capital's centre and then those of its ring."""
    places = []
    for berth in regions.berths:
        turns = 2 * np.pi * (np.arange(ring) + rng.random()) / ring
        around = berth.centre + berth.radius * np.column_stack([np.cos(turns), np.sin(turns)])
        places.append(regions.grid.wrapped(np.vstack([berth.centre, around])))
    return places
