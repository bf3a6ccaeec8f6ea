"""The grid finder's page, end to end in Chromium."""

import pytest
from PIL import Image

from tests.gridfinder.drawn import encoded, ground, with_grid

expect = pytest.importorskip("playwright.sync_api").expect

SIZE = (700, 500)
HAND_OVER = """([type, bytes]) => {
    const files = new DataTransfer();
    files.items.add(new File([new Uint8Array(bytes)], `${type}.jpg`));
    dispatchEvent(type === "drop" ? new DragEvent(type, {dataTransfer: files})
        : new ClipboardEvent(type, {clipboardData: files}));
}"""


def choose(page, image):
    page.goto("/grid")
    file = {"name": "Cellar.tga", "mimeType": "image/x-tga", "buffer": encoded(image, "TGA")}
    page.locator("#image-file").set_input_files(file)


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
    assert float(last.input_value()) == pytest.approx(430.4, abs=0.05)
    page.mouse.down()
    page.mouse.move(*spot(page, 510, 360), steps=2)
    page.mouse.up()
    assert float(last.input_value()) == pytest.approx(510, abs=1)
    page.keyboard.press("Delete")
    expect(rows).to_have_count(3)
    page.get_by_role("button", name="Remove all").click()
    expect(answer).to_contain_text("No grid found")


def test_images_come_by_drop_paste_and_address(page, studio):
    content = encoded(with_grid(ground((300, 200)), 25), "JPEG")
    page.goto("/grid")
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
