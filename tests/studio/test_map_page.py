"""The map page, end to end in Chromium."""

import json
import zipfile

import pytest

from tests.studio.pages import (
    DRAG_SLACK,
    canvas,
    download,
    expect,
    give,
    press,
    spot,
    stored,
    visit,
)


def test_rolling_from_the_form_and_going_back(page, studio):
    visit(page)
    expect(page.get_by_text("No map yet")).to_be_visible()
    form = page.locator("#roll-form")
    form.get_by_label("Players").fill("2")
    form.get_by_label("Theme").select_option("Flat")
    form.get_by_label("Seed").fill("1")
    form.get_by_text("Nations and teams").click()
    form.get_by_label("Nation of player 1").fill("EA Ulmm")
    form.get_by_text("Stages and options").click()
    form.locator("summary", has_text="Chunks").click()
    form.get_by_label("Pitch").fill("80")
    press(page, "Roll a map")
    expect(page.locator("#roll-error")).to_contain_text("Did you mean 'EA Ulm'")

    form.get_by_label("Nation of player 1").fill("EA Ulm")
    press(page, "Roll a map")
    expect(page.locator("#fairness tbody").first).to_contain_text("EA Ulm")
    assert stored(studio)["settings"]["layout"][0]["chunks"]["pitch"] == 80

    form.get_by_label("Seed").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#headline")).to_contain_text("seed 2")
    page.locator("#strip .card").nth(1).click()
    expect(page.locator("#headline")).to_contain_text("seed 1")
    page.reload()
    expect(page.locator("#headline")).to_contain_text("seed 1")
    expect(form.get_by_label("Nation of player 1")).to_have_value("EA Ulm")


def test_editing_undoing_and_rebalancing(page, studio, world):
    ring = world.surface.neighbours(world.starts[0])
    province = next(each for each in ring if each.terrain in ("plains", "farm"))
    page.mouse.move(*spot(page, world, province.x, province.y))
    expect(page.locator("#tip")).to_contain_text(province.name)
    page.mouse.click(*spot(page, world, province.x, province.y))
    press(page, "Waste")
    press(page, "Economy")
    expect(page.locator("#fairness thead .missed", has_text="Ring income")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.locator("#verdict")).to_have_text("Every fairness limit is met")
    press(page, "Redo")

    markup = "<img src=x onerror=a()>"
    page.locator("#inspector").get_by_label("Name").fill(markup)
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text(markup)
    press(page, "Rebalance")
    expect(page.locator("#toast")).to_contain_text("Rebalanced")
    kept = stored(studio)["planes"][0]["provinces"][province.id]
    assert (kept["terrain"], kept["name"]) == ("waste", markup)

    page.locator("#fairness").get_by_role("button", name="Player 1").first.click()
    page.get_by_role("checkbox", name="Throne").click()
    expect(page.locator("#toast.problem")).to_contain_text("is a capital")
    expect(page.get_by_role("checkbox", name="Throne")).not_to_be_checked()


def test_dragging_a_centre_and_flipping_a_border_after_panning_a_lap(page, studio, world):
    width, height = world.surface.torus.size
    page.mouse.move(*spot(page, world, 10, height / 2))
    page.mouse.down()
    page.mouse.move(*spot(page, world, 10 + width, height / 2))
    page.mouse.up()

    diagonal = next(
        each
        for each in world.surface.connections
        if each.diagonal and each.on_land and each.offset == (0, 0) and each.kind == "open"
    )
    line = diagonal.border.line
    page.mouse.click(*spot(page, world, *line[len(line) // 2]))
    press(page, "River")
    expect(page.locator("#toast")).to_contain_text("is now a river")
    press(page, "Flip this diagonal")
    expect(page.locator("#toast")).to_contain_text("now borders")
    links = [each["between"] for each in stored(studio)["planes"][0]["connections"]]
    assert [diagonal.a.id, diagonal.b.id] not in links

    province = world.starts[1]
    page.mouse.click(*spot(page, world, province.x, province.y))
    page.mouse.down()
    page.mouse.move(*spot(page, world, province.x + 12, province.y - 9), steps=2)
    page.mouse.up()
    expect(page.locator("#toast")).to_contain_text("Moved the centre")
    moved = stored(studio)["planes"][0]["provinces"][province.id]
    wanted = (province.x + 12, province.y - 9)
    assert (moved["x"], moved["y"]) == pytest.approx(wanted, abs=DRAG_SLACK)


def test_each_view_changes_the_picture_and_keys_reach_the_editor(page, world):
    seen = {canvas(page)}
    for name in ("Winter", "Names", "Connections", "Chunks", "Territories", "Grid", "Zoom in"):
        press(page, name)
        seen.add(canvas(page))
    assert len(seen) == 8
    expect(page.locator("#caption")).to_contain_text("Measured")

    for key in ("m", "ArrowRight", "ArrowDown", "Enter", "Control+a", "E", "l", "m", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_contain_text("is now called Elm")
    for key in ("Escape", "Control+z", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_contain_text("Undone")
    expect(page.get_by_role("button", name="Zoom out")).to_be_focused()


def test_saving_exporting_installing_and_opening(page, world, tmp_path):
    press(page, "Save and export…")
    saved = download(page, "world.json").path()
    assert json.loads(saved.read_bytes())["name"] == world.name
    archive = download(page, "Game files")
    assert archive.suggested_filename == f"{world.name}.zip"
    assert f"{world.name}/{world.name}.map" in zipfile.ZipFile(archive.path()).namelist()
    expect(page.get_by_role("dialog")).to_contain_text("match the graph")
    press(page, "Install into Dominions 6")
    expect(page.get_by_role("dialog")).to_contain_text("Installed")
    assert (tmp_path / "game" / world.name / f"{world.name}.tga").is_file()
    press(page, "Close")

    give(page, {"world (1).json": saved.read_bytes()})
    expect(page.locator("#strip .card")).to_have_count(2)
    give(page, {"notes.txt": b"only words"})
    expect(page.locator("#toast.problem")).to_contain_text("no .map file")
