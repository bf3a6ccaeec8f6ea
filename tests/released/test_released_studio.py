"""A studio data folder that the release left."""

import shutil
import sys

import pytest

from tests.released.using import FROZEN, act, get, on_show, outcome, promised, studio

HISTORY = promised("studio")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    folder = shutil.copytree(FROZEN / "studio", home / "mapgen/studio")
    # Only Linux lets a test move the default folder.
    data = [] if sys.platform == "linux" else ["--data", folder]
    with studio(*data, XDG_DATA_HOME=str(home)) as client:
        yield client


def test_a_kept_map_opens_undoes_redoes_and_takes_new_edits(client):
    steps, position = HISTORY["steps"], HISTORY["position"]
    (card,) = get(client, "/api/maps")
    assert (card["id"], card["name"]) == (HISTORY["id"], steps[position]["name"])
    view = get(client, f"/api/maps/{card['id']}")
    assert on_show(view) == steps[position]
    for step in reversed(steps[:position]):
        view = act(client, view, "undo")
        assert on_show(view) == step
    for step in steps[1:]:
        view = act(client, view, "redo")
        assert on_show(view) == step

    view = act(client, view, "edit", change={"edit": "name", "province": 0, "name": "Newland"})
    assert view["planes"][0]["provinces"][0]["name"] == "Newland"
    files = outcome(client, act(client, view, "export"))["files"]
    assert "Edited.zip" in [file["name"] for file in files]
    assert on_show(act(client, view, "undo")) == steps[-1] | {"redo": view["summary"]}
