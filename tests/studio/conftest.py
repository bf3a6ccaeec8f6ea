from pathlib import Path

import pytest

from tests.editing.hands import small
from tests.studio.client import Studio, SwappableApp, served

_LAPTOP = {"width": 1366, "height": 768}
_CLEAR_PAGE = Path(__file__).with_name("clear_page.js").read_text()


@pytest.fixture(scope="session")
def server():
    with served(apps := SwappableApp()) as http:
        yield apps, http


@pytest.fixture
def studio(server, tmp_path):
    apps, http = server
    apps.open(tmp_path)
    return Studio(http)


@pytest.fixture(scope="session")
def tab(browser, server):
    """Shared, since opening a window costs more than most tests do."""
    return browser.new_page(
        base_url=str(server[1].base_url),
        viewport=_LAPTOP,
        device_scale_factor=0.5,  # the same layout, from a quarter of the pixels
        reduced_motion="reduce",
    )


@pytest.fixture
def page(tab, studio, request):
    """A laptop's window that remembers nothing. An error in a script fails the test."""
    errors, failures = [], request.session.testsfailed
    tab.on("pageerror", note := lambda error: errors.append(error))
    yield tab
    tab.remove_listener("pageerror", note)
    tab.unroute_all(behavior="ignoreErrors")
    if tab.viewport_size != _LAPTOP:
        tab.set_viewport_size(_LAPTOP)
    # Loading a page costs more than most tests do, so one that is sound stays for the next.
    if request.session.testsfailed > failures or errors or not tab.evaluate(_CLEAR_PAGE):
        tab.goto("/static/icon.svg")
        tab.evaluate("localStorage.clear()")
    assert not errors


@pytest.fixture
def world(page, studio):
    """A small, fair map, on show."""
    from tests.studio.pages import show

    return show(page, studio, small())
