"""Other people's real maps and pictures, which are kept beside the checkout and never in it."""

import os
from pathlib import Path

import pytest

_NAMED = os.environ.get("MAPGEN_SAMPLES")
SHARED = Path(_NAMED or Path(__file__).resolve().parents[2] / "shared")


def shared(relative):
    """The path of a sample. Only a checkout without any sample folder skips its test."""
    if not _NAMED and not SHARED.is_dir():
        pytest.skip("the third-party samples are absent (set MAPGEN_SAMPLES)")
    if not (path := SHARED / relative).exists():
        pytest.fail(f"the sample {relative} is missing from {SHARED}", pytrace=False)
    return path
