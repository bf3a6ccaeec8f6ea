"""Countries, towns and labels on the map page."""

import json

from mapgen.editing.copies import copy_of
from tests.places.atlases import atlas
from tests.studio.pages import control, download, expect, press, show, spot, stored, told


def places_of(view, kind):
    return [each for each in view["planes"][0]["places"] if each["kind"] == kind]


def drag(page, start, end):
    page.mouse.move(*spot(page, atlas(), *start))
    page.mouse.down()
    page.mouse.move(*spot(page, atlas(), *end), steps=2)
    page.mouse.up()


def test_places_are_renamed_moved_and_brushed_and_reach_the_files(page, studio):
    plane = show(page, studio, atlas()).surface
    first, second, *_ = plane.countries
    town = first.capital
    expect(page.locator("#inspector .countries .swatch").first).not_to_have_css(
        "background-color", "rgb(204, 204, 204)"
    )
    page.mouse.click(*spot(page, atlas(), town.x, town.y))
    expect(control(page, "Name")).to_have_value(town.name)
    control(page, "Name").fill("Ravenna <b>")
    control(page, "Name").press("Enter")
    told(page, "is now called Ravenna <b>")
    goal = max(
        first.provinces, key=lambda p: min(abs(p.x - t.x) + abs(p.y - t.y) for t in plane.towns)
    )
    drag(page, (town.x, town.y), (goal.x, goal.y))
    told(page, "Moved Ravenna")
    expect(page.locator("#notices")).to_contain_text("road")
    control(page, "Label x").fill("640")
    control(page, "Label x").press("Enter")
    told(page, "Moved the label")

    press(page, "Deselect")
    press(page, first.name)
    page.mouse.click(*spot(page, atlas(), *second.capital.province.centre))
    told(page, f"1 province now belongs to {first.name}")
    expect(page.locator("#notices")).to_contain_text(f"in place of {second.capital.name}")

    press(page, "Save and export…")
    features = json.loads(download(page, "Places for mapping").path().read_bytes())["features"]
    assert "Ravenna <b>" in [each["properties"]["name"] for each in features]
    assert "Ravenna &lt;b&gt;" in download(page, "Vector art").path().read_text("utf-8")
    (moved,) = (each for each in places_of(stored(studio), "town") if "Ravenna" in each["name"])
    assert (moved["province"], moved["label_at"][0]) == (goal.id, 640)


def test_countries_are_made_again_and_a_named_one_stays(studio):
    before = studio.open(atlas())
    old = places_of(before, "country")[0]
    studio.edit(edit="place_name", place={"index": old["index"], "name": old["name"]}, name="Gaul")
    made = studio.rework("countries", count=9)
    assert len(countries := places_of(made, "country")) == 9
    assert "Gaul" in [each["name"] for each in countries]
    assert [each["text"].partition(":")[0] for each in made["changes"]] == ["Gaul"]
    assert places_of(studio.rework("countries", count=9), "country") != countries
    refused = studio.wait(studio.post("countries", count=5000))
    assert refused["error"].startswith("5000 countries are more than")


def test_a_world_without_places_is_given_some(studio):
    world = copy_of(atlas())
    plane, world.preset["places"] = world.surface, []
    plane.regions, plane.towns, plane.rivers, plane.roads, plane.lanes = [], [], [], [], []
    studio.open(world)
    assert places_of(studio.rework("countries"), "country")
