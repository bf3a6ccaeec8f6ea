"""Heightmaps, GeoJSON and pictures whose sea is in doubt."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from tests.studio.pages import expect, give, press, visit

COAST = {"type": "Polygon", "coordinates": [[[0, 50], [6, 50], [6, 54], [0, 54], [0, 50]]]}


def png(pixels):
    Image.fromarray(pixels).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.fixture
def dialog(page):
    visit(page)
    yield page.locator("#sketch-dialog")
    page.goto("/static/icon.svg")  # or the pad would keep its picture for the next test


def rolled_options(page):
    """Of the free layout, as the form would send them."""
    press(page, "Use this sketch")
    expect(page.get_by_label("Preset")).to_have_value("sketch")
    page.route("**/api/rolls", lambda route: route.abort())
    with page.expect_request("**/api/rolls") as sent:
        press(page, "Roll a map")
    return sent.value.post_data_json["settings"]["layout"][0]["free"]


def test_the_slider_sets_the_shore_of_a_heightmap(page, dialog):
    slope = np.tile(np.linspace(0, 65535, 200).astype(np.uint16), (120, 1))
    give(page, {"slope.png": png(slope)})
    expect(dialog).to_contain_text("Set the sea level")
    expect(dialog.get_by_alt_text("The original")).to_have_js_property("naturalWidth", 200)
    slider = dialog.get_by_label("Sea level", exact=True)
    slider.fill("250")
    expect(dialog).to_contain_text("Lower the sea level")
    slider.fill("127")
    expect(page.locator("#land-share")).to_have_text("50% land")
    assert rolled_options(page)["sea_level"] == pytest.approx(0.5, abs=0.001)


def test_the_page_asks_which_tone_is_the_sea(page, dialog):
    halves = np.tile(np.repeat(np.uint8([20, 130]), [60, 140]), (120, 1))
    give(page, {"halves.png": png(halves)})
    expect(dialog).to_contain_text("either way round")
    press(page, "Use this sketch")
    expect(dialog.get_by_role("alert")).to_contain_text("either way round")
    press(page, "Light is sea")
    expect(page.locator("#land-share")).to_have_text("30% land")
    assert rolled_options(page)["sketch_sea"] == "white"


@pytest.mark.parametrize("name", ["isle.geo.json", "isle.png"])
def test_a_land_comes_back_as_it_was_sent(studio, name):
    is_heightmap = name.endswith(".png")
    hill = np.outer(np.hanning(120), np.hanning(160)) * 3000  # in metres, which need 16 bits
    content = png(hill.astype(np.uint16)) if is_heightmap else json.dumps(COAST).encode()
    upload = studio.http.post(f"/api/sketches?name={name}", content=content).json()
    options = {"total": 30, "pitch": 80, "sea_level": 0.005 if is_heightmap else None}
    settings = {"players": 0, "seed": 1, "layout": [{"free": options}]}
    form = {"preset": "sketch", "settings": settings, "sketch": {"id": upload["id"], "name": name}}
    studio.map = studio.result(studio.http.post("/api/rolls", json=form))
    assert studio.map["sketch"]["name"].encode() in studio.fetch("preset")
    if is_heightmap:
        assert np.array_equal(Image.open(io.BytesIO(studio.fetch("sketch"))), hill.astype(int))
    else:
        assert studio.map["sketch"]["name"].endswith(".geojson")
        assert studio.fetch("sketch") == content
