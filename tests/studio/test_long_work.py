"""What happens on the page while a roll or a rebalance is running."""

import threading
import time

import pytest

from mapgen.editing import rebalancing
from mapgen.pipeline.running import jobs
from mapgen.studio.store import MapStore
from tests.editing.hands import small
from tests.studio.pages import (
    control,
    expect,
    exported_map,
    give,
    held_back,
    pick,
    press,
    show,
    stored,
    told,
)


@pytest.fixture
def pause(monkeypatch):
    """Makes a function of the server wait until the returned event is set."""
    go_on = threading.Event()

    def pause_at(owner, name):
        function = getattr(owner, name)

        def waiting(*arguments):
            go_on.wait()
            return function(*arguments)

        monkeypatch.setattr(owner, name, waiting)
        return go_on

    yield pause_at
    go_on.set()


@pytest.fixture
def world(page, studio):
    """On show, with the form set to roll another as cheap, from seed 2."""
    world = show(page, studio, small("fairness.play=false"))
    press(page, "Reuse its settings")
    expect(page.get_by_label("Seed")).to_have_value("1")
    page.get_by_label("Seed").fill("2")
    return world


def test_a_reload_shows_the_roll_and_then_its_map(page, world, pause):
    go_on = pause(jobs, "make_world")
    with page.expect_response("**/api/rolls"):
        press(page, "Roll a map")
    page.reload()
    expect(page.locator("#progress")).to_contain_text("Rolling")
    go_on.set()
    expect(page.locator("#headline")).to_contain_text("seed 2")


def test_a_reload_during_a_rebalance_exports_its_result(page, studio, world, pause):
    go_on = pause(rebalancing, "rebalance")
    ring = world.surface.neighbours(world.starts[0])
    pick(page, world, max(ring, key=lambda province: province.population))
    press(page, "Waste")
    with page.expect_response("**/rebalance"):
        press(page, "Rebalance")
    page.reload()
    expect(page.locator("#progress")).to_contain_text("Rebalancing")
    go_on.set()
    press(page, "Save and export…")
    text = exported_map(page)
    saved = stored(studio)
    assert saved["summary"].startswith("Rebalanced")
    assert all(f'"{each["name"]}"' in text for each in saved["planes"][0]["provinces"])


def test_the_page_works_while_the_last_map_is_being_opened(page, world):
    with held_back(page, "**/api/maps/*"):
        page.reload()
        expect(page.locator("#headline")).to_have_text(f"Opening {world.name}…")
        expect(page.get_by_text("No map yet")).to_be_hidden()
        give(page, {"notes.txt": b"only words"})
        told(page, "no .map file")
    expect(page.locator("#headline")).to_contain_text("seed 1")


def test_a_cancel_in_time_keeps_no_map(page, studio, world, pause):
    go_on = pause(jobs, "make_world")
    with page.expect_response("**/api/rolls") as started:
        press(page, "Roll a map")
    press(page, "Cancel")
    told(page, "Cancelled")
    go_on.set()
    task = studio.http.get(f"/api/tasks/{started.value.json()['id']}")
    assert (studio.wait(task)["state"], len(studio.get("maps"))) == ("cancelled", 1)


def test_a_late_cancel_says_so_and_shows_the_map(page, world, pause):
    go_on = pause(MapStore, "add")
    press(page, "Roll a map")
    expect(page.locator("#progress")).to_contain_text("save")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        press(page, "Cancel")
    go_on.set()
    told(page, "before it could be cancelled")
    expect(page.locator("#headline")).to_contain_text("seed 2")


def test_a_card_opens_during_a_roll_and_typing_reaches_its_map(page, studio, world, pause):
    studio.open(small("fairness.play=false"))
    other = studio.edit(edit="title", name="Other")
    page.reload()
    go_on = pause(jobs, "make_world")
    press(page, "Roll a map")
    page.locator("#strip .card", has_text="Other").click()
    expect(page.locator("#headline")).to_contain_text("Other")
    control(page, "Name").fill("Renamed")
    go_on.set()
    expect(page.locator("#headline")).to_contain_text("seed 2")
    expect(page.locator("#strip .card").first).to_have_attribute("aria-current", "true")
    assert studio.get(f"maps/{other['id']}")["name"] == "Renamed"


def test_four_candidates_are_compared_and_one_is_chosen(page, studio, world):
    press(page, "Compare 4")
    cards = page.get_by_role("dialog").get_by_role("article")
    expect(cards).to_have_count(4)
    expect(cards.nth(2)).to_contain_text("Territory")
    cards.nth(2).get_by_role("button").click()
    expect(page.locator("#headline")).to_contain_text("seed 4")
    assert sorted(card["seed"] for card in studio.get("maps")) == [1, 2, 3, 4, 5]


def test_cancel_stops_the_work_and_escape_does_not(page, world, monkeypatch):
    running, make_world = threading.Event(), jobs.make_world
    stopped = threading.Semaphore(0)

    def endless(*_):
        running.set()
        try:
            while running.is_set():
                time.sleep(0.01)
        finally:
            stopped.release()

    monkeypatch.setattr(jobs, "make_world", endless)
    try:
        for _ in range(5):
            with page.expect_response("**/api/tasks/*"):
                press(page, "Roll a map")
            page.keyboard.press("m")
            page.keyboard.press("ArrowRight")
            expect(page.locator("#inspector")).to_contain_text("Marks and defenders")
            page.keyboard.press("Escape")
            expect(page.locator("#inspector")).to_contain_text("This map")
            with page.expect_response("**/api/tasks/*") as polled:
                pass
            assert (polled.value.request.method, polled.value.json()["state"]) == ("GET", "running")
            press(page, "Cancel")
            told(page, "Cancelled")
            assert stopped.acquire(timeout=30)
    finally:
        running.clear()
    monkeypatch.setattr(jobs, "make_world", make_world)
    press(page, "Roll a map")
    expect(page.locator("#headline")).to_contain_text("seed 2")
