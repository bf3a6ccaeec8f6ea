"""The search as a whole. Each step is bounded by a count, so a seed always gives the same map."""

import random

from mapgen.balancing.economy import even_out_economy
from mapgen.balancing.request import Move, Search
from mapgen.balancing.shape import even_out_shape
from mapgen.balancing.starts import place_starts
from mapgen.balancing.thrones import even_out_thrones
from mapgen.model.stage import Random
from mapgen.model.world import World


def run_search(world: World, search: Search, rng: Random) -> None:
    """Bring the figures within their limits, or as near as the allowed moves can.

    The steps run in this order because none changes a figure of an earlier one.
    """
    if not world.players:
        return
    if search.moves & Move.STARTS:
        place_starts(world, search, rng)
    if search.moves & Move.SHAPE:
        # This step draws one number at a time, at which Python's generator is far quicker.
        even_out_shape(world, search, random.Random(int(rng.integers(2**63))))
    if search.moves & Move.THRONES:
        even_out_thrones(world, search, rng)
    if search.moves & Move.ECONOMY:
        even_out_economy(world, search, rng)
