"""The political view: the regions' tints, and the frontiers between countries."""

import math
from functools import cache

import numpy as np
import scipy
import shapely

from mapgen.art.atlas.description import Area
from mapgen.art.atlas.grid import Grid, Patch
from mapgen.art.scene.description import Stroke, Strokes
from mapgen.art.scene.palette import Palette, Tint, parse_colour
from mapgen.geometry import curves
from mapgen.model.outlines import signed_area
from mapgen.model.places import COUNTRY, Region
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

# Without blues, which would pass for water. The first lie best on green, and go to the largest.
_COLOURS = (
    "#ecb732",
    "#e0606c",
    "#b273d6",
    "#ea8438",
    "#38ad94",
    "#ea7fc0",
    "#a8c23c",
    "#7f83e0",
    "#b5744c",
)
_OPACITY, _ON_PALE_LAND, _PALENESS, _BAND = 0.42, 0.32, 0.3, 14  # the band in points
# How bad a like colour is, by the steps between two countries. 0 stands for more than three.
_WEIGHTS = (0, 1000, 60, 15)


def country_colours(plane: Plane) -> dict[Region, str]:
    """Each country's own colour, or else one that no neighbour has, and few others."""
    country_of = {each.id: country for country in plane.countries for each in country.provinces}
    apart: dict[Region, dict[Region, int]] = {country: {} for country in plane.countries}
    for country, others in apart.items():
        seen = front = {each.id for each in country.provinces}
        for steps in range(1, len(_WEIGHTS)):
            front = {other for each in front for other in plane.graph.adj.get(each, ())} - seen
            seen = seen | front
            others |= {country_of[i]: steps for i in front if i in country_of} | others
    colours = {each: each.colour for each in plane.countries if each.colour}
    for country in sorted(apart, key=lambda each: -len(each.provinces)):
        if country not in colours:
            weights = [_WEIGHTS[apart[country].get(other, 0)] for other in colours]
            clashes = [
                np.dot(weights, [_likeness(colour, theirs) for theirs in colours.values()])
                for colour in _COLOURS
            ]
            uses = [8 * list(colours.values()).count(colour) for colour in _COLOURS]
            colours[country] = _COLOURS[np.argmin(np.add(clashes, uses) // 4)]
    return colours


@cache
def _likeness(one: str, other: str) -> float:
    """From 1 for the same colour to nearly 0 for very different ones."""
    return math.exp(-math.dist(parse_colour(one), parse_colour(other)) / 22)


def tinted_areas(plane: Plane, grid: Grid, palette: Palette) -> list[Area]:
    """Countries, and above them the other regions that have a colour."""
    colours, page = country_colours(plane), grid.page
    regions = plane.countries + [r for r in plane.regions if r.colour and r.kind != COUNTRY]
    band = min(_BAND * page.point / page.label_size, 0.35 * plane.pitch, 15 * grid.cell)
    usual, areas = _ON_PALE_LAND if min(palette.rgb("plains")) > 160 else _OPACITY, []
    for region in regions:
        if (patch := grid.patch(region)) and (polygons := _polygons(grid, patch)):
            is_aside = page.region in colours and page.region is not region
            opacity = usual if region.opacity is None else region.opacity
            opacity = round(opacity * (0.35 if is_aside else 1), 3)
            edge = region.colour or colours[region]
            fill = palette.hex(Tint(edge, _PALENESS if region.opacity is None else 0))
            areas.append(Area(region, fill, edge, polygons, opacity, band))
    return areas


def _polygons(grid: Grid, patch: Patch) -> list[list[Points]]:
    dry = grid.dry_share[patch.window]
    inside = patch.mask
    if dry[inside].mean() > 0.75:
        # It takes the coast from the painting, which is finer than the cells.
        inside = inside | (scipy.ndimage.maximum_filter(inside & (dry > 0), 5) & (dry == 0))
        field = np.minimum(scipy.ndimage.gaussian_filter(inside.astype(np.float32), 0.9), dry)
    else:
        field = scipy.ndimage.gaussian_filter(inside.astype(np.float32), 0.9)
    (lines,) = curves.contours(np.pad(field, 1), [0.5])
    rings = [grid.in_pixels(line - 1, patch.window) for line in lines if len(line) > 5]
    if not rings:
        return []
    areas = np.array([signed_area(ring) for ring in rings])
    is_outline = areas * areas[np.abs(areas).argmax()] > 0
    simple = shapely.simplify([shapely.Polygon(ring) for ring in rings], grid.cell / 6)
    holes: dict[int, list[int]] = {index: [] for index in np.flatnonzero(is_outline).tolist()}
    smallest_first = sorted(holes, key=lambda index: abs(areas[index]))
    for hole in np.flatnonzero(~is_outline).tolist():
        around = shapely.contains_xy(simple[smallest_first], *rings[hole][0])
        holes[smallest_first[around.argmax() if around.any() else -1]].append(hole)
    return [
        [shapely.get_coordinates(simple[each])[:-1] for each in (outline, *within)]
        for outline, within in holes.items()
    ]


def frontier_lines(grid: Grid, areas: list[Area]) -> list[Points]:
    """Where a country's edge runs over land. Of two neighbours, the first has their frontier."""
    countries = [area for area in areas if area.region.kind == COUNTRY]
    ranks = np.full(len(grid.context.plane.provinces) + 1, len(countries))
    for rank, area in enumerate(countries):
        ranks[[each.id for each in area.region.provinces if each.id < len(ranks) - 1]] = rank
    found = []
    for rank, area in enumerate(countries):
        for ring in (ring for polygon in area.polygons for ring in polygon):
            line = curves.resampled(np.concatenate([ring, ring[:1]]), grid.cell)
            aside = curves.normals(line) * 1.5 * grid.cell
            sides = np.stack([line + aside, line - aside])
            on_land = grid.at(grid.dry, sides).all(axis=0)
            is_first = (ranks[grid.at(grid.land_owners, sides)] > rank).any(axis=0)
            found += [line[run] for run in curves.runs(on_land & is_first, 4)]
    return found


def frontier_strokes(lines: list[Points], point: float) -> list[Strokes]:
    under, dashed = ([Stroke(line, width * point) for line in lines] for width in (2.8, 1.45))
    return [
        Strokes(Tint("paper", opacity=0.3), under),
        Strokes(Tint("ink", opacity=0.9), dashed, dash=(3.8 * point, 3.2 * point)),
    ]
