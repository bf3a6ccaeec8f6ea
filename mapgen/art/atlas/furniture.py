"""The frame, the compass, and the panel that holds the title, the scale bar and the key."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from mapgen.art.atlas import styles, towns
from mapgen.art.atlas.description import Figure, PlacedLabel, Style
from mapgen.art.atlas.grid import Grid, lookup
from mapgen.art.atlas.page import Page
from mapgen.art.atlas.room import Room
from mapgen.art.atlas.setting import Pose, Setting, line_breaks, placed, set_text
from mapgen.art.atlas.towns import Rank, polygon
from mapgen.art.painters.lettering import ITALIC, SERIF
from mapgen.art.scene.palette import Palette, Tint
from mapgen.art.scene.pen import Mark, Path
from mapgen.model.torus import Points

_INK, _PAPER = Tint("ink"), Tint("paper")
_UPRIGHT, _SLANTED = Style(SERIF, _INK, None), Style(ITALIC, _INK, None)
FRAME = 15  # its width, in units like all lengths here
_PADDING, _ROW_GAP, _EDGE_GAP = 17, 8, 13
_COMPASS = 44
_ROUND_LENGTHS = ((8, 4), (6, 3), (5, 5), (4, 4), (3, 3), (2, 4), (1.5, 3), (1, 4))  # with steps
_SPOTS = 240  # cells along the page's longer side
_SHARES = (1, 0.85, 0.72)  # of the full size


class Part(NamedTuple):
    """Something that is drawn round a middle which is chosen later."""

    size: Points
    draw: Callable[[Points], tuple[list[Mark], list[PlacedLabel]]]


def unit_of(page: Page) -> float:
    """Furniture grows with the page, and nearly keeps its share of a poster."""
    whole = math.sqrt(page.extent.prod() / 1.6) / 1000
    return min(math.sqrt(whole * page.point / page.label_size), page.extent.min() / 420)


def _box(low: Points, high: Points) -> Path:
    (left, top), (right, bottom) = low.tolist(), high.tolist()
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def frame(page: Page) -> Figure:
    """A margin of paper, a heavy rule and a chequered band."""
    sides = [_frame_side(page, axis, is_far) for axis in (0, 1) for is_far in (False, True)]
    # All the paper goes first, or one side's would cover the next one's ink.
    return Figure("Frame", [side[:1] for side in sides] + [side[1:] for side in sides], [])


def _frame_side(page: Page, axis: int, is_far: bool) -> list[Mark]:
    unit, start, stop = unit_of(page), page.box[axis], page.box[axis + 2]
    edge, inwards = (page.box[3 - axis], -unit) if is_far else (page.box[1 - axis], unit)

    def strip(outer: float, inner: float, first: float, last: float, tint: Tint) -> Mark:
        corners = np.array([(first, edge + outer * inwards), (last, edge + inner * inwards)])
        return Mark(_box(*(corners[:, ::-1] if axis else corners)), tint)

    bands = [
        strip(outer, inner, start + outer * unit, stop - outer * unit, tint)
        for outer, inner, tint in ((-2, FRAME, _PAPER), (5, 7, _INK), (9.5, FRAME, _INK))
    ]
    count = 2 * round((stop - start) / (110 * unit)) + 1
    ticks = np.linspace(start + FRAME * unit, stop - FRAME * unit, count + 1)
    return bands + [strip(10.5, 14, first, last, _PAPER) for first, last in ticks.reshape(-1, 2)]


def title(text: str, unit: float, font: str | None) -> Part:
    style = _UPRIGHT._replace(capitals=True)
    ways = [set_text(rows, style, 27 * unit, 0.14, font) for rows in line_breaks(text)]
    widest = 290 * unit
    best = next((each for each in ways if each.length < 1.25 * widest), ways[-1])
    size = best.size * min(widest / best.length, 1)
    setting = set_text([line.text for line in best.lines], style, size, 0.14, font)
    return Part(np.array([setting.length, setting.height]), lambda at: ([], [_text(setting, at)]))


def _text(setting: Setting, at: Points) -> PlacedLabel:
    return placed(None, "furniture", setting, Pose(at))


def scale_bar(per_pixel: float, name: str, unit: float, font: str | None) -> Part:
    """`per_pixel` is the distance that one of the plane's pixels stands for."""
    most = 200 * unit * per_pixel
    power = 10.0 ** math.floor(math.log10(most))
    digit, steps = next(each for each in _ROUND_LENGTHS if each[0] * power <= most * 1.001)
    length = digit * power / per_pixel
    texts = [f"{digit * power * step / steps:,.10g}" for step in range(steps + 1)]
    numbers = [set_text([text], _UPRIGHT, 10.5 * unit, 0.02, font) for text in texts]
    crowded = numbers[-1].length > 0.85 * length / steps
    words = set_text([name], _SLANTED, 11.5 * unit, 0.04, font) if name else None
    after = words.length + 7 * unit if words else 0
    width = length + max(after, numbers[-1].length / 2)

    def draw(at: Points) -> tuple[list[Mark], list[PlacedLabel]]:
        start = at + np.array([-width / 2, 7 * unit])
        ticks = start + np.linspace(0, length, steps + 1)[:, None] * (1, 0)
        half, rim = np.array([0, 2.6 * unit]), 0.9 * unit
        marks = [Mark(_box(ticks[0] - half, ticks[-1] + half), _INK)]
        marks += [
            Mark(_box(a - half + (0, rim), b + half - rim), _PAPER)
            for a, b in zip(ticks[1::2], ticks[2::2], strict=False)
        ]
        shown = (0, steps) if crowded else range(steps + 1)
        labels = [_text(numbers[each], ticks[each] - (0, 11 * unit)) for each in shown]
        if words:
            labels.append(_text(words, ticks[-1] + (after - words.length / 2, -0.5 * unit)))
        return marks, labels

    return Part(np.array([width, 22 * unit]), draw)


def key(entries: list[tuple[Rank, bool]], unit: float, font: str | None) -> Part:
    """Each entry is a rank, and whether it is a port."""
    words = [
        set_text(["port" if port else rank.name], _SLANTED, 11 * unit, 0.02, font)
        for rank, port in entries
    ]
    radii = [towns.mark_radius(*each) * unit for each in entries]
    widths = [2 * r + each.length + 13 * unit for r, each in zip(radii, words, strict=True)]
    width = sum(widths) - 9 * unit

    def draw(at: Points) -> tuple[list[Mark], list[PlacedLabel]]:
        marks: list[Mark] = []
        labels, x = [], at[0] - width / 2
        for (rank, port), radius, word, step in zip(entries, radii, words, widths, strict=True):
            marks += towns.town_mark(np.array([x + radius, at[1]]), rank, port, unit)
            middle = x + 2 * radius + 4 * unit + word.length / 2
            labels.append(_text(word, np.array([middle, at[1] - 0.5 * unit])))
            x += step
        return marks, labels

    return Part(np.array([width, 13 * unit]), draw)


def panel(rows: list[Part], unit: float) -> Part:
    """Rows on a sheet of paper with a double rule and hollowed corners."""
    sizes = np.array([row.size for row in rows])
    height = sizes[:, 1].sum() + _ROW_GAP * unit * (len(rows) - 1)
    size = np.array([sizes[:, 0].max() + 14 * unit, height]) + 2 * _PADDING * unit

    def outline(at: Points, inset: float) -> Path:
        points = []
        for quarter, corner in enumerate([(-1, -1), (1, -1), (1, 1), (-1, 1)]):
            radius = (8 + inset) * unit
            least = math.asin(inset * unit / radius)
            turns = quarter * math.pi / 2 + np.linspace(math.pi / 2 - least, least, 8)
            arc = at + size / 2 * corner + radius * np.column_stack([np.cos(turns), np.sin(turns)])
            points += [(x, y) for x, y in arc.tolist()]
        return points

    def draw(at: Points) -> tuple[list[Mark], list[PlacedLabel]]:
        rules = ((0, _INK), (1.6, _PAPER), (4.2, _INK), (5, _PAPER))
        marks = [Mark(outline(at, inset), tint) for inset, tint in rules]
        labels: list[PlacedLabel] = []
        top = at[1] - height / 2
        for row in rows:
            own_marks, own_labels = row.draw(np.array([at[0], top + row.size[1] / 2]))
            marks, labels = marks + own_marks, labels + own_labels
            top += row.size[1] + _ROW_GAP * unit
        return marks, labels

    return Part(size, draw)


def compass(grid: Grid, palette: Palette, unit: float, font: str | None) -> Part:
    radius = _COMPASS * unit

    def draw(at: Points) -> tuple[list[Mark], list[PlacedLabel]]:
        x, y = middle = at + np.array([0, 9 * unit])
        style = styles.TOWN
        if not grid.at(grid.dry, (middle - (0, radius))[None])[0]:
            style = styles.on_water(style, palette)
        marks = []
        for share, width in ((0.7, 1.3), (0.62, 0.6)):
            ring = polygon(middle, [share * radius], 72)
            marks.append(Mark([*ring, ring[0]], style.colour, width * unit))
        outer, inner = (polygon(middle, [share * radius], 32) for share in (0.7, 0.62))
        marks += [Mark(ends, style.colour, 0.6 * unit) for ends in zip(outer, inner, strict=True)]
        for length, waist, first, step in ((0.5, 0.1, 1, 2), (0.72, 0.15, 2, 4), (1, 0.2, 0, 4)):
            tips, sides = (polygon(middle, [share * radius], 16) for share in (length, waist))
            for index in range(first, 16, step):
                tip, left, right = tips[index], sides[index - 2], sides[(index + 2) % 16]
                marks += [
                    Mark([(x, y), left, tip], _PAPER),
                    Mark([(x, y), tip, right], _INK),
                    Mark([(x, y), left, tip, right, (x, y)], _INK, 0.7 * unit),
                ]
        north = set_text(["N"], style, 17 * unit, 0, font)
        return marks, [_text(north, middle - (0, radius + 9 * unit))]

    return Part(np.array([2 * radius, 2 * radius + 18 * unit]), draw)


def put(
    name: str, part_in: Callable[[float], Part], grid: Grid, room: Room, margin: float
) -> Figure:
    """Where it hides least, near a corner, and smaller if that helps. `part_in` takes a unit."""
    page, unit = grid.page, unit_of(grid.page)
    cell = page.extent.max() / _SPOTS
    worth, choices = _worth(grid, room, cell, margin), []
    for share in _SHARES:
        part = part_in(share * unit)
        size = part.size + 2 * _EDGE_GAP * unit
        spare = np.maximum(page.extent - size - 2 * margin, 0) / 2
        steps = (np.linspace(-each, each, int(each / cell) + 2) for each in spare)
        offsets = np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2)
        hidden = scipy.ndimage.uniform_filter(worth, np.ceil(size[::-1] / cell).astype(int))
        to_edges = (spare - np.abs(offsets)) / page.extent.max()
        costs = (
            lookup(hidden, (offsets + page.extent / 2) / cell)
            + 0.9 * to_edges.min(axis=1)
            + 0.2 * to_edges.max(axis=1)
            + 0.004 * (offsets / page.extent).sum(axis=1)  # the top left first
            + 0.4 * (1 - share)
        )
        choices.append((costs.min(), part, offsets[costs.argmin()]))
    _, part, offset = min(choices, key=lambda choice: choice[0])
    middle = page.corner + page.extent / 2 + offset
    room.take_box(middle, part.size + 6 * unit)
    marks, labels = part.draw(middle)
    return Figure(name, [marks], labels)


def _worth(grid: Grid, room: Room, cell: float, margin: float) -> NDArray[np.float32]:
    """Of each cell of the page: none for water, and most for towns, labels and a crop's region."""
    page = grid.page
    across, down = (np.arange(cell / 2, side, cell) for side in page.extent)
    within = np.stack(np.meshgrid(across, down), axis=-1)
    spots, rim = page.corner + within, 1.5 * margin + 2 * cell + room.cell
    is_taken = ~room.is_free(spots, cell / 2) & ((within > rim) & (within < page.extent - rim)).all(
        2
    )
    worth = 2.5 * grid.at(grid.dry_share, spots) + np.float32(20) * is_taken
    if page.region and (patch := grid.patch(page.region)):
        shown = np.zeros_like(grid.dry)
        shown[patch.window] = patch.mask
        worth += 12 * grid.at(shown, spots)
    return np.asarray(worth, dtype=np.float32)
