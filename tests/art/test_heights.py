import numpy as np

from mapgen.art.heights import DEEPEST, HIGHEST, heights
from mapgen.art.scene.compose import context_for
from mapgen.art.scene.context import MEDIUMS
from mapgen.model.kinds import Medium, Terrain
from tests.art.sampler import at


def test_the_sign_of_every_pixel_agrees_with_the_picture(sample):
    for plane in sample.planes:
        height = heights(sample, plane)
        shown = context_for(sample, plane).medium_of_pixels
        assert height.dtype == np.int16
        assert ((height < 0) == (shown != MEDIUMS.index(Medium.LAND))).all()
        assert height.min() >= -DEEPEST and height.max() <= HIGHEST


def test_centres_lie_in_the_bands_that_the_game_draws(sample):
    """It draws -160 to -480 as sea, and -576 or lower as deep sea."""
    height = heights(sample, sample.surface)
    for province in sample.surface.provinces:
        if province.terrain in (Terrain.SEA, Terrain.KELP):
            assert -480 <= height[province.y, province.x] <= -160
        elif province.terrain.is_water:
            assert height[province.y, province.x] <= -576
    hills, swamp = at(sample.surface, (5, 0)), at(sample.surface, (0, 3))
    # Under half of the 365 between their own levels, as both stray. Measured: 428.
    assert height[hills.y, hills.x] > height[swamp.y, swamp.x] + 150


def test_the_ground_has_no_step_at_a_coast_or_a_seam(sample):
    height = heights(sample, sample.surface).astype(int)
    for axis in (0, 1):
        steps = np.abs(height - np.roll(height, 1, axis))
        # Unblended, every coast would be a step of 400. A few hills do end in a cliff by the sea.
        assert np.quantile(steps, 0.999) < 120 and steps.take(0, axis).max() < 120
