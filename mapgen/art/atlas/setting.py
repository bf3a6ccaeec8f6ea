"""A name set in lines of letters, and then laid on the page straight or along an arc."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mapgen.art.atlas.description import PlacedLabel, Style
from mapgen.art.painters.lettering import BASELINE, Face, Word, one_line, text_width
from mapgen.art.painters.typesetting import letters_of, needs_shaping
from mapgen.model.parts import Province
from mapgen.model.places import Place
from mapgen.model.torus import Points

SPACE = 0.3  # between words, in sizes
_MEASURING_SIZE = 200
# In sizes. A row of such discs covers a line with its ascenders and descenders.
_DISC_RADIUS, _DISC_STEP, _DISC_INSET = 0.58, 0.5, 0.22


class Line(NamedTuple):
    text: str
    letters: list[str]
    middles: Points
    """Of each letter: how far along from the label's middle, and how far below it."""
    length: float


class Setting(NamedTuple):
    """A label at a size and a spacing, that has no place yet."""

    style: Style
    size: float
    tracking: float
    lines: list[Line]
    discs: Points
    """The middles of discs that cover it, given like the letters'."""

    @property
    def radius(self) -> float:
        return _DISC_RADIUS * self.size

    @property
    def length(self) -> float:
        return max(line.length for line in self.lines)

    @property
    def height(self) -> float:
        return float(np.ptp(self.discs[:, 1])) + self.size

    @property
    def can_bend(self) -> bool:
        return all(len(line.letters) > 2 for line in self.lines)


class Pose(NamedTuple):
    middle: Points
    turn: float = 0
    """Clockwise, in radians."""
    curvature: float = 0
    """Above 0 its ends hang down."""


@lru_cache(maxsize=4096)
def _advance(letter: str, font: str | None, face: Face) -> float:
    return text_width(letter, _MEASURING_SIZE, font, face) / _MEASURING_SIZE or SPACE


def line_breaks(text: str) -> list[list[str]]:
    """The text as one line, and if it has several words as two or three of like length."""
    text = one_line(text)
    words, ways = text.split(), [[text]]
    for count in (2, 3) if len(text) > 28 else (2,):
        if len(words) >= count:
            ends = np.cumsum([len(word) + 1 for word in words])[:-1]
            cuts = {int(np.abs(ends - len(text) * k / count).argmin()) + 1 for k in range(1, count)}
            ways.append([" ".join(each) for each in np.split(np.array(words), sorted(cuts))])
    return ways


def set_text(
    rows: list[str], style: Style, size: float, tracking: float, font: str | None
) -> Setting:
    """`tracking` is in sizes."""
    if any(map(needs_shaping, rows)):
        tracking = 0
    leading = size * (1.08 + 0.5 * min(tracking, 0.6))
    lines, discs = [], []
    for index, row in enumerate(rows):
        text = row.upper() if style.capitals else row
        letters, below = letters_of(text), (index - (len(rows) - 1) / 2) * leading
        widths = np.array([_advance(each, font, style.face) + tracking for each in letters]) * size
        length = float(widths.sum()) - tracking * size
        along = np.cumsum(widths) - (widths + tracking * size + length) / 2
        lines.append(Line(text, letters, np.column_stack([along, 0 * along + below]), length))
        reach = max(length / 2 - _DISC_INSET * size, 0)
        along = np.linspace(-reach, reach, math.ceil(2 * reach / (_DISC_STEP * size)) + 1)
        discs.append(np.column_stack([along, 0 * along + below]))
    return Setting(style, size, tracking * size, lines, np.concatenate(discs))


def bent(points: Points, turns: ArrayLike, curvatures: ArrayLike) -> Points:
    """Points of a setting, for each turn and curvature, as offsets from the label's middle."""
    turn, curvature = (np.asarray(each, dtype=float)[..., None] for each in (turns, curvatures))
    curvature = np.where(np.abs(curvature) < 1e-7, 1e-7, curvature)
    # In complex numbers, round the arc's centre, which lies 1 / curvature below the middle.
    along, below = points.T
    arc = 1j / curvature - 1j * (1 / curvature - below) * np.exp(1j * along * curvature)
    turned = arc * np.exp(1j * turn)
    return np.stack([turned.real, turned.imag], axis=-1)


def discs_of(setting: Setting, pose: Pose) -> Points:
    discs: Points = pose.middle + bent(setting.discs, pose.turn, pose.curvature)
    return discs


def placed(place: Place | Province | None, kind: str, setting: Setting, pose: Pose) -> PlacedLabel:
    middle, turn, curvature = pose
    words, lines = [], []
    for line in setting.lines:
        # Letters keep their spacing on their own baseline, whose arc is not the middle's.
        baseline = line.middles[0, 1] + BASELINE * setting.size
        stretch = np.array([1 / (1 - baseline * curvature), 1])
        spots = line.middles * stretch
        turns = np.degrees(turn + spots[:, 0] * curvature).tolist()
        at = (middle + bent(spots, turn, curvature)).tolist()
        for letter, (x, y), degrees in zip(line.letters, at, turns, strict=True):
            if letter != " ":
                words.append(Word(letter, x, y, degrees))
        along = np.linspace(-0.5, 0.5, 9 if curvature else 2) * line.length
        path = np.column_stack([along, 0 * along + baseline]) * stretch
        lines.append((line.text, middle + bent(path, turn, curvature)))
    discs = discs_of(setting, pose)
    left, top = (discs.min(axis=0) - setting.radius).tolist()
    right, bottom = (discs.max(axis=0) + setting.radius).tolist()
    return PlacedLabel(
        place,
        kind,
        getattr(place, "name", " ".join(line.text for line in setting.lines)),
        (float(middle[0]), float(middle[1])),
        (left, top, right, bottom),
        turn,
        setting.size,
        setting.tracking,
        setting.style,
        lines,
        words,
    )
