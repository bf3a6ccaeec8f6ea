import numpy as np
import pytest

import mapgen
from mapgen.geography.land.linking import link_centres
from mapgen.geometry.triangulation import Triangulation
from mapgen.model.invariants import tiling_problems
from mapgen.model.plane import Plane
from mapgen.model.torus import Torus
from mapgen.stages.tessellate.centroid import CornerOptions, centroid
from mapgen.stages.tessellate.voronoi import voronoi


def flipped_plane(seed, pitch=64, scatter=0.2, flips=20):
    """Scattered centres, with links flipped as far as balancing may flip them."""
    rng, plane = np.random.default_rng(seed), Plane(Torus(6 * pitch, 6 * pitch))
    for y, x in np.ndindex(6, 6):
        place = rng.uniform(-scatter, scatter, 2) + np.array([x + 0.25 + y % 2 / 2, y + 0.5])
        plane.add_province(*(place * pitch).astype(int))
    link_centres(plane, np.zeros(36, dtype=bool))
    links = Triangulation(plane)
    for _ in range(flips):
        a = int(rng.integers(36))
        b = int(rng.choice(links.neighbours(a)))
        if links.can_flip(a, b) and min(len(links.neighbours(a)), len(links.neighbours(b))) > 4:
            links.flip(a, b)
    links.apply()
    return plane


@pytest.mark.parametrize("even", [False, True])
@pytest.mark.parametrize("tessellation", [centroid, voronoi])
def test_a_centre_beside_a_long_link_stays_within_its_borders(tessellation, even):
    for seed in range(3):  # straight borders between centroids break most of these
        world = mapgen.World("", seed, [])
        world.planes = [flipped_plane(seed)]
        tessellation(world, CornerOptions(even=even), np.random.default_rng(seed))
        assert list(tiling_problems(world.surface)) == []


@pytest.mark.parametrize("seed", [9, 18])  # which only borders led through the links can mend
def test_so_does_one_among_many_flips(seed):
    world = mapgen.World("", seed, [])
    world.planes = [flipped_plane(seed, scatter=0.25, flips=60)]
    centroid(world, CornerOptions(even=False), np.random.default_rng(seed))
    assert list(tiling_problems(world.surface)) == []
