"""Keys and double clicks do what they do elsewhere, and nothing is pushed out of view."""

from mapgen.editing.copies import copy_of
from tests.editing.hands import beside_capital, small
from tests.studio.pages import expect, pick, press, show, told, visit


def test_the_sketch_dialog_takes_keys_as_any_dialog_does(page):
    visit(page)
    press(page, "Your sketch…")
    paints = page.get_by_role("group", name="Paints").get_by_role("button")
    paints.nth(1).focus()
    for index, key in ((2, "Enter"), (3, "Space")):
        page.keyboard.press("Tab")
        page.keyboard.press(key)
        expect(paints.nth(index)).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_double_click_reports_its_edit(page, world):
    pick(page, world, beside_capital(world))
    page.get_by_role("button", name="Waste", exact=True).dblclick()
    expect(page.locator("body")).not_to_have_class("waiting")
    assert "is now waste" in page.locator("#toast").text_content()
    page.get_by_text("Marks and defenders").click()
    press(page, "Defenders and buildings…")
    page.get_by_label("Other commands").fill("temple")
    page.get_by_role("button", name="Apply").dblclick()
    expect(page.locator("body")).not_to_have_class("waiting")
    told(page, "1 command")


def test_install_stays_in_view_under_many_warnings(page, studio):
    world = copy_of(small())
    world.warnings = [f"warning {number}" for number in range(40)]
    show(page, studio, world)
    press(page, "Save and export…")
    expect(page.get_by_role("button", name="Install into")).to_be_in_viewport(ratio=1)


def test_a_narrow_window_shows_the_whole_name_and_the_whole_map(page, studio):
    show(page, studio, small("name=The_Long_War_of_the_Nine_Kings"))
    page.set_viewport_size({"width": 800, "height": 600})
    for overlay in ("Connections", "Year", "Grid"):
        press(page, overlay)
    assert page.locator("#headline").evaluate("line => line.scrollWidth <= line.clientWidth")
    stage, legend = (page.locator(each).bounding_box() for each in ("#map", ".overlay-legend"))
    assert legend["y"] >= stage["y"] + stage["height"]
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "New map…")
    expect(page.locator("#roll")).to_be_in_viewport(ratio=1)
