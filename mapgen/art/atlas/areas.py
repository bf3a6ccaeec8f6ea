"""The political view: the regions' tints, and the frontiers between countries."""

import numpy as np
import scipy
import shapely

from mapgen.art.atlas.description import Area
from mapgen.art.atlas.grid import Grid, Patch
from mapgen.art.scene.description import Stroke, Strokes
from mapgen.art.scene.palette import Palette, Tint
from mapgen.geometry import curves
from mapgen.model.outlines import signed_area
from mapgen.model.places import COUNTRY, Region
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

# Without blues and leaf greens, which would pass for water and for bare land.
_COLOURS = (
    "#dd6577",
    "#e8b838",
    "#9d74d0",
    "#e88644",
    "#48b092",
    "#dc7cc0",
    "#a6bf48",
    "#6f86d8",
    "#ad7d58",
)
_OPACITY, _PALENESS, _BAND = 0.62, 0.42, 7  # the band in points
_NEAR = 3  # countries this many provinces apart face each other, even across water


def country_colours(plane: Plane) -> dict[Region, str]:
    """Each country's own colour, or else one that no neighbour has, and few others."""
    country_of = {each.id: country for country in plane.countries for each in country.provinces}
    apart: dict[Region, dict[Region, int]] = {country: {} for country in plane.countries}
    for country, others in apart.items():
        seen = front = {each.id for each in country.provinces}
        for steps in range(1, _NEAR + 1):
            front = {other for each in front for other in plane.graph.adj.get(each, ())} - seen
            seen = seen | front
            others |= {country_of[i]: steps for i in front if i in country_of} | others
    colours = {each: each.colour for each in plane.countries if each.colour}
    for country in sorted(apart, key=lambda each: -list(apart[each].values()).count(1)):
        clashes = dict.fromkeys(_COLOURS, 0.0)
        for other, colour in colours.items():
            steps = apart[country].get(other, 0)
            clashes[_most_like(colour)] += 1000 ** (_NEAR + 1 - steps) if steps else 1
        colours.setdefault(country, min(clashes, key=clashes.__getitem__))
    return colours


def _most_like(colour: str) -> str:
    if colour in _COLOURS:
        return colour
    channels = np.array([list(bytes.fromhex(each[1:])) for each in (colour, *_COLOURS)])
    return _COLOURS[np.square(channels[1:] - channels[0]).sum(axis=1).argmin()]


def tinted_areas(plane: Plane, grid: Grid, palette: Palette) -> list[Area]:
    """Countries, and above them the other regions that have a colour."""
    colours, page = country_colours(plane), grid.page
    regions = plane.countries + [r for r in plane.regions if r.colour and r.kind != COUNTRY]
    band = min(_BAND * page.point / page.label_size, 0.3 * plane.pitch, 14 * grid.cell)
    areas = []
    for region in regions:
        if (patch := grid.patch(region)) and (polygons := _polygons(grid, patch)):
            is_aside = page.region in colours and page.region is not region
            opacity = _OPACITY if region.opacity is None else region.opacity
            opacity = round(opacity * (0.35 if is_aside else 1), 3)
            edge = region.colour or colours[region]
            fill = palette.hex(Tint(edge, _PALENESS))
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
    simple = shapely.simplify([shapely.Polygon(ring) for ring in rings], grid.cell / 10)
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
    dashed = [Stroke(line, 1.15 * point) for line in lines]
    return [Strokes(Tint("ink", opacity=0.85), dashed, dash=(3.6 * point, 2.9 * point))]
