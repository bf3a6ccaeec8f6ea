"""Finding a label its place: across an area, along a line or beside a point.

Each search scores many poses at once, and returns the cheapest that covers nothing.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from mapgen.art.atlas.grid import Grid, Patch, lookup
from mapgen.art.atlas.room import Room
from mapgen.art.atlas.setting import Pose, Setting, bent
from mapgen.geometry import curves
from mapgen.model.torus import Points

Costs = NDArray[np.float64]

_AREA_CELLS = 80  # along a side of the copy of an area that is searched
_TURNS = np.array([0, 0.2, -0.2, 0.42, -0.42, 0.65, -0.65, 0.9, -0.9, 1.2, -1.2])
_BENDS = np.array([0, 0.3, -0.3, 0.7, -0.7])  # from end to end, in radians
# Round a mark, with the cost of each side: the right and above read best.
_SIDES = np.array(
    [
        (1, 0, 0.0),
        (0.75, -0.66, 0.05),
        (0.75, 0.66, 0.15),
        (-1, 0, 0.2),
        (-0.75, -0.66, 0.22),
        (0, -1, 0.2),
        (0, 1, 0.26),
        (-0.75, 0.66, 0.3),
        (0.35, -0.94, 0.25),
        (-0.35, -0.94, 0.3),
        (0.35, 0.94, 0.3),
        (-0.35, 0.94, 0.35),
    ]
)


class Found(NamedTuple):
    cost: float
    setting: Setting
    pose: Pose


def cheapest(
    settings: Iterable[tuple[float, Setting]],
    search: Callable[[Setting], Found | None],
    good_enough: float = 0,
) -> Found | None:
    """Each setting comes with a cost of its own, the lowest first.

    The search ends once no later setting could gain more than `good_enough`.
    """
    best = None
    for cost, setting in settings:
        if best and best.cost <= cost + good_enough:
            break
        if (found := search(setting)) and (not best or found.cost + cost < best.cost):
            best = found._replace(cost=found.cost + cost)
    return best


def _best(
    room: Room,
    setting: Setting,
    poses: tuple[Points, Costs, Costs],
    discs: Points,
    costs: Costs,
    clutter: float = 1,
) -> Found | None:
    """`poses` are the middles, turns and curvatures that give these discs."""
    (free,) = np.nonzero(np.isfinite(costs) & room.is_free(discs, setting.radius).all(axis=1))
    if not len(free):
        return None
    costs = costs[free] + clutter * room.clutter(discs[free]).mean(axis=1)
    middle, turn, curvature = (each[free[costs.argmin()]] for each in poses)
    return Found(float(costs.min()), setting, Pose(middle, float(turn), float(curvature)))


def level(room: Room, setting: Setting, middles: Points, costs: Costs) -> Found | None:
    """Straight and level, at one of these middles."""
    flat = np.zeros(len(middles))
    return _best(room, setting, (middles, flat, flat), middles[:, None] + setting.discs, costs)


def beside(room: Room, setting: Setting, at: Points, radius: float) -> Found | None:
    """Level, and just clear of a disc."""
    gap = radius + setting.radius + 1.45 * room.cell
    half = np.abs(setting.discs).max(axis=0)
    sides = np.clip(_SIDES[:, :2] * (1.4, 9), -1, 1)
    middles = at + _SIDES[:, :2] * gap + sides * half
    return level(room, setting, middles, _SIDES[:, 2])


class AreaShape:
    """The part of a region that lies on the page, as the depth of each point within it."""

    def __init__(self, grid: Grid, patch: Patch) -> None:
        step = max(max(patch.mask.shape) // _AREA_CELLS, 1)
        self.cell = float(step * grid.cell)
        mask = np.pad(patch.mask[step // 2 :: step, step // 2 :: step], 2)
        if not mask.any():
            mask[mask.shape[0] // 2, mask.shape[1] // 2] = True
        self.origin = grid.in_pixels(np.full(2, -0.5), patch.window) - 2 * self.cell
        inside, outside = (scipy.ndimage.distance_transform_edt(each) for each in (mask, ~mask))
        self.depths = (inside - outside + np.where(mask, -0.5, 0.5)) * self.cell
        pieces = scipy.ndimage.label(mask)[0]
        main = pieces == np.bincount(pieces[mask]).argmax()
        self.side = float(np.sqrt(main.sum())) * self.cell
        self.points = self.origin + (np.argwhere(mask)[:, ::-1] + 0.5) * self.cell
        self.middle = np.average(self.points, axis=0, weights=(inside**2 * main)[mask])
        self.deepest = float(self.depths.max())
        self.span = float(np.hypot(*np.ptp(self.points, axis=0))) + self.cell

    def depth(self, points: Points) -> Costs:
        return lookup(self.depths, (points - self.origin) / self.cell)

    def middles(self, count: int) -> Points:
        """Points spread over it, which leave out its rim."""
        inner = self.points[self.depth(self.points) >= 0.25 * self.deepest]
        golden = np.arange(min(count, len(inner))) * 0.618034 % 1
        return np.concatenate([self.middle[None], inner[(golden * len(inner)).astype(int)]])


def across(
    room: Room,
    setting: Setting,
    area: AreaShape,
    middles: Points,
    steepest: float,
    overhang: float,
) -> Found | None:
    """Within an area, but for the share `overhang` of its length. It is drawn to the middle."""
    if setting.length * (1 - overhang) > area.span:
        return None
    middles = middles[room.is_free(middles + setting.discs[len(setting.discs) // 2] * (0, 1), 0)]
    bends = _BENDS if setting.can_bend else _BENDS[:1]
    turns, bends = np.reshape(np.meshgrid(_TURNS[np.abs(_TURNS) <= steepest], bends), (2, -1))
    curvatures = bends / max(setting.length, 7 * setting.size)
    # A few discs rule out most poses.
    few = setting.discs[np.linspace(0, len(setting.discs) - 1, 7).round().astype(int)]
    samples = (middles[:, None, None] + bent(few, turns, curvatures)).reshape(-1, len(few), 2)
    depths = area.depth(samples)
    outside = np.clip(0.5 - depths / (2 * setting.radius), 0, 1).mean(axis=1)
    (kept,) = np.nonzero((outside <= overhang) & room.is_free(samples, setting.radius).all(axis=1))
    where, how = np.divmod(kept, len(turns))
    costs = (
        4 * outside[kept]
        + 0.8 * (1 - np.clip(depths[kept] / area.deepest, 0, 1).mean(axis=1))
        + 0.7 * np.hypot(*(middles[where] - area.middle).T) / area.side
        + 0.38 * turns[how] ** 2
        + 0.1 * np.abs(turns[how])
        + 0.2 * np.abs(np.abs(bends[how]) - (0.3 if setting.length > 7 * setting.size else 0))
    )
    best = np.argsort(costs, kind="stable")[:60]
    poses = middles[where[best]], turns[how[best]], curvatures[how[best]]
    return _best(
        room, setting, poses, poses[0][:, None] + bent(setting.discs, *poses[1:]), costs[best], 0.8
    )


def near(room: Room, grid: Grid, setting: Setting, area: AreaShape) -> Found | None:
    """Level and next to an area that is too small to hold it, wholly on land or on water."""
    directions = _SIDES[:, :2] / np.hypot(*_SIDES[:, :2].T)[:, None]
    reaches = ((area.points - area.middle) @ directions.T).max(axis=0) + area.cell / 2
    half = np.abs(setting.discs).max(axis=0)
    gaps = np.array([1.1, 1.8])[:, None] * setting.radius + reaches
    sides = np.clip(_SIDES[:, :2] * (1.4, 9), -1, 1)
    middles = (area.middle + gaps[..., None] * directions + sides * half).reshape(-1, 2)
    discs = middles[:, None] + setting.discs
    dry = grid.at(grid.dry, discs).mean(axis=1)
    apart = np.hypot(*(discs[:, :, None] - area.points[:: len(area.points) // 60 + 1]).T).min(
        axis=(0, 1)
    )
    costs = np.tile(_SIDES[:, 2], 2) + 3 * np.minimum(dry, 1 - dry) + 0.3 * apart / setting.size
    return level(room, setting, middles, np.where(apart < 2.5 * setting.size, costs, np.inf))


def arcs_along(line: Points, length: float, most: int) -> tuple[Points, Costs, Costs, Points]:
    """Upright arcs that follow stretches of a line, and each stretch as seen from its arc.

    They are given as middles, turns and curvatures. A short line gives one arc.
    """
    total = curves.distances_along(line)[-1]
    length = min(length, total)
    count = int(np.clip(6 * (total - length) / length, 1, most))
    starts = (np.arange(count) + 0.5) / count * (total - length)
    steps = starts[:, None] + np.linspace(0, length, 21)
    points = curves.points_at(line, steps.ravel()).reshape(count, -1, 2) @ np.array([1, 1j])
    chords = points[:, -7:].mean(axis=1) - points[:, :7].mean(axis=1)
    turns = np.angle(np.where(chords.real < 0, -chords, chords))
    centres = points.mean(axis=1)
    local = (points - centres[:, None]) * np.exp(-1j * turns)[:, None]
    squares = local.real**2 - (local.real**2).mean(axis=1, keepdims=True)
    curvatures = 2 * (squares * local.imag).sum(axis=1) / ((squares**2).sum(axis=1) + 1e-9)
    curvatures = np.clip(curvatures, -0.9 / length, 0.9 / length)
    lift = -curvatures / 2 * (local.real**2).mean(axis=1)
    middles = centres + 1j * lift * np.exp(1j * turns)
    aside = local.imag - curvatures[:, None] / 2 * squares
    return np.column_stack([middles.real, middles.imag]), turns, curvatures, aside


def along(
    room: Room, setting: Setting, line: Points, gap: float | None, wanted: Callable[[Points], Costs]
) -> Found | None:
    """Beside a line and `gap` away from it, or without a gap touching or covering it.

    `wanted` gives each pose's own cost from its discs.
    """
    middles, turns, curvatures, aside = arcs_along(line, 1.1 * setting.length, 60)
    if not setting.can_bend:
        curvatures = 0 * curvatures
    total = curves.distances_along(line)[-1]
    curvatures = curvatures * min(total / setting.length, 1) ** 2
    costs = (
        0.7 * aside.std(axis=1) / setting.size
        + 0.25 * turns**2
        + 0.5 * np.abs(np.linspace(-0.55, 0.45, len(turns) + 2)[1:-1])
    )
    clear = setting.height / 2 + (gap or 0)
    above, below = (
        np.quantile(aside, 0.05, axis=1) - clear,
        np.quantile(aside, 0.95, axis=1) + clear,
    )
    shifts = [(above, 0.0), (below, 0.12)]
    if gap is None:
        shifts = [(above, 0), (below, 0), (above / 2, 0.1), (below / 2, 0.1), (0 * above, 0.2)]
    down = np.column_stack([-np.sin(turns), np.cos(turns)])
    poses = (
        np.concatenate([middles + down * shift[:, None] for shift, _ in shifts]),
        np.tile(turns, len(shifts)),
        np.concatenate([curvatures / np.maximum(1 - s * curvatures, 0.7) for s, _ in shifts]),
    )
    discs = poses[0][:, None] + bent(setting.discs, *poses[1:])
    costs = np.concatenate([costs + cost for _, cost in shifts]) + wanted(discs)
    return _best(room, setting, poses, discs, costs, 0.3 if gap is None else 1)
