"""Choosing the shape of a world, and drawing or uploading one."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.editing.hands import make
from tests.studio.pages import control, download, expect, give, press, stored, told, visit


@pytest.fixture
def form(page):
    visit(page)
    form = page.locator("#roll-form")
    form.get_by_label("Players").fill("2")
    form.get_by_label("Theme").select_option("Flat")
    form.get_by_label("Seed").fill("1")
    return form


def roll_small(page, form, shape):
    expect(form.get_by_role("button", name=shape, exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    form.get_by_text("Stages and options").click()
    form.get_by_label("Run balance").uncheck()
    form.locator("summary").get_by_text("Free", exact=True).click()
    form.get_by_label("Pitch").fill("80")
    press(page, "Roll a map")
    expect(page.locator("#headline")).to_contain_text("seed 1")


def island_picture(image_format):
    """Black land in the left half, on white."""
    image = Image.new("L", (320, 200), 255)
    ImageDraw.Draw(image).ellipse((10, 20, 160, 180), 0)
    image.save(stream := io.BytesIO(), image_format)
    return stream.getvalue()


def land_places(studio):
    """Of the land's centres, as shares of the picture's width."""
    plane = stored(studio)["planes"][0]
    dry = [
        p for p in plane["provinces"] if p["terrain"] not in ("sea", "deep_sea", "kelp", "gorge")
    ]
    return np.array([each["x"] for each in dry]) / plane["size"][0]


def test_a_shape_is_chosen_from_thumbnails_and_its_map_is_edited(page, studio, form):
    for image in form.locator(".shapes img").all():
        image.scroll_into_view_if_needed()
        expect(image).to_have_js_property("naturalWidth", 256)
    form.get_by_label("Preset").select_option("duel")
    press(page, "Inland sea")
    expect(form.get_by_label("Preset")).to_have_value("inland_sea")
    roll_small(page, form, "Inland sea")
    saved = stored(studio)
    assert (saved["settings"]["layout"][0]["free"]["shape"], saved["players"]) == ("inland_sea", 2)
    page.locator("#fairness").get_by_role("button", name="Player 1").click()
    press(page, "Swamp")
    told(page, "is now swamp")


def test_a_drawing_becomes_the_land(page, studio, form):
    press(page, "Your sketch…")
    press(page, "Use this sketch")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("too little land")
    page.get_by_role("dialog").get_by_label("Brush").fill("160")
    for x in (0.8, 0.7, 0.2):
        stroke(page, x)
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    press(page, "Use this sketch")
    roll_small(page, form, "Your sketch…")
    assert land_places(studio).min() > 0.5  # the stroke on the left was undone


def test_an_uploaded_sketch_is_rolled_and_comes_back_with_the_preset(page, studio, form, tmp_path):
    press(page, "Your sketch…")
    give(page, {"notes.jpg": b"only words"}, "#sketch-file")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(
        "notes.jpg is not a PNG"
    )
    give(page, {"isle.jpg": island_picture("JPEG")}, "#sketch-file")
    expect(page.locator("#sketch")).to_have_js_property("width", 320)
    press(page, "Use this sketch")
    roll_small(page, form, "Your sketch…")
    assert land_places(studio).max() < 0.5  # the island fills the left half

    press(page, "Wilds")
    press(page, "Reuse its settings")
    expect(form.get_by_role("button", name="Your sketch…")).to_have_attribute(
        "aria-pressed", "true"
    )
    studio.map = stored(studio)
    (tmp_path / "again.yaml").write_bytes(studio.fetch("preset"))
    (tmp_path / studio.map["sketch"]["name"]).write_bytes(studio.fetch("sketch"))
    centres = [(each["x"], each["y"]) for each in studio.map["planes"][0]["provinces"]]
    assert [(each.x, each.y) for each in make(tmp_path / "again.yaml").provinces] == centres


def test_a_map_for_no_game_and_nobody_is_rolled_edited_and_exported(page, studio, form):
    form.get_by_label("Players").fill("0")
    form.get_by_label("Game").first.select_option("No game")
    form.get_by_label("Provinces", exact=True).fill("40")
    form.get_by_label("Countries", exact=True).fill("2")
    press(page, "Continent")
    form.get_by_text("Stages and options").click()
    form.locator("summary").get_by_text("Free", exact=True).click()
    for index, side in enumerate(("800", "500")):
        form.locator("label", has_text="Size").get_by_role("spinbutton").nth(index).fill(side)
    press(page, "Roll a map")
    expect(page.locator("#fairness")).to_contain_text("has no starts")
    saved = stored(studio)
    assert saved["settings"]["layout"][0]["free"]["shape"] == "continent"
    assert [each["kind"] for each in saved["planes"][0]["places"]].count("country") == 2
    page.keyboard.press("m")
    page.keyboard.press("ArrowRight")
    control(page, "Name").fill(name := "北の荒野, where nobody has ever lived")
    press(page, "Save and export…")
    assert name in download(page, "Vector art").path().read_text("utf-8")
    expect(page.get_by_role("dialog")).not_to_contain_text("Install")


def stroke(page, x):
    """Down the pad, at a share of its width."""
    box = page.locator("#sketch").bounding_box()
    page.mouse.move(box["x"] + x * box["width"], box["y"] + 0.25 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + x * box["width"], box["y"] + 0.75 * box["height"])
    page.mouse.up()


def test_an_island_of_forest_stays_one_and_reuse_opens_its_drawing(page, studio, form):
    dialog, pad = page.get_by_role("dialog"), page.locator("#sketch")
    press(page, "Your sketch…")
    dialog.get_by_label("Start again").select_option("Wide")
    place = pad.bounding_box()
    press(page, "Use this sketch")
    expect(dialog.get_by_role("alert")).to_be_visible()
    assert pad.bounding_box() == place
    dialog.get_by_role("button", name="Forest").click()
    dialog.get_by_label("Brush").fill("160")
    for x in (0.4, 0.6):
        stroke(page, x)
    assert pad.bounding_box() == place
    press(page, "Use this sketch")
    roll_small(page, form, "Your sketch…")
    terrains = [each["terrain"] for each in stored(studio)["planes"][0]["provinces"]]
    assert terrains.count("forest") > 0.7 * len(land_places(studio))

    press(page, "Your sketch…")
    dialog.get_by_label("Start again").select_option("Square")
    press(page, "Land")
    stroke(page, 0.5)
    press(page, "Use this sketch")
    expect(dialog).to_be_hidden()
    expect(form.locator("[data-key=sketch] img")).to_have_js_property("naturalWidth", 520)
    press(page, "Reuse its settings")
    expect(form.locator("[data-key=sketch] img")).to_have_js_property("naturalWidth", 640)
    press(page, "Your sketch…")
    expect(pad).to_have_js_property("width", 640)
    middle = pad.evaluate("pad => [...pad.getContext('2d').getImageData(320, 200, 1, 1).data]")
    assert middle == [0, 100, 0, 255]
