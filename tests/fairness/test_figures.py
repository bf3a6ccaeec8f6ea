"""The figures on graphs that are small enough to count by hand."""

import numpy as np
import pytest

from mapgen import BorderKind, Medium, MoveGraph, Rules, figure
from mapgen.fairness.first_year import USUAL, play_years
from mapgen.fairness.graph import Site, Start, link
from mapgen.fairness.measurement import Fairness

OPEN = BorderKind.OPEN


def land(*traits, throne=False):
    return Site(Medium.LAND, traits, throne)


def road(sites, starts, kinds=None, loop=False):
    pairs = [link(i, (i + 1) % len(sites)) for i in range(len(sites) - (not loop))]
    return MoveGraph(sites, dict.fromkeys(pairs, OPEN) | (kinds or {}), [], starts)


def measured(graph, **rules):
    return Fairness(graph, Rules(ring=None, **rules), "dom6")


def missed(fairness, play=True):
    return [miss.figure for miss in fairness.misses(play)]


@pytest.fixture
def seven():
    sites = [land("farm"), land("forest"), land("farm", throne=True), land("waste", "mountains")]
    sites += [land(), land("large"), land("swamp"), Site(Medium.SEA, ("sea",))]
    return road(sites, [Start(0), Start(4)], {(2, 3): BorderKind.RIVER})


def test_figures_on_a_road_of_seven_provinces(seven):
    fairness = measured(seven)
    assert {name: fairness.values(name) for name in fairness.figures if "opening" not in name} == {
        "ring": [1, 2],
        "reach": [2, 4],
        "rival": [4, 4],
        "throne": [2, 2],
        "territory": [2.5, 4.5],
        "worth": pytest.approx([11_000 * (0.77 + 1.49 / 2), 11_000 * (0.745 + 0.25 + 1.52 + 0.3)]),
        "ring_income": pytest.approx([11_000 * 0.77, 11_000 * (0.25 + 1.52)]),
        "ring_resources": pytest.approx([1.58, 1.98 + 1.31]),
        "resources": pytest.approx([1.58 + 0.51 / 2, 0.51 / 2 + 1.98 + 1.31 + 1]),
        "variety": [2, 3],
        "allies": [None, None],
        "thrones_close": [1, 1],
        "shut_reach": [2, 3],
        "shut_throne": [2, None],
        "shut_territory": [3, 4],
        "fronts": [1, 1],
        "thrones_near": [1, 1],
    }


def test_limits_are_the_presets_to_set_and_play_limits_to_switch_off(seven):
    assert missed(measured(seven), play=False) == ["ring", "reach", "territory", "worth"]
    lax = {"reach": 2, "territory": 1, "worth": 2}
    assert missed(measured(seven, limits=lax, play=False)) == ["ring"]
    assert "resources" in missed(measured(seven, limits=lax))
    assert "resources" not in missed(measured(seven, limits={"resources": 1}))


def test_allies_are_no_rivals_and_teams_compare_as_sorted_lists():
    def rivals(teams):
        starts = [Start(3 * index, team) for index, team in enumerate(teams)]
        fairness = measured(road([land()] * 3 * len(teams), starts, loop=True))
        return fairness.values("rival"), "rival" in missed(fairness)

    assert rivals([0, 0, 0, 1, 1, 1]) == ([3, 6, 3, 3, 6, 3], False)
    assert rivals([0, 0, 1, 0, 1, 1]) == ([3] * 6, False)
    assert rivals([0, 0, 0, 1, 2, 1, 2, 1, 2]) == ([3, 6, 3, 3, 3, 3, 3, 3, 3], True)


def test_observers_and_the_shut_in_are_listed_and_not_compared():
    starts = [Start(1), Start(5), Start(8)]
    graph = road([land()] * 9, starts, {(6, 7): BorderKind.CLIFF, (7, 8): BorderKind.CLIFF})
    assert measured(graph).values("ring") == [2, 2, 0]
    assert missed(measured(graph), play=False) == []
    assert missed(Fairness(graph, Rules(ring=4), "dom6"), play=False) == ["ring"]
    watched = road([land()] * 9, [Start(1), Start(5), Start(8, observer=True)])
    assert measured(watched).values("rival")[:2] == [4, 4]
    assert list(measured(watched).realms.values()) == [[0, 1]]


def test_a_start_without_a_throne_or_with_too_much_sea_is_a_play_miss():
    sites = [land(), land(), land(throne=True), *[Site(Medium.SEA, ("sea",))] * 4]
    fairness = measured(road(sites, [Start(0), Start(5)]))
    messages = [miss.message for miss in fairness.misses() if miss.play]
    assert messages == [
        "territory of sea starts is 133.3% of the land starts' mean; it should be 75 to 110%",
        "1 start cannot reach any throne site",
    ]


@pytest.mark.parametrize(
    ("starts", "expected"),
    [
        ([Start(1), Start(3)], ["2 of the starts have a rival fewer than 3 moves away"]),
        ([Start(1), Start(4)], []),
        ([Start(1, team=0), Start(3, team=0)], []),
    ],
)
def test_rivals_whose_rings_overlap_are_a_play_miss(starts, expected):
    misses = measured(road([Site(Medium.SEA, ("sea",))] * 6, starts)).misses()
    assert [miss.message for miss in misses if miss.figure == "rival" and miss.play] == expected


def test_an_island_sails_over_two_seas_and_no_more():
    sea = Site(Medium.SEA, ("sea",))
    graph = road([land(), sea, sea, sea, land(), sea, sea, land(), land()], [Start(4, sails=True)])
    assert graph.distances(4) == {4: 0, 7: 1, 8: 2}
    assert 4 not in graph.distances(7)

    @figure(gap=0)
    def anything(graph, capital):
        return capital

    graph = MoveGraph(graph.sites, graph.borders, [], [Start(4, sails=True), Start(8)])
    assert "anything" not in missed(Fairness(graph, Rules(), "dom6", [anything]))


def year(graph, styles=USUAL):
    return play_years(graph, np.ones(len(graph.sites)), styles)


def test_in_the_year_armies_make_one_move_a_turn_and_share_what_lies_halfway():
    assert year(road([land()] * 20, [Start(0)]))[0].tolist() == [1] * 13 + [0] * 7
    first, second = year(road([land()] * 7, [Start(0), Start(6)]))
    assert (first + second).tolist() == [1] * 7
    assert first[:3].tolist() == [1, 1, 1]
    assert first[3] == pytest.approx(0.5, abs=0.1)  # three standard errors of 256 plays


def test_in_the_year_a_river_waits_for_winter_and_a_rival_bars_the_way():
    beyond = year(road([land()] * 14, [Start(0)], {(0, 1): BorderKind.RIVER}))[0]
    # Winter comes after 0, 3, 6 or 9 turns.
    assert beyond[[3, 4, 7, 10, 13]].tolist() == [1, 0.75, 0.5, 0.25, 0]
    assert year(road([land()] * 8, [Start(0), Start(2)]))[0, 2:].sum() == 0
    fork = dict.fromkeys([(0, 1), (1, 2), (1, 3), (1, 4)], OPEN)
    for teams, gets_through in (((1, 1), True), ((1, 2), False)):
        starts = [Start(0, teams[0]), Start(1, teams[1])]
        assert (year(MoveGraph([land()] * 5, fork, [], starts))[0, 2:].sum() > 0) == gets_through


def test_in_the_year_a_change_on_one_island_leaves_another_as_it_was():
    def far_island(near_island):
        graph = road([land()] * 30, [Start(2), Start(16), Start(25)], near_island)
        return year(graph)[1:, 14:]

    parted = {(13, 14): BorderKind.CLIFF}
    assert (far_island(parted) == far_island(parted | {(5, 6): BorderKind.CLIFF})).all()
