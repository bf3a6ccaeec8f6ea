"""Pixels that a sliver leaves apart from their province."""

from mapgen.geometry.strays import piece_counts
from tests.making import lobby, made


def test_a_sliver_is_nudged_until_it_is_whole():
    """Small provinces with straight borders along an open edge, of which one took five nudges."""
    world = made(
        players=lobby("sea cave land"),
        seed=867119225,
        wrap="none",
        fairness={"play": False},
        layout={"free": {"pitch": 64, "provinces": 10, "shape": "inland_sea"}},
        options={"balance": {"ring": 5, "effort": 5, "sea_nations": "apart"}},
        tessellate={"centroid": {"even": False}},
        style=[],
    )
    assert set(piece_counts(world.surface.ownership(), world.wraps).tolist()) == {1}
