"""What the browser tests of the map page share."""

import re
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)  # only a failure waits so long, or a very busy machine

DRAG_SLACK = 1  # in pixels of the picture: the pointer and a centre lie on whole ones


def visit(page, path="/"):
    """Where the last test left that page, it has been cleared, and need not be loaded."""
    if urlsplit(page.url).path != path:
        page.goto(path)
    if path == "/":  # set once the page has started
        expect(page.locator("#show-form")).to_have_attribute("aria-pressed", re.compile("."))
        page.locator('[data-key="More settings"]').evaluate("fold => fold.open = true")


def show(page, studio, world):
    visit(page)
    opening = "async id => (await import('/static/map/actions.js')).openMap(id)"
    page.evaluate(opening, studio.open(world)["id"])
    expect(page.locator("#headline")).to_contain_text(world.name)
    return world


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def give(page, files, field="#world-file"):
    """Choose files, from their names and contents."""
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": files[name]} for name in files]
    page.locator(field).set_input_files(chosen)


def stored(studio):
    """The newest map, as the server has it."""
    return studio.get(f"maps/{studio.get('maps')[0]['id']}")


def stored_province(studio, province):
    return stored(studio)["planes"][0]["provinces"][province.id]


def spot(page, world, x, y, plane=0):
    """Where a pixel of a map lies in the window, while the map is fitted."""
    box, (width, height) = page.locator("#map").bounding_box(), world.planes[plane].torus.size
    scale = min(box["width"] / width, box["height"] / height)
    scale *= 1 if world.wrap == "both" else 0.96
    return (
        box["x"] + box["width"] / 2 + (x - width / 2) * scale,
        box["y"] + box["height"] / 2 + (y - height / 2) * scale,
    )


def pick(page, world, province):
    page.mouse.click(*spot(page, world, province.x, province.y))
    expect(control(page, "Name")).to_have_value(province.name)


def middle_of(connection):
    return connection.border.line[len(connection.border.line) // 2]


def pick_border(page, world, connection):
    page.mouse.click(*spot(page, world, *middle_of(connection)))
    expect(page.get_by_role("button", name="Flip this diagonal")).to_be_visible()


def control(page, label):
    return page.locator("#inspector").get_by_label(label, exact=True)


def told(page, words):
    expect(page.locator("#toast")).to_contain_text(words)


def canvas(page):
    """The map's pixels, once it is painted."""
    expect(page.locator("#painting")).to_be_hidden()
    return pixels(page)


def pixels(page):
    return page.evaluate(
        "new Promise(requestAnimationFrame).then(() => document.getElementById('map').toDataURL())"
    )


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("dialog").get_by_role("button", name=name).click()
    return started.value


def exported_map(page):
    """The text of the .map file in the dialog's zip."""
    archive = zipfile.ZipFile(download(page, "Game files").path())
    return archive.read(next(n for n in archive.namelist() if n.endswith(".map"))).decode()


@contextmanager
def held_back(page, pattern):
    """Requests to such addresses reach the server only when the block ends."""
    waiting, is_holding = [], True
    page.route(pattern, lambda route: waiting.append(route) if is_holding else route.continue_())
    yield
    is_holding = False
    for route in waiting:
        route.continue_()
