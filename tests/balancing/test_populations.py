"""Fixed populations: who chooses them, how far they stray, and what is left to the game."""

import numpy as np
import pytest

import mapgen
from mapgen import Terrain
from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.rebalancing import rebalance
from mapgen.fairness.worlds import mean_populations, measure_world
from mapgen.fairness.yields import Yields
from tests.making import SMALL, lobby, made, populated


@pytest.mark.parametrize("game", ["dom5", "dom6"])
def test_incomes_are_equal_and_populations_stay_near_their_terrains_means(game):
    world = populated(players=lobby("land land coast cave sea sea"), game=game)
    fairness = measure_world(world)
    assert max(fairness.spread("worth"), fairness.spread("ring_income")) <= 0.03
    factors = []
    for province, mean in zip(world.provinces, mean_populations(world), strict=True):
        is_fixed = province.start is None and province.terrain != Terrain.WALL
        assert (province.population is not None) == is_fixed
        factors += [province.population / mean] if is_fixed else []
    assert 0.69 <= min(factors) < max(factors) <= 1.31  # rounded to tens of people
    assert np.mean(factors) == pytest.approx(1, abs=0.1)


def test_the_yields_combine_as_in_each_game():
    five, six = (Yields(mapgen.Rules(), game) for game in ("dom5", "dom6"))
    assert (five.people(["plains"]), six.people(["plains"])) == (7_700, 11_000)
    wooded = ["forest", "mountains"]
    assert [each.mean("resources", wooded) for each in (five, six)] == pytest.approx([1.98, 2.56])
    assert [each.mean("population", wooded) for each in (five, six)] == [0.64, 0.77]
    assert five.mean("population", ["waste", "mountains", "large"]) == pytest.approx(0.25 * 1.52)
    assert five.mean("population", ["farm", "fresh_water"]) == pytest.approx(1.49 * 1.21)
    assert [each.mean("resources", ["cave"]) for each in (five, six)] == [1.99, 1]
    assert Yields(mapgen.Rules(weights={"cave": 0.5}), "dom5").mean("population", ["cave"]) == 0.5


def test_the_host_can_leave_populations_to_the_game_and_is_told_what_to_expect():
    rolled = populated(players=4, options={"balance": {"populations": False}})
    assert {province.population for province in rolled.provinces} == {None}
    fairness, fixed = measure_world(rolled), measure_world(populated(players=4))
    assert fairness.misses() == []
    # Five rolls of 18% give a ring 8%, and the range of four such is about twice that.
    assert 0.14 < fairness.rolled_spread("ring_income") < 0.26
    assert fixed.rolled_spread("ring_income") is fixed.rolled_spread("territory") is None
    assert fixed.rolled_spread("ring_resources") > 0.15


def test_check_reads_the_populations_in_the_file(tmp_path):
    export = {"dominions": {"looks": "summer"}}
    world = mapgen.build(SMALL | {"name": "Map", "export": export, "validate": []}, out=tmp_path)
    numbers, file = mapgen.province_numbers(world), tmp_path / "Map/Map.map"
    lines = [
        f"#setland {numbers[near]}\n#population {people}\n"
        for capital, people in zip(world.starts, (50_000, 3_300), strict=True)
        for near in world.surface.neighbours(capital)
    ]
    file.write_text(file.read_text() + "".join(lines))
    assert sorted(mapgen.check(file).fairness["ring_income"]) == [16_500, 250_000]


def test_a_typed_population_outlasts_edits_and_rebalancing():
    world = made(**SMALL | {"players": 4})
    typed = world.surface.neighbours(world.starts[0])[0].id
    for edit in (
        edits.SetMarks(province=typed, population=24_000),
        edits.SetTerrain(province=typed, terrain="waste"),
        edits.SetSize(province=typed, size="small"),
    ):
        world = apply_edit(world, edit).world
    world.provinces[typed].pinned = False
    after = rebalance(world).world
    assert after.provinces[typed].population == 24_000
    assert measure_world(after).spread("ring_income") <= 0.03


def test_the_others_make_up_for_a_scenarios_population():
    scenario = [{"pick": {"place": "thrones", "count": 1}, "population": 20_000}]
    world = populated(players=4, scenario=scenario)
    assert [p.population for p in world.provinces if p.has_typed_population] == [20_000]
    assert measure_world(world).spread("worth") <= 0.03
