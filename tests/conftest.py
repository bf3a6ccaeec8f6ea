"""Settings that make the whole run quicker, and keep it out of the user's own folders."""

import gc
import os
import shutil

import pytest

# Idle BLAS threads would spin on the cores of the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A build makes many objects and little garbage.
gc.set_threshold(100_000)

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--kiosk"]
# Even without a window, Chromium would build these pages of its own.
_QUIET += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"]


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """An install by force keeps the map that it replaces in the user's data folder."""
    folder, name = tmp_path_factory.mktemp("data"), "running.earlier_maps.user_data_path"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(f"mapgen.pipeline.{name}", lambda *_, **__: folder)
        yield


@pytest.fixture(scope="session")
def browser():
    """One headless Chromium for all tests, since a process can run Playwright only once."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("there is no Chromium on PATH")
    sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)
