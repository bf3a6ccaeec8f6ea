"""The land's filters and climbs, against scipy's."""

import numpy as np
import pytest
from scipy import ndimage, sparse

from mapgen.geography.land import filters
from mapgen.geography.land.drainage import Slopes
from mapgen.geography.land.grid import LandGrid
from mapgen.geography.land.inputs.pictures import grown
from mapgen.model.torus import Torus

TORI = [Torus(61, 40, x, y) for x in (False, True) for y in (False, True)]


@pytest.mark.parametrize("torus", TORI)
@pytest.mark.parametrize("reach", [0, 1, 4, 25])
def test_blurs_and_maxima_wrap_as_the_torus_does(torus, reach):
    field = np.random.default_rng(reach).random((40, 61), dtype=np.float32)
    modes = ["wrap" if wraps else "nearest" for wraps in torus.wraps[::-1]]
    blurred = ndimage.gaussian_filter(field, reach * 0.8, mode=modes, truncate=3)
    assert np.allclose(filters.gaussian(field, torus, reach * 0.8), blurred, atol=1e-5)
    highest = ndimage.maximum_filter(field, 2 * reach + 1, mode=modes)
    assert np.array_equal(filters.maximum(field, torus, reach), highest)


@pytest.mark.parametrize("torus", TORI)
@pytest.mark.parametrize("deviation", [3, 4, 7.2, 14.4])
def test_a_rough_blur_is_within_a_fiftieth_of_the_exact_one(torus, deviation):
    patch = np.zeros((40, 61))
    patch[:15, 45:] = 1
    rough, exact = (f(patch, torus, deviation) for f in (filters.rough_gaussian, filters.gaussian))
    assert np.allclose(rough, exact, atol=0.02)


@pytest.mark.parametrize("torus", TORI)
@pytest.mark.parametrize("wet", [0, 0.003, 0.1])
def test_a_climb_that_starts_from_an_earlier_one_equals_a_fresh_one(torus, wet):
    rng = np.random.default_rng(3)
    slopes, water = Slopes(LandGrid(torus, 10), rng), rng.random((40, 61)) < wet
    steepness = np.exp(rng.normal(0, 1, water.shape))
    climb = slopes.climb(water, steepness)
    for turn in range(30):
        water, steepness = water.copy(), steepness.copy()
        top, left = rng.integers((40, 61))
        patch = np.s_[top : top + 9, left : left + 9]
        if turn % 3:
            steepness[patch] *= rng.choice([0.05, 20])
        else:
            water[patch] = turn % 2
        climb, fresh = slopes.climb(water, steepness, climb), slopes.climb(water, steepness)
        assert np.array_equal(climb.gained, fresh.gained)
        assert np.array_equal(climb.before, fresh.before)


@pytest.mark.parametrize("outside", [0.001, 0.02, 0.6])
@pytest.mark.parametrize("most", [2.5, 11, np.inf])
def test_distances_are_exact_as_far_as_asked(outside, most):
    mask = np.random.default_rng(1).random((50, 90)) > outside
    exact = ndimage.distance_transform_edt(mask)
    assert np.allclose(filters.distance_out(mask, most).clip(0, most), exact.clip(0, most))


@pytest.mark.parametrize("torus", TORI)
def test_a_climb_is_the_cheapest_and_leads_back_to_the_water(torus):
    rng = np.random.default_rng(2)
    slopes, water = Slopes(LandGrid(torus, 10), rng), rng.random((40, 61)) < 0.05
    steepness = np.exp(rng.normal(0, 2, water.shape)).astype(np.float32)
    climb = slopes.climb(water, steepness)
    height, before = climb.height, climb.before
    costs = slopes._lengths * steepness.ravel()[slopes._targets]
    steps = costs.astype(float).ravel(), slopes._targets.ravel(), np.arange(0, costs.size + 1, 8)
    graph = sparse.csr_array(steps, (water.size, water.size))
    exact = sparse.csgraph.dijkstra(graph, indices=np.flatnonzero(water), min_only=True)
    assert np.allclose(height.ravel(), exact, rtol=1e-4)
    assert np.array_equal(before < 0, water.ravel())
    assert (height.ravel()[before] < height.ravel())[before >= 0].all()


@pytest.mark.parametrize("width", [3, 5, 7, 13, 47, 121])
def test_a_mask_grows_as_by_scipys_filter(width):
    mask = np.random.default_rng(width).random((50, 90)) < 2 / width**2
    mask[0, -1] = True
    assert np.array_equal(grown(mask, width), ndimage.maximum_filter(mask, width))
