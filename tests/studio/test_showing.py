"""What a host can see and reach: marks, legends, changes, the strip and narrow windows."""

import re

from tests.editing.hands import beside_capital, plain_diagonal, small
from tests.studio.pages import (
    canvas,
    control,
    expect,
    held_back,
    middle_of,
    pick,
    pick_border,
    pixels,
    press,
    show,
    spot,
    stored,
    told,
)

CHEAP = ("fairness.play=false", "style=[]")


def marks(page):
    """The colour and the shape of each player's mark in the table, by their number."""
    return page.locator("#fairness .mark").evaluate_all(
        """marks => Object.fromEntries(marks.map(({dataset, style}) =>
            [dataset.text, {colour: style.backgroundColor, shape: style.clipPath}]))"""
    )


def channels(mark):
    return [int(level) for level in re.findall(r"\d+", mark["colour"])]


def test_allies_are_grouped_and_share_a_shape_and_a_hue(page, studio):
    show(page, studio, small(*CHEAP, "players=[{team: 1}, {team: 2}, {team: 1}, {team: 2}]"))
    groups = [re.compile("Team 1Player 1.*Player 3"), re.compile("Team 2Player 2.*Player 4")]
    expect(page.locator("#fairness tbody")).to_have_text(groups)
    expect(page.locator("#caption")).to_contain_text("Team 2")
    first, rival, ally = (marks(page)[number] for number in "123")
    assert first["shape"] == ally["shape"] != rival["shape"]
    strongest = [channels(each).index(max(channels(each))) for each in (first, ally, rival)]
    assert strongest[0] == strongest[1] != strongest[2]


def test_no_two_of_twelve_players_have_nearly_one_colour(page, studio):
    show(page, studio, small(*CHEAP, "players=12", "populate=[terrain]", "layout.chunks.pitch=64"))
    colours = [channels(mark) for mark in marks(page).values()]
    assert len(colours) == 12
    # Summed over the channels: two shades of one green differ by less.
    for index, one in enumerate(colours):
        for other in colours[:index]:
            assert sum(abs(a - b) for a, b in zip(one, other, strict=True)) > 80


def test_the_legend_explains_gates_and_the_caves_lack_of_chunks(page, studio):
    show(page, studio, small(*CHEAP, "players=[{}, {}, {realm: cave}, {realm: sea}]"))
    expect(page.locator("#fairness")).to_contain_text("Player 4 has no other sea start")
    legend = page.locator("#caption")
    expect(legend).to_contain_text(re.compile("Capital.*Gate"))
    assert len(set(legend.locator(".mark").evaluate_all("m => m.map(e => e.style.clipPath)"))) == 3
    tops = page.locator("#view-bar > *").evaluate_all("all => all.map(each => each.offsetTop)")
    assert len(set(tops)) == 1
    press(page, "Chunks")
    press(page, "Caves")
    expect(legend).to_contain_text("not laid out in chunks")


def test_each_lower_plane_has_its_name_and_can_be_edited(page, studio):
    caves = "layout.chunks.caves={provinces: 4, planes: 2}"
    world = show(page, studio, small(caves, "populate=[terrain, names]"))
    press(page, "Deeps")
    cave = next(each for each in world.planes[2].provinces if each.terrain.is_cave)
    press(page, "Crystal cave")
    page.mouse.click(*spot(page, world, cave.x, cave.y, plane=2))
    told(page, "Painted 1 province")
    assert stored(studio)["planes"][2]["provinces"][cave.id]["terrain"] == "crystal_cave"


def test_each_tint_replaces_the_last_and_each_group_has_its_meanings(page, world):
    for name in ("Territories", "Shut", "Year"):
        press(page, name)
    expect(page.locator(".overlay-legend p")).to_have_text([re.compile("simulated year")])
    press(page, "First year")
    expect(page.locator("#fairness thead")).to_contain_text("Opening")
    press(page, "What these mean")
    expect(page.locator("#fairness")).to_contain_text("held after a simulated first year")


def test_rebalancing_lists_what_it_changed_and_moves_no_control(page, studio, world):
    pick(page, world, beside_capital(world))
    waste = page.get_by_role("button", name="Waste", exact=True)
    place = waste.bounding_box()
    waste.click()
    expect(page.locator("#verdict")).to_contain_text("missed")
    assert waste.bounding_box() == place
    before = stored(studio)["planes"][0]["provinces"]

    press(page, "Rebalance")
    told(page, re.compile(r"Rebalanced: \d+ .* changed"))
    page.reload()
    expect(page.locator("#caption")).to_contain_text("Changed")
    changed = [
        new["name"]
        for old, new in zip(before, stored(studio)["planes"][0]["provinces"], strict=True)
        if any(old[key] != new[key] for key in ("name", "terrain", "size", "throne", "population"))
    ]
    for name in changed:
        expect(page.locator("#notices")).to_contain_text(f"{name}:")
    page.locator("#notices details").evaluate("fold => fold.open = true")
    page.locator("#notices").get_by_role("button", name=f"{changed[0]}:").first.click()
    expect(control(page, "Name")).to_have_value(changed[0])


def colour_at(page, place):
    return page.locator("#map").evaluate(
        """(map, [x, y]) => {
            const {left, top} = map.getBoundingClientRect();
            const [column, row] = [x - left, y - top].map(at => at * devicePixelRatio);
            return [...map.getContext("2d").getImageData(column, row, 1, 1).data];
        }""",
        place,
    )


def test_selecting_a_border_leaves_it_uncovered(page, world):
    border = plain_diagonal(world)
    middle = spot(page, world, *middle_of(border))
    whole, before = canvas(page), colour_at(page, middle)
    pick_border(page, world, border)
    page.mouse.move(0, 0)
    assert canvas(page) != whole
    assert colour_at(page, middle) == before


def test_a_thumbnail_follows_the_theme(page, studio, world):
    image = page.locator("#strip img")
    address = image.get_attribute("src")
    before = studio.http.get(address).content
    control(page, "Theme").select_option("Parchment")
    expect(image).not_to_have_attribute("src", address)
    assert studio.http.get(image.get_attribute("src")).raise_for_status().content != before


def test_a_deleted_map_is_restored_with_its_history(page, studio, world):
    before = studio.edit(edit="name", province=0, name="Elm")
    press(page, f"Delete {world.name}")
    expect(page.get_by_text("No map yet")).to_be_visible()
    assert studio.get("maps") == []
    press(page, f"Restore {world.name}")
    told(page, "Restored")
    assert stored(studio) == before


def test_the_wheel_scrolls_the_strip_and_zoom_keys_need_no_focus(page, studio):
    for _ in range(6):
        studio.open(small())
    show(page, studio, small())
    page.locator("#strip").hover()
    page.mouse.wheel(0, 300)
    expect(page.locator("#strip")).not_to_have_js_property("scrollLeft", 0)
    fitted = canvas(page)
    page.keyboard.press("+")
    assert canvas(page) != fitted
    page.keyboard.press("0")
    assert canvas(page) == fitted


def test_a_window_800_px_wide_holds_both_pages_and_keeps_the_form_in_a_drawer(page, world):
    def holds_the_page():
        assert page.evaluate("document.documentElement.scrollWidth") == 800
        # The side panel's own width is 340, and the picture must get more.
        assert page.locator("#stage").bounding_box()["width"] >= 350

    page.set_viewport_size({"width": 800, "height": 600})
    holds_the_page()
    expect(page.locator("#roll-form")).to_be_hidden()
    expect(page.locator("#export")).to_be_in_viewport(ratio=1)
    assert page.locator("#fairness .scrolling").evaluate("e => e.scrollWidth <= e.clientWidth")
    press(page, "New map…")
    expect(page.locator("#roll")).to_be_in_viewport(ratio=1)
    page.goto("/grid")
    holds_the_page()


def test_an_edit_shows_in_plain_colour_until_it_is_painted(page, studio):
    # A seed of its own, since the page keeps the pictures that other tests have had painted.
    world = show(page, studio, small(*CHEAP, "seed=17"))
    plains = (each for each in world.provinces if each.terrain == "plains" and each.start is None)
    pick(page, world, min(plains, key=lambda each: each.y))  # clear of the zoom buttons
    page.mouse.move(0, 0)
    before = canvas(page)
    with held_back(page, "**/summer"):
        with held_back(page, "**/edit"):
            press(page, "Waste")
            unanswered = pixels(page)
        expect(page.locator("#painting")).to_be_visible()
        plain = pixels(page)
    assert len({before, unanswered, plain, canvas(page)}) == 4
