"""Cutting an outline into a plane of provinces."""

import math
from collections.abc import Collection
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from mapgen.errors import StageError
from mapgen.geography.land.centres import Centres, CentreSpreader
from mapgen.geography.land.linking import follow_the_ground, link_centres
from mapgen.geography.land.narrows import Narrows, is_false_link
from mapgen.geography.land.regions import Regions
from mapgen.geometry.flat_triangles import draw_round_centres
from mapgen.geometry.mesh import Mesh
from mapgen.geometry.shoreline import trespasses
from mapgen.model.ground import SHORE_WIDTH, Ground, as_levels
from mapgen.model.invariants import tiling_problems
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points, Torus

_MENDING_ROUNDS, _PROVINCES_TIMES_ROUNDS = 6, 6000
_DEEPEST_TRESPASS = 0.2  # in pitches: a cape or bay that a link cuts deeper gets a centre
_ROUNDS_FOR_A_SHAPE = 2  # nobody drew its capes, so only false links are worth more
_SETTLING_ROUNDS = 2  # of Lloyd's relaxation, after centres have moved into narrows


class Cut(NamedTuple):
    plane: Plane
    """Its ground has an outline, and no heights yet."""
    centres: Centres
    false_links: list[Connection]
    """Those that still cross a strait or an isthmus."""


def cut_into_provinces(
    regions: Regions,
    counts: list[int],
    exact: Collection[int],
    asked: Points,
    torus: Torus,
    rng: Random,
) -> Cut | None:
    """The regions in `exact` keep their `counts`. None where no sound links were found."""
    outline = as_levels(np.where(regions.land, 1, -1) * regions.depth / SHORE_WIDTH)
    pitch = math.sqrt(math.prod(torus.size) * regions.land.mean() / sum(counts[: regions.masses]))
    ground = Ground(np.sign(outline), outline, round(pitch, 2), drawn=regions.uplift is None)
    spreader, narrows = CentreSpreader(regions, counts), Narrows(regions)
    centres, cuts = spreader.spread(asked, rng), []
    for _ in range(min(_MENDING_ROUNDS, 1 + _PROVINCES_TIMES_ROUNDS // sum(counts))):
        if not (plane := _linked(regions, centres, torus, ground)):
            break
        is_false = partial(is_false_link, narrows.touching(centres))
        follow_the_ground(plane, is_false)
        alike = [link for link in plane.connections if not link.is_coast]
        false = [link for link in alike if is_false(link.a.id, link.b.id)]
        astray = [*false, *compress(alike, trespasses(plane, alike) > _DEEPEST_TRESPASS)]
        cuts.append(((len(false), len(astray)), Cut(plane, centres, false)))
        if not (false or ground.drawn) and len(cuts) >= _ROUNDS_FOR_A_SHAPE:
            break
        if not (moved := narrows.with_centres_under(astray, plane, centres, exact)):
            break
        centres = spreader.relaxed(*moved, _SETTLING_ROUNDS)
    cuts.sort(key=lambda each: each[0])
    if best := next((cut for _, cut in cuts if _can_be_tessellated(cut.plane)), None):
        _fix_the_narrows(best.plane)
    return best


def _linked(regions: Regions, centres: Centres, torus: Torus, ground: Ground) -> Plane | None:
    plane = Plane(torus, ground=ground)
    scale = torus.size / regions.grid.size
    is_land = centres.regions < regions.masses
    # A landmass's provinces are to be alike, and a sea's as wide as their waters.
    means = (regions.areas / np.bincount(centres.regions))[centres.regions]
    extents = np.sqrt(np.where(is_land, means, centres.areas) * scale.prod()) / ground.pitch
    points = np.floor(centres.points * scale)
    for point, dry, extent in zip(points, is_land, extents, strict=True):
        plane.add_province(
            *point,
            terrain=Terrain.PLAINS if dry else Terrain.SEA,
            extent=round(max(float(extent), 0.5), 2),
        )
    if len(np.unique(points, axis=0)) < len(points):
        return None
    return plane if link_centres(plane, centres.on_the_frame) else None


def _fix_the_narrows(plane: Plane) -> None:
    """A link through a strait or along an isthmus may not be flipped, which would close it."""
    coasts = {p for c in plane.connections if c.is_coast for p in (c.a, c.b)}
    for link in plane.connections:
        if not link.is_coast and link.a in coasts and link.b in coasts:
            beside = {third.terrain.is_land for third, _ in plane.flanks(link)}
            link.diagonal = link.a.terrain.is_land in beside


def _can_be_tessellated(plane: Plane) -> bool:
    """Along an open edge, links can lie so that no borders fit them."""
    if all(plane.torus.wraps):
        return len(plane.triangles()) == 2 * len(plane.provinces)
    try:
        mesh = Mesh(plane)
    except StageError:
        return False
    draw_round_centres(mesh, mesh.centroids)
    # Short borders are lengthened later, when the corners are moved.
    is_sound = all("connections" in problem.path for problem in tiling_problems(plane))
    for connection in mesh.connections:
        connection.border = None
    return is_sound
