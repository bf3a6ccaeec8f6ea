"""Bounded ridge regression, for many unknowns and few equations.

`scipy.optimize.lsq_linear` gives the same answer, but works in the space of the unknowns, and
takes longer to import than a whole economy takes to balance.
"""

import numpy as np

from mapgen.balancing.economy_matrix import Numbers

_MOST_STEPS, _CLOSE_ENOUGH = 500, 1e-12
_HALVINGS = 24


def bounded_ridge(effects: Numbers, wanted: Numbers, lowest: Numbers, highest: Numbers) -> Numbers:
    """The x within its bounds that minimises |effects @ x - wanted|² + |x|².

    At the minimum, x is `residuals @ effects` clipped to the bounds. Newton's method finds the
    residuals, as the maximum of the dual function.
    """

    def unknowns(residuals: Numbers) -> Numbers:
        return np.asarray(np.minimum(np.maximum(residuals @ effects, lowest), highest))

    def gradient(residuals: Numbers) -> Numbers:
        return np.asarray(wanted - effects @ unknowns(residuals) - residuals)

    def line_search(residuals: Numbers, step: Numbers) -> Numbers:
        """Go along the step for as long as the dual function rises."""
        if gradient(residuals + step) @ step > -_CLOSE_ENOUGH:
            return residuals + step
        for _ in range(_HALVINGS):
            step = step / 2
            if gradient(residuals + step) @ step > 0:
                residuals = residuals + step
        return residuals

    residuals = np.zeros(len(wanted))
    for _ in range(_MOST_STEPS):
        x, slope = unknowns(residuals), gradient(residuals)
        unbounded = effects[:, (lowest < x) & (x < highest)]
        curvature = np.eye(len(wanted)) + unbounded @ unbounded.T
        step = np.asarray(np.linalg.solve(curvature, slope), float)
        if slope @ step < _CLOSE_ENOUGH:
            break
        residuals = line_search(residuals, step)
    return unknowns(residuals)
