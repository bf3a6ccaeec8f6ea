"""Where a drawn plane shows land: its provinces' coasts or its ground's, with islets and ponds."""

import math
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geography.land.reaches import reaches
from mapgen.geometry import curves, fields
from mapgen.geometry.fields import Field
from mapgen.geometry.memory import Memory
from mapgen.model.ground import LEVELS, SHORE_CELLS, Ground
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points, Torus

Owners = NDArray[np.int16]

# Lengths are in pitches.
_POND_CHANCE, _POND_RADII = 0.16, (0.05, 0.17)
_POND_FLATTENING = 0.45  # so that a larger one fits between a centre and a border
_ISLET_CHANCE, _ISLET_TRIES = 0.25, 6  # for each coast
_ISLET_RADII, _ISLET_OFFSHORE = (0.02, 0.1), (0.08, 0.36)
_CENTRE_ROOM = 0.22  # for the game's flags
_NOT_BY_A_POND = {BorderKind.CLIFF, BorderKind.PASS, BorderKind.ROAD}
_FLAG_ROOM = 0.035
_BLENDED_CELLS = 1.5  # a pixel is blended from cells up to this far from its own
_TURNS, _WAVES = np.linspace(0, 2 * np.pi, 41), np.arange(2, 9)[:, None]  # round a ring
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_NEW_COAST, _NEW_RAGGED = 0.08, 0.45  # how far such a coast may stray, and how much of that it does
_TURNED_REACH = 0.12  # beyond a flooded or drained province, over which its coast joins the old


class Shore(ABC):
    depends_on_roads = False

    def __init__(self, plane: Plane, owners: Owners) -> None:
        self.plane, self.owners = plane, owners
        self.is_dry = np.array([not each.terrain.is_water for each in plane.provinces])
        """For each province."""

    @property
    @abstractmethod
    def dry(self) -> Mask:
        """For each pixel, whether it shows land (or rock)."""

    @property
    @abstractmethod
    def lines(self) -> list[Points]:
        """Every coast, in pixels. A line that crosses a seam shows at each of its `ghosts`."""


def shore_of(plane: Plane, seed: int, owners: Owners, memory: Memory) -> Shore:
    if plane.ground and plane.ground.shore is not None:
        return _GroundShore(plane, plane.ground, seed, owners, memory)
    return _BorderShore(plane, seed, owners, memory)


class _BorderShore(Shore):
    """The borders between land and sea are the coast. Islets and ponds lie within one province."""

    depends_on_roads = True  # no pond lies by one

    def __init__(self, plane: Plane, seed: int, owners: Owners, memory: Memory) -> None:
        super().__init__(plane, owners)
        self._seed, self._memory = seed, memory
        self.rings: list[tuple[Points, bool]] = []
        """Each islet or pond, and whether it is land."""
        for province in [] if plane.underground else plane.provinces:
            is_islet = province.terrain.is_water
            found = self._islets(province) if is_islet else self._ponds(province)
            self.rings += [(ring, is_islet) for ring in found]

    @cached_property
    def dry(self) -> Mask:
        torus, dry = self.plane.torus, by_owner(self.is_dry, self.owners)
        for ring, is_land in self.rings:
            for shift in torus.ghosts(ring):
                _fill(dry, ring + shift, is_land)
        return dry

    @cached_property
    def lines(self) -> list[Points]:
        coasts = [c for c in self.plane.connections if self.is_dry[c.a.id] != self.is_dry[c.b.id]]
        return [each.border.line for each in coasts if each.border] + [r for r, _ in self.rings]

    def _ponds(self, province: Province) -> list[Points]:
        plane = self.plane
        ring = self._memory.call(_pond, self._seed, province.id, plane.pitch)
        if ring is None or plane.border_kinds(province) & _NOT_BY_A_POND:
            return []
        ring = ring + province.centre
        return [ring] if self._fits(ring, province) else []

    def _islets(self, province: Province) -> list[Points]:
        plane, centre = self.plane, province.centre
        coasts = [
            each.border.line - (province is each.b) * plane.torus.shift(each.offset)
            for each in plane.around(province)
            if each.is_coast and each.border
        ]
        rings: list[Points] = []
        for middle, radius, ring in self._memory.call(
            _possible_islets, self._seed, province.id, plane.pitch, centre, coasts
        ):
            gap = np.hypot(*(np.concatenate([centre[None], *rings]) - middle).T).min()
            if gap > 2.2 * radius + 0.03 * plane.pitch and self._fits(ring, province):
                rings.append(ring)
        return rings

    def _fits(self, ring: Points, province: Province) -> bool:
        """It lies well within the province."""
        torus, middle = self.plane.torus, ring.mean(axis=0)
        spots = np.floor(torus.wrap(np.concatenate([ring, middle + 1.5 * (ring - middle)])))
        if (spots < 0).any() or (spots >= torus.size).any():
            return False
        x, y = spots.astype(np.intp).T
        return bool((self.owners[y, x] == province.id).all())


def by_owner(values: NDArray[Any], owners: Owners) -> NDArray[Any]:
    """A value for each pixel. Runs are repeated far more quickly than pixels are looked up."""
    pixels = owners.ravel()
    firsts = np.append(0, np.flatnonzero(pixels[1:] != pixels[:-1]) + 1)
    lengths = np.diff(firsts, append=len(pixels))
    return np.repeat(values[pixels[firsts]], lengths).reshape(owners.shape)


def _fill(pixels: Mask, ring: Points, value: bool) -> None:
    left, top = np.floor(ring.min(axis=0)).astype(int).clip(0)
    right, bottom = np.ceil(ring.max(axis=0)).astype(int) + 1
    patch = pixels[top:bottom, left:right]
    inside = Image.new("1", patch.shape[::-1])
    ImageDraw.Draw(inside).polygon((ring - (left, top)).ravel().tolist(), fill=1)
    patch[np.asarray(inside)] = value


def _pond(seed: int, id: int, pitch: float) -> Points | None:
    """Where this province may have one, from its centre."""
    rng = fields.seeded(seed, "shore", id)
    if rng.random() > _POND_CHANCE:
        return None
    turn, radius = rng.uniform(0, 2 * np.pi), rng.uniform(*_POND_RADII) * pitch
    outward = np.array([np.cos(turn), np.sin(turn)])
    ring = _blob(np.zeros(2), radius, rng)
    ring -= _POND_FLATTENING * np.outer(ring @ outward, outward)
    ring += outward * (_CENTRE_ROOM * pitch + 0.5 * radius)
    return ring


def _possible_islets(
    seed: int, id: int, pitch: float, centre: Points, coasts: list[Points]
) -> list[tuple[Points, float, Points]]:
    """The middle, radius and ring of each. They lie in groups, off some of a sea's coasts."""
    rng, found = fields.seeded(seed, "shore", id), []
    for line in coasts:
        for _ in range(_ISLET_TRIES if rng.random() < _ISLET_CHANCE else 0):
            foot = line[int(rng.random() * len(line))]
            seaward = (centre - foot) / max(np.hypot(*(centre - foot)), 1)
            middle = foot + seaward * rng.uniform(*_ISLET_OFFSHORE) * pitch
            radius = np.exp(rng.uniform(*np.log(_ISLET_RADII))) * pitch
            found.append((middle, radius, _blob(middle, radius, rng)))
    return found


def _blob(middle: Points, radius: float, rng: Random) -> Points:
    """A closed, ragged and somewhat long ring."""
    phases, strengths = rng.uniform(0, 2 * np.pi, _WAVES.shape), rng.uniform(0.2, 0.6, _WAVES.shape)
    swells = strengths * _WAVES**-1.15 * np.cos(_WAVES * _TURNS + phases)
    ring: Points = middle + radius * np.exp(swells.sum(axis=0))[:, None] * _CIRCLE
    return ring


class _GroundShore(Shore):
    """The ground's own coast, but for provinces that were flooded or drained since the layout."""

    def __init__(
        self, plane: Plane, ground: Ground, seed: int, owners: Owners, memory: Memory
    ) -> None:
        super().__init__(plane, owners)
        assert ground.shore is not None
        self.field: Field = ground.shore.astype(np.float32)
        """Above 0 on land."""
        was_dry = ground.inland(plane.torus, [each.centre for each in plane.provinces]) > 0
        if (turned := was_dry != self.is_dry).any():
            cells = fields.sampled(owners, self.field.shape[::-1])
            dry, turned = self.is_dry.take(cells), turned.take(cells)
            self.field[:] = memory.call(
                _following_borders, ground.shore, dry, turned, plane.torus, plane.pitch, seed
            )
        # No islet or lake lies under a province's flag, and no river rises in a fjord.
        springs = [each.line[0] for each in reaches(plane) if each.is_spring]
        self._clear(np.reshape(springs, (-1, 2)), np.ones(len(springs), dtype=bool))
        self._clear(np.array([each.centre for each in plane.provinces]), self.is_dry)
        self._memory = memory

    def _clear(self, places: Points, are_dry: Mask) -> None:
        """A small disc of land, or of water, at each place."""
        torus, size = self.plane.torus, self.field.shape[::-1]
        cells = Torus(size[0], size[1], *torus.wraps)
        reach = max(_FLAG_ROOM * self.plane.pitch * size[0] / torus.width, _BLENDED_CELLS)
        side = np.arange(-math.ceil(reach) - SHORE_CELLS, math.ceil(reach) + SHORE_CELLS + 1)
        offsets = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
        disc = ((reach - np.hypot(*offsets.T)) / SHORE_CELLS).clip(-1, 1) * LEVELS
        for place, sign in zip(places, 2.0 * are_dry - 1, strict=True):
            spots = cells.wrap(np.floor(place * size / torus.size) + offsets)
            x, y = spots.astype(np.intp).clip(0, np.subtract(size, 1)).T
            self.field[y, x] = sign * np.maximum(sign * self.field[y, x], disc)

    @cached_property
    def dry(self) -> Mask:
        return self._memory.call(_above_zero, self.field, self.plane.torus)

    @cached_property
    def lines(self) -> list[Points]:
        return self._memory.call(_lines_at_zero, self.field, self.plane.torus)


def _following_borders(
    shore: NDArray[Any], dry: Mask, turned: Mask, torus: Torus, pitch: float, seed: int
) -> Field:
    """A ground's shore, but round the `turned` cells that of the provinces, which are `dry`."""
    rows, columns = shore.shape
    grid = LandGrid(Torus(columns, rows, *torus.wraps), pitch * columns / torus.width)
    level, rng = grid.blurred(dry, _NEW_COAST) * 2 - 1, fields.seeded(seed, "new shores")
    level += (1 - level**2) * _NEW_RAGGED * grid.noise(rng, 0.5, 0.07, fall=1.45)
    by_borders = (2 * level).clip(-1, 1)
    share = grid.blurred(grid.highest_near(turned, _TURNED_REACH), _TURNED_REACH / 3)
    return np.asarray(shore + share * (by_borders * LEVELS - shore), dtype=np.float32)


def _above_zero(field: Field, torus: Torus) -> Mask:
    strips = fields.strips(torus.size)
    return np.vstack([fields.enlarged(field, torus, torus.size, box) > 0 for box in strips])


def _lines_at_zero(field: Field, torus: Torus) -> list[Points]:
    (lines,) = curves.contours(fields.padded(field, torus, 1), [0])
    cell = np.divide(torus.size, field.shape[::-1])
    return [(line - 0.5) * cell for line in lines]
