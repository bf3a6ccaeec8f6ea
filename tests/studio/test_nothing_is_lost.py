"""Maps that the user cared about stay, and so do names that were typed."""

import shutil

import pytest

from mapgen.studio import store
from tests.editing.hands import beside_capital, small
from tests.released.using import FIRST
from tests.studio.pages import control, expect, pick, press, show, stored, stored_province, told


@pytest.fixture
def maps(tmp_path, monkeypatch):
    """The studio's own folder, in which only four untouched rolls stay."""
    monkeypatch.setattr(store, "MAX_UNTOUCHED_ROLLS", 4)
    return store.MapStore(tmp_path / "data")


def seeds_after_more_rolls(maps):
    later = {maps.add(small(), "Rolled", "duel").id for _ in range(4)}
    return sorted(entry.seed for entry in maps.entries() if entry.id not in later)


def test_a_chosen_and_an_opened_candidate_stay(page, studio, maps):
    show(page, studio, small("fairness.play=false"))
    press(page, "Reuse its settings")
    expect(page.get_by_label("Seed")).to_have_value("1")
    page.get_by_label("Seed").fill("2")
    press(page, "Compare 4")
    page.get_by_role("dialog").get_by_role("article").nth(2).get_by_role("button").click()
    expect(page.locator("#headline")).to_contain_text("seed 4")
    page.locator("#strip .card[title='Seed 5']").click()
    expect(page.locator("#headline")).to_contain_text("seed 5")
    assert seeds_after_more_rolls(maps) == [1, 4, 5]


def test_a_roll_with_a_typed_name_stays(maps):
    maps.add(small("name=Arena"), "Rolled", "duel")
    assert seeds_after_more_rolls(maps) == [1]


def test_every_roll_of_an_earlier_release_stays(maps, tmp_path):
    shutil.copytree(FIRST / "studio", tmp_path / "data", dirs_exist_ok=True)
    for entry in (tmp_path / "data").glob("maps/*/entry.json"):
        entry.write_text(entry.read_text().replace('"kept":true', '"kept":false'))
    before = sorted(entry.seed for entry in maps.entries())
    assert before and seeds_after_more_rolls(maps) == before


def test_a_name_that_is_being_typed_survives_a_reload(page, studio, world):
    pick(page, world, province := beside_capital(world))
    control(page, "Name").fill("Half a na")
    page.reload()
    expect(control(page, "Name")).to_have_value("Half a na")
    control(page, "Name").press("Enter")
    told(page, "is now called")
    expect(page.locator("#inspector")).not_to_contain_text("not saved")
    assert stored_province(studio, province)["name"] == "Half a na"


def test_a_name_survives_a_failed_save_until_it_is_dropped(page, studio, world):
    page.route("**/edit", lambda route: route.abort())
    control(page, "Name").fill("Arena")
    control(page, "Name").blur()
    expect(page.locator("#inspector")).to_contain_text("This name is not saved")
    expect(control(page, "Name")).to_have_value("Arena")
    control(page, "Name").press("Escape")
    expect(control(page, "Name")).to_have_value(world.name)
    assert stored(studio)["name"] == world.name
