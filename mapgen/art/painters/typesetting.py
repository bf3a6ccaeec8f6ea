"""Where the letters of plugins' labels go: along their paths, and clear of each other."""

import unicodedata
from typing import NamedTuple

import numpy as np

from mapgen.art.painters.lettering import Word, one_line, text_width
from mapgen.geometry import curves
from mapgen.model.decorations import Label
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus

_WIDEST_TRACKING, _SPACE = 0.45, 0.3  # in sizes: between letters that spread out, and words
# In sizes, the shortest first: the moves that a label may make to get out of another's way.
_MOVES = np.array(sorted(np.mgrid[-8:9, -12:13].reshape(2, -1).T * (0.5, 0.25), key=np.linalg.norm))
# Hebrew and Arabic to the scripts of India and Myanmar; Khmer and Mongolian; and Arabic's forms.
_SHAPED_SCRIPTS = (range(0x590, 0x10A0), range(0x1780, 0x18B0), range(0xFB1D, 0xFF00))


class SetLabel(NamedTuple):
    label: Label
    words: list[Word]
    boxes: Points
    """The room that each word takes: the x and y of its middle, its width and its height."""


def set_labels(plane: Plane, font: str | None) -> dict[int, SetLabel]:
    """By place in `plane.decorations`. A label that would cover an earlier one moves aside."""
    done: dict[int, SetLabel] = {}
    taken, texts = np.zeros((0, 4)), np.zeros(0, dtype=object)
    for index, label in enumerate(plane.decorations):
        if not isinstance(label, Label) or not one_line(label.text):
            continue
        words = _along_path(label, font) if label.path else [Word(one_line(label.text), *label.at)]
        boxes = np.array([_box(word, label.size, font) for word in words])
        # The same text laid on itself is a shadow or an outline.
        dx, dy = _way_out(plane.torus, boxes, taken[texts != label.text], label.size)
        words = [word._replace(x=word.x + dx, y=word.y + dy) for word in words]
        done[index] = SetLabel(label, words, boxes + np.array([dx, dy, 0, 0]))
        taken = np.concatenate([taken, done[index].boxes])
        texts = np.concatenate([texts, np.full(len(boxes), label.text, dtype=object)])
    return done


def _along_path(label: Label, font: str | None) -> list[Word]:
    """Upright and centred. Letters spread out on a long path, and run on past a short one."""
    path, letters = np.array(label.path), letters_of(one_line(label.text))
    path = path[np.diff(curves.distances_along(path), prepend=-1) > 0]
    if path[-1, 0] < path[0, 0]:
        path = path[::-1]
    size, length = label.size, curves.distances_along(path)[-1]
    widths = np.array([text_width(each, size, font) or _SPACE * size for each in letters])
    widths += np.clip((length - widths.sum()) / len(letters), 0, _WIDEST_TRACKING * size)
    ends = path[[0, -1]] - path[[1, -2]]
    run_on = widths.sum() + size
    before, after = path[[0, -1]] + ends * run_on / np.hypot(*ends.T)[:, None]
    path = np.vstack([before, path, after])
    middles = run_on + (length - widths.sum()) / 2 + np.cumsum(widths) - widths / 2
    behind, ahead = (curves.points_at(path, middles + reach) for reach in (-size / 2, size / 2))
    turns = np.degrees(np.arctan2(*(ahead - behind).T[::-1]))
    places = zip(letters, ((behind + ahead) / 2).tolist(), turns.tolist(), strict=True)
    return [Word(letter, x, y, turn) for letter, (x, y), turn in places if letter != " "]


def needs_shaping(text: str) -> bool:
    """Whether its letters join, or run from right to left."""
    return not text.isascii() and any(ord(e) in block for e in text for block in _SHAPED_SCRIPTS)


def letters_of(text: str) -> list[str]:
    """Each with its marks. Text that needs shaping stays whole."""
    if needs_shaping(text):
        return [text]
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _box(word: Word, size: float, font: str | None) -> list[float]:
    width, height = text_width(word.text, size, font) + size / 4, 1.1 * size
    cos, sin = np.abs([np.cos(np.radians(word.turn)), np.sin(np.radians(word.turn))])
    return [word.x, word.y, width * cos + height * sin, width * sin + height * cos]


def _way_out(torus: Torus, boxes: Points, taken: Points, size: float) -> list[float]:
    """The shortest move that clears the taken boxes, or else the one that overlaps them least."""
    apart = torus.displacement(taken[:, :2], boxes[:, None, :2])
    reach = (taken[:, 2:] + boxes[:, None, 2:]) / 2
    if not (np.abs(apart) < reach).all(axis=2).any():
        return [0.0, 0.0]
    moves = _MOVES * size
    near = (np.abs(apart) < reach + moves.max(axis=0)).all(axis=2)
    overlaps = np.maximum(reach[near] - np.abs(apart[near] + moves[:, None]), 0).prod(axis=2)
    best: list[float] = moves[overlaps.sum(axis=1).argmin()].tolist()
    return best
