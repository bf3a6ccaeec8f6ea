"""The figures of many seatings at once: several tables of players, with one of them on the move.

A test holds these to the plain measurement of `fairness`.
"""

import numpy as np

from mapgen.fairness.figures import FRONT_SLACK
from mapgen.importing.seating.judging import Values
from mapgen.importing.seating.places import FAR, Indexes, Marks, Numbers, Places


class Outlook:
    """`seats` are by table and player, and `options` by table. Results have a row for each start,
    and a column for each option of each table."""

    def __init__(self, places: Places, foes: Marks) -> None:
        self.places, self.foes = places, foes
        within_reach = (places.moves < FAR).any(axis=0)
        self.moves, self.shut_moves = (
            np.ascontiguousarray(each[:, within_reach])
            for each in (places.moves, places.shut_moves)
        )
        self.horizon = float(self.moves[self.moves < FAR].max()) + 1
        """Stands for a rival, or an ally, that cannot be reached."""
        yields = [places.yields[kind] for kind in ("population", "resources")]
        self.weights = np.stack([np.ones_like(yields[0]), *yields])[:, within_reach]
        self.capitals = np.stack(yields)[:, places.sites]
        self.own = np.stack(list(places.own.values()))

    def figures(self, seats: Indexes, player: int, options: Indexes) -> dict[str, Values]:
        seatings = self.seatings(seats, player, options)
        values: dict[str, Values] = dict(
            zip(self.places.own, self.own.take(seatings, axis=1), strict=True)
        )
        held = _holdings(self.moves, self.weights, seats, player, options)
        values["territory"] = held[0]
        values["worth"], values["resources"] = held[1:] - self.capitals.take(seatings, axis=1)
        (values["shut_territory"],) = _holdings(
            self.shut_moves, self.weights[:1], seats, player, options
        )
        to_foes = between(self.places.apart, seats, player, options)
        to_foes[~self.foes] = FAR
        rival = to_foes.min(axis=1)
        is_front = to_foes <= np.minimum(rival + FRONT_SLACK, FAR - 1)[:, None]
        values["fronts"] = is_front.sum(axis=1, dtype=np.int8).astype(np.float32)
        values["rival"] = np.minimum(rival, self.horizon)
        return values

    @staticmethod
    def seatings(seats: Indexes, player: int, options: Indexes) -> Indexes:
        """The place of each start."""
        seatings = np.repeat(seats.T, options.shape[1], axis=1)
        seatings[player] = options.ravel()
        return seatings


def between(distances: Numbers, seats: Indexes, player: int, options: Indexes) -> Values:
    """From each start to each other."""
    table = np.repeat(distances[seats.T[:, None], seats.T], options.shape[1], axis=2)
    table[player] = table[:, player] = distances[seats.T[:, :, None], options].reshape(
        len(table), -1
    )
    table[player, player] = 0
    return table


def _holdings(
    moves: Numbers, weights: Numbers, seats: Indexes, player: int, options: Indexes
) -> Values:
    """For each weight, its sum over each start's share of the sites nearest to it.

    The others keep their shares of whatever the one who moves does not take.
    """
    others = moves.take(seats.T, axis=0)
    others[player] = FAR
    nearest = np.minimum(others.min(axis=0), FAR - 1)
    shares = np.equal(others, nearest, out=others)
    count = shares.sum(axis=0)
    shares *= 1 / np.maximum(count, 1)
    # It takes all of a site that it is nearer to, and its part of one that it is as near to.
    taken = moves.take(options.T, axis=0)
    np.subtract(nearest + 1 / (count + 1), taken, out=taken).clip(0, 1, out=taken)
    kept = (shares @ weights.T).transpose(2, 0, 1)[..., None]
    shares[player] = -1
    lost = np.stack(
        [(shares * each).transpose(1, 0, 2) @ taken.transpose(1, 2, 0) for each in weights]
    )
    return np.asarray(kept - lost.transpose(0, 2, 1, 3)).reshape(len(weights), len(shares), -1)
