"""Renews the studio's thumbnails of world shapes, and its screenshot in the manual.

Run from the project's folder: python -m tests.studio.pictures
"""

import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import mapgen
from tests.editing.hands import make
from tests.studio.client import opened
from tests.studio.pages import canvas, press, show

SHAPES = ("8player", "wilds", "continent", "continents", "inland_sea", "archipelago")
FOLDER, SIZE = Path("mapgen/studio/static/shapes"), (256, 160)


def thumbnails():
    FOLDER.mkdir(exist_ok=True)
    pictures = {name: mapgen.paint(make(name, "seed=1"), width=1024) for name in SHAPES}
    pictures["sketch"] = Image.open("presets/sketch.png").convert("RGB")
    for name, picture in pictures.items():
        picture.resize(SIZE, Image.Resampling.LANCZOS).save(FOLDER / f"{name}.jpg", quality=85)


def screenshot():
    with (
        tempfile.TemporaryDirectory() as folder,
        opened(Path(folder)) as studio,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=studio.address, viewport={"width": 1500, "height": 940})
        for preset in ("8player", "archipelago"):
            studio.open(make(preset, "seed=1"))
            studio.fetch("thumbnail")
        show(page, studio, make("continents", "seed=1"))
        press(page, "Continents")
        page.locator("#fairness").get_by_role("button", name="Player 1").click()
        page.locator(".shapes").scroll_into_view_if_needed()
        canvas(page)
        page.wait_for_load_state("networkidle")
        page.screenshot(path="docs/images/studio.jpg", quality=82)


if __name__ == "__main__":
    thumbnails()
    screenshot()
