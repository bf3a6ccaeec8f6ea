"""The quick searches of the move graph, against networkx."""

import math
import random

import networkx as nx
import pytest

from mapgen.balancing.territories import Territories
from mapgen.fairness.graph import ALWAYS, MoveGraph, Site, Start, link, steps_table
from mapgen.model.kinds import BorderKind, Medium


@pytest.mark.parametrize("origins", [1, 64, 65, 150])
def test_the_table_of_steps_has_the_shortest_ways(origins):
    network = nx.disjoint_union(nx.gnm_random_graph(100, 130, seed=1), nx.path_graph(300))
    sites = random.Random(origins).sample(range(len(network)), origins)
    table = steps_table([set(network[site]) for site in network], sites)
    for row, origin in zip(table.tolist(), sites, strict=True):
        ways = nx.single_source_shortest_path_length(network, origin)
        assert row == [ways.get(site, math.inf) for site in network]


def test_sites_are_joined_exactly_where_a_way_leads_between_them():
    network, chance = nx.gnm_random_graph(60, 60, seed=1), random.Random(1)
    borders = {link(*ends): BorderKind.OPEN for ends in network.edges}
    territories = Territories(MoveGraph([Site(Medium.LAND)] * 60, borders, [], [Start(0)]), ALWAYS)
    answers = set()
    for _ in range(300):
        first, *others = chance.sample(range(60), 3)
        ways = [nx.has_path(network, first, other) for other in others]
        assert territories.leads_to(first, set(others)) == any(ways)
        assert territories.are_joined({first, *others}) == all(ways)
        answers.add(sum(ways))
    assert answers == {0, 1, 2}
