"""Bays, capes and meanders: borders pushed aside by waves, from the longest to the shortest.

The waves lie over the whole map rather than along one border, so a bay goes on past a corner.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mapgen.geometry.network import Network, Values
from mapgen.geometry.rounding import eased
from mapgen.geometry.vectors import dot, length, scaled
from mapgen.model.parts import Connection
from mapgen.model.stage import Random
from mapgen.model.torus import Points, Torus


class Manner(NamedTuple):
    """How one kind of border wanders. Lengths are in pitches."""

    spacing: float
    """Between knots."""
    heights: tuple[float, ...]
    """Of the waves of each length, at roughness 1."""
    weight: float
    """Its say in where a corner goes."""


_WAVELENGTHS = (2.6, 1.25, 0.66, 0.36, 0.2, 0.115)
_INLAND = Manner(0.105, (0.12, 0.12, 0.1, 0.09, 0, 0), 1)
_RIVER = Manner(0.07, (0.14, 0.17, 0.17, 0.08, 0, 0), 10)
_COAST = Manner(0.033, (0.3, 0.3, 0.21, 0.1, 0.045, 0.024), 100)
# A coast takes its longer waves from the ground's outline, and none if that has a fine shore too.
_ON_AN_OUTLINE = (0, 0, 0.09, 0.075, 0.036, 0.02)
_SHORTEST_FOLLOWING = 0.3  # the shortest wave during which a coast is still drawn to the outline
_SLOPE_PULL, _SLOPE_SPAN = 0.5, 0.12  # in pitches: how ranges seek crests, and rivers valleys
_STEPS = 2  # in which each wave pushes: one long push would tie a bend into a loop
_WAVES = 7  # of each length, from all directions
_CENTRE_ROOM = 0.22  # in pitches
_FRAME_ROOM = 0.3  # of the way to an open edge


def manner_of(connection: Connection) -> Manner:
    if connection.is_coast:
        return _COAST
    return _RIVER if connection.kind.has_river else _INLAND


def roughened(
    network: Network, knots: Points, roughness: float, rng: Random, longest: float = np.inf
) -> Points:
    """The knots after the push of every wave that is at most `longest` pitches long."""
    plane = network.plane
    manners = [manner_of(connection) for connection in network.connections]
    heights = np.array([each.heights for each in manners])
    has_fine_shore = bool(plane.ground and plane.ground.shore is not None)
    heights[network.seaward != 0] = 0 if has_fine_shore else _ON_AN_OUTLINE
    heights = (heights * network.pitches[:, None] * roughness).T.take(network.row, axis=1)
    weights = np.tile([float(each.weight) for each in manners], 2)
    for wavelength, height in zip(_WAVELENGTHS, heights, strict=True):
        if wavelength > longest:
            continue
        waves = _waves(plane.torus, wavelength * plane.pitch, rng)
        pushed = np.flatnonzero(height)
        for _ in range(_STEPS):
            across = network.towards_b(knots)
            aside = height.copy()
            aside[pushed] *= dot(waves(knots.take(pushed, axis=0)), across.take(pushed, axis=0))
            if plane.ground and wavelength > (_SHORTEST_FOLLOWING if has_fine_shore else 1):
                aside += _STEPS * network.shorewards(knots) + _along_the_slope(
                    network, knots, across
                )
            moves = scaled(across, _within_room(network, knots, aside) / _STEPS)
            wanted = moves[network.tips]
            knots = knots + moves + network.between_tips(network.agreed(wanted, weights) - wanted)
            knots = network.respaced(eased(network, knots))
    return knots


def _along_the_slope(network: Network, knots: Points, across: Points) -> Values:
    """The push towards b that takes a range uphill and a river downhill."""
    plane, ground = network.plane, network.plane.ground
    assert ground
    ways = network.uphill
    (own,) = np.nonzero(ways[network.row])
    span = across[own] * _SLOPE_SPAN * plane.pitch
    ahead, behind = (ground.heights(plane.torus, knots[own] + side) for side in (span, -span))
    push = np.zeros(len(knots))
    push[own] = ways[network.row[own]] * np.tanh(8 * (ahead - behind))
    return push * _SLOPE_PULL * _SLOPE_SPAN * plane.pitch


def _waves(torus: Torus, wavelength: float, rng: Random) -> Callable[[Points], Points]:
    """A smooth random vector for any point, with parts of about 1, alike across the seams."""
    turns = (np.arange(_WAVES) + rng.random(_WAVES)) * np.pi / _WAVES
    headings = np.column_stack([np.cos(turns), np.sin(turns)]) * rng.uniform(0.75, 1.3, (_WAVES, 1))
    crests = np.round(headings * torus.size / wavelength)
    phases = rng.random(_WAVES)
    ways = np.column_stack([np.cos(3 * turns), np.sin(3 * turns)]) * (2 / np.sqrt(_WAVES))
    return lambda points: np.sin(2 * np.pi * (points / torus.size @ crests.T + phases)) @ ways


def _within_room(network: Network, knots: Points, aside: Values) -> Values:
    """The pushes, eased off before they reach a centre or an open edge."""
    plane = network.plane
    centre_room = _CENTRE_ROOM * network.pitches[network.row]
    to_a, to_b = length(knots - network.centres) - centre_room
    room = np.where(aside > 0, to_b, to_a)
    for axis in np.flatnonzero(np.logical_not(plane.torus.wraps)):
        to_frame = np.minimum(knots[:, axis], plane.torus.size[axis] - knots[:, axis])
        room = np.minimum(room, _FRAME_ROOM * to_frame)
    room = np.maximum(room, 1e-9)
    held: Values = room * np.tanh(aside / room)
    return held
