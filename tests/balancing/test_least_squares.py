"""The solver behind the populations, against scipy's exact one."""

import numpy as np
import pytest
from scipy.optimize import lsq_linear

from mapgen.balancing.least_squares import bounded_ridge


@pytest.mark.parametrize("seed", range(30))
def test_it_finds_the_minimum_however_many_bounds_are_reached(seed):
    rng = np.random.default_rng(seed)
    equations, unknowns = rng.integers(1, 40), rng.integers(1, 120)
    effects = rng.random((equations, unknowns)) * 10 ** rng.uniform(-1, 2.5)
    effects *= rng.random(effects.shape) < 0.3
    wanted = rng.normal(size=equations) * 10 ** rng.uniform(-1, 2.5)
    lowest = rng.uniform(-0.6, 0.1, unknowns)
    highest = lowest + 0.6
    rows = np.vstack([effects, np.eye(unknowns)])
    exact = lsq_linear(rows, np.append(wanted, np.zeros(unknowns)), (lowest, highest), "bvls").x
    assert bounded_ridge(effects, wanted, lowest, highest) == pytest.approx(exact, abs=1e-4)
