"""Fields: one bent mesh of parcels over the whole map, drawn where the cover is farmland."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import GroundCover
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.art.scene.pen import Drawing, Mark, styled
from mapgen.art.scene.placing import Occupancy
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.ground import between_cells
from mapgen.model.kinds import Medium, Terrain
from mapgen.model.torus import Points, Torus

# From the heart of the farmland to its edge, where pasture takes over.
_CROPS = (
    Tint("soil", 0.32),
    Tint("crop", -0.05),
    Tint("crop", 0.08),
    Tint("crop", 0.36),
    Tint("crop", 0.2),
    Tint("farm", 0.15),
    Tint("farm", 0.0),
    Tint("plains", 0.14),
    Tint("plains", -0.04),
)
_FURROWS = {crop: crop.toned(-0.11) for crop in _CROPS}
_HEDGE = Tint("leaves", -0.05)
_PARCEL, _FURROW_SPACING, _BLOCK = 24, 4.5, 160
_TILT = 0.5  # of the mesh, in radians
_BEND, _JITTER, _SLIDE = 19, 3.6, 0.33


def has_fields(ground: Tint, theme: Theme) -> bool:
    """They cover it in place of its first planting."""
    look = theme.looks.get(ground.style.look)
    return (
        ground.name == Terrain.FARM
        and theme.texture > 0
        and theme.sprites
        and not (look and look.sprites)
    )


def field_drawings(cover: GroundCover, ground: Occupancy, theme: Theme) -> list[Drawing]:
    """In square blocks of the map, so that each is a small picture."""
    context = cover.context
    farms = {tint: share for tint, share in cover.shares.items() if has_fields(tint, theme)}
    if not farms:
        return []
    unit, drawings = context.sprite_unit, []
    quads, draws = context.once("parcels", lambda: _parcels(context))
    middles = (quads[:, 0] + quads[:, 1] + quads[:, 2] + quads[:, 3]) / 4
    # Meadows break up wide farmland, above all in its valleys.
    meadows = context.noise("meadows", 0.9, 0.2) - 0.6 * context.prominence
    pasture = fields.ramp(np.asarray(meadows), 0.1, 1.5) * 0.8 * (1 - context.cores)
    for tint, share in farms.items():
        farmed = fields.ramp(context.at(share - 1.3 * cover.massif - pasture, middles), 0.2, 0.8)
        (kept,) = np.nonzero((farmed * 1.8 > draws[:, 0]) & context.lies_on(Medium.LAND, middles))
        corners = (quads[kept] * 0.8 + middles[kept, None] * 0.2).reshape(-1, 2)
        kept = kept[ground.is_free(corners, 0, 0).reshape(-1, 4).all(axis=1)]
        kept = kept[context.lies_on(Medium.LAND, quads[kept]).all(axis=1)]
        crops = _crops(draws[kept, 3:], farmed[kept, None])
        blocks: dict[tuple[float, ...], list[int]] = {}
        for row, place in enumerate((middles[kept] // (_BLOCK * unit)).tolist()):
            blocks.setdefault(tuple(place), []).append(row)
        drawings += [
            context.memory.call(
                _block, quads[kept[rows]], draws[kept[rows]], crops[rows], unit, tint.style
            )
            for _, rows in sorted(blocks.items())
        ]
    return drawings


def _block(
    quads: Points, draws: Points, crops: NDArray[np.intp], unit: float, style: ProvinceStyle
) -> Drawing:
    parcels = zip(quads.tolist(), draws[:, 1:].tolist(), crops.tolist(), strict=True)
    marks = [mark for each in parcels for mark in _parcel(*each, unit)]
    return styled(sorted(marks, key=_drawing_order), style)


def _crops(draws: Points, farmed: Field) -> NDArray[np.intp]:
    """As places in `_CROPS`, for each strip of each parcel."""
    shares = draws * 0.85 * farmed + (0.66 + 0.33 * draws) * (1 - farmed)
    return np.asarray((shares * len(_CROPS)).astype(np.intp))


def _drawing_order(mark: Mark) -> tuple[bool, bool, float]:
    """Crops, furrows and then hedges, with like colours together for a shorter SVG."""
    return mark.width > 0, mark.tint is _HEDGE, mark.tint.tone


def _parcels(context: SceneContext) -> tuple[Points, Points]:
    """The four corners of each, and five numbers from 0 to 1."""
    torus, unit = context.plane.torus, context.sprite_unit
    corners = _tilted_squares(torus, _PARCEL * unit)
    row = corners[0, 1] - corners[0, 0]
    # Each hedge between two parcels slides along its row, so that no hedge runs straight on.
    slides = context.noise("slides", 0.2, 0.08)
    for side in ([0, 3], [1, 2]):
        slide = np.tanh(between_cells(slides, torus, corners[:, side].mean(axis=1)))
        corners[:, side] += (slide[:, None] * row * _SLIDE)[:, None]
    bent = corners.copy()
    for axis in (0, 1):
        moves = context.noise(f"bend {axis}", 5, 1.6) * _BEND * context.unit
        moves += context.noise(f"jitter {axis}", 0.9, 0.2) * _JITTER * unit
        bent[..., axis] += between_cells(moves, torus, corners)
    return bent, context.rng("parcels").random((len(bent), 5))


def _tilted_squares(torus: Torus, side: float) -> Points:
    """They tile the picture, and go on across its seams."""
    turn = np.array([(np.cos(_TILT), -np.sin(_TILT)), (np.sin(_TILT), np.cos(_TILT))])
    # The picture's width and height, each as a whole number of the mesh's two steps.
    periods = np.maximum(np.rint(np.abs(turn) * np.array(torus.size)[:, None] / side), 1) * np.sign(
        turn
    )
    steps = np.linalg.inv(periods) * torus.size
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    (left, top), (right, bottom) = (frame @ periods).min(axis=0), (frame @ periods).max(axis=0)
    cells = np.mgrid[left : right + 1, top : bottom + 1].reshape(2, -1).T
    middles = np.add(cells, (0.4142, 0.5773)) @ steps  # off the middle, so that none lies on a seam
    squares: Points = (
        cells[((middles >= 0) & (middles < torus.size)).all(axis=1), None] + frame
    ) @ steps
    return squares


def _parcel(
    quad: list[list[float]], draws: list[float], crops: list[int], unit: float
) -> list[Mark]:
    """One or two strips of crops, some of them ploughed, inside a hedge."""
    turn, split, *ploughing = draws
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = [*quad[1:], quad[0]] if turn < 0.5 else quad

    def across(share: float) -> list[tuple[float, float]]:
        near = ax + (bx - ax) * share, ay + (by - ay) * share
        return [near, (dx + (cx - dx) * share, dy + (cy - dy) * share)]

    marks = []
    cuts = (0, 0.2 + split, 1) if 0.15 < split < 0.5 else (0, 1)
    for (start, end), place, draw in zip(pairwise(cuts), crops, ploughing, strict=False):
        crop = _CROPS[place]
        marks.append(Mark(across(start) + across(end)[::-1], crop))
        if crop.name != "plains" and draw * 100 % 1 < 0.55:
            count = round((end - start) * _PARCEL / _FURROW_SPACING)
            furrows = (across(start + (end - start) * step / count) for step in range(1, count))
            marks += [Mark(each, _FURROWS[crop], unit) for each in furrows]
    return [*marks, Mark([(ax, ay), (bx, by), (cx, cy), (dx, dy), (ax, ay)], _HEDGE, 0.9 * unit)]
