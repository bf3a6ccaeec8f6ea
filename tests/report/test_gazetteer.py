"""The report of a map with places, as a person uses it in a browser."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

import mapgen
from tests.importing import theirs
from tests.known_places import MARKUP, SIZE, exported, world_with_places

SCALE = ["options.png.distance=1280", "options.png.unit=miles"]  # two miles a pixel


@pytest.fixture(scope="module")
def world():
    return world_with_places()


@pytest.fixture(scope="module")
def report(world, tmp_path_factory):
    return exported(world, tmp_path_factory.mktemp("atlas"), "export=png", *SCALE) / "report.html"


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_page() as tab:
        yield tab


@pytest.fixture
def page(tab, report):
    """No test may cause an error, a dialog or a request for another file."""
    events = {"pageerror": [], "dialog": [], "console": [], "request": []}
    listeners = {name: lambda each, seen=seen: seen.append(each) for name, seen in events.items()}
    for name, listener in listeners.items():
        tab.on(name, listener)
    tab.set_viewport_size({"width": 900, "height": 500})
    tab.goto(report.as_uri())
    yield tab
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    files = [each.url for each in events.pop("request") if not each.url.startswith("data:")]
    assert files == [report.as_uri()] and not any(events.values())


def listed(page):
    return page.locator(".groups li:visible > a").all_inner_texts()


def row(page, name):
    return page.locator(f".groups li:has(> a > bdi:text-is('{name}'))")


def facts(page, name):
    return row(page, name).locator("span").all_inner_texts()


def chosen(page):
    return page.locator("[aria-current] > a").all_inner_texts()


def marked(page):
    """The middle and the size of the mark, in the plane's pixels."""
    box = "({x, y, width: w, height: h}) => [x + w / 2, y + h / 2, w, h]"
    return page.evaluate(f"({box})(document.querySelector('.mark').getBBox())")


def on_screen(page, x, y):
    matrix = "document.querySelector('.map svg').getScreenCTM()"
    point = page.evaluate(f"new DOMPoint({x}, {y}).matrixTransform({matrix}).toJSON()")
    return point["x"], point["y"]


def test_places_are_grouped_by_kind_with_their_facts(page):
    assert page.title() == "Mine: gazetteer"
    assert page.locator(".groups h3 bdi").all_inner_texts() == [
        *("Countries", "Towns", "Oceans and seas", "Rivers", "Mountain ranges", "Islands"),
        *("<b>haunt", "Roads", "Lanes", "Provinces"),
    ]
    assert facts(page, "Évora") == ["capital of Álava", "population 12,500", "port"]
    assert facts(page, "東京") == ["in Álava", "population 90"]
    assert facts(page, "Ἀλφειός") == ["200 miles long", "flows into Great Deep"]
    assert facts(page, "Seam Isle") == ["12,800 square miles"]
    assert facts(page, "Álava")[0] == "capital Évora"
    assert facts(page, "Évora to Tromsø")[1] == "from Évora to Tromsø"
    assert MARKUP in listed(page)


def test_the_search_ignores_case_and_accents_in_any_script(page):
    searches = {
        "EVORA": ["Évora", "Évora to 東京", "Évora to Tromsø"],
        "tromso": ["Tromsø", "Évora to Tromsø"],
        "TROMSØ évo": ["Évora to Tromsø"],
        "αλφειος": ["Ἀλφειός"],
        "alfeios": ["Ἀλφειός"],
        "京": ["東京", "Évora to 東京"],
        "<script>": [MARKUP],
        ".*": [],
    }
    for query, names in searches.items():
        page.fill("input", query)
        assert listed(page) == names, query
    assert page.inner_text("[role=status]") == "No places found."
    page.fill("input", "")
    page.select_option("select", "Rivers")
    assert listed(page) == ["Ἀλφειός", "Brook"]


def test_choosing_a_place_shows_it_on_the_picture(page, world):
    page.click("text=+")
    row(page, "Brook").click(position={"x": 150, "y": 5})
    assert (chosen(page), marked(page)) == (["Brook"], [620, 125, 0, 50])
    (x, y), frame = on_screen(page, 620, 125), page.locator(".map").bounding_box()
    assert 0 < x - frame["x"] < frame["width"] and 0 < y - frame["y"] < frame["height"]

    town = world.surface.towns[1]
    page.fill("input", "evora")
    page.press("input", "Enter")
    assert chosen(page) == ["Évora"]
    assert marked(page)[:2] == pytest.approx([town.x, town.y], abs=0.5)
    row(page, "Évora").locator("span a").click()  # to a place that the search hides
    assert chosen(page) == ["Álava"] and row(page, "Álava").is_visible()
    assert page.get_attribute(".veil", "d")

    page.click("text=Whole map", click_count=2)
    assert not chosen(page) and not page.get_attribute(".mark", "d")


def test_a_click_on_the_picture_finds_the_place_and_a_drag_moves_it(page, world):
    town = world.surface.towns[2]
    page.mouse.click(*on_screen(page, town.x, town.y))
    assert chosen(page) == ["東京"]
    page.mouse.click(*on_screen(page, 610, 40))
    assert chosen(page) == ["Seam Isle"]
    page.click("text=+")
    x, y = on_screen(page, 320, 256)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y + 20)
    page.mouse.up()
    assert on_screen(page, 320, 256) == pytest.approx((x + 30, y + 20), abs=1)
    assert chosen(page) == ["Seam Isle"]


def test_a_phone_shows_the_picture_and_the_list_together(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    row(page, "Évora to Tromsø").locator("a").first.click()
    for part in (page.locator(".map"), row(page, "Évora to Tromsø")):
        box = part.bounding_box()
        assert box["width"] > 300 and 0 <= box["y"] <= 701 - box["height"]


@pytest.mark.parametrize(
    "settings", [["export=geojson"], ["export=png", "options.png.region=Spine"]]
)
def test_it_has_the_whole_picture_whatever_was_exported(world, tmp_path, settings):
    html = (exported(world, tmp_path, *settings) / "report.html").read_text("utf-8")
    (jpeg,) = re.findall('base64,([^"]+)"/>', html)
    with Image.open(BytesIO(b64decode(jpeg))) as picture:
        assert picture.size == SIZE


def test_nameless_lanes_make_no_gazetteer(tmp_path):
    source = theirs.write(tmp_path / "a", theirs.text(links=[*theirs.LINKS, (1, 11)]))
    assert mapgen.import_map(source, out=tmp_path).surface.lanes
    assert "<script" not in (tmp_path / "Theirs/report.html").read_text("utf-8")
