import numpy as np
import pytest

from mapgen.dominions.gamemap import read_game_map
from mapgen.gridfinder.lattices import chunks_through, lattices_from_borders, lattices_from_points
from tests.shared_files import shared

SIZE = (1200, 900)


def jittered(waves, jitter, seed=0):
    """One point near each site of the lattice that has these waves."""
    count = round(abs(np.linalg.det(waves)))
    sites = np.argwhere(np.ones((count, count))) @ np.linalg.inv(waves).T
    sites = np.unique(np.rint(sites * count) % count, axis=0) / count
    moves = np.random.default_rng(seed).uniform(-jitter, jitter, sites.shape)
    return (sites + (moves + 0.5) @ np.linalg.inv(waves).T) % 1 * SIZE


def nearest(points):
    """A raster, sampled every 6 pixels, of the nearest point across the seams."""
    pixels = np.stack(np.meshgrid(*(np.arange(0, side, 6) for side in SIZE)), axis=-1)
    apart = (pixels[:, :, None] - points + np.divide(SIZE, 2)) % SIZE - np.divide(SIZE, 2)
    return (apart**2).sum(axis=-1).argmin(axis=-1)


@pytest.mark.parametrize("jitter", [0, 0.25])
@pytest.mark.parametrize("waves", [[[8, 4], [-4, 8]], [[8, 0], [0, 4]], [[6, 0], [0, 9]]])
def test_upright_and_tilted_lattices(waves, jitter):
    points = jittered(waves, jitter)
    for found in (
        lattices_from_points(points, SIZE, len(points)),
        lattices_from_borders(nearest(points), SIZE, len(points)),
    ):
        assert chunks_through(found[0].waves) == chunks_through(np.array(waves))
        assert found[0].shape == (None if waves[0][1] else (waves[0][0], waves[1][1]))


def test_scattered_points_have_no_lattice():
    points = np.random.default_rng(0).random((64, 2)) * SIZE
    assert lattices_from_points(points, SIZE, 64) == []


@pytest.mark.parametrize(
    ("steps", "chunks"),
    [
        ([(4, 0), (0, 4), (8, 4)], (4, 4, 0)),
        ([(-2, -5), (12, 0), (6, 5)], (4, 5, 2)),
        ([(8, 4), (-4, 8), (4, 0)], (4, 4, 0)),
        ([(0, 0), (4, 4), (8, 8)], None),
    ],
)
def test_chunks(steps, chunks):
    assert chunks_through(np.array(steps)) == chunks


def test_another_tools_map():
    plane = read_game_map(shared("maps/MapNuke3v3v3/MapNuke3v3v3.map")).planes[0]
    for found in (
        lattices_from_points(plane.picture.centres, plane.size, plane.count),
        lattices_from_borders(plane.ownership.raster(16), plane.size, plane.count),
    ):
        assert [lattice.shape for lattice in found] == [(12, 12)]
        assert found[0].steps == pytest.approx(np.array([(256, 0), (0, 160)]))
