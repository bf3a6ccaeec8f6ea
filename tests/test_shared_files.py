import pytest

from tests import shared_files


@pytest.mark.parametrize(
    ("is_named", "is_there", "outcome"),
    [(False, False, pytest.skip), (False, True, pytest.fail), (True, False, pytest.fail)],
    ids=["no samples at all", "a sample missing", "a mistyped folder"],
)
def test_only_a_checkout_without_samples_skips(is_named, is_there, outcome, tmp_path, monkeypatch):
    monkeypatch.setattr(shared_files, "_NAMED", is_named)
    monkeypatch.setattr(shared_files, "SHARED", tmp_path if is_there else tmp_path / "absent")
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as raised:
        shared_files.shared("maps/lost.map")
    assert raised.type is outcome.Exception
