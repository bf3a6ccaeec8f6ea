import pytest

from mapgen.studio import unpacking


def test_too_long_a_map_is_not_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_MAP_BYTES", 9)
    bundle = unpacking.Bundle([unpacking.Sent(name="a.map", bytes=10)], memoryview(bytes(10)))
    with pytest.raises(unpacking.TooLarge, match="larger than the limit"):
        bundle.unpack("a.map", tmp_path)
    assert not list(tmp_path.iterdir())
