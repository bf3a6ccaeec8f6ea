"""The pages get an error's parts as data, and name their own controls as its remedy."""

from pathlib import Path

import pytest

import mapgen
from mapgen.errors import InputError, Remedy
from mapgen.studio.messages import CONTROLS, error_view
from tests.editing.hands import SMALL

PACKAGE = Path(mapgen.__file__).parent


@pytest.mark.parametrize(
    ("option", "shown"),
    [("--repaint", "No picture. Paint one with “Repaint”"), ("--debug", "No picture")],
)
def test_a_remedy_names_its_control_or_is_left_out(option, shown):
    assert error_view(InputError("no picture", Remedy("Paint one", option)))["error"] == shown


def test_each_control_is_on_the_page_and_answers_a_real_remedy():
    scripts = "".join(each.read_text("utf-8") for each in PACKAGE.rglob("*.js"))
    outside = (each for each in PACKAGE.rglob("*.py") if each.parent.name != "studio")
    sources = "".join(each.read_text("utf-8") for each in outside)
    assert [each for each in CONTROLS.values() if each not in scripts] == []
    assert [each for each in CONTROLS if f'"{each}"' not in sources] == []


@pytest.mark.parametrize(
    ("settings", "path"),
    [
        ({"players": [{"nation": "EA Ulm"}, {"nation": "Seafolk"}]}, ["players", 1]),
        ({"players": [{"nation": "EA Ulm"}, {"nation": "MA Man"}]}, ["players", 1]),
        ({"populate": [{"features": {"rivers": 9}}]}, ["populate", "features", "rivers"]),
        ({"layout": []}, ["populate", "terrain"]),
        ({"game": "dom5", "export": [{"dominions": {"image": "d6m"}}]}, ["export", "dominions"]),
    ],
)
def test_a_mistake_has_its_path_and_no_advice_for_preset_files(studio, settings, path):
    (problem,) = studio.try_roll(SMALL | settings).json()["problems"]
    assert problem["path"][: len(path)] == path
    assert not any(
        word in problem["message"] for word in ("--", ":'", "mods:", "game:", "Settings")
    )
