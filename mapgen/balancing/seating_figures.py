"""The batch form of the figures: many seatings at once, in which one player moves.

A test holds it to the plain measurement of `fairness`.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.economy_matrix import KINDS
from mapgen.balancing.start_sites import FAR, Indexes, Marks, Numbers, StartSites
from mapgen.fairness.figures import FRONT_SLACK

Values = Numbers
"""A row for each seat, and a column for each option of each seating."""

_MANY_SEATS = 24


class SeatingFigures:
    """`seats` has a row of candidates for each seating, and `options` one for the mover."""

    def __init__(
        self, sites: StartSites, opposed: Marks, allied: Marks, wanted: Collection[str]
    ) -> None:
        self.sites, self.opposed, self.allied, self.wanted = sites, opposed, allied, wanted
        within_reach = (sites.moves < FAR).any(axis=0)
        self.moves = sites.moves[:, within_reach].astype(np.int16, order="C")
        self.unreachable = float(self.moves[self.moves < FAR].max()) + 1
        """Stands for a start that cannot be reached."""
        if "shut_territory" in wanted:
            shut = sites.tables.shut.moves[:, within_reach]
            self.shut_moves = np.minimum(shut, FAR).astype(np.int16, order="C")
        yields = np.array([sites.tables.yields(kind) for kind in KINDS], dtype=np.float32)
        weights = np.vstack([np.ones_like(yields[0]), yields])[:, within_reach]
        self.weights = weights if {"worth", "resources"} & set(wanted) else weights[:1]
        self.capitals = yields[:, sites.sites]
        self.own = {name: np.array(each, dtype=np.float32) for name, each in sites.own.items()}

    def measure(self, seats: Indexes, mover: int, options: Indexes) -> dict[str, Values]:
        """`worth` is in multiples of the population of plains."""
        seatings = each_seating(seats, mover, options)
        values = {name: own.take(seatings) for name, own in self.own.items()}
        held = _holdings(self.moves, self.weights, seats, mover, options)
        values["territory"] = held[0]
        if len(held) > 1:
            values["worth"], values["resources"] = held[1:] - self.capitals.take(seatings, axis=1)
        if "shut_territory" in self.wanted:
            shut = _holdings(self.shut_moves, self.weights[:1], seats, mover, options)
            values["shut_territory"] = shut[0]
        apart = Between(self.sites.apart, seats, mover, options)
        rival = apart.nearest(self.opposed)
        values["rival"] = np.minimum(rival, self.unreachable)
        values["fronts"] = apart.within(self.opposed, np.minimum(rival + FRONT_SLACK, FAR - 1))
        if "exposure" in self.wanted:
            values["exposure"] = apart.nearness(self.opposed)
        if self.allied.any():
            values["allies"] = apart.farthest(self.allied)
        return values


def each_seating(seats: Indexes, mover: int, options: Indexes) -> Indexes:
    """By seat and column, the candidate."""
    seatings = np.repeat(seats.T, options.shape[1], axis=1)
    seatings[mover] = options.ravel()
    return seatings


class Between:
    """The distances between the starts, of which only those to and from the mover vary."""

    def __init__(self, distances: Numbers, seats: Indexes, mover: int, options: Indexes) -> None:
        self.mover = mover
        rows = seats.T * distances.shape[1]  # `take` from the flat table is the quickest
        self.fixed = distances.take(rows[:, None] + seats.T)
        """By seat, other seat and seating."""
        self.varied = distances.take(rows[:, :, None] + options)
        """By seat, seating and option."""
        self.fixed[mover] = self.fixed[:, mover] = self.varied[mover] = FAR
        self._pairs: Marks | None = None

    def _counted(self, pairs: Marks) -> tuple[Numbers, Numbers]:
        if self._pairs is not pairs:
            fixed = np.where(pairs[:, :, None], self.fixed, np.float32(FAR))
            varied = np.where(pairs[self.mover, :, None, None], self.varied, np.float32(FAR))
            self._pairs, self._of_the_pairs = pairs, (fixed, varied)
        return self._of_the_pairs

    def nearest(self, pairs: Marks) -> Values:
        """For each start, the distance to the nearest of those that it is paired with."""
        fixed, varied = self._counted(pairs)
        nearest = np.minimum(fixed.min(axis=1)[..., None], varied)
        nearest[self.mover] = varied.min(axis=0)
        return np.asarray(nearest.reshape(len(nearest), -1))

    def nearness(self, pairs: Marks) -> Values:
        """For each start, the sum of 1 / distance over those that it is paired with."""
        fixed, varied = ((each < FAR) / each.clip(min=1) for each in self._counted(pairs))
        sums = fixed.sum(axis=1)[..., None] + varied
        sums[self.mover] = varied.sum(axis=0)
        return np.asarray(sums.reshape(len(sums), -1))

    def farthest(self, pairs: Marks) -> Values:
        """The same for the farthest that it can reach, or 0."""
        fixed, varied = (each * (each < FAR) for each in self._counted(pairs))
        farthest = np.maximum(fixed.max(axis=1)[..., None], varied)
        farthest[self.mover] = varied.max(axis=0)
        return np.asarray(farthest.reshape(len(farthest), -1))

    def within(self, pairs: Marks, limits: Values) -> Values:
        """For each start, how many of those that it is paired with are within its limit."""
        fixed, varied = self._counted(pairs)
        limits = limits.reshape(varied.shape)
        # Only the nearest few can be within a limit, which saves most of the comparisons.
        most = (fixed <= limits.max(axis=2)[:, None]).sum(axis=1).max()
        nearest = np.sort(fixed, axis=1)[:, :most, :, None]
        counts = (nearest <= limits[:, None]).sum(axis=1, dtype=np.int16) + (varied <= limits)
        counts[self.mover] = (varied <= limits[self.mover]).sum(axis=0)
        return np.asarray(counts.reshape(len(counts), -1), dtype=np.float32)

    def short_of(self, least: Numbers) -> Numbers:
        """By column: by how much pairs of starts are nearer than they may be, in all."""
        fixed = np.maximum(least[:, :, None] - self.fixed, 0).sum(axis=(0, 1)) / 2
        varied = np.maximum(least[self.mover, :, None, None] - self.varied, 0).sum(axis=0)
        return np.asarray(fixed[:, None] + varied).ravel()

    def total(self, pairs: Marks, longest: float) -> Numbers:
        """By column, the sum over all pairs, of which none counts as longer than `longest`."""
        return np.asarray(longest * pairs.sum() / 2 - self.short_of(pairs * np.float32(longest)))


def _holdings(
    moves: NDArray[np.int16], weights: Numbers, seats: Indexes, mover: int, options: Indexes
) -> Values:
    """For each weight, its sum over each start's share of the sites nearest to it.

    The others keep their shares of whatever the mover does not take.
    """
    others = moves.take(seats.T, axis=0)
    others[mover] = FAR
    nearest = np.minimum(others.min(axis=0), FAR - 1)
    is_nearest = others == nearest
    count = is_nearest.sum(axis=0, dtype=np.int16).astype(np.float32)
    shares = is_nearest.astype(np.float32)
    shares *= 1 / np.maximum(count, 1)
    kept = (shares @ weights.T).transpose(2, 0, 1)[..., None]
    away, whole = moves.take(options.T, axis=0), nearest + 1 / (count + 1)
    if len(shares) > _MANY_SEATS:  # most of a large map is beyond the reach of every option
        (near,) = np.nonzero((away.min(axis=0) <= nearest).any(axis=0))
        away, whole = away.take(near, axis=-1), whole.take(near, axis=-1)
        shares, weights = shares.take(near, axis=-1), weights.take(near, axis=-1)
    # It takes all of a site that it is nearer to, and its part of one that it is as near to.
    taken = whole - away
    taken.clip(0, 1, out=taken)
    shares[mover] = -1
    lost = (shares * weights[:, None, None]).transpose(0, 2, 1, 3) @ taken.transpose(1, 2, 0)
    return np.asarray(kept - lost.transpose(0, 2, 1, 3)).reshape(len(weights), len(shares), -1)
