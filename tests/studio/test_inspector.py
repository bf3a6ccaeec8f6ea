"""Typing, keys and clicks in the inspector do what they seem to do."""

from mapgen.editing.applying import apply_edit
from mapgen.editing.edits import SetBorder
from mapgen.editing.refusals import ends
from tests.editing.hands import beside_capital, plain_diagonal, small
from tests.studio.pages import (
    canvas,
    control,
    expect,
    held_back,
    pick,
    pick_border,
    press,
    show,
    spot,
    stored,
    stored_province,
    told,
)


def centre(studio, province):
    saved = stored_province(studio, province)
    return saved["x"], saved["y"]


def test_y_is_typed_over_after_x_has_been_answered(page, studio, world):
    province = beside_capital(world)
    pick(page, world, province)
    control(page, "Centre x").fill(str(province.x + 3))
    page.keyboard.press("Tab")
    told(page, "Moved the centre")
    page.keyboard.type(str(province.y + 2))
    with page.expect_response("**/edit"):
        page.keyboard.press("Enter")
    assert centre(studio, province) == (province.x + 3, province.y + 2)


def test_y_keeps_an_x_that_is_still_under_way(page, studio, world):
    province = beside_capital(world)
    pick(page, world, province)
    with held_back(page, "**/edit"):
        control(page, "Centre x").fill(str(province.x + 3))
        control(page, "Centre y").fill(str(province.y + 2))
        press(page, "Save and export…")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert centre(studio, province) == (province.x + 3, province.y + 2)


def test_a_coordinate_off_the_map_is_refused_at_its_field(page, studio, world):
    province, (width, _) = beside_capital(world), world.surface.torus.size
    pick(page, world, province)
    problem = page.locator("#inspector .problem")
    for text in ("", str(province.x + 3 + width)):
        control(page, "Centre x").fill(text)
        expect(problem).to_be_hidden()
        page.keyboard.press("Enter")
        expect(problem).to_have_text(f"Give x as a whole number from 0 to {width - 1}.")
    assert stored(studio)["undo"] is None


def test_typing_outlasts_an_earlier_edits_answer(page, world):
    pick(page, world, beside_capital(world))
    with held_back(page, "**/edit"):
        press(page, "Waste")
        control(page, "Name").fill("Half")
    told(page, "is now waste")
    page.keyboard.type("way\n")
    told(page, "is now called Halfway")


def test_escape_drops_typing_and_ctrl_z_undoes_a_rename(page, studio, world):
    province = beside_capital(world)
    pick(page, world, province)
    control(page, "Name").fill("Half")
    page.keyboard.press("Escape")
    expect(control(page, "Name")).to_have_value(province.name)
    control(page, "Name").fill("Whole")
    page.keyboard.press("Enter")
    page.keyboard.press("Control+z")
    told(page, f"Undone: {province.name} is now called Whole")
    expect(control(page, "Name")).to_have_value(province.name)
    assert stored(studio)["undo"] is None


def test_arrows_in_the_start_list_swap_nothing_until_enter(page, studio):
    world = show(page, studio, small("players=3"))
    pick(page, world, world.starts[0])
    control(page, "Start").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    told(page, "Player 3 now starts")
    assert [stored_province(studio, each)["start"] for each in world.starts] == [2, 1, 0]
    control(page, "Start").select_option("Player 2")
    told(page, "Player 2 now starts")


def test_a_name_that_is_taken_is_remarked_on(page, world):
    pick(page, world, beside_capital(world))
    control(page, "Name").fill(world.starts[1].name.upper())
    page.keyboard.press("Enter")
    told(page, "Another province has that name too")
    expect(page.locator("#inspector")).to_contain_text("also the name of province")


def test_a_double_click_flips_once_and_tells_of_the_lost_river(page, studio, world):
    pick_border(page, world, plain_diagonal(world))
    press(page, "River")
    told(page, "is now a river")
    page.get_by_role("button", name="Flip this diagonal").dblclick()
    expect(page.locator("#notices")).to_contain_text("so their river is gone")
    press(page, "Undo")
    told(page, "Undone")
    assert stored(studio)["summary"].endswith("is now a river")


def test_a_flood_tells_of_the_lost_river(page, studio):
    world = small()
    borders = (c for c in world.surface.connections if c.on_land and c.a.start is None)
    border = next(c for c in borders if not set(world.surface.neighbours(c.a)) & {*world.starts})
    show(page, studio, apply_edit(world, SetBorder(between=ends(border), kind="river")).world)
    pick(page, world, border.a)
    press(page, "Sea")
    lost = f"{border.a.name} and {border.b.name}: river to open"
    expect(page.locator("#notices")).to_contain_text(lost)


def test_a_pinned_border_is_marked_and_can_be_unpinned(page, studio, world):
    pick_border(page, world, plain_diagonal(world))
    press(page, "Road")
    expect(page.locator("#caption")).to_contain_text("Pinned")
    pinned = canvas(page)
    press(page, "Unpin")
    expect(page.locator("#caption")).not_to_contain_text("Pinned")
    assert canvas(page) != pinned
    assert not any(each["pinned"] for each in stored(studio)["planes"][0]["connections"])


def test_a_stroke_of_the_brush_is_one_edit_that_spares_capitals(page, studio, world):
    capital, first = world.starts[0], beside_capital(world)
    other = next(p for p in world.surface.neighbours(capital) if p is not first)
    press(page, "Swamp")
    page.mouse.move(*spot(page, world, first.x, first.y))
    page.mouse.down()
    at = first.centre
    for start, end in ((first, capital), (capital, other)):
        at = at + world.surface.step(start, world.surface.connection(start, end))
        page.mouse.move(*spot(page, world, *at))
    page.mouse.up()
    told(page, "swamp, and left capitals alone")
    terrains = [stored_province(studio, each)["terrain"] for each in (first, capital, other)]
    assert terrains == ["swamp", capital.terrain, "swamp"]
    page.keyboard.press("Control+z")
    expect(page.locator("#undo")).to_be_disabled()
    page.keyboard.press("Escape")
    pick(page, world, first)
