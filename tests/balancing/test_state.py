"""The balancer's incremental figures, against the plain measurement."""

import math
import random

import pytest

from mapgen.balancing.request import Move, Search
from mapgen.balancing.shape import ShapeSearch
from mapgen.balancing.write_back import write_back
from mapgen.fairness.figures import FRONT_SLACK
from mapgen.fairness.graph import MoveGraph
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.worlds import move_graph
from mapgen.model import invariants
from tests.making import lobby, populated


def plainly_measured(world, graph):
    fresh = MoveGraph(graph.sites, graph.borders, graph.gates, graph.starts)
    return Fairness(fresh, world.rules, world.game)


def assert_agrees(search, world):
    state, plain = search.state, plainly_measured(world, search.state.graph)
    walkers = [n for n, start in enumerate(state.graph.starts) if not start.sails]
    for prefix, territories in zip(("", "shut_"), state.watched, strict=True):
        assert territories.territory == pytest.approx(plain.values(prefix + "territory"))
        assert [territories.reach(n) for n in walkers] == plain.known(prefix + "reach", walkers)
    for name, field in {"rival": "rival", "fronts": "fronts", "allies": "farthest_ally"}.items():
        quick = [getattr(search.distances[n], field) for n in walkers]
        expected = [plain.values(name)[n] for n in walkers]
        assert [None if math.isnan(value) else value for value in quick] == expected
    faults = [sum(search.targets.near_faults(n)) for n in search.everyone]
    assert search.near_costs == pytest.approx(faults)


@pytest.mark.parametrize(
    ("players", "wrap"),
    [
        (2, "both"),
        (5, "both"),
        (6, "none"),
        ([{"team": n // 2} for n in range(6)], "x"),
        (lobby("sea sea cave coast land island land"), "both"),
    ],
)
def test_figures_stay_true_over_random_changes_and_undos(players, wrap):
    world = populated(players=players, wrap=wrap, populate=["terrain", "features"], fairness={})
    chance = random.Random(1)
    search = ShapeSearch(world, Search(Move.SHAPE), chance)
    first, bookmark, kept = dict(search.state.graph.borders), search.state.bookmark(), 0
    for step in range(1500):
        price = search.moves.draw_near(chance.randrange(len(world.provinces)))
        kept += search.attempt(price, chance.choice((-100, 1, 100)))
        if step % 30 == 0:
            assert_agrees(search, world)
    assert kept > 100, "too few changes were kept to try the bookkeeping"

    quick = search.set_bands(after_attempts=True)
    assert quick == pytest.approx(search.set_bands())

    changed = dict(search.state.graph.borders)
    write_back(search.state, world)
    assert move_graph(world).borders == changed != first
    assert move_graph(world).gates == search.state.graph.gates
    assert next(invariants.structure_problems(world), None) is None
    search.state.return_to(bookmark)
    assert search.state.graph.borders == first


def test_a_capital_moves_with_its_belongings_and_never_onto_a_closed_province():
    world = populated(players=4, wrap="none", populate=["terrain"])
    old = world.starts[0]
    closed, free, *_ = world.surface.neighbours(old)
    old.data, old.name, closed.no_start = {"mine": 1}, "Home", True
    search = ShapeSearch(world, Search(Move.SHAPE), random.Random(1))
    assert not search.moves.move_start(0, closed.id)
    assert search.moves.move_start(0, free.id)
    write_back(search.state, world)
    assert (world.starts[0], free.name, free.data, old.start) == (free, "Home", {"mine": 1}, None)


def test_a_start_that_lacks_a_front_names_a_rival_one_move_too_far():
    world = populated(players=9, wrap="none", populate=["terrain", "features"])
    search, named = ShapeSearch(world, Search(Move.SHAPE | Move.START_STEPS), random.Random(1)), 0
    to_rivals = plainly_measured(world, search.state.graph).tables.to_rivals
    for start, moves in enumerate(to_rivals):
        fronts = search.distances[start].fronts
        search.targets.bands["fronts"][start] = fronts, fronts + 1
        assert search._missing_front(start) == []
        search.targets.bands["fronts"][start] = fronts + 1, fronts + 2
        too_far = [n for n, away in enumerate(moves) if away == moves.min() + FRONT_SLACK + 1]
        assert search._missing_front(start) == too_far[:1]
        named += bool(too_far)
    assert named
