"""The studio looks where it always has, so that it finds the maps kept there."""

import sys
from pathlib import Path

import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

from mapgen.studio.store import default_folder


@pytest.mark.skipif(sys.platform == "win32", reason="the other systems' paths are not valid here")
@pytest.mark.parametrize(
    ("platform", "folders", "data_home", "expected"),
    [
        ("linux", Unix, "", "~/.local/share"),
        ("linux", Unix, "/data", "/data"),
        ("darwin", MacOS, "", "~/Library/Application Support"),
        ("darwin", MacOS, "/data", "~/Library/Application Support"),
        ("win32", Windows, "/data", "/Local"),
    ],
)
def test_the_default_folder(monkeypatch, platform, folders, data_home, expected):
    monkeypatch.setenv("XDG_DATA_HOME", data_home)
    monkeypatch.setattr("platformdirs.PlatformDirs", folders)
    monkeypatch.setattr(
        "platformdirs.windows.get_win_folder", {"CSIDL_LOCAL_APPDATA": "/Local"}.get
    )
    monkeypatch.setattr(sys, "platform", platform)
    assert default_folder() == Path(expected).expanduser() / "mapgen" / "studio"
