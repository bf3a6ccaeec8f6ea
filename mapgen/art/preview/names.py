"""The preview's numbers and names, each clear of the rest, the gates and plugins' labels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from mapgen.art.painters.lettering import lettered, margin_for, text_width
from mapgen.art.painters.raster import Artwork, warn_of_missing_letters
from mapgen.art.preview.framing import View
from mapgen.art.preview.legend import start_colour
from mapgen.art.preview.own_art import OwnArt
from mapgen.art.scene.palette import Palette
from mapgen.art.scene.plantings import middle_of
from mapgen.art.scene.sprites.caves import gate
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.torus import Points
from mapgen.model.world import Player, World

BADGE = 28
_ARCH = 30  # as wide and as high, before it is scaled
_LONGEST_TEXT = 40
# The share of the full size and how many letters of a name to show; at last, none.
_LETTERINGS = ((1, _LONGEST_TEXT), (0.85, _LONGEST_TEXT), (0.7, _LONGEST_TEXT), (0.7, 0))
# Fine near the wanted place, and far enough to get round a badge at the picture's edge.
_REACHES = [side * reach for reach in (1, 2, 3, 4, 6, 8, 11, 15, 19, 24) for side in (1, -1)]
_STEPS = np.array([(x, y) for y in (0, *_REACHES) for x in (0, *_REACHES)], dtype=float)


class Box(NamedTuple):
    x: float
    """Of its middle."""
    y: float
    width: float
    height: float

    @classmethod
    def at(cls, middle: Points, width: float, height: float) -> "Box":
        return cls(float(middle[0]), float(middle[1]), width, height)


@dataclass
class Names:
    world: World
    art: Artwork | OwnArt
    view: View
    size: float
    numbers: dict[Province, int]
    secrets: bool = False
    """Name the capitals' players, and leave room for the badges of starts and thrones."""

    def has_badge(self, province: Province) -> bool:
        return self.secrets and (province.start is not None or province.throne)

    def placed(self) -> list[tuple[Image.Image, Box]]:
        """Each label and its place, in the largest letters that all fit."""
        nations = [_who(player) for player in self.world.players if self.secrets]
        names = [province.name for province in self.art.plane.provinces]
        warn_of_missing_letters(self.world, names + nations, self.art.font)
        view, plane = self.view, self.art.plane
        real = set(self.world.provinces)  # an imported map's exclaves are painted as provinces too
        provinces = [p for p in plane.provinces if p.terrain != Terrain.WALL and p in real]
        if self.secrets:  # starts choose first, then thrones
            provinces.sort(key=lambda each: (each.start is None, not each.throne))
        badges = [
            Box.at(view.place(p.centre), BADGE, BADGE) for p in provinces if self.has_badge(p)
        ]
        theirs = [
            Box.at(view.place(box[:2]), *box[2:] * view.scale)
            for label in self.art.labels.values()
            for box in label.boxes
        ]
        theirs += self._arches()
        for share, letters in _LETTERINGS:
            labels = [self._label(each, self.size * share, letters) for each in provinces]
            wanted = []
            for province, label in zip(provinces, labels, strict=True):
                drop = (BADGE + label.height) / 2 if self.has_badge(province) else 0
                wanted.append(
                    Box.at(view.place(province.centre) + np.array([0, drop]), *label.size)
                )
            boxes, roomy = _place(wanted, badges, theirs, view.size, plane.pitch * view.scale / 32)
            if roomy:
                break
        return list(zip(labels, boxes, strict=True))

    def _arches(self) -> list[Box]:
        """Where the gates are painted."""
        if isinstance(self.art, OwnArt):
            return []
        boxes = []
        for sprite, x, y, scale in self.art.scene.sprites:
            if sprite.kind is gate:
                middle = self.view.place((x, y - middle_of(gate) * scale))
                side = _ARCH * scale * self.view.scale
                boxes.append(Box.at(middle, side, side))
        return boxes

    def _label(self, province: Province, size: float, letters: int) -> Image.Image:
        palette, font = Palette(self.art.theme), self.art.font
        ink, paper = palette.rgb("ink"), palette.rgb("paper")
        text = f"{self.numbers[province]} {province.name[:letters]}"
        room = 0.8 * self.art.plane.pitch * self.view.scale
        rows = _rows(text, lambda row: text_width(row, size, font) < room)
        lines = [lettered(row, size, ink, paper, font) for row in rows or [""]]
        if self.secrets and province.start is not None:
            player = self.world.players[province.start]
            nation = (_who(player) or f"Player {province.start + 1}")[:_LONGEST_TEXT]
            team = "" if player.team is None else f" (team {player.team_label})"
            colour = palette.rgb(start_colour(player, self.world.players))
            lines.insert(0, lettered(nation + team, size + 4, paper, colour, font))
        if province.gate is not None:
            lines.append(lettered(f"gate {province.gate}", size, ink, palette.rgb("gate"), font))
        return _stacked(lines, overlap=2 * margin_for(size) + round(size / 6))


def _rows(text: str, fits: Callable[[str], bool]) -> list[str]:
    rows: list[str] = []
    for word in text.split():
        if rows and fits(f"{rows[-1]} {word}"):
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows


def _stacked(lines: list[Image.Image], overlap: int) -> Image.Image:
    """Each line has clear margins, which may overlap."""
    width = max(line.width for line in lines)
    block = Image.new("RGBA", (width, sum(line.height - overlap for line in lines) + overlap))
    top = 0
    for line in lines:
        block.alpha_composite(line, ((width - line.width) // 2, top))
        top += line.height - overlap
    return block


def _who(player: Player) -> str:
    return ": ".join(filter(None, [player.name, player.nation]))


def _place(
    wanted: list[Box], fixed: list[Box], theirs: list[Box], frame: tuple[int, int], step: float
) -> tuple[list[Box], bool]:
    """Move each box in turn the least that keeps it inside the frame and clear of the rest.

    Returns the boxes, and whether there was room for them all. `theirs` are avoided like the
    `fixed` ones, but may be so large that smaller boxes would find no more room beside them.
    """
    boxes = np.array([*theirs, *fixed, *wanted], dtype=float).reshape(-1, 4)
    first, roomy = len(theirs) + len(fixed), True
    for index in range(first, len(boxes)):
        origin, size = boxes[index, :2], boxes[index, 2:]
        spots = np.clip(origin + _STEPS * step, size / 2, np.maximum(frame - size / 2, size / 2))
        others = boxes[:index]
        reach = (others[:, 2:] + size) / 2
        near = (np.abs(others[:, :2] - origin) < reach + _STEPS.max() * step + size).all(axis=1)
        gaps = np.maximum(reach[near] - np.abs(spots[:, None] - others[near, :2]), 0)
        overlaps = gaps[..., 0] * gaps[..., 1]
        ours = overlaps[:, np.flatnonzero(near) >= len(theirs)].sum(axis=1)
        best = np.lexsort([np.hypot(*(spots - origin).T), overlaps.sum(axis=1), ours])[0]
        boxes[index, :2] = spots[best]
        if ours[best] > 0:
            roomy = False
    return [Box(*box) for box in boxes[first:].tolist()], roomy
