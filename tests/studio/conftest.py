import shutil

import pytest

from tests.editing.hands import small
from tests.studio.client import Rooms, Studio, served

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture(scope="package")
def server():
    with served(rooms := Rooms()) as http:
        yield rooms, http


@pytest.fixture
def studio(server, tmp_path):
    rooms, http = server
    rooms.open(tmp_path)
    return Studio(http)


@pytest.fixture(scope="package")
def tab(server):
    """Shared, since opening a window costs more than most tests do."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("there is no Chromium on PATH")
    sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    sync_api.expect.set_options(timeout=30_000)
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        address = str(server[1].base_url)
        yield browser.new_page(base_url=address, viewport=_LAPTOP, reduced_motion="reduce")


@pytest.fixture
def page(tab, studio):
    """A laptop's window that remembers nothing. An error in a script fails the test."""
    errors = []
    tab.on("pageerror", note := lambda error: errors.append(error))
    yield tab
    tab.remove_listener("pageerror", note)
    tab.goto("/static/icon.svg")
    tab.evaluate("localStorage.clear()")
    tab.unroute_all(behavior="ignoreErrors")
    if tab.viewport_size != _LAPTOP:
        tab.set_viewport_size(_LAPTOP)
    assert not errors


@pytest.fixture
def world(page, studio):
    """A small, fair map, on show."""
    from tests.studio.pages import show

    return show(page, studio, small())
