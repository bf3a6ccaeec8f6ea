"""Files beyond the limits are refused before they take memory."""

import struct
import tracemalloc

import pytest

import mapgen
from mapgen.dominions import d6m, limits
from mapgen.dominions.imported import pictures

MAP = "#terrain 1 0\n#terrain 2 0\n#neighbour 1 2\n#imagefile "
VAST_TGA = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 17_000, 17_000, 24, 0)
VAST_D6M = struct.pack("<4i", d6m.MAGIC, d6m.VERSION, 17_000, 17_000)
SIZE = 20 << 20  # of each file; the limits in bytes are lowered to hold one, but not two


@pytest.mark.parametrize(
    ("named", "files", "complaint"),
    [
        ("a.tga", {"a.tga": VAST_TGA}, "200 megapixels"),
        ("a.d6m", {"a.d6m": VAST_D6M}, "200 megapixels"),
        ("a.tga\n#winterimagefile b.tga", {"a.tga": b"", "b.tga": b""}, "pictures take over"),
        ("a.tga", {"a_plane2.map": b"", "a_plane3.map": b""}, "30 MB together"),
    ],
    ids=["a picture", "a relief", "two seasons", "planes"],
)
def test_they_are_not_read(named, files, complaint, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_BYTES", SIZE * 3 // 2)
    monkeypatch.setattr(limits, "MAX_MAP_BYTES", SIZE * 3 // 2)
    (tmp_path / "a.map").write_text(MAP + named)
    for name, start in files.items():
        with (tmp_path / name).open("wb") as file:
            file.write(start)
            file.truncate(SIZE)
    import_map = mapgen.import_map  # its modules load now, and are not counted
    tracemalloc.start()
    try:
        with pytest.raises(mapgen.InputError, match=complaint):
            import_map(tmp_path / "a.map", write=False)
        assert tracemalloc.get_traced_memory()[1] < SIZE
    finally:
        tracemalloc.stop()
