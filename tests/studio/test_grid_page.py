"""The grid finder's page, end to end in Chromium."""

import json

import pytest
from PIL import Image

from tests.gridfinder.drawn import board, encoded, ground, with_grid, with_hexes
from tests.studio.pages import DRAG_SLACK, expect, press, visit

SIZE = (700, 500)
HAND_OVER = """([type, bytes]) => {
    const files = new DataTransfer();
    files.items.add(new File([new Uint8Array(bytes)], `${type}.jpg`));
    dispatchEvent(type === "drop" ? new DragEvent(type, {dataTransfer: files})
        : new ClipboardEvent(type, {clipboardData: files}));
}"""


def give(page, image, name="Cellar.tga", image_format="TGA"):
    file = {"name": name, "mimeType": "image/x-any", "buffer": encoded(image, image_format)}
    page.locator("#image-file").set_input_files(file)
    expect(page.locator("#headline")).to_contain_text(name)


def choose(page, *arguments):
    visit(page, "/grid")
    give(page, *arguments)


def saved(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value


def click_corners(page):
    for column, row in ((0, 0), (7, 1), (2, 5)):
        page.mouse.click(*spot(page, 30 + 80 * column, 40 + 80 * row))
    expect(page.locator("#answer")).to_contain_text("8 \N{MULTIPLICATION SIGN} 5")


def held_back(page, pattern):
    """The requests that match, which wait until the test answers them."""
    routes = []
    page.route(pattern, lambda route: routes.append(route))
    return routes


def spot(page, x, y):
    box = page.locator("#image").bounding_box()
    scale = 0.96 * min(box["width"] / SIZE[0], box["height"] / SIZE[1])
    return (
        box["x"] + box["width"] / 2 + (x - SIZE[0] / 2) * scale,
        box["y"] + box["height"] / 2 + (y - SIZE[1] / 2) * scale,
    )


def test_the_automatic_answer_and_its_download(page):
    choose(page, with_grid(ground(SIZE), 50, (12, 30)))
    expect(page.locator("#answer")).to_contain_text("13 \N{MULTIPLICATION SIGN} 9")
    expect(page.locator("#answer")).to_contain_text("Square, 50 px")
    with page.expect_download() as started:
        page.get_by_role("button", name="cropped to whole cells").click()
    assert started.value.suggested_filename == "Cellar [13x9].png"
    assert Image.open(started.value.path()).size == (650, 450)


def test_clicks_give_a_grid_and_can_be_moved_and_removed(page):
    choose(page, ground(SIZE))
    answer, rows = page.locator("#answer"), page.locator(".point")
    expect(answer).to_contain_text("No grid found")
    for column, row in ((0, 0), (7, 1), (2, 5), (5, 4)):
        page.mouse.click(*spot(page, 30.4 + 80 * column, 40 + 80 * row))
    expect(answer).to_contain_text("8 \N{MULTIPLICATION SIGN} 5")
    expect(page.locator("#magnifier")).to_be_visible()

    last = page.get_by_label("x of point 4")
    # Points are shown to a tenth of a pixel.
    assert float(last.input_value()) == pytest.approx(430.4, abs=0.05)
    page.mouse.down()
    page.mouse.move(*spot(page, 510, 360), steps=2)
    page.mouse.up()
    assert float(last.input_value()) == pytest.approx(510, abs=DRAG_SLACK)
    page.keyboard.press("Delete")
    expect(rows).to_have_count(3)
    page.get_by_role("button", name="Remove all").click()
    expect(answer).to_contain_text("No grid found")


def test_images_come_by_drop_paste_and_address(page, studio):
    content = encoded(with_grid(ground((300, 200)), 25), "JPEG")
    visit(page, "/grid")
    for way in ("drop", "paste"):
        page.evaluate(HAND_OVER, [way, list(content)])
        expect(page.locator("#headline")).to_contain_text(f"{way}.jpg")

    # The test answers this in the browser, so the server cannot have fetched it.
    page.route("**/far.jpg", lambda route: route.fulfill(body=content))
    for name, place, words in (("far.jpg", "#headline", "far.jpg"), ("gone.jpg", "#toast", "404")):
        page.get_by_label("Image address").fill(studio.address + name)
        page.keyboard.press("Enter")
        expect(page.locator(place)).to_contain_text(words)
    expect(page.locator("#answer")).to_contain_text("12 \N{MULTIPLICATION SIGN} 8")


def test_typing_replaces_a_point_even_while_an_answer_arrives(page):
    choose(page, ground(SIZE))
    click_corners(page)
    questions = held_back(page, "**/api/images/*/grid")
    page.get_by_label("x of point 1").click(click_count=3)
    page.keyboard.type("110")
    with page.expect_request("**/api/images/*/grid"):
        page.keyboard.press("Tab")
    page.keyboard.type("1", delay=100)
    questions[0].continue_()
    expect(page.locator("#finding")).to_be_hidden()
    page.keyboard.type("20")
    with page.expect_request("**/api/images/*/grid") as asked:
        page.keyboard.press("Tab")
    assert asked.value.post_data_json["points"][0] == [110, 120]


def test_points_have_undo_and_a_drag_is_one_step(page):
    choose(page, ground(SIZE))
    click_corners(page)
    last = page.get_by_label("x of point 3")
    before = last.input_value()
    page.mouse.down()
    page.mouse.move(*spot(page, 350, 360), steps=4)
    page.mouse.up()
    press(page, "Remove all")
    press(page, "Undo")
    assert float(last.input_value()) == pytest.approx(350, abs=DRAG_SLACK)
    page.keyboard.press("Control+z")
    expect(last).to_have_value(before)
    page.keyboard.press("Control+z")
    expect(page.locator(".point")).to_have_count(2)
    press(page, "Redo")
    expect(last).to_have_value(before)


def test_a_board_is_suggested_takes_no_clicks_and_does_not_carry_over(page):
    choose(page, board("bevel", 12, 9, 16), "mines.tga")
    press(page, "Measure the board alone")
    expect(page.locator("#answer")).to_contain_text("12 \N{MULTIPLICATION SIGN} 9")
    page.locator("#image").click()
    expect(page.locator("#toast")).to_contain_text("takes no points")
    expect(page.locator(".point")).to_have_count(0)
    give(page, ground(SIZE))
    expect(page.locator("#board")).not_to_be_checked()
    click_corners(page)


def test_halve_double_and_runners_up(page):
    choose(page, with_grid(with_grid(ground(SIZE), 32, opacity=0.15), 64))
    answer = page.locator("#answer")
    for name, columns, rows in (("Double", 5, 3), ("Halve", 10, 7), ("Halve", 21, 15)):
        press(page, name)
        expect(answer).to_contain_text(f"{columns} \N{MULTIPLICATION SIGN} {rows}")
    press(page, "Double")
    expect(answer).to_contain_text("10 \N{MULTIPLICATION SIGN} 7")
    page.locator(".choice").last.click()
    expect(page.locator(".choice").last).to_have_attribute("aria-pressed", "true")
    assert saved(page, "cropped").suggested_filename == "Cellar [21x15].png"


def test_hexes_have_numbers_a_crop_of_their_own_type_and_a_scene(page):
    choose(page, with_hexes(ground(SIZE), 60, (0, 34.64)), "Marsh.jpg", "JPEG")
    expect(page.locator("#answer")).to_contain_text("Hexagonal rows, odd, 60 px")
    assert saved(page, "cropped").suggested_filename == "Marsh [hex rows odd 60px].jpg"
    scene = json.loads(saved(page, "Foundry scene").path().read_text())
    assert (scene["background"]["src"], scene["grid"]["type"]) == ("Marsh.jpg", 2)


def test_a_forgotten_image_is_sent_again_and_keeps_its_points(page, studio):
    def crowd_out():
        for _ in range(2):
            studio.http.post("/api/images", content=encoded(ground((40, 40)))).raise_for_status()

    choose(page, ground(SIZE))
    crowd_out()
    click_corners(page)
    expect(page.locator("#finding")).to_be_hidden()
    crowd_out()
    assert saved(page, "cropped").suggested_filename == "Cellar [8x5].png"
    expect(page.locator(".point")).to_have_count(3)


def test_a_question_that_got_no_answer_can_be_asked_again(page):
    page.route("**/api/images/*/grid", lambda route: route.abort(), times=1)
    choose(page, with_grid(ground(SIZE), 50))
    press(page, "Try again")
    expect(page.locator("#answer")).to_contain_text("Square, 50 px")


@pytest.mark.parametrize("is_cancelled", [True, False])
def test_a_hanging_address_is_dropped_without_an_error(page, studio, is_cancelled):
    visit(page, "/grid")
    held_back(page, "**/slow/*")
    page.get_by_label("Image address").fill(studio.address + "slow/H%C3%B6hle%20%231.jpg")
    with page.expect_request("**/slow/*"):
        page.keyboard.press("Enter")
    expect(page.locator("#opening")).to_contain_text("Höhle #1.jpg")
    with page.expect_event("requestfailed"):
        if is_cancelled:
            press(page, "Cancel")
        else:
            give(page, ground(SIZE))
    expect(page.locator("#opening")).to_be_hidden()
    expect(page.locator("#toast")).to_be_hidden()


def test_errors_name_the_file_or_the_folder(page, tmp_path):
    visit(page, "/grid")
    (tmp_path / "notes.png").write_text("no picture")
    (tmp_path / "Maps").mkdir()
    browser = page.context.new_cdp_session(page)
    for name, words in (("notes.png", "The image is not a PNG"), ("Maps", "That is a folder")):
        data = {"items": [], "files": [str(tmp_path / name)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send(
                "Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": data}
            )
        expect(page.locator("#toast")).to_contain_text(f"{name}: {words}")


def test_a_download_shows_progress_and_saves_once(page):
    choose(page, with_grid(ground(SIZE), 50))
    requests = held_back(page, "**/api/images/*/file")
    button = page.get_by_role("button", name="Universal VTT")
    button.dblclick()
    expect(page.get_by_role("progressbar")).to_be_visible()
    button.click(force=True)
    with page.expect_download():
        requests[0].continue_()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert len(requests) == 1


def test_clicked_points_put_the_measured_size_back(page):
    choose(page, with_grid(ground(SIZE), 80, (30, 40)))
    press(page, "Double")
    expect(page.locator("#answer")).to_contain_text("2 times the measured size")
    click_corners(page)
    expect(page.locator("#answer")).not_to_contain_text("the measured size")


def test_a_picture_from_an_address_without_a_suffix_is_given_one(page, studio):
    visit(page, "/grid")
    content = encoded(with_grid(ground((300, 200)), 25), "JPEG")
    page.route("**/img?*", lambda route: route.fulfill(body=content))
    page.get_by_label("Image address").fill(f"{studio.address}img?id=7")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("looks for img.jpg")
    assert '"img.jpg"' in saved(page, "Foundry scene").path().read_text()


def test_the_page_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    choose(page, with_grid(ground(SIZE), 50, (12, 30)))
    expect(page.locator("#answer")).to_contain_text("Foundry")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("#image").bounding_box()["width"] > 340
