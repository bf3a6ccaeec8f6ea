"""Rounding provinces as bubbles round each other: borders pull tight, and areas push back.

Three borders that pull alike meet at 120 degrees, so no corner stays sharp. A coast or a river
pulls harder than the border that meets it, and so runs straight on through the corner.
"""

import numpy as np

from mapgen.geometry.network import Network, Values, knot_counts
from mapgen.geometry.vectors import as_complex, as_points, dot, length, scaled
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

_ROUNDS = 24
_SPACING, _CENTRE_ROOM, _SHORTEST_BORDER = 0.12, 0.32, 0.28  # in pitches
_COAST_PULL, _RIVER_PULL, _CAVE_MOUTH_PULL = 5.0, 4.0, 6.0
_SHORE_PULL = 0.22  # of the way to the shore that a coast has to follow
# The share of each force that a round applies; more would make the knots swing.
_TIGHTENING, _PRESSURE, _PUSH, _EASING, _CORNER_EASING = 0.6, 0.7, 0.4, 0.2, 4


def rounded(plane: Plane, lines: list[Points], amount: float) -> list[Points]:
    """The lines, each pulled round by an `amount` of 0 to 1, with their corners moved to suit."""
    network = Network(plane, lines, knot_counts(lines, _SPACING * plane.pitch))
    knots = network.spread_along(lines)
    pulls = np.tile([_pull(plane, connection) for connection in network.connections], 2)
    lost = np.zeros(len(plane.provinces))
    for _ in range(round(_ROUNDS * amount)):
        across = network.across(knots)
        moves = _tightening(network, knots) + _clearing_centres(network, knots)
        moves += _pressure(network, across, lost)
        if plane.ground:
            moves += scaled(network.towards_b(knots), _SHORE_PULL * network.shorewards(knots))
        moves[network.tips] = network.agreed(moves[network.tips], pulls)
        moves += _lengthening(network, knots)
        lost -= _areas_gained(network, across, moves)
        knots = knots + moves
    return network.lines(knots)


def eased(network: Network, knots: Points) -> Points:
    """The knots after a light touch of the same: no kink tightens, and no border closes up."""
    moves = _EASING * _tightening(network, knots)
    wanted = moves[network.tips[network.through]].mean(axis=1)
    at_corners = np.zeros((network.corners.max() + 1, 2))
    at_corners[network.corners[network.through[:, 0]]] = _CORNER_EASING * wanted
    moves[network.tips] = np.where(network.free, at_corners[network.corners], 0)
    moves[network.beside_tips[network.stems]] += _squaring(network, knots)
    return knots + moves + _lengthening(network, knots)


def _squaring(network: Network, knots: Points) -> Points:
    """Turns a border towards a right angle with the coast or river on which it ends."""
    stems = knots[network.beside_tips[network.stems]] - knots[network.tips[network.stems]]
    across = network.towards_b(knots)[network.passing]
    reach = np.hypot(*stems.T) * np.sign((stems * across).sum(axis=1))
    moves: Points = _PUSH * (across * reach[:, None] - stems)
    return moves


def _pull(plane: Plane, connection: Connection) -> float:
    if connection.is_coast:
        return _COAST_PULL
    if connection.kind.has_river:
        return _RIVER_PULL
    # Underground, a short border is the narrow way from one chamber to the next.
    return _CAVE_MOUTH_PULL if plane.underground and connection.on_land else 1.0


def _tightening(network: Network, knots: Points) -> Points:
    places = as_complex(knots)
    wanted = np.empty_like(places)
    wanted[1:-1] = (places[:-2] + places[2:]) * 0.5
    wanted[network.tips] = places[network.beside_tips]
    return as_points(_TIGHTENING * (wanted - places))


def _clearing_centres(network: Network, knots: Points) -> Points:
    away = knots - network.centres
    distance = np.maximum(length(away), 1e-9)
    crowding = np.maximum(_CENTRE_ROOM * network.pitches[network.row] - distance, 0)
    from_a, from_b = scaled(away, _PUSH * crowding / distance)
    return np.asarray(from_a + from_b)


def _pressure(network: Network, across: Points, lost: Values) -> Points:
    """Each province pushes its borders out by what would win back the area that it has lost."""
    strides = np.maximum(length(across), 1e-9)
    lengths = np.repeat(np.bincount(network.row, strides), 2)
    depth = lost / np.bincount(network.owners.ravel(), lengths, len(lost))
    push = (depth[network.owners] @ (1, -1)) * (network.seaward == 0)  # a shore holds its coast
    return scaled(across, _PRESSURE * push[network.row] / strides)


def _lengthening(network: Network, knots: Points) -> Points:
    narrow_by = np.maximum(_SHORTEST_BORDER * network.pitches - network.widths(knots), 0)
    lack = network.rightwards * narrow_by[:, None]
    apart = network.agreed(np.concatenate([-lack, lack]), np.ones(len(network.tips)))
    return network.between_tips(apart)


def _areas_gained(network: Network, across: Points, moves: Points) -> Values:
    swept = dot(across, moves)
    swept[network.tips] /= 2
    by_a = np.bincount(network.row, swept)
    count = len(network.plane.provinces)
    return np.bincount(network.owners.ravel(), np.outer(by_a, (1, -1)).ravel(), count).astype(float)
