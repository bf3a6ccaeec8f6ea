"""What competitive players look at: teams, thrones, variety, and a missed limit."""

import pytest

import mapgen
from mapgen import BorderKind, Medium, MoveGraph, Random, Rules, World, stage
from mapgen.balancing.operations import balance
from mapgen.fairness.graph import Site, Start, link
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.worlds import measure_world
from tests.making import figures_of, lobby, populated

TEAMS = [
    "Ulm, Ermor, Arcoscephale",
    "Niefelheim, Vanheim, Helheim",
    "Abysia, Mictlan, Kailasa",
    "Pangaea, Sauromatia, Tir na n'Og",
]


def missed_on_a_loop(terrains, starts):
    sites = [Site(Medium.LAND, (terrain,)) for terrain in terrains]
    borders = {link(n, (n + 1) % len(sites)): BorderKind.OPEN for n in range(len(sites))}
    graph = MoveGraph(sites, borders, [], starts)
    return {miss.figure for miss in Fairness(graph, Rules(ring=None), "dom6").misses()}


def test_a_team_that_lies_further_apart_than_another_of_its_size_is_a_miss():
    def missed(*places):
        starts = [Start(site, team) for team, sites in enumerate(places) for site in sites]
        return "allies" in missed_on_a_loop(["plains"] * 30, starts)

    assert missed((0, 4), (12, 19))
    assert not missed((0, 4), (12, 17))
    assert not missed((0, 4), (12, 18, 24))


def test_teams_are_equally_close_knit():
    players = "\n".join(f"Team {n}: {names}" for n, names in enumerate(TEAMS, 1))
    world = populated(players=players, era="EA")
    allies = figures_of(world)["allies"]
    teams = [sorted(allies[first : first + 3]) for first in range(0, 12, 3)]
    assert all(max(place) - min(place) <= 1 for place in zip(*teams, strict=True))


@pytest.mark.parametrize("seed", range(4))
def test_a_duels_thrones_are_even(seed):
    figures = figures_of(populated(extends="duel", seed=seed))
    for name in ("throne", "thrones_close", "thrones_near"):
        assert figures[name][0] == figures[name][1]


@pytest.mark.parametrize(
    ("players", "count"), [(8, 15), (6, 3), (2, 5), (lobby("land cave land sea"), 7), (3, 0)]
)
def test_thrones_sets_their_total(players, count):
    world = populated(players=players, thrones=count)
    assert sum(province.throne for province in world.provinces) == count
    assert measure_world(world).misses(play=False) == []


def test_thrones_that_have_no_room_are_refused():
    with pytest.raises(mapgen.InputError, match=r"room for \d+ of the 60 throne sites"):
        populated(players=2, thrones=60)


def test_no_throne_lies_in_a_sea_that_nobody_can_enter():
    world = populated(players=4, thrones=14, options={"terrain": {"shares": {"sea": 0.3}}})
    assert all(province.terrain.is_land for province in world.provinces if province.throne)


def test_every_start_has_several_kinds_of_terrain_near_it():
    scarce = dict.fromkeys(["farm", "forest", "highland", "swamp", "waste"], 0.04)
    for seed in range(3):
        options = {"terrain": {"shares": scarce | {"plains": 0.7}}}
        assert min(figures_of(populated(players=6, seed=seed, options=options))["variety"]) >= 3


def test_a_missed_limit_is_tried_again_and_the_best_map_is_kept():
    """This balancer works only on its third call."""
    calls = []

    @stage("populate", requires=["terrain"], provides=["balance"])
    def moody(world: World, options: mapgen.Options, rng: Random) -> World:
        calls.append(world)
        world.data["call"] = len(calls)
        if len(calls) == 3:
            balance(world, rng)
        return world

    def built(attempts):
        calls.clear()
        preset = {"players": 3, "populate": ["terrain", "moody"], "style": []}
        rules = {"fairness": {"attempts": attempts}}
        return mapgen.build(preset | rules, seed=1, plugins=[moody], write=False)

    world = built(5)
    assert (world.data["call"], len(calls), measure_world(world).misses()) == (3, 3, [])
    assert [p.population for p in built(5).provinces] == [p.population for p in world.provinces]
    kept = measure_world(built(2)).unfairness()
    assert any(kept) and kept == min(measure_world(each).unfairness() for each in calls)
    assert len(calls) == 2
