import subprocess
import sys

import numpy as np

from mapgen.art.scene.relief import DEEPEST, HIGHEST, heights
from mapgen.model.kinds import Terrain
from tests.art.sampler import at


def test_the_sign_of_every_pixel_agrees_with_its_owner(sample):
    for plane in sample.planes:
        height = heights(sample, plane)
        sunk = np.array([not each.terrain.is_land for each in plane.provinces])
        assert height.dtype == np.int16
        assert ((height < 0) == sunk[plane.ownership()]).all()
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
        # Unblended, the coast of a sea would be a step of 400. Slopes measure up to 105.
        assert np.abs(height - np.roll(height, 1, axis)).max() < 120


def test_heights_need_neither_scipy_nor_the_painter():
    script = "import sys, mapgen.art.scene.relief; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"scipy", "mapgen.art.painters.raster", "mapgen.art.scene.description"} & set(loaded)
