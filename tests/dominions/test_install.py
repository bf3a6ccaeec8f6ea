import sys
from pathlib import Path

from platformdirs.windows import Windows

from mapgen.dominions.install import maps_folder


def test_maps_folders(monkeypatch, tmp_path):
    folders = {"CSIDL_APPDATA": str(tmp_path)}
    monkeypatch.setattr("platformdirs.PlatformDirs", Windows)
    monkeypatch.setattr("platformdirs.windows.get_win_folder", folders.get)
    monkeypatch.setattr(sys, "platform", "win32")
    assert maps_folder("dom6") == tmp_path / "dominions6" / "maps"
    monkeypatch.setattr(sys, "platform", "darwin")
    assert maps_folder("dom5") == Path.home() / ".dominions5" / "maps"
