"""The patchwork of fields on a farm province."""

import math

import numpy as np
import shapely

from mapgen.art.scene import curves
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import Drawing, Mark
from mapgen.model.torus import Points

_CROPS = (
    Tint("crop", 0.0),
    Tint("crop", 0.38),
    Tint("crop", -0.07),
    Tint("crop", 0.18),
    Tint("soil", 0.28),
    Tint("farm", 0.15),
    Tint("plains", 0.05),
    Tint("crop", 0.1),
)
_HEDGE = Tint("leaves", -0.26)
_FURROW_SPACING = 4.2


def patchwork(outline: Points, unit: float, rng: np.random.Generator) -> Drawing:
    """Bent rows of parcels, each hedged, cut to fit well inside the outline."""
    land = shapely.Polygon(outline).simplify(unit).buffer(-8 * unit, quad_segs=2)
    if land.is_empty:
        return []
    quads = _parcels(outline, unit, rng)
    whole = shapely.polygons(quads)
    shapely.prepare(land)
    touching = shapely.intersects(land, whole)
    quads, parcels = quads[touching], whole[touching]
    jutting = ~shapely.contains(land, parcels)
    parcels[jutting] = shapely.intersection(parcels[jutting], land)
    keep = (shapely.get_type_id(parcels) == shapely.GeometryType.POLYGON) & (
        shapely.area(parcels) > 170 * unit**2
    )
    marks, hedges = [], []
    for quad, parcel in zip(quads[keep], parcels[keep], strict=True):
        crop, turn = _CROPS[rng.integers(len(_CROPS))], rng.integers(3)
        ring = [(x, y) for x, y in shapely.get_coordinates(parcel).tolist()]
        marks.append(Mark(ring, crop))
        if turn < 2:
            furrows = _furrows(np.roll(quad, turn, axis=0), np.array(ring), unit)
            marks += [Mark(furrow, crop.toned(-0.13), unit) for furrow in furrows]
        hedges.append(Mark(ring, _HEDGE, unit))
    return marks + hedges


def _parcels(outline: Points, unit: float, rng: np.random.Generator) -> Points:
    middle = (outline.min(axis=0) + outline.max(axis=0)) / 2
    radius = float(np.hypot(*(outline - middle).T).max()) / unit + 20
    quads, top = [], -radius
    while top < radius:
        bottom = top + rng.uniform(17, 27)
        cuts = np.cumsum(rng.uniform(19, 42, math.ceil(radius / 12))) - radius - 30
        lean = rng.uniform(-2.5, 2.5, len(cuts))
        across = np.stack(
            [(cuts + lean)[:-1], (cuts + lean)[1:], (cuts - lean)[1:], (cuts - lean)[:-1]], 1
        )
        quads.append(
            np.stack([across, np.broadcast_to([top, top, bottom, bottom], across.shape)], 2)
        )
        top = bottom
    grid = np.concatenate(quads)
    grid += 7 * np.sin(grid[..., ::-1] / 55 + rng.uniform(0, 6, 2))
    turn = rng.uniform(0.25, 0.75) * rng.choice((-1, 1))
    x, y = grid[..., 0], grid[..., 1]
    turned = [x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)]
    placed: Points = middle + np.stack(turned, axis=-1) * unit
    return placed


def _furrows(quad: Points, ring: Points, unit: float) -> list[list[tuple[float, float]]]:
    """Lines across a parcel, parallel to the first side of the quadrilateral it was cut from."""
    depth = (ring * curves.normals(quad[:2])[0]).sum(axis=1)
    spacing = _FURROW_SPACING * unit
    levels = np.arange(depth.min() + spacing * 0.7, depth.max() - spacing * 0.3, spacing)
    row, edge = np.nonzero((depth[:-1] < levels[:, None]) != (depth[1:] < levels[:, None]))
    share = (levels[row] - depth[edge]) / (depth[edge + 1] - depth[edge])
    hits = ring[edge] + (ring[edge + 1] - ring[edge]) * share[:, None]
    hits = hits[np.lexsort(((hits * (quad[1] - quad[0])).sum(axis=1), row))]
    return [[(a, b), (c, d)] for a, b, c, d in hits.reshape(-1, 4).tolist()]
