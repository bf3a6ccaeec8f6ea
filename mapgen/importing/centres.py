"""Where a plane's white pixels are, or may go. Here y counts up, as in the game."""

import numpy as np
from numpy.typing import NDArray

from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.ownership import Integers, Ownership

_DEPTHS = (1, 2, 3, 5, 8, 12, 18, 26, 38, 54)  # in pixels: how far inside its province one lies
_ROOM_FOR_A_FLAG, _SOUNDINGS = 3, 40
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def known_centres(plane: GamePlane) -> dict[int, list[tuple[int, int]]]:
    """For each province, the centres that the pictures show in it."""
    found: dict[int, dict[tuple[int, int], None]] = {}
    for picture in plane.pictures.values():
        owners = plane.ownership
        if owners and picture.size == (owners.width, owners.height):
            numbers = owners.at(*picture.centres.T).tolist()
        elif not owners and len(picture.centres) == plane.count and picture.size == plane.size:
            numbers = list(range(1, plane.count + 1))
        else:
            continue
        for number, (x, y) in zip(numbers, picture.centres.tolist(), strict=True):
            found.setdefault(number, {})[x, y] = None
    return {number: list(found[number]) for number in found if 1 <= number <= plane.count}


class Candidates:
    """For each province some pixels in scan order, each with how deep inside it lies."""

    def __init__(self, owners: Ownership, count: int, known: dict[int, list[tuple[int, int]]]):
        self.owners, self.count = owners, count
        self.pixels: list[Integers] = []
        runs = owners.runs() if len(known) < count else np.zeros((0, 4), dtype=np.int64)
        runs = runs[np.argsort(runs[:, 3], kind="stable")]
        middles = np.column_stack([runs[:, 0] + runs[:, 2] // 2, runs[:, 1]])
        bounds = np.searchsorted(runs[:, 3], np.arange(1, count + 2)).tolist()
        for number in range(1, count + 1):
            own = middles[bounds[number - 1] : bounds[number]]
            pixels = np.array(known[number]) if number in known else own
            self.pixels.append(pixels[np.lexsort(pixels.T)])
        # Neighbouring rows lie about equally deep, so only some are measured.
        strides = [len(each) // _SOUNDINGS + 1 for each in self.pixels]
        sounded = [
            each[stride // 2 :: stride] for each, stride in zip(self.pixels, strides, strict=True)
        ]
        numbers = np.repeat(np.arange(1, count + 1), [len(each) for each in sounded])
        depths = self._depths(np.concatenate(sounded), numbers)
        parts = np.split(depths, np.searchsorted(numbers, np.arange(2, count + 1)))
        self.depths = [
            own.take(np.arange(len(pixels)) // stride, mode="clip")
            for own, pixels, stride in zip(parts, self.pixels, strides, strict=True)
        ]

    def _depths(self, pixels: Integers, numbers: Integers) -> Integers:
        depths, inside = np.zeros(len(pixels), dtype=np.int64), np.arange(len(pixels))
        size = self.owners.width, self.owners.height
        for depth in _DEPTHS:
            for way in _WAYS:
                probes = pixels[inside] + np.multiply(way, depth)
                within = ((probes >= 0) & (probes < size)).all(axis=1)
                inside = inside[within]
                inside = inside[self.owners.at(*probes[within].T) == numbers[inside]]
            depths[inside] = depth
        return depths

    @property
    def ownerless(self) -> list[int]:
        return [number for number, pixels in enumerate(self.pixels, 1) if not len(pixels)]

    def _merits(self, index: int) -> NDArray[np.float64]:
        """Deep inside, and of pixels equally deep the middle one."""
        depths = self.depths[index]
        return np.asarray(np.log1p(depths) - np.abs(np.linspace(-0.1, 0.1, len(depths))))

    def deepest(self) -> dict[int, tuple[int, int]]:
        """The best pixel of each province that owns one, whatever numbers they would give."""
        return {
            index + 1: tuple(pixels[self._merits(index).argmax()].tolist())
            for index, pixels in enumerate(self.pixels)
            if len(pixels)
        }

    def in_scan_order(self) -> dict[int, tuple[int, int]] | None:
        """The best pixels that number the provinces as they are, if there are such."""
        if self.ownerless:
            return None
        keys, totals, trail = np.array([-1]), np.zeros(1), []
        for index, pixels in enumerate(self.pixels):
            # Of the last province's pixels up to each one, the best.
            best = np.maximum.accumulate(totals)
            which = np.maximum.accumulate(np.where(totals == best, np.arange(len(keys)), 0))
            own_keys, depths = pixels @ (1, self.owners.width), self.depths[index]
            before = np.searchsorted(keys, own_keys) - 1
            usable = (before >= 0) & (depths >= min(_ROOM_FOR_A_FLAG, depths.max()))
            keys, totals = own_keys, np.where(usable, best[before] + self._merits(index), -np.inf)
            trail.append(which[before])
        if totals.max() == -np.inf:
            return None
        chosen, place = {}, int(totals.argmax())
        for index in reversed(range(self.count)):
            x, y = self.pixels[index][place].tolist()
            chosen[index + 1], place = (x, y), trail[index][place]
        return dict(sorted(chosen.items()))
