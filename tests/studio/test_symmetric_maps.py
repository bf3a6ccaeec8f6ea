"""Edits to a map on which every player has exactly the same land."""

import pytest

from tests.editing.hands import beside_capital, tournament
from tests.studio.pages import control, expect, exported_map, pick, press, show, stored, told


def twins_of(world, province):
    return [each for each in world.provinces if each.cell == province.cell]


def values(view, provinces, field):
    return [view["planes"][0]["provinces"][each.id][field] for each in provinces]


def test_typed_people_stay_through_rebalance_and_reach_the_file(page, studio):
    world = show(page, studio, tournament())
    pick(page, world, beside_capital(world))
    press(page, "Waste")
    page.get_by_text("Marks and defenders").click()
    control(page, "People").fill("20,001")
    control(page, "People").press("Enter")
    told(page, "20,001 people")
    press(page, "Rebalance")
    told(page, "Repeated your edits")
    press(page, "Save and export…")
    assert exported_map(page).count("#population 20001") == 3


@pytest.mark.parametrize("edited", [0, 2])
def test_typed_people_are_repeated_from_any_twin_and_never_rescaled(studio, edited):
    studio.open(world := tournament())
    twins = twins_of(world, beside_capital(world))
    studio.edit(edit="marks", province=twins[edited].id, population=20_000)
    studio.edit(edit="terrain", province=twins[edited].id, terrain="waste")
    repeated = studio.post("mirror").raise_for_status().json()
    assert values(repeated, twins, "population") == [20_000] * 3
    assert not repeated["can_mirror"]


def test_an_edit_that_misses_no_limit_can_be_repeated_later(page, studio):
    world = show(page, studio, tournament())
    pick(page, world, province := beside_capital(world))
    page.get_by_text("Marks and defenders").click()
    page.get_by_label("Many sites").click()
    told(page, "many sites")
    control(page, "Name").fill("Ours")
    control(page, "Name").press("Enter")
    told(page, "is now called")
    press(page, "Repeat for all players")
    told(page, "Repeated")
    assert values(stored(studio), twins_of(world, province), "many_sites") == [True] * 3
    expect(page.get_by_role("button", name="Repeat for all players")).to_be_hidden()


def test_a_relaxed_map_keeps_its_symmetry_through_rebalance(studio):
    studio.open(world := tournament())
    twins = twins_of(world, beside_capital(world))
    studio.edit(edit="terrain", province=twins[0].id, terrain="waste")
    studio.edit(edit="relax")
    assert values(studio.rework("rebalance"), twins, "terrain") == ["waste"] * 3
    assert "same land" in studio.post("rebalance").json()["error"]
