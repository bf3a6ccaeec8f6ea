"""Runs against the same questions asked of a plain raster."""

from collections import Counter

import numpy as np
import pytest

from mapgen.dominions.ownership import Ownership


@pytest.mark.parametrize("seed", range(12))
def test_runs_answer_as_the_raster_does(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(0, 5, rng.integers(1, 9, 2)).repeat(rng.integers(1, 4), axis=1)
    height, width = rows.shape
    ownership = Ownership.from_runs(
        width, height, rng.permutation(Ownership.from_rows(rows).runs())
    )
    for step in (1, 2, 3):
        assert np.array_equal(ownership.raster(step), rows[::-1][::step, ::step])
    wraps = (bool(seed & 1), bool(seed & 2))
    contacts = Counter()
    for (y, x), a in np.ndenumerate(rows):
        others = [rows[y, (x + 1) % width]] * (wraps[0] or x + 1 < width)
        others += [rows[(y + 1) % height, x]] * (wraps[1] or y + 1 < height)
        contacts.update((min(a, b), max(a, b)) for b in others if a and b and a != b)
    assert ownership.contacts(wraps) == contacts
    assert all(rows[y, x] == owner for owner, (x, y) in ownership.middles().items())
    assert ownership.difference(Ownership.from_rows(rows)) is None
    rows[-1, -1] = 9
    assert ownership.difference(Ownership.from_rows(rows)) == (1, (width - 1, height - 1))


def test_runs_that_overlap_or_leave_the_picture_are_cut():
    runs = np.array([[2, 0, 9, 2], [-1, 0, 4, 1], [0, 5, 2, 3], [1, 1, 0, 4], [2, 1, -2, 5]])
    assert Ownership.from_runs(5, 2, runs).raster().tolist() == [[0] * 5, [1, 1, 1, 2, 2]]


def test_a_border_may_be_excused_one_pixel_and_no_more():
    def split_at(column):
        return Ownership.from_rows(np.tile(1 + (np.arange(12) >= column), (3, 1)))

    assert split_at(6).difference(split_at(5), beyond_border=True) is None
    assert split_at(8).difference(split_at(5), beyond_border=True) == (6, (6, 0))
