"""A free plane from start to end: outline, heights, centres, links and a first seating."""

from typing import NamedTuple

import numpy as np

from mapgen.fairness.graph import SAILING_RANGE
from mapgen.geography.land.brief import Brief
from mapgen.geography.land.centres import spread_centres
from mapgen.geography.land.cutting import cut_plane, land_pitch, regions_gone_astray
from mapgen.geography.land.heights import levels_of
from mapgen.geography.land.outlining import outlined
from mapgen.geography.land.palette import PAINTS, PLAIN
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.sheet import Sheet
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
_PAINTED = 0.4  # of the ground round a centre, for its province to take that terrain
_AROUND = np.array([(x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)])


class Land(NamedTuple):
    plane: Plane
    """Its sea nations and islanders have their starts, and no others do."""
    homelands: list[tuple[list[Province], int]]
    """Each settled landmass, and how many players it is for."""
    marked: list[Province]
    """Where the sketch marks starts."""
    flaws: int
    """The ways in which its graph is not what was asked for."""


def make_land(brief: Brief, torus: Torus, masses: int, rng: Random) -> Land | None:
    """None where chance gave nothing usable: try again."""
    sheet = Sheet(brief.area, brief.aspect, brief.wraps)
    regions = outlined(brief, sheet, masses, rng)
    if not regions or not regions.masses:
        return None
    marks = _marks_on_land(brief.sketch, regions)
    settlers = regions.settlers(brief.settlers, marks)
    counts = regions.counts(
        settlers, round(brief.land / max(brief.settlers, 1)), brief.sea_each, brief.ring
    )
    if brief.total:
        if brief.total < 2 * len(counts):
            return None
        counts = regions.scaled_to(brief.total, counts)
    paints = (
        sampled(brief.sketch.paints, sheet.cells.size) if brief.sketch else regions.labels * PLAIN
    )
    levels = levels_of(sheet, regions.land, paints == _HILLS, rng)
    ground = Ground(levels, land_pitch(regions, counts, torus), drawn=bool(brief.sketch))
    centres = spread_centres(
        regions, counts, np.concatenate([marks, *_berths(regions, brief.ring, rng)]), rng
    )
    plane = cut_plane(regions, centres, torus, ground)
    if not plane:
        return None
    fixed = [plane.provinces[each] for each in centres.fixed]
    for berth, capital in zip(regions.berths, fixed[len(marks) :: 1 + brief.ring], strict=True):
        capital.start = berth.player
    _paint(plane, sheet.at(paints, centres.points[:, None] + _AROUND))
    homelands = [
        ([plane.provinces[each] for each in np.flatnonzero(centres.regions == mass)], count)
        for mass, count in settlers.items()
    ]
    flaws = regions_gone_astray(plane, regions.bodies[centres.regions].tolist())
    if not brief.sketch and brief.settlers:
        bodies = set(regions.bodies[list(settlers)].tolist())
        flaws += len(bodies) != (1 if brief.joined else masses)
        flaws += not brief.joined and len(set(settlers.values())) > 1
        flaws += not within_sailing(plane, [provinces for provinces, _ in homelands], SAILING_RANGE)
    return Land(plane, homelands, fixed[: len(marks)], flaws)


def _marks_on_land(sketch: Sketch | None, regions: Regions) -> Points:
    """Each as near to where it was drawn as leaves room for a capital."""
    sheet = regions.sheet
    marks: list[Points] = []
    for mark in sketch.marks if sketch else []:
        away = sheet.distance(sheet.places, mark * sheet.size)
        room = np.minimum(regions.depth * regions.land, sheet.from_the_frame(sheet.open_axes))
        place = sheet.places.reshape(-1, 2)[(away + 3 * np.maximum(0.4 - room, 0)).argmin()]
        if away[regions.land].min() < 0.5 and all(sheet.distance(place, m) > 1 for m in marks):
            marks.append(place)
    return np.array(marks).reshape(-1, 2)


def _berths(regions: Regions, ring: int, rng: Random) -> list[Points]:
    """For each, its capital's centre and then those of its ring."""
    places = []
    for berth in regions.berths:
        turns = 2 * np.pi * (np.arange(ring) + rng.random()) / ring
        around = berth.centre + berth.radius * np.column_stack([np.cos(turns), np.sin(turns)])
        places.append(regions.sheet.wrapped(np.vstack([berth.centre, around])))
    return places


def _paint(plane: Plane, paints_around: np.ndarray) -> None:
    for province, paints in zip(plane.provinces, paints_around, strict=True):
        counts = np.bincount(paints[paints != PLAIN], minlength=len(PAINTS))
        terrain = PAINTS[counts.argmax()].terrain
        if terrain and province.terrain.is_land and counts.max() >= _PAINTED * len(paints):
            province.terrain, province.sketched = terrain, True
